//! One quick pass over an instruction, which spares nearly all of them the checks of their operands.
//!
//! An instruction is *plain* if each operand is just what its slot describes, with only the flags
//! that its role always allows. The screen reports nothing. Whatever it does not recognise, be that
//! wrong or merely rare, goes on to the checks, so it need know none of their exemptions. It must
//! never pass what they would refuse, and a build with debug assertions makes them anyway to be
//! sure of that.
//!
//! Since it has each slot in hand, it also spells out the roles and ties, as `complete` would.
//! [`usual`](super::usual) passes the commonest of these instructions, and is tried first.

use super::{classes, context::Context, strict, usual::LastClass};
use crate::{
    desc::{InstrDesc, OperandDesc, facts::InstFacts},
    machine::ir::{Flag, Generic, Kind, Operand, Reg, implicit_operands, is_listed},
};

pub(super) const DEF_FLAGS: u16 = Flag::bits(&[Flag::Def, Flag::Dead]);
pub(super) const USE_FLAGS: u16 = Flag::bits(&[Flag::Use, Flag::Kill, Flag::Undef, Flag::Internal]);

/// What an instruction may hold, so that the checks of what it lacks can be left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    pub(super) early_clobber: bool,
    pub(super) virtual_reg: bool,
    /// A block, or an argument to one.
    pub(super) block: bool,
    /// A register mask, or what the screen never passes, such as a result that may not be used.
    pub(super) anything_else: bool,
}

impl Contents {
    pub(super) const ANYTHING: Self =
        Self { early_clobber: true, virtual_reg: true, block: true, anything_else: true };
}

/// False for an opcode that always gets the checks.
#[inline(always)]
pub(super) fn may_be_plain(facts: InstFacts<'_>, desc: InstrDesc<'_>) -> bool {
    matches!(Generic::of(desc), Generic::None | Generic::Copy)
        && !desc.variadic_ops_are_defs()
        && !facts.has_dead_results(desc.opcode())
}

/// What an instruction holds, if it is plain. Its operands are then complete but for the implicit
/// registers that it need not list, every id in it is the target's, and of the checks of operands
/// only that of early clobbers is left to make. The first `usual` operands are known to be plain.
#[inline(always)]
pub(super) fn plain_contents<'a>(
    cx: &Context<'_>,
    desc: &InstrDesc<'a>,
    operands: &mut [Operand],
    usual: usize,
    lists_implicit: bool,
    last_class: &mut LastClass<'a>,
) -> Option<Contents> {
    let (slots, mut contents) = (desc.operand_list(), Contents::default());
    let (described, rest) = operands.split_at_mut_checked(slots.len())?;
    if usual == 0 && !may_be_plain(cx.facts, *desc) {
        return None;
    }
    for index in usual..described.len() {
        let (slot, (earlier, later)) = (slots.get(*desc, index)?, described.split_at_mut(index));
        let operand = later.first_mut()?;
        let is_plain = match operand.kind() {
            Kind::Reg(reg, None) => {
                contents.virtual_reg |= matches!(reg, Reg::Virt(_));
                let is_member = matches!(reg, Reg::Phys(reg) if last_class.has(slot, reg));
                (is_member && !cx.facts.replaces_classes() || suits(cx, slot, reg))
                    && match slot.is_def() {
                        true => take_result(slot, operand, &mut contents),
                        false => take_input(cx, slot, operand, earlier),
                    }
            }
            _ => is_plain_non_register(cx, slot, operand, &mut contents),
        };
        if !is_plain {
            return None;
        }
    }
    let must_list =
        lists_implicit && desc.may_have_implicit() && !desc.is_call() && !desc.is_variadic();
    let is_plain = are_plain_extras(cx, desc, rest, &mut contents)
        && (!must_list || implicit_operands(*desc).all(|wanted| is_listed(wanted, rest)));
    is_plain.then_some(contents)
}

