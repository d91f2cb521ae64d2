//! The rules that hold an instruction's flags against its operands and its pattern.

use alloc::format;

use super::{
    Findings,
    mentions::MentionFinder,
    names::hinted_slots,
    rule::rules,
    subject::{Subject, subjects},
};
use crate::{
    compiler::model::{Effects, Model, Operand, place::Place},
    desc::InstrFlag,
    util::hash::HashSet,
};

rules! {
    PATTERN_FLAG_CONFLICT = Deny("pattern-flag-conflict");
    COMMUTABLE_TOO_FEW_SOURCES = Warn("commutable-too-few-sources");
    STORE_VALUE_IN_OUTS = Warn("store-value-in-outs");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for subject in subjects(model) {
        check_denied_accesses(subject, findings);
        check_commutable(subject, findings);
        check_stored_value(subject, findings);
    }
}

fn check_denied_accesses<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { instr, name, record, .. } = subject;
    let not_denied = instr.properties.stated | instr.properties.unset;
    for (field, effect, verb) in
        [("mayLoad", Effects::LOAD, "reads"), ("mayStore", Effects::STORE, "writes")]
    {
        if instr.properties.possible.has(effect) && !not_denied.has(effect) {
            findings.report_with_detail(
                PATTERN_FLAG_CONFLICT,
                record,
                Place::Field(field),
                field,
                |site| {
                    site.diagnostic(format!(
                        "`{field}` of `{name}` is 0, but its pattern {verb} memory"
                    ))
                    .label(subject.locate(Place::Field("Pattern")), "the pattern is set here")
                    .help(format!("set `{field}` to 1, or leave it unset to have it inferred"))
                },
            );
        }
    }
}

/// With no input at all, the operands are on a stack, as WebAssembly's are.
fn check_commutable<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { instr, name, record, signature, .. } = subject;
    if !instr.has(InstrFlag::Commutable) || signature.is_variadic() {
        return;
    }
    let mut inputs = signature.inputs();
    let (Some(input), None) = (inputs.next(), inputs.next()) else { return };
    findings.report(COMMUTABLE_TOO_FEW_SOURCES, record, Place::Field("isCommutable"), |site| {
        site.diagnostic(format!("`{name}` is commutable, but has only one input"))
            .label(subject.locate(signature.operand_of(input).place()), "its only input")
            .help("clear `isCommutable`: there is nothing to swap")
    });
}

fn check_stored_value<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    if is_store_without_a_value(subject)
        && let Some(result) = unexplained_result(subject)
    {
        findings.report(STORE_VALUE_IN_OUTS, subject.record, result.place(), |site| {
            let message =
                format!("`{}` stores, but no input supplies a value to store", subject.name);
            site.labelled(message, "this is declared as a result")
                .help(format!("if `${}` is the value, move it to `ins`", result.name))
        });
    }
}

/// Whether it only stores, and its inputs are just an address and immediates.
fn is_store_without_a_value(Subject { instr, signature, .. }: Subject<'_, '_>) -> bool {
    let loads = instr.has(InstrFlag::MayLoad) || instr.properties.possible.has(Effects::LOAD);
    if !instr.properties.stated.has(Effects::STORE) || loads || signature.is_variadic() {
        return false;
    }
    let is_address =
        |input: &Operand<'_>| input.def.is_compound() || input.def.operand_type == "OPERAND_MEMORY";
    let is_immediate = |input: &Operand<'_>| signature.kind(input.first_slot).is_immediate();
    let inputs = || signature.operands.iter().filter(|operand| !operand.is_output);
    inputs().any(is_address) && inputs().all(|input| is_address(input) || is_immediate(input))
}

/// The first register result that no constraint or pattern names. One that they do name is either
/// meant, or has had its diagnostic.
fn unexplained_result<'a, 'm>(subject: Subject<'a, 'm>) -> Option<&'m Operand<'a>> {
    let signature = subject.signature;
    let mut explained: HashSet<_> =
        signature.entries.iter().flat_map(|entry| hinted_slots(signature, entry)).collect();
    for mention in MentionFinder::new(subject.model.records).mentions(subject.instr) {
        for name in signature.declarations(mention.name) {
            explained.extend(signature.operands[name.operand].slots());
        }
    }
    let mut results = signature.results();
    let slot =
        results.find(|slot| signature.kind(*slot).is_register() && !explained.contains(slot))?;
    Some(signature.operand_of(slot))
}
