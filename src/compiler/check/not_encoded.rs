//! The rule on an input that `DisableEncoding` names: without bits of its own and without a tie,
//! nothing says which register it is.

use alloc::format;

use super::{
    Findings,
    findings::{Site, Topic},
    names::hinted_slots,
    rule::rules,
    subject::{Subject, check_signatures},
};
use crate::{
    compiler::model::{Model, SlotId, brief, constraints::Form, place::Place},
    diag::Diagnostic,
    util::hash::HashSet,
};

rules! {
    NOENCODE_UNTIED = Warn("noencode-untied");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    check_signatures(model, findings, check_signature);
}

fn check_signature<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { record, signature, .. } = subject;
    if signature.disable_encoding.is_empty() {
        return;
    }
    // A tie that was flagged counts, and an entry that was not understood may have been a tie.
    let (mut tied, mut perhaps_tied) = (HashSet::default(), HashSet::default());
    for entry in signature.entries.iter() {
        match (signature.tied_slots(entry), &entry.form) {
            (Some(slots), _) => tied.extend(slots),
            (_, Form::EarlyClobber(name)) if signature.slot_at(name).is_some() => {}
            _ => perhaps_tied.extend(hinted_slots(signature, entry)),
        }
    }
    for (word, bytes) in signature.not_encoded_words() {
        let Ok(input) = signature.resolve(word) else { continue };
        if signature.is_result(input) || tied.contains(&input) || perhaps_tied.contains(&input) {
            continue;
        }
        // An input that no result could share a register with is meant to be fixed or implied.
        let could_share =
            |&result: &SlotId| subject.classes([input, result]).any(|(_, [a, b])| a.overlaps(b));
        let mut untied_first =
            signature.results().filter(|result| !tied.contains(result)).chain(signature.results());
        if let Some(result) = untied_first.find(could_share) {
            findings.claim(NOENCODE_UNTIED, record, Topic::Tie(input));
            findings.report(
                NOENCODE_UNTIED,
                record,
                Place::Text("DisableEncoding", bytes),
                |site| untied(subject, site, word, input, result),
            );
        }
    }
}

fn untied(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    text: &str,
    input: SlotId,
    result: SlotId,
) -> Diagnostic {
    let Subject { name, signature, .. } = subject;
    let message = format!("`{text}` of `{name}` is not encoded, and is not tied to a result");
    let diagnostic = site.labelled(message, "nothing says which register this is");
    let mut diagnostic = subject.with_declaration(diagnostic, signature.operand_of(input));
    if !signature.constraints.is_empty() {
        let constraints = brief(signature.constraints);
        let note =
            format!("`Constraints` is \"{constraints}\"; an inner `let` replaces an outer one");
        diagnostic = diagnostic.note_at(subject.locate(Place::Field("Constraints")), note);
    }
    let result_name = signature.slot_name(result).unwrap_or_else(|| "$RESULT".into());
    diagnostic.help(
        match signature.slots[result].tied_to.and_then(|other| signature.slot_name(other)) {
            Some(other) => format!("the input that is tied to `{result_name}` is `{other}`"),
            None => format!("add the tie to `Constraints`: `{text} = {result_name}`"),
        },
    )
}
