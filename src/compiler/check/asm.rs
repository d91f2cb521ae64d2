//! The rules on the names in `AsmString`.

use alloc::{format, vec::Vec};
use core::ops::Range;

use super::{
    Findings,
    findings::{Site, Topic},
    rule::rules,
    subject::{Subject, guess, subjects},
};
use crate::{
    compiler::model::{
        Model, Operand, brief, name_list,
        place::{Place, with_edit},
    },
    diag::{Diagnostic, nearest},
    util::hash::HashSet,
};

rules! {
    ASM_UNKNOWN_OPERAND = Deny("asm-unknown-operand");
    ASM_UNKNOWN_PART = Warn("asm-unknown-part");
}

/// How many repeats of a misspelt name get an edit. Each is traced through the whole string.
const MOST_EDITS: usize = 8;

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for subject in subjects(model) {
        let Subject { instr, record, signature, .. } = subject;
        // Variants repeat a name, and one diagnostic will do for all.
        let mut reported = HashSet::default();
        for (bytes, name) in references(instr.asm_string) {
            let Some(operand) = signature.operand_named(name) else {
                if reported.insert(name) {
                    let (rule, place) = (ASM_UNKNOWN_OPERAND, Place::Text("AsmString", bytes));
                    findings.claim(rule, record, Topic::Operand(name));
                    findings.report_with_detail(rule, record, place, name, |site| {
                        unknown(subject, site, name)
                    });
                }
                continue;
            };
            if let Some(path) = path_to_part(&instr.asm_string[bytes.clone()])
                && signature.resolve_bare(path).is_err()
                && reported.insert(path)
            {
                let place = Place::Text("AsmString", bytes);
                findings.report_with_detail(ASM_UNKNOWN_PART, record, place, path, |site| {
                    unknown_part(subject, site, operand, path)
                });
            }
        }
    }
}

/// The `op.part` of `${op.part}` or `${op.part:modifier}`.
fn path_to_part(reference: &str) -> Option<&str> {
    let path =
        reference.strip_prefix("${").filter(|it| it.contains('.'))?.split([':', '}']).next()?;
    path.contains('.').then_some(path)
}

fn unknown_part(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    operand: &Operand<'_>,
    path: &str,
) -> Diagnostic {
    let (whole, part) = path.split_once('.').expect("a path to a part has a dot");
    let message = format!(
        "the assembly string of `{}` prints `{}` of `${whole}`, which has no such part",
        subject.name,
        brief(part)
    );
    let names = operand.def.parts.iter().map(|part| part.name).filter(|name| !name.is_empty());
    let names: Vec<&str> = names.collect();
    let help = match names[..] {
        [] => format!("name the parts in `MIOperandInfo` of `{}`", operand.def.record.name()),
        _ => format!("its parts are {}", name_list(&names)),
    };
    subject
        .with_declaration(site.diagnostic(message), operand)
        .note("the instruction can be neither printed nor assembled")
        .suggest(site.word(part), nearest(part, names.iter().copied()))
        .help(help)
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
pub(super) fn references(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut rest = text.as_bytes();
    // Once no closing brace is left, looking for one again and again would be in vain.
    let mut has_brace = true;
    core::iter::from_fn(move || {
        loop {
            while let [byte, after @ ..] = rest
                && !matches!(byte, b'$' | b'\\')
            {
                rest = after;
            }
            let (start, is_braced) = (text.len() - rest.len(), matches!(rest, [b'$', b'{', ..]));
            rest = match rest {
                [] => return None,
                [b'$', b'{', after @ ..] => after,
                [b'\\', _, after @ ..] | [b'$', b'$', after @ ..] => {
                    rest = after;
                    continue;
                }
                [b'$', after @ ..] => after,
                [_, after @ ..] => {
                    rest = after;
                    continue;
                }
            };
            let name_start = text.len() - rest.len();
            while let [b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_', after @ ..] = rest {
                rest = after;
            }
            let name_end = text.len() - rest.len();
            if is_braced && has_brace {
                match rest.iter().position(|&byte| byte == b'}') {
                    Some(brace) => rest = &rest[brace + 1..],
                    None => has_brace = false,
                }
            }
            if name_end > name_start {
                return Some((start..text.len() - rest.len(), &text[name_start..name_end]));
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
