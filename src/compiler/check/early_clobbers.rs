//! The rules on an `@earlyclobber` whose name resolves. An entry gets only the first of its errors.

use alloc::format;

use super::{
    Findings,
    findings::Site,
    rule::rules,
    subject::{Subject, check_signatures, in_constraints},
};
use crate::{
    compiler::model::{Model, SlotId, constraints::Form, name_list, place::with_edit},
    diag::Diagnostic,
    util::hash::HashMap,
};

rules! {
    EARLYCLOBBER_ON_INPUT = Deny("earlyclobber-on-input").dropping_a_constraint();
    EARLYCLOBBER_NON_REGISTER = Deny("earlyclobber-non-register");
    DUPLICATE_EARLYCLOBBER = Deny("duplicate-earlyclobber");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    check_signatures(model, findings, check_signature);
}

fn check_signature<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { name, record, signature, .. } = subject;
    let mut first_mentions = HashMap::default();
    for entry in signature.entries.iter() {
        let Form::EarlyClobber(bytes) = &entry.form else { continue };
        let Some(slot) = signature.slot_at(bytes) else { continue };
        let (text, place) = (subject.constraint_text(bytes), in_constraints(bytes));
        let first = *first_mentions.entry(slot).or_insert(bytes);
        if !signature.is_result(slot) {
            findings.report(EARLYCLOBBER_ON_INPUT, record, place, |site| {
                on_input(subject, site, text, slot)
            });
        } else if signature.kind(slot).is_immediate() {
            findings.report(EARLYCLOBBER_NON_REGISTER, record, place, |site| {
                let declaration = subject.locate(signature.operand_of(slot).place());
                site.diagnostic(format!(
                    "`{text}` of `{name}` is an immediate, so it cannot be early-clobbered"
                ))
                .label(declaration, "declared as an immediate here")
                .help("give the result a register class")
            });
        } else if first != bytes {
            findings.report(DUPLICATE_EARLYCLOBBER, record, place, |site| {
                let others = subject.slot_names(signature.results().filter(|&other| other != slot));
                let help = match &others[..] {
                    [] => "delete the repeat".into(),
                    [other] => format!("delete the repeat, or name the other result, `{other}`"),
                    _ => format!("delete the repeat, or name another of {}", name_list(&others)),
                };
                site.diagnostic(format!("`{text}` of `{name}` is early-clobbered twice"))
                    .label(subject.locate(in_constraints(first)), "first here")
                    .help(help)
            });
        }
    }
}

fn on_input(subject: Subject<'_, '_>, site: Site<'_>, text: &str, slot: SlotId) -> Diagnostic {
    let Subject { name, signature, .. } = subject;
    let message = format!("`{text}` is an input of `{name}`, so it cannot be early-clobbered");
    let diagnostic = subject.with_declaration(site.diagnostic(message), signature.operand_of(slot));
    if let Some(result) = signature.slots[slot].tied_to
        && let Some(result_name) = signature.slot_name(result)
    {
        let help = format!("mark the result that it is tied to: `@earlyclobber {result_name}`");
        // If that is marked already, the edit would only trade one error for another.
        let typed = site.typed_as(text).filter(|_| !signature.slots[result].is_early_clobber);
        with_edit(diagnostic.help(help), typed, result_name)
    } else if signature.kind(slot).is_immediate() {
        diagnostic.help("nothing can overwrite an immediate: name a result, or delete the entry")
    } else {
        let result = text.replace('.', "_");
        diagnostic
            .help(format!("to overwrite an input, add a result and tie it: `{text} = {result}_wb`"))
    }
}
