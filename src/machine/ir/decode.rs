//! Spelling out what an instruction leaves to its descriptor.

use alloc::vec::Vec;

use super::{Flag, Generic, Inst, Operand};
use crate::desc::{InstrDesc, OperandDesc};

/// Fills `operands` with an instruction's own, in the order in which MIR numbers them, then its
/// branch arguments, then the implicit registers that it leaves out. Returns the count of its own.
pub(crate) fn decode(inst: &impl Inst, desc: InstrDesc<'_>, operands: &mut Vec<Operand>) -> usize {
    operands.clear();
    inst.operands(|operand| operands.push(operand));
    complete(desc, operands, !inst.lists_implicit_operands())
}

/// What [`decode`] does, to operands that are already in hand.
pub(crate) fn complete(
    desc: InstrDesc<'_>,
    operands: &mut Vec<Operand>,
    add_implicit: bool,
) -> usize {
    let generic = Generic::of(desc);
    // Inline assembly keeps implicit registers inside its groups, which are counted off in order.
    let follows_explicit = |operand: &Operand| operand.is_implicit() && !generic.is_inline_asm();
    operands.sort_by_key(|operand| (operand.is_branch_arg(), follows_explicit(operand)));
    let own = operands.partition_point(|operand| !operand.is_branch_arg());
    apply_descriptor(desc, generic, &mut operands[..own]);
    if add_implicit {
        for wanted in implicit_operands(desc) {
            let is_stated = |other: &Operand| other.is_implicit() && other.has_role_of(wanted);
            if !operands[..own].iter().any(is_stated) {
                operands.push(wanted);
            }
        }
    }
    own
}

/// A descriptor's `Defs`, and then its `Uses`.
#[inline]
pub(crate) fn implicit_operands(desc: InstrDesc<'_>) -> impl Iterator<Item = Operand> {
    let defs = desc.implicit_defs().map(Operand::def);
    defs.chain(desc.implicit_uses().map(Operand::read)).map(Operand::implicit)
}

/// Gives each register the role, tie and early clobber of its position, unless it states its own.
fn apply_descriptor(desc: InstrDesc<'_>, generic: Generic, operands: &mut [Operand]) {
    let num_defs = desc.num_defs();
    for (index, operand) in operands.iter_mut().enumerate() {
        if !operand.is_reg() {
            continue;
        }
        let slot = desc.operand(index).filter(|_| !operand.is_implicit());
        if !operand.is_def() && !operand.has(Flag::Use) {
            let role = if is_described_def(desc, slot, *operand) { Flag::Def } else { Flag::Use };
            *operand = operand.with(role, true);
        }
        if let Some(slot) = slot {
            if slot.is_early_clobber() {
                *operand = operand.early_clobber();
            }
            let takes_tie = index >= num_defs && operand.is_use() && operand.tied_to().is_none();
            if takes_tie && let Some(def) = slot.tied_to() {
                *operand = operand.with_tie(def);
            }
        }
        if generic.is_debug() && operand.is_use() {
            *operand = operand.with(Flag::Debug, true);
        }
    }
}

/// Whether a register that states no role is written.
#[inline]
fn is_described_def(desc: InstrDesc<'_>, slot: Option<OperandDesc<'_>>, operand: Operand) -> bool {
    let Some(slot) = slot else { return !operand.is_implicit() && desc.variadic_ops_are_defs() };
    if slot.is_optional_def() {
        return operand.as_reg().is_some();
    }
    // A last input with no class stands for the first register of the list, as in ARM's `LDM`.
    let starts_list = || slot.index() + 1 == desc.num_operands() && slot.reg_class().is_none();
    slot.is_def() || desc.variadic_ops_are_defs() && starts_list()
}
