//! One quick pass over an instruction, which spares nearly all of them the checks of their operands.
//!
//! An instruction is *plain* if each operand is just what its slot describes, with only the flags
//! that its role always allows. The screen reports nothing. Whatever it does not recognise, be that
//! wrong or merely rare, goes on to the checks, so it need know none of their exemptions. It must
//! never pass what they would refuse, and a build with debug assertions makes them anyway to be
//! sure of that.
//!
//! Since it has each slot in hand, it also spells out the roles and ties, as `complete` would. That
//! pass is in [`shape`]; here is the rest, which needs the facts or the function.

use super::{
    classes,
    context::Context,
    shape::{self, DEF_FLAGS, LastClass, Notes, USE_FLAGS},
    strict,
};
use crate::{
    desc::{InstrDesc, OperandDesc, facts::InstFacts},
    machine::ir::{Flag, Generic, Kind, Operand, Reg, implicit_operands, is_listed},
};

/// What an instruction may hold, so that the checks of what it lacks can be left out.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    pub(super) early_clobber: bool,
    pub(super) virtual_reg: bool,
    /// A block, or an argument to one.
    pub(super) block: bool,
    /// What the screen never passes, such as a result that may not be used.
    pub(super) anything_else: bool,
}

impl Contents {
    pub(super) const ANYTHING: Self =
        Self { early_clobber: true, virtual_reg: true, block: true, anything_else: true };
}

/// Whether an instruction is plain. If so, its operands are complete but for the implicit registers
/// that it need not list, `contents` is what it holds, every id in it is the target's, and
/// of the checks of operands only that of early clobbers is left to make.
#[inline(always)]
pub(super) fn is_plain<'a>(
    cx: &Context<'_>,
    desc: &InstrDesc<'a>,
    operands: &mut [Operand],
    lists_implicit: bool,
    last_class: &mut LastClass<'a>,
    contents: &mut Contents,
) -> bool {
    let mut notes = Notes::default();
    let is_plain = start(cx.facts, desc, operands, lists_implicit, last_class, &mut notes)
        && (is_finished(&notes, cx.strict.is_some())
            || finish(cx, desc, operands, lists_implicit, &mut notes));
    *contents = notes.contents;
    is_plain
}

/// The part of [`is_plain`] that needs no context.
#[inline(always)]
pub(super) fn start<'a>(
    facts: InstFacts<'_>,
    desc: &InstrDesc<'a>,
    operands: &mut [Operand],
    lists_implicit: bool,
    last_class: &mut LastClass<'a>,
    notes: &mut Notes,
) -> bool {
    if facts.replaces_classes() {
        notes.unsure = u32::MAX;
    }
    matches!(Generic::of(*desc), Generic::None | Generic::Copy)
        && !desc.variadic_ops_are_defs()
        && !facts.has_dead_results(desc.opcode())
        && shape::fits(desc, operands, lists_implicit, last_class, notes)
}

/// Whether [`start`] has left nothing for [`finish`] to judge.
#[inline(always)]
pub(super) fn is_finished(notes: &Notes, is_strict: bool) -> bool {
    let needs_strict_checks = is_strict && notes.has_non_register;
    notes.unsure == 0 && !notes.has_loose_tie && !notes.has_extras && !needs_strict_checks
}

/// The rest of [`is_plain`].
#[inline(never)]
pub(super) fn finish(
    cx: &Context<'_>,
    desc: &InstrDesc<'_>,
    operands: &mut [Operand],
    lists_implicit: bool,
    notes: &mut Notes,
) -> bool {
    if notes.has_loose_tie && cx.outline.ties_rewritten {
        return false;
    }
    let (described, rest) = operands.split_at_mut(desc.num_operands());
    for (index, operand) in described.iter().enumerate() {
        let is_plain = if let Kind::Reg(reg, _) = operand.kind {
            notes.unsure & shape::slot_bit(index) == 0
                || suits(cx, desc, index, reg, &mut notes.contents)
        } else {
            cx.strict.is_none_or(|facts| strict::misfit(facts, desc, index, operand).is_none())
        };
        if !is_plain {
            return false;
        }
    }
    let must_list = lists_implicit && !desc.is_call() && !desc.is_variadic();
    !notes.has_extras
        || are_plain_extras(cx, desc, rest, &mut notes.contents)
            && (!must_list || has_each_implicit(desc, rest))
}

/// For a register whose class, or whose slot's, takes some finding.
#[inline(never)]
fn suits(
    cx: &Context<'_>,
    desc: &InstrDesc<'_>,
    index: usize,
    reg: Reg,
    contents: &mut Contents,
) -> bool {
    // A part of a compound operand may be an immediate, though the type of the whole is not.
    let takes_register =
        |slot: &OperandDesc<'_>| !slot.is_immediate() && !slot.is_of_immediate_type();
    let Some(slot) = desc.operand(index).filter(takes_register) else { return false };
    match reg {
        Reg::Phys(reg) => {
            cx.target.reg_at(reg.index()).is_some() && classes::takes_physical(cx, slot, reg)
        }
        Reg::Virt(reg) => {
            contents.virtual_reg = true;
            classes::takes_virtual(cx, slot, reg)
        }
    }
}

#[inline(never)]
fn has_each_implicit(desc: &InstrDesc<'_>, operands: &[Operand]) -> bool {
    implicit_operands(*desc).all(|wanted| is_listed(wanted, operands))
}

/// For the operands after the described ones: explicit ones, then implicit ones, then arguments.
#[inline(never)]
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
        let is_plain = match operand.kind {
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
            Kind::Mask(mask) => cx.target.mask_at(mask.index()).is_some(),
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
