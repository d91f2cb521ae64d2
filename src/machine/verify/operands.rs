//! Whether an instruction has the operands that its descriptor lists, each in its role.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::{
    Place,
    context::{Context, Current, fault},
    subject::Origin,
};
use crate::{
    desc::{InstrDesc, OperandDesc, Target},
    machine::ir::{Generic, Kind, Operand, RegName, implicit_operands},
};

/// How the number of an instruction's operands compares with its descriptor's.
pub(super) enum Count {
    Enough,
    TooFew,
    /// One fewer than described, and yet right: see [`is_short_subreg_to_reg`].
    ShortSubregToReg,
}

pub(super) fn check_count(cx: &mut Context<'_>, inst: &Current<'_>) -> Count {
    check_implicit(cx, inst);
    if inst.generic == Generic::SubregToReg && is_short_subreg_to_reg(cx.target, inst) {
        return Count::ShortSubregToReg;
    }
    let (given, expected) = (inst.item.own, Signature(inst.desc));
    if given < inst.desc.num_operands() {
        fault!(cx, TooFewOperands, inst.place(), "{expected}, but has {given}");
        return Count::TooFew;
    }
    Count::Enough
}

/// Whether a `SUBREG_TO_REG` is as LLVM 23 writes it, without the immediate before its source.
///
/// The built-in prelude describes the four operands of earlier releases, and serves them all. A
/// description on LLVM's own `Target.td` is of one release, whose llc takes only its own form.
fn is_short_subreg_to_reg(target: &Target, inst: &Current<'_>) -> bool {
    let [result, source, index, rest @ ..] = inst.own() else { return false };
    let is_short = result.is_def()
        && source.is_use()
        && index.as_imm().is_some()
        && rest.iter().all(|&operand| may_be_extra(operand));
    // Only LLVM's `Target.td` has the opcodes of GlobalISel.
    is_short && inst.desc.num_operands() == 4 && target.instr_named("G_ADD").is_none()
}

/// Whether the registers of `Uses` and `Defs` are among the operands, implicit or not.
fn check_implicit(cx: &mut Context<'_>, inst: &Current<'_>) {
    let desc = inst.desc;
    // Only llc's parser insists on these, so the code in a dump may lack them.
    if desc.is_call() || desc.is_variadic() || cx.outline.origin == Origin::Dump {
        return;
    }
    for wanted in implicit_operands(desc) {
        let is_present = inst.item.operands.iter().any(|operand| operand.has_role_of(wanted));
        if !is_present && let Some(reg) = wanted.as_phys() {
            let (verb, flag) =
                if wanted.is_def() { ("writes", "implicit-def") } else { ("reads", "implicit") };
            let (place, reg) = (inst.place(), RegName(cx.target, reg));
            fault!(
                cx,
                MissingImplicitOperand,
                place,
                "`{desc:?}` {verb} `{reg}`, so it needs `{flag} {reg}`"
            );
        }
    }
}

pub(super) fn check_each(cx: &mut Context<'_>, inst: &Current<'_>) {
    let desc = inst.desc;
    for (index, &operand) in inst.own().iter().enumerate() {
        let place = inst.site.operand(index);
        let Some(slot) = desc.operand(index).map(|operand| Slot { desc, operand }) else {
            if !desc.is_variadic() && !may_be_extra(operand) {
                let expected = Signature(desc);
                fault!(cx, ExtraOperand, place, "{expected}, so this one is one too many");
            }
            continue;
        };
        // A `PATCHPOINT` that has no result starts with its inputs.
        let is_left_out = inst.generic == Generic::Patchpoint && !operand.is_reg();
        // The last input of a variadic instruction only stands for the list, which may be anything.
        let starts_list = desc.is_variadic() && index + 1 == desc.num_operands();
        if slot.operand.is_def() && !is_left_out {
            check_result(cx, place, slot, operand);
        } else if !starts_list {
            check_input(cx, place, slot, operand);
        }
    }
}

fn check_result(cx: &mut Context<'_>, place: Place, slot: Slot<'_>, operand: Operand) {
    if !operand.is_reg() {
        fault!(cx, DefNotRegister, place, "{slot} is a result, so it must be a register");
    } else if !operand.is_def() && !slot.operand.is_optional_def() {
        fault!(cx, DefMarkedUse, place, "{slot} is a result, but this register is read");
    } else if operand.is_implicit() {
        marked_implicit(cx, place, slot);
    }
}

fn check_input(cx: &mut Context<'_>, place: Place, slot: Slot<'_>, operand: Operand) {
    if !operand.is_reg() {
        if slot.operand.is_of_register_type() && operand.as_frame_index().is_none() {
            fault!(cx, ExpectedRegister, place, "{slot} must be a register");
        }
    } else if operand.is_implicit() {
        marked_implicit(cx, place, slot);
    } else if operand.is_def()
        && !slot.operand.is_optional_def()
        && !slot.desc.variadic_ops_are_defs()
    {
        fault!(cx, UseMarkedDef, place, "{slot} is an input, but this register is written");
    } else if slot.operand.is_of_immediate_type()
        && (slot.operand.operand_type() != "OPERAND_PCREL"
            || cx.facts.forbids_pc_relative_registers())
    {
        fault!(cx, ExpectedNonRegister, place, "{slot} cannot be a register");
    }
}

fn marked_implicit(cx: &mut Context<'_>, place: Place, slot: Slot<'_>) {
    let expected = Signature(slot.desc);
    fault!(
        cx,
        ExplicitMarkedImplicit,
        place,
        "an implicit register stands in the place of {slot}: {expected}"
    );
}

/// Whether any instruction may have an operand after its described ones.
fn may_be_extra(operand: Operand) -> bool {
    match operand.kind() {
        Kind::Metadata => true,
        #[cfg(feature = "mir")]
        Kind::Label => true,
        _ => operand.is_implicit() || operand.is_mask(),
    }
}

/// A described operand. Shows as "`GPR:$dst` of `ADD`".
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    pub(super) desc: InstrDesc<'a>,
    pub(super) operand: OperandDesc<'a>,
}

impl fmt::Display for Slot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{:?}` of `{}`", self.operand, self.desc.name())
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
