//! A copy of one instruction as its owner gives it, which can then be spelt out in place.

use super::{
    Inst, MemOperand, Operand, Transfer,
    decode::{add_implicit, complete, count_own},
};
use crate::{
    desc::{InstrDesc, Opcode},
    util::inline_vec::InlineVec,
};

/// Nearly every instruction is small enough to stay off the heap.
pub(crate) struct Given {
    pub(crate) opcode: Opcode,
    pub(crate) operands: InlineVec<Operand, 16>,
    pub(crate) memory: InlineVec<MemOperand, 2>,
    pub(crate) lists_implicit: bool,
    pub(crate) is_bundled: bool,
    pub(crate) transfer: Option<Transfer>,
}

impl Given {
    /// Room for one instruction after another.
    pub(crate) fn room() -> Self {
        Self {
            opcode: Opcode(0),
            operands: InlineVec::new(Operand::ZEROS),
            memory: InlineVec::new(MemOperand::load(0)),
            lists_implicit: false,
            is_bundled: false,
            transfer: None,
        }
    }

    pub(crate) fn of(inst: &impl Inst) -> Self {
        let mut given = Self::room();
        given.read(inst);
        given
    }

    #[inline]
    pub(crate) fn read(&mut self, inst: &impl Inst) {
        self.opcode = inst.opcode();
        self.operands.clear();
        inst.operands(|operand| self.operands.push(operand));
        self.memory.clear();
        inst.memory_operands(|access| self.memory.push(access));
        self.lists_implicit = inst.lists_implicit_operands();
        self.is_bundled = inst.is_bundled_with_previous();
        self.transfer = inst.transfer();
    }

    /// Leaves its own operands in the order in which MIR numbers them, then its branch arguments,
    /// then the implicit registers that it left out. Returns the count of its own.
    pub(crate) fn spell_out(&mut self, desc: InstrDesc<'_>) -> usize {
        complete(desc, &mut self.operands);
        let own = count_own(&self.operands);
        self.add_implicit(desc, own);
        own
    }

    /// The last step of [`spell_out`](Self::spell_out).
    #[inline(always)]
    pub(crate) fn add_implicit(&mut self, desc: InstrDesc<'_>, own: usize) {
        if desc.may_have_implicit() && !self.lists_implicit {
            add_implicit(desc, &mut self.operands, own, InlineVec::push);
        }
    }
}
