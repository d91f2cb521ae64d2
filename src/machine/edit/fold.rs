//! Folding a load into the instruction that reads its result.

use alloc::vec::Vec;

use super::{EditError, Reason};
use crate::{
    desc::{InstrDesc, Target},
    machine::{
        ir::{Inst, InstBuf, MemOperand, Operand, implicit_operands},
        verify::may_access,
    },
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
            implicit_operands(desc).any(|described| operand.has_role_of(described))
        };
        let stays = |operand: &&Operand| {
            if operand.is_mask() || operand.is_branch_arg() {
                return true;
            }
            // What both opcodes imply stays for the sake of its flags.
            let is_obsolete = is_described(old, operand) && !is_described(folded, operand);
            operand.is_implicit() && !is_loaded(operand) && !is_obsolete
        };
        let kept = self.operands.iter().filter(stays).copied();
        let mut new = Self::new(folded, operands.into_iter().chain(kept))?;

        let is_allowed = |&access: &MemOperand| may_access(folded, access);
        let dropped;
        (new.memory, dropped) =
            self.memory.iter().chain(&load.memory).copied().partition(is_allowed);
        new.bundled = self.bundled;
        *self = new;
        Ok(dropped)
    }
}
