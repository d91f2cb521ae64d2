//! The rules on how an entry of `Constraints` is spelt.

use alloc::{format, string::String, vec::Vec};

use super::{
    Findings, Subject,
    codes::{CONSTRAINT_SPACING, CONSTRAINT_SYNTAX},
    constraints::Piece,
};
use crate::{
    compiler::model::{
        brief,
        constraints::{BLANKS, Entry, Form},
    },
    diag::{Diagnostic, nearest},
};

const KEYWORD: &str = "earlyclobber";

pub(super) fn check<'a>(subject: Subject<'a, '_>, entry: &Entry, findings: &mut Findings<'a, '_>) {
    let piece = Piece::of_constraints(subject, &entry.trimmed);
    let (text, instr) = (subject.signature.constraints, subject.instr.name);
    if entry.form == Form::Malformed {
        findings.add(
            subject.record,
            CONSTRAINT_SYNTAX,
            || piece.locate(),
            |span| {
                let message = format!(
                    "`{instr}` has a constraint that is neither a tie nor an early clobber"
                );
                let mut diagnostic = Diagnostic::new(CONSTRAINT_SYNTAX, message).at(span).note(
                    "each is `$result = $input` or `@earlyclobber $result`, with commas between",
                );
                diagnostic.help.extend(
                    repair(piece.text).map(|meant| format!("did you mean `{}`?", brief(meant))),
                );
                diagnostic
            },
        );
    } else if let Some(problem) = refused_spacing(text, entry) {
        findings.add(
            subject.record,
            CONSTRAINT_SPACING,
            || piece.locate(),
            |span| {
                let help = match entry.form.names() {
                    [left, right] => format!(
                        "write `{} = {}`, with no blank after it",
                        &text[left.clone()],
                        &text[right.clone()]
                    ),
                    [name] => format!(
                        "write `@{KEYWORD} {}`, with no blank around it",
                        &text[name.clone()]
                    ),
                    _ => "delete the blanks".into(),
                };
                Diagnostic::new(CONSTRAINT_SPACING, format!("llvm-tblgen refuses {problem}"))
                    .at_saying(span, format!("in `Constraints` of `{instr}`"))
                    .help(help)
            },
        );
    }
}

/// What llvm-tblgen would not take in an entry whose meaning is clear.
fn refused_spacing(text: &str, entry: &Entry) -> Option<&'static str> {
    let (whole, trimmed) = (&text[entry.whole.clone()], &text[entry.trimmed.clone()]);
    match &entry.form {
        Form::Blank => Some("a constraint of nothing but blanks"),
        _ if whole.contains(['\r', '\n']) => Some("a line break in a constraint"),
        Form::Tie([left, right])
            if text[left.end..].starts_with('=') || text[..right.start].ends_with('=') =>
        {
            Some("an `=` without a blank on each side")
        }
        Form::EarlyClobber(_) if whole.starts_with(BLANKS) => {
            Some("a blank before `@earlyclobber`")
        }
        Form::EarlyClobber(_) if !trimmed.contains(BLANKS) => {
            Some("`@earlyclobber` without a blank after it")
        }
        _ => whole.ends_with(BLANKS).then_some("a blank at the end of a constraint"),
    }
}

/// Reads a malformed entry loosely, and spells what it seems to say.
fn repair(text: &str) -> Option<String> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let mut words = text.split(|c| !is_word(c)).filter(|word| !word.is_empty()).peekable();
    let is_keyword = |word: &str| word == KEYWORD || nearest(word, [KEYWORD]).is_some();
    let mut entries = Vec::new();
    while let Some(word) = words.next() {
        if is_keyword(word) {
            entries.push(format!("@{KEYWORD} ${}", words.next().unwrap_or("NAME")));
            // `@earlyclobber $a $b`.
            while let Some(name) = words.next_if(|word| !text.contains('=') && !is_keyword(word)) {
                entries.push(format!("@{KEYWORD} ${name}"));
            }
        } else if let Some(other) = words.next() {
            entries.push(match is_keyword(other) {
                true => format!("@{KEYWORD} ${word}"),
                false => format!("${word} = ${other}"),
            });
        } else {
            return None;
        }
    }
    Some(entries.join(",")).filter(|meant| !meant.is_empty() && meant != text)
}

#[cfg(test)]
mod tests {
    use super::repair;

    #[test]
    fn offers_the_missing_dollar_comma_or_keyword() {
        for (typed, meant) in [
            ("d = $a", Some("$d = $a")),
            ("$d == $a.base", Some("$d = $a.base")),
            ("$x = $a $y = $b", Some("$x = $a,$y = $b")),
            ("$d = $a @earlyclobber $d", Some("$d = $a,@earlyclobber $d")),
            ("@earlyclober $d", Some("@earlyclobber $d")),
            ("earlyclobber $x $y", Some("@earlyclobber $x,@earlyclobber $y")),
            ("@earlyclobber", Some("@earlyclobber $NAME")),
            ("$d = ", None),
        ] {
            assert_eq!(repair(typed).as_deref(), meant, "{typed}");
        }
    }
}
