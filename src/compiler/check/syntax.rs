//! The rules on how an entry of `Constraints` is spelt.

use alloc::{format, string::String, vec::Vec};

use super::{
    Findings,
    findings::Site,
    rule::rules,
    subject::{Subject, check_signatures, in_constraints},
};
use crate::{
    compiler::model::{
        Model, brief,
        constraints::{self, BLANKS, Entry, Form},
        place::with_edit,
    },
    diag::{Diagnostic, nearest},
};

rules! {
    CONSTRAINT_SYNTAX = Deny("constraint-syntax").dropping_a_constraint();
    CONSTRAINT_SPACING = Warn("constraint-spacing");
}

const KEYWORD: &str = "earlyclobber";
/// Stands in a repair for a name that the user must supply.
const PLACEHOLDER: &str = "NAME";

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    check_signatures(model, findings, |subject, findings| {
        let Subject { record, signature, .. } = subject;
        for entry in signature.entries.iter() {
            let place = in_constraints(&entry.trimmed);
            if entry.form == Form::Malformed {
                findings.report(CONSTRAINT_SYNTAX, record, place, |site| {
                    malformed(subject, site, entry)
                });
            } else if let Some(problem) = refused_spacing(signature.constraints, entry) {
                findings.report(CONSTRAINT_SPACING, record, place, |site| {
                    badly_spaced(subject, site, entry, problem)
                });
            }
        }
    });
}

fn malformed(subject: Subject<'_, '_>, site: Site<'_>, entry: &Entry) -> Diagnostic {
    let message =
        format!("`{}` has a constraint that is neither a tie nor an early clobber", subject.name);
    let diagnostic = site
        .diagnostic(message)
        .note("each is `$result = $input` or `@earlyclobber $result`, with commas between");
    let Some(meant) = repair(subject.constraint_text(&entry.trimmed)) else { return diagnostic };
    let diagnostic = diagnostic.suggest(None, Some(&brief(&meant)));
    let is_readable =
        constraints::parse(&meant).is_ok_and(|all| all.iter().all(|it| it.form != Form::Malformed));
    if is_readable && !meant.ends_with(&format!("${PLACEHOLDER}")) {
        respelt(subject, diagnostic, entry, meant)
    } else {
        diagnostic
    }
}

fn badly_spaced(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    entry: &Entry,
    problem: &str,
) -> Diagnostic {
    let (meant, help) = match entry.form.names() {
        [left, right] => {
            let tie =
                format!("{} = {}", subject.constraint_text(left), subject.constraint_text(right));
            (tie.clone(), format!("write `{tie}`, with no blank after it"))
        }
        [name] => {
            let clobber = format!("@{KEYWORD} {}", subject.constraint_text(name));
            (clobber.clone(), format!("write `{clobber}`, with no blank around it"))
        }
        _ => (String::new(), "delete the blanks".into()),
    };
    let label = format!("in `Constraints` of `{}`", subject.name);
    let diagnostic = site.labelled(format!("llvm-tblgen refuses {problem}"), label).help(help);
    respelt(subject, diagnostic, entry, meant)
}

/// Adds the edit that puts other text in place of an entry and of the blanks that it may not have.
fn respelt(
    subject: Subject<'_, '_>,
    diagnostic: Diagnostic,
    entry: &Entry,
    meant: String,
) -> Diagnostic {
    let before = subject.constraint_text(&(entry.whole.start..entry.trimmed.start));
    // A blank after a comma is welcome before a tie.
    let keeps_blanks_before = meant.starts_with('$') && !before.contains(['\r', '\n']);
    let start = if keeps_blanks_before { entry.trimmed.start } else { entry.whole.start };
    let bytes = start..entry.whole.end;
    with_edit(
        diagnostic,
        subject.typed_as(in_constraints(&bytes), subject.constraint_text(&bytes)),
        meant,
    )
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
    let has_tie = text.contains('=');
    let mut entries = Vec::new();
    while let Some(word) = words.next() {
        if is_keyword(word) {
            entries.push(format!("@{KEYWORD} ${}", words.next().unwrap_or(PLACEHOLDER)));
            // `@earlyclobber $a $b` marks both.
            while let Some(name) = words.next_if(|word| !has_tie && !is_keyword(word)) {
                entries.push(format!("@{KEYWORD} ${name}"));
            }
        } else {
            let other = words.next()?;
            entries.push(if is_keyword(other) {
                format!("@{KEYWORD} ${word}")
            } else {
                format!("${word} = ${other}")
            });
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
