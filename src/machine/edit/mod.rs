//! Building and editing instructions, driven by their descriptors. Every edit ends by verifying
//! the instruction as `Verifier::new(target)` would, and one that fails changes nothing.

mod commute;
mod fold;
mod substitute;

use alloc::vec::Vec;
use core::fmt;

use crate::{
    desc::{InstrDesc, Opcode, Target},
    machine::{
        ir::{Flag, Given, Inst, InstBuf, MemOperand, Operand, Reg, Transfer, complete},
        verify::{
            Findings, are_plainly_valid, are_usual, can_rename, is_dead_among, may_access,
            verify_edited,
        },
    },
};

impl InstBuf {
    /// Builds an instruction from its explicit operands, in the descriptor's order and with both
    /// ends of each tie. Roles, ties, early clobbers and implicit registers come by themselves.
    /// Register masks and further implicit operands may follow.
    ///
    /// # Errors
    /// If [`Verifier::verify_inst`](crate::Verifier::verify_inst) would find fault with it, as with
    /// a missing operand, an immediate for a register, or a physical register of the wrong class.
    pub fn new(
        desc: InstrDesc<'_>,
        operands: impl IntoIterator<Item = Operand>,
    ) -> Result<Self, EditError> {
        let mut all = Self::room_for(desc, desc.num_operands());
        all.extend(operands);
        if are_usual(desc, &mut all, false) {
            return Ok(Self::with_all_implicit(desc, all));
        }
        Self::checked(desc, all)
    }

    fn checked(desc: InstrDesc<'_>, mut operands: Vec<Operand>) -> Result<Self, EditError> {
        if are_plainly_valid(&desc, &mut operands, false) {
            return Ok(Self::with_implicit(desc, operands));
        }
        let target = desc.target();
        if operands.len() < desc.num_operands() {
            // Once they are added, an implicit register would slide into the gap and be blamed.
            verify_edited(target, &AsGiven(desc, &operands))?;
        }
        let mut inst = Self::unchecked(desc, operands);
        inst.clear_void_renamable(desc);
        verify_edited(target, &inst)?;
        Ok(inst)
    }

    /// Copies any instruction, with its memory operands.
    ///
    /// # Errors
    /// If [`Verifier::verify_inst`](crate::Verifier::verify_inst) would find fault with it.
    pub fn from_inst(target: &Target, inst: &impl Inst) -> Result<Self, EditError> {
        verify_edited(target, inst)?;
        let mut operands = Vec::new();
        inst.operands(|operand| operands.push(operand));
        let mut copy = Self::unchecked(target.instr(inst.opcode()), operands);
        inst.memory_operands(|access| copy.memory.push(access));
        copy.bundled = inst.is_bundled_with_previous();
        copy.transfer = inst.transfer();
        Ok(copy)
    }

    /// Replaces the operand at a position, which gives it its role, tie and early clobber anew.
    /// This is also the way to set or clear a flag such as `killed`.
    ///
    /// # Errors
    /// If there is no such operand, or the new one does not suit the position.
    pub fn set_operand(
        &mut self,
        target: &Target,
        index: usize,
        operand: Operand,
    ) -> Result<(), EditError> {
        // Most changes leave a plain instruction, and so can be tried in place, without a copy.
        if let Some(desc) = target.instr_at(self.opcode.index())
            && let Some(place) = self.operands.get_mut(index)
        {
            let old = core::mem::replace(place, operand);
            let operands = &mut self.operands;
            if (are_usual(desc, operands, true) || are_plainly_valid(&desc, operands, true))
                && self.memory.iter().all(|&access| may_access(desc, access))
            {
                return Ok(());
            }
            self.operands[index] = old;
        }
        self.edit(target, |inst, _| {
            *inst.operands.get_mut(index).ok_or(Reason::NoOperand(index))? = operand;
            Ok(())
        })
    }

    /// Adds an implicit register, a register mask, a branch argument or a variadic operand.
    ///
    /// # Errors
    /// If the instruction takes no such operand.
    pub fn add_operand(&mut self, target: &Target, operand: Operand) -> Result<(), EditError> {
        self.edit(target, |inst, _| {
            inst.operands.push(operand);
            Ok(())
        })
    }

    /// Replaces every register by what `map` gives for it, and verifies the result once. So the
    /// ends of a tie can change together, as when an allocator's answer is applied.
    ///
    /// `map` gets each operand's register in turn, implicit ones and branch arguments included.
    /// A register that stays the same keeps all its flags. Otherwise it is replaced as
    /// [`substitute`](Self::substitute) would: for a physical one, the part is named.
    ///
    /// # Errors
    /// If a new register lacks a part that is needed, or the instruction would be invalid.
    pub fn map_regs(
        &mut self,
        target: &Target,
        mut map: impl FnMut(Reg) -> Reg,
    ) -> Result<(), EditError> {
        self.replace_regs(target, &mut map)
    }