/// Whether a slot takes a register.
#[inline(never)]
fn suits(cx: &Context<'_>, slot: OperandDesc<'_>, reg: Reg) -> bool {
    // A part of a compound operand may be an immediate, though the type of the whole is not.
    !slot.is_immediate()
        && !slot.is_of_immediate_type()
        && match reg {
            Reg::Phys(reg) => {
                cx.target.reg_at(reg.index()).is_some() && classes::takes_physical(cx, slot, reg)
            }
            Reg::Virt(reg) => classes::takes_virtual(cx, slot, reg),
        }
}

/// Makes a register a result, if it has no flag that is foreign to that.
#[inline(always)]
fn take_result(slot: OperandDesc<'_>, operand: &mut Operand, contents: &mut Contents) -> bool {
    contents.early_clobber |= slot.is_early_clobber();
    let early = if slot.is_early_clobber() { Flag::EarlyClobber.bit() } else { 0 };
    operand.settle(Flag::Def.bit() | early, DEF_FLAGS | early)
}

/// Makes a register an input, with the tie of its slot, if it states nothing else.
#[inline(always)]
fn take_input(
    cx: &Context<'_>,
    slot: OperandDesc<'_>,
    operand: &mut Operand,
    earlier: &[Operand],
) -> bool {
    if slot.is_optional_def() {
        return false;
    }
    let Some(def) = slot.tied_to() else { return operand.settle(Flag::Use.bit(), USE_FLAGS) };
    let may_be_tied = match (operand.as_reg(), earlier.get(def).and_then(|it| it.as_reg())) {
        (Some(Reg::Phys(input)), Some(Reg::Phys(result))) => input == result,
        (input, Some(result)) => input == Some(result) || !cx.outline.ties_rewritten,
        (_, None) => false,
    };
    may_be_tied && operand.settle_tied(def, USE_FLAGS)
}

/// For anything but a whole register.
#[inline(always)]
fn is_plain_non_register(
    cx: &Context<'_>,
    slot: OperandDesc<'_>,
    operand: &mut Operand,
    contents: &mut Contents,
) -> bool {
    if slot.is_def() || slot.tied_to().is_some() {
        return false;
    }
    let fits = match operand.kind() {
        Kind::FrameIndex(_) => true,
        Kind::NoReg => {
            operand.settle(Flag::Use.bit(), Flag::Use.bit()) && !slot.is_of_immediate_type()
        }
        Kind::Imm(_) | Kind::Symbol(_) => !slot.is_of_register_type(),
        Kind::Block(_) => {
            contents.block = true;
            !slot.is_of_register_type()
        }
        _ => false,
    };
    let misfit = |facts| strict::misfit(facts, &slot.instr(), slot.index(), operand);
    fits && cx.strict.and_then(misfit).is_none()
}

/// For the operands after the described ones: explicit ones, then implicit ones, then arguments.
#[inline(always)]
fn are_plain_extras(
    cx: &Context<'_>,
    desc: &InstrDesc<'_>,
    operands: &mut [Operand],
    contents: &mut Contents,
) -> bool {
    const PLACE_FLAGS: u16 = Flag::bits(&[Flag::Implicit, Flag::BranchArg]);

    // These bits rise with the order that the operands must be in.
    let mut last_place = 0;
    for operand in operands {
        let place = operand.flags_among(PLACE_FLAGS);
        let is_plain = match operand.kind() {
            Kind::Reg(reg, None) => {
                operand.default_role(false);
                let exists = match reg {
                    Reg::Phys(reg) => cx.target.reg_at(reg.index()).is_some(),
                    Reg::Virt(_) => {
                        contents.virtual_reg = true;
                        true
                    }
                };
                if operand.is_branch_arg() {
                    contents.block = true;
                }
                exists
                    && (operand.has_only(DEF_FLAGS | PLACE_FLAGS)
                        || operand.has_only(USE_FLAGS | PLACE_FLAGS))
                    && (operand.is_implicit() || desc.is_variadic())
            }
            Kind::Mask(mask) => {
                contents.anything_else = true;
                cx.target.mask_at(mask.index()).is_some()
            }
            Kind::Imm(_) | Kind::Symbol(_) | Kind::Block(_) | Kind::FrameIndex(_) => {
                contents.block = true;
                desc.is_variadic()
            }
            _ => false,
        };
        if !is_plain || place < last_place {
            return false;
        }
        last_place = place;
    }
    true
}
