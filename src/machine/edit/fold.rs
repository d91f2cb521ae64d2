//! Folding a load into the instruction that reads its result.

use alloc::vec::Vec;

use super::{EditError, Reason};
use crate::{
    desc::{InstrDesc, Target},
    machine::ir::{Inst, InstBuf, Kind, MemOperand, Operand},
};

impl InstBuf {
    /// Replaces this instruction by one that also does the work of `load`. The caller chooses the
    /// new opcode and its explicit operands, and removes the load if nothing else needs it.
    ///
    /// Register masks, branch arguments and added implicit operands stay, except reads of the
    /// load's results. The memory operands of both instructions stay if the new opcode may make
    /// such an access. Those that it may not are dropped, and returned: when Thumb's `tLDRpci` and
    /// `tBLX` become `tBL`, nothing is loaded any more.
    ///
    /// # Errors
    /// If `load` is not `mayLoad`, or the new instruction would be invalid.
    pub fn fold_load(
        &mut self,
        load: &impl Inst,
        folded: InstrDesc<'_>,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Result<Vec<MemOperand>, EditError> {
        let target: &Target = folded.target();
        let (old, load) = (self.desc(target)?, Self::from_inst(target, load)?);
        if !target.instr(load.opcode).may_load() {
            return Err(EditError(Reason::NotALoad));
        }
        let is_loaded = |operand: &Operand| {
            let mut results = load.operands.iter().filter(|def| def.is_def() && !def.is_implicit());
            operand.is_use() && results.any(|def| def.as_reg() == operand.as_reg())
        };
        let is_described = |desc: InstrDesc<'_>, operand: &Operand| {
            let mut regs =
                if operand.is_def() { desc.implicit_defs().collect() } else { Vec::new() };
            regs.extend(desc.implicit_uses().filter(|_| operand.is_use()));
            operand.as_phys().is_some_and(|reg| regs.contains(&reg))
        };
        let stays = |operand: &&Operand| match operand.kind {
            Kind::Mask(_) | Kind::CustomMask(_) => true,
            _ if operand.passed_to().is_some() => true,
            _ if !operand.is_implicit() || is_loaded(operand) => false,
            // What both opcodes imply stays for the sake of its flags.
            _ => !is_described(old, operand) || is_described(folded, operand),
        };
        let kept = self.operands.iter().filter(stays).copied();
        let mut new = Self::new(folded, operands.into_iter().chain(kept))?;

        let is_allowed = |access: &MemOperand| {
            (!access.loads || folded.may_load()) && (!access.stores || folded.may_store())
        };
        let dropped;
        (new.memory, dropped) =
            self.memory.iter().chain(&load.memory).copied().partition(is_allowed);
        new.bundled = self.bundled;
        *self = new;
        Ok(dropped)
    }
}
