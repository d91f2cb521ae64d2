//! The rule on the names in `AsmString`.

use alloc::format;
use core::ops::Range;

use super::{
    Findings,
    findings::Site,
    rule::rules,
    subject::{Subject, guess, subjects},
};
use crate::{
    compiler::model::{
        Model, brief,
        place::{Place, with_edit},
    },
    diag::Diagnostic,
    util::hash::HashSet,
};

rules! {
    ASM_UNKNOWN_OPERAND = Deny("asm-unknown-operand");
}

/// How many repeats of a misspelt name get an edit. Each is traced through the whole string.
const MOST_EDITS: usize = 8;

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for subject in subjects(model) {
        // Variants repeat a name, and one diagnostic will do for all.
        let mut reported = HashSet::default();
        for (bytes, name) in references(subject.instr.asm_string) {
            if subject.signature.operand_named(name).is_none() && reported.insert(name) {
                let place = Place::Text("AsmString", bytes);
                findings.report_with_detail(
                    ASM_UNKNOWN_OPERAND,
                    subject.record,
                    place,
                    name,
                    |site| unknown(subject, site, name),
                );
            }
        }
    }
}

fn unknown(subject: Subject<'_, '_>, site: Site<'_>, name: &str) -> Diagnostic {
    let message = format!(
        "the assembly string of `{}` prints `${}`, which is not an operand",
        subject.name,
        brief(name)
    );
    let mut diagnostic = subject.with_similar(site.diagnostic(message), name);
    let names = subject.operand_names(|_| true);
    if let Some(meant) = guess(name, &names) {
        diagnostic = diagnostic.suggest(None, Some(&meant));
        // Each edit keeps the braces and the modifier of its reference.
        let text = subject.instr.asm_string;
        for (bytes, _) in references(text).filter(|&(_, other)| other == name).take(MOST_EDITS) {
            let written = &text[bytes.clone()];
            let typed = subject.typed_as(Place::Text("AsmString", bytes), written);
            diagnostic = with_edit(diagnostic, typed, written.replacen(name, &meant[1..], 1));
        }
    }
    diagnostic.help(subject.list_of_names(&names))
}

/// Each `$name`, `${name}` and `${name:modifier}`: its bytes, and the name. `$$`, `\$` and `${:x}`
/// name nothing.
fn references(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let bytes = text.as_bytes();
    let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    // Beyond it, looking for a closing brace again and again would be in vain.
    let last_brace = text.rfind('}');
    let mut next = 0;
    core::iter::from_fn(move || {
        loop {
            let start =
                next + bytes.get(next..)?.iter().position(|&byte| matches!(byte, b'$' | b'\\'))?;
            let second = *bytes.get(start + 1)?;
            if bytes[start] == b'\\' || second == b'$' {
                next = start + 2;
                continue;
            }
            let is_braced = second == b'{';
            let name_start = if is_braced { start + 2 } else { start + 1 };
            let name_end = name_start + bytes[name_start..].iter().take_while(is_word).count();
            next = name_end;
            if is_braced && last_brace >= Some(name_end) {
                next += bytes[name_end..].iter().position(|&byte| byte == b'}')? + 1;
            }
            if name_end > name_start {
                return Some((start..next, &text[name_start..name_end]));
            }
        }
    })
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::references;

    #[test]
    fn finds_each_spelling_and_skips_the_escapes() {
        let text = r"op{.w|} {$d|${a}}, $$${k:hex} ${:comment} \$pc \é $ $";
        let found: Vec<_> = references(text).map(|(range, name)| (&text[range], name)).collect();
        assert_eq!(found, [("$d", "d"), ("${a}", "a"), ("${k:hex}", "k")]);
    }
}
