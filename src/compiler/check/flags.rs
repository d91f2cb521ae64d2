//! The rules that hold an instruction's flags against its operands and its pattern.

use alloc::format;

use super::{
    Findings, Subject,
    codes::{COMMUTABLE_TOO_FEW_SOURCES, PATTERN_FLAG_CONFLICT, STORE_VALUE_IN_OUTS},
    constraints::hinted_slots,
    patterns::Mention,
};
use crate::{
    compiler::model::{Effects, Operand},
    desc::InstrFlag,
    diag::Diagnostic,
};

pub(super) fn check<'a>(
    subject: Subject<'a, '_>,
    mentions: &[Mention<'_>],
    findings: &mut Findings<'a, '_>,
) {
    let Subject { model, record, signature, instr } = subject;
    let locate = |field| move || record.locate_field(model.records.name(field));

    for (field, effect, verb) in
        [("mayLoad", Effects::LOAD, "reads"), ("mayStore", Effects::STORE, "writes")]
    {
        if instr.behaviour.possible.has(effect)
            && !(instr.behaviour.stated | instr.behaviour.unstated).has(effect)
        {
            findings.add(record, PATTERN_FLAG_CONFLICT, locate(field), |span| {
                let message =
                    format!("`{field}` of `{}` is 0, but its pattern {verb} memory", instr.name);
                Diagnostic::new(PATTERN_FLAG_CONFLICT, message)
                    .at(span)
                    .label(locate("Pattern")(), "the pattern is set here")
                    .help(format!("set `{field}` to 1, or leave it unset to have it inferred"))
            });
        }
    }

    let inputs = signature.slots.len() - signature.num_defs;
    if instr.has(InstrFlag::Commutable) && inputs == 1 && !signature.is_variadic() {
        findings.add(record, COMMUTABLE_TOO_FEW_SOURCES, locate("isCommutable"), |span| {
            let message = format!("`{}` is commutable, but has only one input", instr.name);
            Diagnostic::new(COMMUTABLE_TOO_FEW_SOURCES, message)
                .at(span)
                .label(signature.operand_of(signature.num_defs).locate(record), "its only input")
                .help("clear `isCommutable`: there is nothing to swap")
        });
    }

    if let Some(value) = misplaced_store_value(subject, mentions) {
        findings.add(
            record,
            STORE_VALUE_IN_OUTS,
            || value.locate(record),
            |span| {
                let message =
                    format!("`{}` stores, but no input supplies a value to store", instr.name);
                Diagnostic::new(STORE_VALUE_IN_OUTS, message)
                    .at_saying(span, "this is declared as a result")
                    .help(format!("if `${}` is the value, move it to `ins`", value.name))
            },
        );
    }
}

/// A result of a store that nothing explains, where the inputs are just an address and immediates.
fn misplaced_store_value<'a, 'm>(
    subject: Subject<'a, 'm>,
    mentions: &[Mention<'_>],
) -> Option<&'m Operand<'a>> {
    let Subject { signature, instr, .. } = subject;
    let loads = instr.has(InstrFlag::MayLoad) || instr.behaviour.possible.has(Effects::LOAD);
    if !instr.behaviour.stated.has(Effects::STORE) || loads || signature.is_variadic() {
        return None;
    }
    let is_memory = |operand: &Operand<'_>| {
        operand.kind.is_compound() || operand.kind.operand_type == "OPERAND_MEMORY"
    };
    let mut inputs = signature.operands.iter().filter(|operand| !operand.is_output);
    let is_no_value =
        |input: &Operand<'_>| is_memory(input) || signature.holds(input.slots.start).is_immediate();
    if !inputs.clone().all(is_no_value) || !inputs.any(is_memory) {
        return None;
    }

    // A result that a constraint or the pattern names is either meant, or has had its diagnostic.
    let is_constrained =
        |slot| signature.entries.iter().any(|entry| hinted_slots(signature, entry).contains(&slot));
    let is_mentioned = |operand| {
        mentions.iter().any(|mention| signature.names_of(operand).contains(&mention.name))
    };
    let is_unexplained = |&slot: &usize| {
        signature.holds(slot).is_register()
            && !is_constrained(slot)
            && !is_mentioned(signature.operand_of(slot))
    };
    (0..signature.num_defs).find(is_unexplained).map(|slot| signature.operand_of(slot))
}
