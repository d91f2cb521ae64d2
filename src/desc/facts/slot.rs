//! What a slot takes by its own type, as the strict checks and typed instructions see it.

use crate::desc::{InstrDesc, OperandDesc, OperandFlag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlotKind {
    /// A register of a class, or a pointer.
    Register,
    /// An integer or a symbol.
    Immediate,
    /// The same, or a block.
    PcRelative,
    /// Its type says nothing, or has a meaning of the target's own.
    Open,
}

impl SlotKind {
    /// A part of a compound operand is judged by its own type, and not by that of the whole.
    #[inline]
    pub(crate) fn of(instr: InstrDesc<'_>, slot: OperandDesc<'_>) -> Self {
        let is_part = slot.has(OperandFlag::Compound);
        if slot.is_predicate() || slot.is_optional_def() {
            Self::Open
        } else if takes_register(slot) {
            // Such a `RegisterOperand` may take constants too, as AMDGPU's sources do.
            let has_own_type = !slot.is_of_register_type()
                && !slot.is_of_type("OPERAND_UNKNOWN")
                && !slot.is_of_type("OPERAND_MEMORY");
            if has_own_type && !is_part { Self::Open } else { Self::Register }
        } else if !slot.is_immediate() {
            Self::Open
        } else if slot.is_of_type("OPERAND_PCREL") || is_part && instr.is_branch() {
            // The tables do not say which kind of immediate a part is.
            Self::PcRelative
        } else {
            Self::Immediate
        }
    }
}

/// What one of the `Spills` stores, or one of the `Reloads` loads: its first register outside a
/// compound operand.
pub(crate) fn moved_register(instr: InstrDesc<'_>) -> Option<OperandDesc<'_>> {
    instr.operands().find(|&slot| takes_register(slot) && !slot.has(OperandFlag::Compound))
}

fn takes_register(slot: OperandDesc<'_>) -> bool {
    slot.reg_class().is_some()
        || slot.has(OperandFlag::PointerClass)
        || slot.has(OperandFlag::ClassByHwMode)
}
