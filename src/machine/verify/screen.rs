//! One quick pass over an instruction, which spares nearly all of them the checks of their operands.
//!
//! An instruction is *plain* if each operand is just what its slot describes, with only the flags
//! that its role always allows. The screen reports nothing. Whatever it does not recognise, be that
//! wrong or merely rare, goes on to the checks, so it need know none of their exemptions. It must
//! never pass what they would refuse, and a build with debug assertions makes them anyway to be
//! sure of that.
//!
//! It takes operands as a user gives them, or with their roles spelt out.

use super::{classes, context::Context, strict};
use crate::{
    desc::{InstrDesc, OperandDesc},
    machine::ir::{Flag, Generic, Kind, Operand, Reg, implicit_operands, is_listed},
};

const DEF_FLAGS: &[Flag] = &[Flag::Def, Flag::Dead];
const USE_FLAGS: &[Flag] = &[Flag::Use, Flag::Kill, Flag::Undef, Flag::Internal];

/// What an instruction may hold, so that the checks of what it lacks can be left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    pub(super) early_clobber: bool,
    pub(super) virtual_reg: bool,
    /// A block, or an argument to one.
    pub(super) block: bool,
}

impl Contents {
    pub(super) const ANYTHING: Self = Self { early_clobber: true, virtual_reg: true, block: true };
}

/// `None` unless the instruction is plain. Then every id in it is the target's, and of the checks
/// of operands only that of early clobbers is left to make.
pub(super) fn screen(
    cx: &Context<'_>,
    desc: InstrDesc<'_>,
    generic: Generic,
    operands: &[Operand],
    lists_implicit: bool,
) -> Option<Contents> {
    if !matches!(generic, Generic::None | Generic::Copy)
        || desc.variadic_ops_are_defs()
        || cx.facts.has_dead_results(desc.opcode())
    {
        return None;
    }
    let mut contents = Contents::default();
    let (described, rest) = operands.split_at_checked(desc.num_operands())?;
    for (slot, operand) in desc.operands().zip(described) {
        let is_plain = if let Kind::Reg(reg, None) = operand.kind {
            contents.virtual_reg |= matches!(reg, Reg::Virt(_));
            contents.early_clobber |= slot.is_early_clobber();
            has_plain_role(cx, slot, operand, described) && suits(cx, slot, reg)
        } else {
            contents.block |= operand.as_block().is_some();
            is_plain_input(cx, desc, slot, operand)
        };
        if !is_plain {
            return None;
        }
    }
    for operand in rest {
        contents.virtual_reg |= operand.as_virt().is_some();
        contents.block |= operand.as_block().is_some() || operand.is_branch_arg();
        if !is_plain_extra(cx, desc, operand) {
            return None;
        }
    }
    let may_omit_implicit = !lists_implicit || desc.is_call() || desc.is_variadic();
    (may_omit_implicit || implicit_operands(desc).all(|wanted| is_listed(wanted, rest)))
        .then_some(contents)
}

/// Whether a register's flags are those of its slot, and a tied one is its result.
#[inline]
fn has_plain_role(
    cx: &Context<'_>,
    slot: OperandDesc<'_>,
    operand: &Operand,
    described: &[Operand],
) -> bool {
    if slot.is_def() {
        let early = [Flag::EarlyClobber];
        return operand.has_only(&[DEF_FLAGS])
            || slot.is_early_clobber() && operand.has_only(&[DEF_FLAGS, &early]);
    }
    if slot.is_optional_def() || slot.is_of_immediate_type() {
        return false;
    }
    let Some(def) = slot.tied_to() else { return operand.has_only(&[USE_FLAGS]) };
    let Some(result) = described.get(def).and_then(|result| result.as_reg()) else { return false };
    let may_differ = || {
        let is_virtual = matches!(result, Reg::Virt(_)) || operand.as_virt().is_some();
        is_virtual && !cx.outline.ties_rewritten
    };
    operand.has_only(&[USE_FLAGS, &[Flag::Tied]])
        && operand.tied_to().is_none_or(|stated| stated == def)
        && (operand.as_reg() == Some(result) || may_differ())
}

#[inline]
fn suits(cx: &Context<'_>, slot: OperandDesc<'_>, reg: Reg) -> bool {
    // A part of a compound operand may be an immediate, though the type of the whole is not.
    !slot.is_immediate()
        && match reg {
            Reg::Phys(reg) => {
                cx.target.reg_at(reg.index()).is_some() && classes::takes_physical(cx, slot, reg)
            }
            Reg::Virt(reg) => classes::takes_virtual(cx, slot, reg),
        }
}

/// For all but a whole register.
fn is_plain_input(
    cx: &Context<'_>,
    desc: InstrDesc<'_>,
    slot: OperandDesc<'_>,
    operand: &Operand,
) -> bool {
    let suits_type = match operand.kind {
        Kind::NoReg => operand.has_only(&[&[Flag::Use]]) && !slot.is_of_immediate_type(),
        Kind::FrameIndex(_) => true,
        Kind::Imm(_) | Kind::Symbol(_) | Kind::Block(_) => !slot.is_of_register_type(),
        _ => false,
    };
    suits_type
        && !slot.is_def()
        && slot.tied_to().is_none()
        && cx.strict.is_none_or(|facts| strict::misfit(facts, desc, slot, *operand).is_none())
}

/// For an operand after the described ones.
#[inline]
fn is_plain_extra(cx: &Context<'_>, desc: InstrDesc<'_>, operand: &Operand) -> bool {
    match operand.kind {
        Kind::Reg(reg, None) => {
            let of_place = [Flag::Implicit, Flag::BranchArg];
            let has_plain_flags = if operand.is_def() {
                operand.has_only(&[DEF_FLAGS, &of_place])
            } else {
                operand.has_only(&[USE_FLAGS, &of_place])
            };
            let exists = match reg {
                Reg::Phys(reg) => cx.target.reg_at(reg.index()).is_some(),
                Reg::Virt(_) => true,
            };
            exists && has_plain_flags && (operand.is_implicit() || desc.is_variadic())
        }
        Kind::Mask(mask) => cx.target.mask_at(mask.index()).is_some(),
        Kind::Imm(_) | Kind::Symbol(_) | Kind::Block(_) | Kind::FrameIndex(_) => desc.is_variadic(),
        _ => false,
    }
}
