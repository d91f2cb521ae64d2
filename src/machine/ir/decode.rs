//! Spelling out what an instruction leaves to its descriptor.

use alloc::vec::Vec;

use super::{Flag, Generic, Inst, Operand};
use crate::{desc::InstrDesc, util::numbers::sort_by};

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
    let rank = |operand: &Operand| match operand.passed_to() {
        Some(_) => 2,
        None => u32::from(operand.is_implicit() && !generic.is_inline_asm()),
    };
    sort_by(operands, &rank);
    let own = operands.partition_point(|operand| operand.passed_to().is_none());
    apply_descriptor(desc, generic, &mut operands[..own]);
    if add_implicit {
        let defs = desc.implicit_defs().map(Operand::def);
        for wanted in defs.chain(desc.implicit_uses().map(Operand::read)) {
            let is_stated = |other: &Operand| {
                other.is_implicit()
                    && other.kind == wanted.kind
                    && other.is_def() == wanted.is_def()
            };
            if !operands[..own].iter().any(is_stated) {
                operands.push(wanted.implicit());
            }
        }
    }
    own
}

/// Gives each register the role, tie and early clobber of its position, unless it states its own.
fn apply_descriptor(desc: InstrDesc<'_>, generic: Generic, operands: &mut [Operand]) {
    let (num_defs, described) = (desc.num_defs(), desc.num_operands());
    for (index, operand) in operands.iter_mut().enumerate().filter(|(_, operand)| operand.is_reg())
    {
        let slot = desc.operand(index).filter(|_| !operand.is_implicit());
        if !operand.is_def() && !operand.has(Flag::Use) {
            let in_list = desc.variadic_ops_are_defs()
                && !operand.is_implicit()
                && slot.is_none_or(|slot| index + 1 == described && slot.reg_class().is_none());
            let is_def = match slot {
                Some(slot) if slot.is_optional_def() => operand.as_reg().is_some(),
                Some(_) => index < num_defs || in_list,
                None => in_list,
            };
            *operand = operand.with(if is_def { Flag::Def } else { Flag::Use }, true);
        }
        if let Some(slot) = slot {
            if slot.is_early_clobber() {
                *operand = operand.early_clobber();
            }
            if index >= num_defs && operand.is_use() && operand.tied_to().is_none() {
                *operand = slot.tied_to().map_or(*operand, |def| operand.with_tie(def));
            }
        }
        if generic.is_debug() && operand.is_use() {
            *operand = operand.with(Flag::Debug, true);
        }
    }
}
