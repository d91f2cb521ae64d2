//! Whether an instruction has the operands that its descriptor lists, each in its role.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::{
    Place,
    context::{Context, Current, fault},
    subject::Origin,
};
use crate::{
    desc::{InstrDesc, OperandDesc},
    machine::ir::{Generic, Kind, Operand},
};

/// False if there are too few operands.
pub(super) fn check_count(cx: &mut Context<'_>, inst: &Current<'_>) -> bool {
    let desc = inst.desc;
    // Only llc's parser insists on these, so the code in a dump may lack them.
    if !desc.is_call() && !desc.is_variadic() && cx.outline.origin != Origin::Dump {
        let defs = desc.implicit_defs().map(Operand::def);
        for wanted in defs.chain(desc.implicit_uses().map(Operand::read)) {
            let is_it = |o: &Operand| o.kind == wanted.kind && o.is_def() == wanted.is_def();
            if let Some(reg) = wanted.as_reg().filter(|_| !inst.item.operands.iter().any(is_it)) {
                let (verb, flag) = if wanted.is_def() {
                    ("writes", "implicit-def")
                } else {
                    ("reads", "implicit")
                };
                let (name, reg) = (desc.name(), cx.name(reg));
                let missing = format!("{flag} {}", reg.trim_matches('`'));
                let place = inst.place();
                fault!(
                    cx,
                    MissingImplicitOperand,
                    place,
                    "`{name}` {verb} {reg}, so it needs `{missing}`"
                );
            }
        }
    }
    let (given, expected) = (inst.item.own, Signature(desc));
    if given < desc.num_operands() {
        fault!(cx, TooFewOperands, inst.place(), "{expected}, but has {given}");
    }
    given >= desc.num_operands()
}

pub(super) fn check_each(cx: &mut Context<'_>, inst: &Current<'_>) {
    let desc = inst.desc;
    for (index, &operand) in inst.own().iter().enumerate() {
        let place = inst.site.operand(index);
        let is_left_out = inst.generic == Generic::Patchpoint && !operand.is_reg();
        let starts_list = desc.is_variadic() && index + 1 == desc.num_operands();
        match desc.operand(index).map(|slot| Slot(desc, slot)) {
            Some(slot) if slot.1.is_def() && !is_left_out => check_result(cx, place, slot, operand),
            Some(slot) if !starts_list => check_input(cx, place, slot, operand),
            None if !desc.is_variadic() && !may_be_extra(operand) => {
                let expected = Signature(desc);
                fault!(cx, ExtraOperand, place, "{expected}, so this one is one too many");
            }
            _ => {}
        }
    }
}

fn check_result(cx: &mut Context<'_>, place: Place, slot: Slot<'_>, operand: Operand) {
    if !operand.is_reg() {
        fault!(cx, DefNotRegister, place, "{slot} is a result, so it must be a register");
    } else if !operand.is_def() && !slot.1.is_optional_def() {
        fault!(cx, DefMarkedUse, place, "{slot} is a result, but this register is read");
    } else if operand.is_implicit() {
        marked_implicit(cx, place, slot);
    }
}

fn check_input(cx: &mut Context<'_>, place: Place, slot: Slot<'_>, operand: Operand) {
    let kind = slot.1.operand_type();
    if !operand.is_reg() {
        if kind == "OPERAND_REGISTER" && operand.as_frame_index().is_none() {
            fault!(cx, ExpectedRegister, place, "{slot} must be a register");
        }
    } else if operand.is_implicit() {
        marked_implicit(cx, place, slot);
    } else if operand.is_def() && !slot.1.is_optional_def() && !slot.0.variadic_ops_are_defs() {
        fault!(cx, UseMarkedDef, place, "{slot} is an input, but this register is written");
    } else if kind == "OPERAND_IMMEDIATE"
        || kind == "OPERAND_PCREL" && cx.facts.forbids_pc_relative_registers
    {
        fault!(cx, ExpectedNonRegister, place, "{slot} cannot be a register");
    }
}

fn marked_implicit(cx: &mut Context<'_>, place: Place, slot: Slot<'_>) {
    let expected = Signature(slot.0);
    fault!(
        cx,
        ExplicitMarkedImplicit,
        place,
        "an implicit register stands in the place of {slot}: {expected}"
    );
}

fn may_be_extra(operand: Operand) -> bool {
    operand.is_implicit()
        || matches!(
            operand.kind,
            Kind::Mask(_) | Kind::CustomMask(_) | Kind::Metadata | Kind::Label
        )
}

/// Shows as "`GPR:$dst` of `ADD`".
#[derive(Clone, Copy)]
pub(super) struct Slot<'a>(pub(super) InstrDesc<'a>, pub(super) OperandDesc<'a>);

impl fmt::Display for Slot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{:?}` of `{}`", self.1, self.0.name())
    }
}

/// Shows as "`ADD` takes 3 operands ($dst, $a, $b)".
struct Signature<'a>(InstrDesc<'a>);

impl fmt::Display for Signature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.0.operands().map(|slot| format!("${slot}")).collect();
        let (name, least) = (self.0.name(), if self.0.is_variadic() { "at least " } else { "" });
        match &names[..] {
            [] => write!(f, "`{name}` takes no operands"),
            [one] => write!(f, "`{name}` takes {least}1 operand ({one})"),
            _ => write!(f, "`{name}` takes {least}{} operands ({})", names.len(), names.join(", ")),
        }
    }
}
