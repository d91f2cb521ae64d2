//! Spelling out what an instruction leaves to its descriptor.

use core::ops::Deref;

use super::{Flag, Generic, Operand};
use crate::{
    desc::{InstrDesc, OperandDesc},
    util::inline_vec::InlineVec,
};

/// Puts an instruction's operands in the order in which MIR numbers them, with its branch arguments
/// last, and applies the descriptor to them.
pub(crate) fn complete(desc: InstrDesc<'_>, operands: &mut [Operand]) {
    put_in_order(desc, operands);
    let own = count_own(operands);
    for (index, operand) in operands[..own].iter_mut().enumerate() {
        let slot = desc.operand(index).filter(|_| !operand.is_implicit());
        // A last input with no class stands for the first register of the list, as in ARM's `LDM`.
        let starts_list = |slot: OperandDesc<'_>| {
            index + 1 == desc.num_operands()
                && slot.reg_class().is_none()
                && !slot.is_optional_def()
        };
        if desc.variadic_ops_are_defs() && !operand.is_implicit() && slot.is_none_or(starts_list) {
            operand.default_role(true);
        }
        match slot {
            Some(slot) => apply_slot(slot, operand),
            None => operand.default_role(false),
        }
    }
    if Generic::of(desc).is_debug() {
        for operand in operands[..own].iter_mut().filter(|operand| operand.is_use()) {
            operand.add_flag(Flag::Debug);
        }
    }
}

/// Explicit operands come first, then implicit ones, then branch arguments.
pub(super) fn put_in_order(desc: InstrDesc<'_>, operands: &mut [Operand]) {
    // Inline assembly keeps implicit registers inside its groups, which are counted off in order.
    let has_groups = Generic::of(desc).is_inline_asm();
    let group = |operand: &Operand| match operand.is_branch_arg() {
        true => 2,
        false => u8::from(operand.is_implicit() && !has_groups),
    };
    if operands.is_sorted_by_key(group) {
        return;
    }
    // A sort would be far more to compile, and `verify_inst` must stay off the heap.
    let mut ordered = InlineVec::<_, 16>::new(Operand::ZEROS);
    for wanted in 0..=2 {
        for operand in &*operands {
            if group(operand) == wanted {
                ordered.push(*operand);
            }
        }
    }
    operands.copy_from_slice(&ordered);
}

/// How many of some operands, which are in order, take a position: all but the branch arguments.
#[inline]
pub(crate) fn count_own(operands: &[Operand]) -> usize {
    operands.iter().rposition(|operand| !operand.is_branch_arg()).map_or(0, |last| last + 1)
}

/// Gives a register the role, tie and early clobber of its position, unless it states its own.
fn apply_slot(slot: OperandDesc<'_>, operand: &mut Operand) {
    if !operand.is_reg() {
        return;
    }
    let is_def = if slot.is_optional_def() { operand.as_reg().is_some() } else { slot.is_def() };
    operand.default_role(is_def);
    if slot.is_early_clobber() {
        operand.add_flag(Flag::EarlyClobber);
    }
    if let Some(def) = slot.tied_to()
        && !slot.is_def()
    {
        operand.default_tie(def);
    }
}

/// Adds those of a descriptor's implicit registers that are not among the first `own` operands.
#[inline(always)]
pub(crate) fn add_implicit<List: Deref<Target = [Operand]>>(
    desc: InstrDesc<'_>,
    operands: &mut List,
    own: usize,
    push: impl Fn(&mut List, Operand),
) {
    // Only a faulty instruction has an implicit operand among its described ones.
    let may_list_any =
        own != desc.num_operands() || operands[..own].last().is_some_and(|it| it.is_implicit());
    for reg in desc.implicit_defs() {
        if !may_list_any || !is_listed(Operand::def(reg), &operands[..own]) {
            push(operands, Operand::def(reg).implicit());
        }
    }
    for reg in desc.implicit_uses() {
        if !may_list_any || !is_listed(Operand::read(reg), &operands[..own]) {
            push(operands, Operand::read(reg).implicit());
        }
    }
}

/// A descriptor's `Defs`, and then its `Uses`.
pub(crate) fn implicit_operands(desc: InstrDesc<'_>) -> impl Iterator<Item = Operand> {
    let defs = desc.implicit_defs().map(Operand::def);
    defs.chain(desc.implicit_uses().map(Operand::read)).map(Operand::implicit)
}

/// Whether one of a descriptor's implicit registers is among some operands, as an implicit one.
pub(crate) fn is_listed(wanted: Operand, operands: &[Operand]) -> bool {
    operands.iter().any(|other| other.is_implicit() && other.has_role_of(wanted))
}
