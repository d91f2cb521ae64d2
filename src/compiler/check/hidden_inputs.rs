//! The rule on an input that is neither printed nor encoded. The machine can only find it in the
//! register of a result, so it needs a tie.

use alloc::{format, string::ToString, vec::Vec};

use super::{
    Findings,
    asm::references,
    findings::Topic,
    names::hinted_slots,
    rule::rules,
    subject::{Subject, target_subjects},
};
use crate::{
    compiler::model::{Model, Operand, SlotId, constraints::Form, is_a},
    desc::InstrFlag,
    lang::{BitKind, Value},
    util::ids::{IdVec, TableId},
};

rules! {
    HIDDEN_INPUT_UNTIED = Warn("hidden-input-untied");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let is_codegen_only = model.records.name("isCodeGenOnly");
    for subject in target_subjects(model) {
        let Subject { instr, record, signature, .. } = subject;
        if instr.has(InstrFlag::Pseudo)
            || !signature.results().any(|slot| is_untied_register(subject, slot))
        {
            continue;
        }
        let inputs = unprinted_inputs(subject);
        if !inputs.is_empty() && record.get(is_codegen_only).and_then(Value::as_bit) != Some(true) {
            check_inputs(subject, inputs, findings);
        }
    }
}

fn check_inputs<'a>(
    subject: Subject<'a, '_>,
    inputs: Vec<SlotId>,
    findings: &mut Findings<'a, '_>,
) {
    let Subject { name, record, signature, .. } = subject;
    for input in inputs {
        let operand = signature.operand_of(input);
        let Some(result) = partner(subject, input) else { continue };
        if is_a(operand.def.record, "PredicateOp")
            || is_a(operand.def.record, "OptionalDefOperand")
            || is_encoded(subject, operand, input)
            || has_faulty_constraint(subject, input, result)
            || !findings.claim(HIDDEN_INPUT_UNTIED, record, Topic::Tie(input))
        {
            continue;
        }
        findings.report(HIDDEN_INPUT_UNTIED, record, operand.place(), |site| {
            let [input, result] =
                [input, result].map(|slot| signature.slot_name(slot).unwrap_or("$PART".into()));
            site.labelled(
                format!("`{input}` of `{name}` is not printed, not encoded and not tied"),
                "nothing tells the machine which register this is",
            )
            .note(format!("it may get another register than `{result}`, and is then never read"))
            .help(format!("add the tie `{result} = {input}` to `Constraints`, or print it"))
        });
    }
}

fn is_untied_register(Subject { signature, .. }: Subject<'_, '_>, slot: SlotId) -> bool {
    signature.slots[slot].tied_to.is_none() && signature.kind(slot).is_register()
}

/// The untied register inputs that `AsmString` does not name, if it names some operand.
fn unprinted_inputs(subject: Subject<'_, '_>) -> Vec<SlotId> {
    let signature = subject.signature;
    let mut is_printed = IdVec::filled(false, signature.slots.len());
    for (_, name) in references(subject.instr.asm_string) {
        // A name that is unknown or given twice has had its error, and may stand for any input.
        let mut declarations = signature.declarations(name);
        let (Some(declaration), None) = (declarations.next(), declarations.next()) else {
            return Vec::new();
        };
        let operand = &signature.operands[declaration.operand];
        for slot in operand.slots() {
            is_printed[slot] |= operand.name == name || signature.slots[slot].alias == name;
        }
    }
    if !is_printed.contains(&true) {
        return Vec::new();
    }
    // An operand without a name has had its error too.
    let has_name = |slot| {
        !signature.operand_of(slot).name.is_empty() || !signature.slots[slot].alias.is_empty()
    };
    let inputs = signature.inputs().filter(|&slot| !is_printed[slot]);
    inputs.filter(|&slot| is_untied_register(subject, slot) && has_name(slot)).collect()
}

/// An untied result that could share its register with an input. An early clobber says that it
/// must not.
fn partner(subject: Subject<'_, '_>, input: SlotId) -> Option<SlotId> {
    let signature = subject.signature;
    let may_share = |it| is_untied_register(subject, it) && !signature.slots[it].is_early_clobber;
    let mut results = signature.results().filter(|&it| may_share(it));
    results.find(|&result| {
        // A class of one register says which it is.
        subject.classes([input, result]).any(|(_, [one, other])| {
            one.members.len() > 1 && other.members.len() > 1 && one.overlaps(other)
        })
    })
}

/// Whether `Inst` names an input.
fn is_encoded(subject: Subject<'_, '_>, operand: &Operand<'_>, input: SlotId) -> bool {
    let Some(inst) = subject.record.get(subject.model.records.name("Inst")) else { return false };
    let part = &operand.def.parts[input.index() - operand.first_slot.index()];
    let names = [operand.name, subject.signature.slots[input].alias, part.name];
    if let Some(runs) = inst.as_bit_runs() {
        let mut has_expression = false;
        for run in runs {
            match run.kind {
                BitKind::Of { field, .. } if names.contains(&field) => return true,
                BitKind::Computed => has_expression = true,
                _ => {}
            }
        }
        if !has_expression {
            return false;
        }
    }
    // An expression has `name{3}` somewhere within it, and a dag has `"$name"`.
    let text = inst.to_string();
    let mut words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    words.any(|word| !word.is_empty() && names.contains(&word))
}

/// Whether an entry that could not be applied names either slot, and so may have been their tie.
fn has_faulty_constraint(subject: Subject<'_, '_>, input: SlotId, result: SlotId) -> bool {
    let signature = subject.signature;
    signature.entries.iter().any(|entry| {
        let is_sound_clobber = matches!(&entry.form, Form::EarlyClobber(name)
            if signature.slot_at(name).is_some_and(|slot| signature.is_result(slot)));
        let is_sound_tie = signature
            .tied_slots(entry)
            .is_some_and(|[left, right]| signature.slots[left].tied_to == Some(right));
        !is_sound_clobber
            && !is_sound_tie
            && hinted_slots(signature, entry).iter().any(|slot| [input, result].contains(slot))
    })
}
