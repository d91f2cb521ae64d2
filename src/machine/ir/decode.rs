//! Spelling out what an instruction leaves to its descriptor.

use super::{Flag, Generic, Inst, Operand};
use crate::{
    desc::{InstrDesc, OperandDesc},
    util::inline_vec::InlineVec,
};

/// The operands of one instruction, of which nearly all have few enough to stay off the heap.
pub(crate) type Operands = InlineVec<Operand, 16>;

impl Default for Operands {
    #[inline]
    fn default() -> Self {
        Self::new(Operand::imm(0))
    }
}

/// Fills `operands` with an instruction's own, in the order in which MIR numbers them, then its
/// branch arguments, then the implicit registers that it leaves out. Returns the count of its own.
#[inline]
pub(crate) fn decode(inst: &impl Inst, desc: InstrDesc<'_>, operands: &mut Operands) -> usize {
    operands.clear();
    inst.operands(|operand| operands.push(operand));
    spell_out(desc, operands, inst.lists_implicit_operands())
}

/// The part of [`decode`] that is compiled once, and not for each of the user's types.
fn spell_out(desc: InstrDesc<'_>, operands: &mut Operands, lists_implicit: bool) -> usize {
    let own = complete(desc, operands);
    if !lists_implicit {
        implicit_operands(desc).for_each(|wanted| {
            if !is_listed(wanted, &operands[..own]) {
                operands.push(wanted);
            }
        });
    }
    own
}

/// Puts some operands in order, and applies the descriptor to them. Returns how many are no branch
/// arguments.
#[inline]
pub(crate) fn complete(desc: InstrDesc<'_>, operands: &mut [Operand]) -> usize {
    let mut own = operands.len();
    // A branch argument is implicit too.
    if operands.iter().any(|operand| operand.is_implicit()) {
        own = put_in_order(desc, operands);
    }
    let (described, rest) = operands[..own].split_at_mut(own.min(desc.num_operands()));
    for (operand, slot) in described.iter_mut().zip(desc.operands()) {
        apply_slot(desc, slot, operand);
    }
    for operand in rest {
        let is_def = !operand.is_implicit() && desc.variadic_ops_are_defs();
        *operand = operand.or_role(is_def);
    }
    if desc.is_meta() && Generic::of(desc).is_debug() {
        for operand in operands[..own].iter_mut().filter(|operand| operand.is_use()) {
            *operand = operand.with(Flag::Debug, true);
        }
    }
    own
}

/// Explicit operands come first, then implicit ones, then branch arguments. Returns how many
/// precede those.
pub(super) fn put_in_order(desc: InstrDesc<'_>, operands: &mut [Operand]) -> usize {
    let rank = |operand: &Operand| (operand.is_branch_arg(), operand.is_implicit());
    if !operands.is_sorted_by_key(rank) {
        // Inline assembly keeps implicit registers inside its groups, which are counted off in
        // order.
        let has_groups = Generic::of(desc).is_inline_asm();
        operands.sort_by_key(|it| (it.is_branch_arg(), it.is_implicit() && !has_groups));
    }
    operands.len() - operands.iter().rev().take_while(|operand| operand.is_branch_arg()).count()
}

/// Gives a register the role, tie and early clobber of its position, unless it states its own.
#[inline]
pub(crate) fn apply_slot(desc: InstrDesc<'_>, slot: OperandDesc<'_>, operand: &mut Operand) {
    if !operand.is_reg() {
        return;
    }
    if operand.is_implicit() {
        *operand = operand.or_role(false);
        return;
    }
    *operand = operand.or_role(is_described_def(desc, slot, *operand));
    if slot.is_early_clobber() {
        *operand = operand.early_clobber();
    }
    if let Some(def) = slot.tied_to()
        && !slot.is_def()
        && !operand.is_def()
        && operand.tied_to().is_none()
    {
        *operand = operand.with_tie(def);
    }
}

/// Whether a register that states no role is written.
#[inline]
fn is_described_def(desc: InstrDesc<'_>, slot: OperandDesc<'_>, operand: Operand) -> bool {
    if slot.is_optional_def() {
        return operand.as_reg().is_some();
    }
    // A last input with no class stands for the first register of the list, as in ARM's `LDM`.
    let starts_list = || slot.index() + 1 == desc.num_operands() && slot.reg_class().is_none();
    slot.is_def() || desc.variadic_ops_are_defs() && starts_list()
}

/// A descriptor's `Defs`, and then its `Uses`.
#[inline]
pub(crate) fn implicit_operands(desc: InstrDesc<'_>) -> impl Iterator<Item = Operand> {
    let defs = desc.implicit_defs().map(|reg| Operand::def(reg).implicit());
    defs.chain(desc.implicit_uses().map(|reg| Operand::read(reg).implicit()))
}

/// Whether one of [`implicit_operands`] is stated among some operands, as an implicit one.
#[inline]
pub(crate) fn is_listed(wanted: Operand, operands: &[Operand]) -> bool {
    // The implicit ones come last.
    operands.iter().rev().any(|other| other.is_implicit() && other.has_role_of(wanted))
}
