//! Filling in one operand of an instruction that has already been written.

use alloc::format;

use super::{Codec, CodecError, Encoded, Fault, decode::load, encode::can_be_patched};
use crate::{
    desc::{Opcode, encodings::Form},
    machine::ir::Operand,
};

/// One operand of one instruction in some code. A [`Relocation`](super::Relocation) has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    offset: usize,
    opcode: Opcode,
    operand: usize,
}

impl Slot {
    /// The operand at a position of the descriptor's, in the instruction that starts at `offset`.
    pub fn new(offset: usize, opcode: Opcode, operand: usize) -> Self {
        Self { offset, opcode, operand }
    }

    /// Where its instruction starts.
    pub fn offset(self) -> usize {
        self.offset
    }

    /// Which instruction it is of.
    pub fn opcode(self) -> Opcode {
        self.opcode
    }

    /// Its position among the descriptor's operands.
    pub fn operand(self) -> usize {
        self.operand
    }
}

impl Codec<'_> {
    /// Gives an operand in some code a new value, with the checks of [`encode`](Self::encode). The
    /// slot's offset counts from the start of `code`. After an error the code is as it was.
    ///
    /// # Errors
    /// If the operand does not take the value, or the slot's instruction is not at its offset.
    pub fn patch(&self, code: &mut [u8], slot: Slot, value: i64) -> Result<(), CodecError> {
        let bytes = code.get_mut(slot.offset..).unwrap_or_default();
        let patched = self.patched(bytes, slot, value).map_err(|it| it.at_offset(slot.offset))?;
        bytes[..patched.len()].copy_from_slice(&patched);
        Ok(())
    }

    /// [Patches](Self::patch) a [PC-relative](crate::OperandDesc::is_pc_relative) operand, so that it
    /// refers to the place that lies `distance` bytes after the start of its instruction.
    ///
    /// # Errors
    /// As for `patch`; and if the operand is not PC-relative, or cannot count that distance.
    pub fn patch_distance(
        &self,
        code: &mut [u8],
        slot: Slot,
        distance: i64,
    ) -> Result<(), CodecError> {
        let value = self.units_of(slot, distance).map_err(|it| it.at_offset(slot.offset))?;
        self.patch(code, slot, value)
    }

    fn patched(&self, bytes: &[u8], slot: Slot, value: i64) -> Result<Encoded, CodecError> {
        let (form, index) = (self.form(slot.opcode)?, slot.operand);
        let instr = self.target.instr(slot.opcode);
        self.check_obstacle(instr, &form)?;
        let Some(code) = form.slot(index).filter(|_| can_be_patched(&form, index)) else {
            let rest = "is not a number with a field of its own";
            return Err(CodecError::of_operand(Fault::OperandKind, instr, index, rest));
        };
        let word = self.word_at(bytes, slot.opcode, &form)?;
        let field = self.field(instr, index, code, &[Operand::imm(value)])?;
        let word = word & !code.scatter::<u128>(u64::MAX) | code.scatter::<u128>(field);
        Ok(Encoded::new(self.finish(instr, &form, word)?, &form))
    }

    /// The word of an instruction with which some bytes must start.
    fn word_at(&self, bytes: &[u8], opcode: Opcode, form: &Form<'_>) -> Result<u128, CodecError> {
        let name = self.target.instr(opcode).name();
        let (fault, rest) = match bytes.get(..form.size()).map(load) {
            None => (Fault::Truncated, "does not lie within the code".into()),
            Some(word) if form.mismatch(word) != 0 => (Fault::Invalid, "is not there".into()),
            Some(word) => match (self.prepare(form, word), form.rest().hook) {
                (Err(error), Some(hook)) => self.hook_failure(hook, error),
                (prepared, _) => return Ok(prepared.unwrap_or(word)),
            },
        };
        Err(CodecError::new(fault, format!("`{name}` {rest}")).of(opcode))
    }

    /// The value of a PC-relative operand that reaches so many bytes past its instruction's start.
    fn units_of(&self, slot: Slot, distance: i64) -> Result<i64, CodecError> {
        let form = self.form(slot.opcode)?;
        let instr = self.target.instr(slot.opcode);
        let refuse = |fault, rest: &str| CodecError::of_operand(fault, instr, slot.operand, rest);
        let Some(code) = form.slot(slot.operand).filter(|code| code.row().pc_unit != 0) else {
            return Err(refuse(Fault::OperandKind, "takes no distance, since it has no `PCUnit`"));
        };
        let (unit, origin) = (i64::from(code.row().pc_unit), i64::from(code.row().pc_offset));
        let bytes = distance.checked_sub(origin).filter(|bytes| bytes % unit == 0);
        bytes.map(|bytes| bytes / unit).ok_or_else(|| {
            let rest = format!("counts in units of {unit} bytes, and so cannot reach {distance}");
            refuse(Fault::ImmediateRange, &rest)
        })
    }
}