    /// Adds a memory operand.
    ///
    /// # Errors
    /// If the instruction may not make such an access.
    pub fn add_memory(&mut self, target: &Target, access: MemOperand) -> Result<(), EditError> {
        self.edit(target, |inst, _| {
            inst.memory.push(access);
            Ok(())
        })
    }

    /// States whether it is [in one bundle](Inst::is_bundled_with_previous) with the one before.
    pub fn set_bundled_with_previous(&mut self, is_bundled: bool) {
        self.bundled = is_bundled;
    }

    /// States [how it moves a value](Inst::transfer). Edits leave that as it is.
    pub fn set_transfer(&mut self, transfer: Option<Transfer>) {
        self.transfer = transfer;
    }

    /// Makes a change to a copy, and keeps it if the result is valid. The original need not be: a
    /// generated constructor checks nothing, and an edit may be what repairs its result.
    #[inline(never)]
    fn edit<T>(
        &mut self,
        target: &Target,
        change: impl FnOnce(&mut Self, InstrDesc<'_>) -> Result<T, Reason>,
    ) -> Result<T, EditError> {
        let desc = self.desc(target)?;
        let mut copy = self.clone();
        let outcome = change(&mut copy, desc).map_err(EditError)?;
        complete(desc, &mut copy.operands);
        copy.clear_void_renamable(desc);
        verify_edited(target, &copy)?;
        *self = copy;
        Ok(outcome)
    }

    /// The descriptor, if the opcode is one of the target's.
    fn desc<'a>(&self, target: &'a Target) -> Result<InstrDesc<'a>, EditError> {
        if target.instr_at(self.opcode.index()).is_none() {
            // The verifier words the error.
            verify_edited(target, self)?;
        }
        Ok(target.instr(self.opcode))
    }

    /// Clears `renamable` where it has no force.
    fn clear_void_renamable(&mut self, desc: InstrDesc<'_>) {
        for operand in self.operands.iter_mut().filter(|operand| operand.is_renamable()) {
            let has_force = operand.as_phys().is_some() && can_rename(desc, *operand);
            *operand = operand.with(Flag::Renamable, has_force);
        }
    }
}

/// An instruction as its builder gave it.
struct AsGiven<'a>(InstrDesc<'a>, &'a [Operand]);

impl Inst for AsGiven<'_> {
    fn opcode(&self) -> Opcode {
        self.0.opcode()
    }

    fn operands(&self, visit: impl FnMut(Operand)) {
        self.1.iter().copied().for_each(visit);
    }
}

/// Whether nothing reads any register that an instruction writes, implicit ones included.
///
/// A def without the flag counts as dead when a dead def of the same instruction covers it, as in
/// `$w9 = XADDW32 ..., implicit-def dead $r9`. The answer is false for an unknown opcode.
pub fn all_defs_dead(target: &Target, inst: &impl Inst) -> bool {
    let Some(desc) = target.instr_at(inst.opcode().index()) else { return false };
    let mut given = Given::of(inst);
    given.spell_out(desc);
    let operands = &given.operands;
    let mut defs = operands.iter().filter(|operand| operand.is_def() && operand.as_reg().is_some());
    defs.all(|&def| is_dead_among(target, operands, def))
}

/// Why an instruction could not be built or edited. `Display` and `Debug` both say so in words.
#[derive(Clone, PartialEq, Eq)]
pub struct EditError(Reason);

#[derive(Clone, PartialEq, Eq)]
enum Reason {
    Invalid(Findings),
    NoOperand(usize),
    NotCommutable,
    NotASource(usize),
    ClassesDiffer,
    NoSuchPart,
    NotALoad,
}

impl EditError {
    /// What the verifier found, if that is why.
    pub fn findings(&self) -> Option<&Findings> {
        if let Reason::Invalid(findings) = &self.0 { Some(findings) } else { None }
    }
}

impl From<Findings> for EditError {
    fn from(findings: Findings) -> Self {
        Self(Reason::Invalid(findings))
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Reason::Invalid(findings) => findings.fmt(f),
            Reason::NoOperand(index) => write!(f, "the instruction has no operand {index}"),
            Reason::NotCommutable => f.write_str("the instruction is not `isCommutable`"),
            Reason::NotASource(index) => {
                write!(f, "operand {index} is not a described input that holds a register")
            }
            Reason::ClassesDiffer => {
                f.write_str("a virtual register would move to an operand of a narrower class")
            }
            Reason::NoSuchPart => f.write_str("the new register has no part to match an operand"),
            Reason::NotALoad => f.write_str("the instruction to fold is not `mayLoad`"),
        }
    }
}

impl fmt::Debug for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for EditError {}
