//! The rule on the names in `AsmString`.

use alloc::{format, vec::Vec};
use core::ops::Range;

use super::{Findings, Subject, codes::ASM_UNKNOWN_OPERAND};
use crate::{compiler::model::brief, diag::Diagnostic};

pub(super) fn check<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { model, record, signature, instr } = subject;
    let mut reported = Vec::new();
    for (range, name) in references(instr.asm) {
        // Variants repeat a name, and one diagnostic will do for all.
        if signature.names.contains(&name) || reported.contains(&name) {
            continue;
        }
        reported.push(name);
        let locate = || record.locate_text(model.records.name("AsmString"), range.clone());
        findings.add_with_detail(record, ASM_UNKNOWN_OPERAND, name, locate, |span| {
            let message = format!(
                "the assembly string of `{}` prints `${}`, which is not an operand",
                instr.name,
                brief(name)
            );
            let diagnostic =
                subject.nearby(Diagnostic::new(ASM_UNKNOWN_OPERAND, message).at(span), name);
            subject.suggest(diagnostic, name, &signature.names)
        });
    }
}

/// Each `$name`, `${name}` and `${name:modifier}`, with its bytes. `$$`, `\$` and `${:x}` name
/// nothing.
fn references(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let bytes = text.as_bytes();
    let mut at = 0;
    core::iter::from_fn(move || {
        loop {
            let start =
                at + bytes.get(at..)?.iter().position(|&byte| byte == b'$' || byte == b'\\')?;
            let next = *bytes.get(start + 1)?;
            if bytes[start] == b'\\' || next == b'$' {
                at = start + 2;
                continue;
            }
            let first = start + 1 + usize::from(next == b'{');
            let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
            let end = first + bytes[first..].iter().take_while(is_word).count();
            at = end;
            if next == b'{' {
                at +=
                    bytes[end..].iter().position(|&byte| byte == b'}').map_or(0, |brace| brace + 1);
            }
            if end > first {
                return Some((start..at, &text[first..end]));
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
