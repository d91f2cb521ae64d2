//! The rules on names in `Constraints` and `DisableEncoding` that stand for no one slot. The other
//! rules pass over an entry that has one.

use alloc::{format, vec::Vec};

use super::{
    Findings,
    findings::{Site, Topic},
    rule::rules,
    subject::{Subject, check_signatures, guess, in_constraints},
};
use crate::{
    compiler::model::{
        Model, Operand, Signature, SlotId, Unresolved, brief,
        constraints::Entry,
        place::{Place, with_edit},
    },
    diag::{Diagnostic, nearest},
};

rules! {
    UNKNOWN_OPERAND = Deny("unknown-operand").dropping_a_constraint();
    NEEDS_SUB_OPERAND = Deny("needs-sub-operand").dropping_a_constraint();
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    check_signatures(model, findings, |subject, findings| {
        for entry in subject.signature.entries.iter() {
            let names = entry.form.names().iter();
            let names = names.map(|bytes| (subject.constraint_text(bytes), in_constraints(bytes)));
            check_entry(subject, names, findings);
        }
        for (word, bytes) in subject.signature.not_encoded_words() {
            check_entry(
                subject,
                [(word, Place::Text("DisableEncoding", bytes))].into_iter(),
                findings,
            );
        }
    });
}

/// Reports the first name that is unknown, or else the first that needs a part.
fn check_entry<'a>(
    subject: Subject<'a, '_>,
    names: impl Iterator<Item = (&'a str, Place<'a>)>,
    findings: &mut Findings<'a, '_>,
) {
    let Subject { record, signature, .. } = subject;
    let mut first_whole = None;
    for (text, place) in names {
        match signature.resolve(text) {
            Ok(_) => {}
            Err(Unresolved::Whole(operand)) => {
                first_whole = first_whole.or(Some((text, place, operand)))
            }
            Err(Unresolved::Unknown) => {
                findings.claim(
                    UNKNOWN_OPERAND,
                    record,
                    Topic::Operand(text.trim_start_matches('$')),
                );
                return findings.report_with_detail(UNKNOWN_OPERAND, record, place, text, |site| {
                    unknown(subject, site, text)
                });
            }
        }
    }
    if let Some((text, place, operand)) = first_whole {
        findings.report(NEEDS_SUB_OPERAND, record, place, |site| {
            needs_part(subject, site, text, &signature.operands[operand])
        });
    }
}

fn unknown(subject: Subject<'_, '_>, site: Site<'_>, text: &str) -> Diagnostic {
    let signature = subject.signature;
    let bare = text.trim_start_matches('$');
    let diagnostic =
        site.diagnostic(format!("`{}` has no operand `{}`", subject.name, brief(text)));
    if signature.resolve_bare(bare).is_ok() {
        let diagnostic = diagnostic.help(format!("write the name with one `$`: `${bare}`"));
        return with_edit(diagnostic, site.typed_as(text), format!("${bare}"));
    }
    let diagnostic =
        match bare.split_once('.').and_then(|(whole, _)| signature.operand_named(whole)) {
            Some(whole) if !whole.name.is_empty() => {
                let label = format!("`{}` has no part of that name", whole.def.record.name());
                diagnostic.label(subject.locate(whole.place()), label)
            }
            _ => subject.with_similar(diagnostic, bare),
        };
    let names = subject.slot_names(signature.slots.ids());
    let names: Vec<&str> = names.iter().map(|name| &name[1..]).collect();
    diagnostic
        .suggest(site.typed_as(text), guess(bare, &names).as_deref())
        .help(subject.list_of_names(&names))
}

fn needs_part(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    text: &str,
    operand: &Operand<'_>,
) -> Diagnostic {
    let count = operand.slots().len();
    let message = format!("`{text}` of `{}` has {count} parts, so name one", subject.name);
    let diagnostic = subject.with_declaration(site.diagnostic(message), operand);
    let parts = operand.slots().filter(|&slot| !subject.signature.kind(slot).is_immediate());
    match &subject.slot_names(parts)[..] {
        [] => {
            let def = operand.def.record.name();
            diagnostic.help(format!(
                "name the parts in `MIOperandInfo` of `{def}`, and write `{text}.PART`"
            ))
        }
        [part] => with_edit(diagnostic.help(format!("write `{part}`")), site.typed_as(text), part),
        parts => diagnostic.help(format!("write `{}`", parts.join("` or `"))),
    }
}

/// The slots that an entry names or nearly names, whether or not it can be understood. A rule that
/// misses a constraint on one of them would only echo that entry's error.
pub(super) fn hinted_slots(signature: &Signature<'_>, entry: &Entry) -> Vec<SlotId> {
    let text = &signature.constraints[entry.trimmed.clone()];
    let mut slots = Vec::new();
    for word in text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.".contains(c)) {
        let nearly = || {
            let meant = nearest(word, signature.operands.iter().map(|operand| operand.name))?;
            signature.resolve_bare(meant).ok()
        };
        slots.extend(signature.resolve_bare(word).ok().or_else(nearly));
    }
    slots
}
