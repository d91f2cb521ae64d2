//! The rules that hold `mayLoad` and `mayStore` against an instruction's operands and patterns.

use alloc::format;

use super::{
    Findings,
    findings::Topic,
    names::hinted_slots,
    places::Elsewhere,
    rule::rules,
    subject::{Subject, subjects},
};
use crate::{
    compiler::model::{
        Model, Operand,
        patterns::{Access, Effects, Kinds, Role},
        place::Place,
    },
    desc::InstrFlag,
    util::hash::HashSet,
};

rules! {
    PATTERN_FLAG_CONFLICT = Deny("pattern-flag-conflict");
    STORE_VALUE_IN_OUTS = Warn("store-value-in-outs");
    SWITCHED_OFF_ACCESS = Warn("switched-off-access");
    STORE_PATTERN_RESULT = Warn("store-pattern-result");
    LOAD_MARKED_STORE = Warn("load-marked-store");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for subject in subjects(model) {
        check_denied_accesses(subject, findings);
        check_stored_value(subject, findings);
        if !subject.is_generic() {
            check_switched_off(subject, findings);
            check_store_pattern(subject, findings);
            check_reversed_access(subject, findings);
        }
    }
}

fn check_denied_accesses<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { instr, name, record, .. } = subject;
    let not_denied = instr.properties.stated | instr.properties.unset;
    for Access { field, effect, verb, .. } in Access::BOTH {
        if instr.properties.possible.has(effect) && !not_denied.has(effect) {
            let rule = PATTERN_FLAG_CONFLICT;
            findings.claim(rule, record, Topic::Flag(field));
            findings.report_with_detail(rule, record, Place::Field(field), field, |site| {
                let message = format!("`{field}` of `{name}` is 0, but its pattern {verb} memory");
                site.diagnostic(message)
                    .label(subject.locate(Place::Field("Pattern")), "the pattern is set here")
                    .help(format!("set `{field}` to 1, or leave it unset to have it inferred"))
            });
        }
    }
}

fn check_stored_value<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    if is_store_without_a_value(subject)
        && let Some(result) = unexplained_result(subject)
    {
        findings.claim(STORE_VALUE_IN_OUTS, subject.record, Topic::Results);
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
    let is_plain = |&slot: &_| {
        signature.kind(slot).is_register()
            && signature.slots[slot].tied_to.is_none()
            && !signature.slots[slot].is_early_clobber
    };
    let mut results = signature.results().filter(is_plain).peekable();
    results.peek()?;
    let mut explained: HashSet<_> =
        signature.entries.iter().flat_map(|entry| hinted_slots(signature, entry)).collect();
    for name in subject.visit_pattern().flat_map(|visit| visit.tree.names()) {
        for declaration in signature.declarations(name) {
            explained.extend(signature.operands[declaration.operand].slots());
        }
    }
    Some(signature.operand_of(results.find(|slot| !explained.contains(slot))?))
}

fn check_switched_off<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { model, instr, name, record, .. } = subject;
    let effects = model.patterns.switched_off_effects(record);
    for Access { field, effect, flag, verb, risk } in Access::BOTH {
        if effects.has(effect) && !instr.has(flag) {
            let rule = SWITCHED_OFF_ACCESS;
            findings.claim(rule, record, Topic::Flag(field));
            findings.report_with_detail(rule, record, Place::Field("Pattern"), field, |site| {
                let message =
                    format!("the pattern of `{name}` {verb} memory, but `{field}` is not set");
                site.labelled(
                    message,
                    "`null_frag` switches this off, so nothing is inferred from it",
                )
                .label(record.span(), "in this instruction")
                .note(risk)
                .help(format!("set `{field}` to 1"))
            });
        }
    }
}

fn check_store_pattern<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { model, name, record, .. } = subject;
    let only_stores =
        |kinds: Kinds| kinds.has(Kinds::STORE) && !kinds.has(Kinds::LOAD | Kinds::SET);
    if let Some(store) = model.patterns.selecting(record).iter().find(|it| only_stores(it.kinds))
        && let Some(result) = unexplained_result(subject)
        && findings.claim(STORE_PATTERN_RESULT, record, Topic::Results)
    {
        findings.report(STORE_PATTERN_RESULT, record, result.place(), |site| {
            site.diagnostic(format!("`{name}` only stores, but has the result `${}`", result.name))
                .label(store.span(), "it is selected for a store here")
                .note("the register counts as written, and nothing supplies a value in it")
                .help("delete the result, or move it to `ins`")
        });
    }
}

fn check_reversed_access<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { model, name, record, .. } = subject;
    let Some(selection) = subject.selected_for(Kinds::REVERSED_ACCESS) else { return };
    for visit in model.patterns.visit_with_fragments(model.patterns.matched(selection)) {
        let (Role::Node(node), Some(def)) = (visit.role, visit.tree.def()) else { continue };
        let (profile, wrong, right, field) = match node.effects.has(Effects::STORE) {
            true => ("SDTLoad", "SDNPMayStore", "SDNPMayLoad", "mayStore"),
            false => ("SDTStore", "SDNPMayLoad", "SDNPMayStore", "mayLoad"),
        };
        if node.kinds.has(Kinds::REVERSED_ACCESS)
            && findings.claim(LOAD_MARKED_STORE, record, Topic::Flag(field))
        {
            let place = Elsewhere(def, Place::Field("Properties"));
            findings.report(LOAD_MARKED_STORE, record, place, |site| {
                let node = def.name();
                site.diagnostic(format!("`{node}` is an `{profile}`, but has only `{wrong}`"))
                    .label(selection.span(), format!("`{name}` is selected for it here"))
                    .note("what takes its flags from it is ordered as the wrong kind of access")
                    .suggest(site.word(wrong), Some(right))
            });
        }
    }
}
