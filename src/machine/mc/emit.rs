//! What the functions of the generated module `emit` call.
//!
//! Each is one chain of calls on an [`Emitter`], with a constant [`EmitSlot`] for each operand. All of
//! it is inlined and folded, which leaves a test and a shift or two for each operand. Generated files
//! of format 1 call it, so nothing here but [`EmitError`] has a public name, and none of it changes.

use core::fmt;

use super::{
    Codec, CodecError,
    operands::{as_operand, operand_of},
};
use crate::desc::{
    Opcode, PhysReg, Target,
    encodings::{
        Value,
        rows::{FormulaRow, RunRow},
    },
};

/// Why a function of the generated module `emit` refused an operand.
///
/// It is `Copy`, so that a `const fn` can make and drop it. It shows as the [`CodecError`] that
/// [`Codec::encode`] would give, and `?` turns it into that.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct EmitError {
    target: &'static Target,
    opcode: Opcode,
    operand: u8,
    value: Value,
    /// If it was legal but broke a tie, the field of the tie's other end.
    tied_field: Option<u64>,
}

impl EmitError {
    /// `register-class`, `immediate-range` or `tied-operands-differ`.
    pub const fn code(&self) -> &'static str {
        match (self.tied_field, self.value) {
            (Some(_), _) => "tied-operands-differ",
            (None, Value::Register(_)) => "register-class",
            (None, Value::Number(_)) => "immediate-range",
        }
    }

    /// The instruction.
    pub const fn opcode(&self) -> Opcode {
        self.opcode
    }

    /// The position of the operand, among the descriptor's and the function's parameters.
    pub const fn operand(&self) -> usize {
        self.operand as usize
    }

    /// Has the codec say what is wrong.
    fn explain(self) -> Result<CodecError, CodecError> {
        let codec = Codec::new(self.target)?;
        let (instr, index) = (self.target.instr(self.opcode), self.operand());
        let slot =
            codec.form(self.opcode)?.slot(index).expect("`emit` is made from the same table");
        let given = as_operand(self.value);
        Ok(match self.tied_field.and_then(|field| operand_of(slot, field)) {
            Some(wanted) => codec.tie_error(instr, index, given, wanted),
            None => codec.operand_error(instr, index, slot, given),
        })
    }
}

impl From<EmitError> for CodecError {
    #[cold]
    fn from(error: EmitError) -> Self {
        error.explain().unwrap_or_else(|other| other)
    }
}

impl fmt::Display for EmitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        CodecError::from(*self).fmt(f)
    }
}

impl fmt::Debug for EmitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EmitError({}: {self})", self.code())
    }
}

impl PartialEq for EmitError {
    fn eq(&self, other: &Self) -> bool {
        let facts = |it: &Self| (it.opcode, it.operand, it.value, it.tied_field);
        core::ptr::eq(self.target, other.target) && facts(self) == facts(other)
    }
}

impl Eq for EmitError {}

impl core::error::Error for EmitError {}

/// An instruction whose first operands have been written.
#[derive(Clone, Copy)]
#[must_use]
pub struct Emitter {
    target: &'static Target,
    opcode: Opcode,
    next_operand: u8,
    word: Result<u128, EmitError>,
}

impl Emitter {
    /// Starts from its word with every field 0.
    #[inline(always)]
    pub const fn new(target: &'static Target, opcode: Opcode, word: u128) -> Self {
        Self { target, opcode, next_operand: 0, word: Ok(word) }
    }

    /// Writes a register.
    #[inline(always)]
    pub const fn register(self, slot: &EmitSlot, reg: PhysReg) -> Self {
        self.put(slot, Value::Register(Some(reg)), slot.field_of_register(reg.0))
    }

    /// Writes a register, or no register.
    #[inline(always)]
    pub const fn optional(self, slot: &EmitSlot, reg: Option<PhysReg>) -> Self {
        let number = if let Some(reg) = reg { reg.0 } else { 0 };
        self.put(slot, Value::Register(reg), slot.field_of_register(number))
    }

    /// Writes a number.
    #[inline(always)]
    pub const fn number(self, slot: &EmitSlot, value: i64) -> Self {
        self.put(slot, Value::Number(value), slot.field_of_number(value))
    }

    /// Passes over an operand that `DisableEncoding` names.
    #[inline(always)]
    pub const fn skip(mut self) -> Self {
        self.next_operand += 1;
        self
    }

    /// Its bytes, or the first error.
    ///
    /// # Errors
    /// If an operand was illegal.
    #[inline(always)]
    pub const fn finish<const SIZE: usize>(self) -> Result<[u8; SIZE], EmitError> {
        match self.word {
            Ok(word) => Ok(*word.to_le_bytes().first_chunk().expect("it has at most 16 bytes")),
            Err(error) => Err(error),
        }
    }

    #[inline(always)]
    const fn put(mut self, slot: &EmitSlot, value: Value, field: Option<u64>) -> Self {
        let Ok(word) = self.word else { return self };
        let tied_field = match field {
            Some(field) if !slot.is_tied || slot.gather(word) == field => {
                self.word = Ok(word | slot.scatter(field));
                return self.skip();
            }
            Some(_) => Some(slot.gather(word)),
            None => None,
        };
        let Self { target, opcode, next_operand: operand, .. } = self;
        self.word = Err(EmitError { target, opcode, operand, value, tied_field });
        self
    }
}

/// Where an operand's field lies, and what it takes. Until it is told, it takes nothing.
#[derive(Clone, Copy)]
#[must_use]
pub struct EmitSlot {
    /// The `rotation` and the `mask` of each `RunRow`.
    runs: &'static [(u32, u64)],
    is_tied: bool,

    /// The field of each register from `first_register`, or -1.
    fields: &'static [i32],
    first_register: u32,
    /// Whether each of those is one more than the last, so that no look-up is needed.
    counts_up: bool,

    formula: Option<FormulaRow>,
    excluded: &'static [i64],
    /// The least and the greatest value that `EitherSign` adds, and the way to the legal one.
    other_sign: Option<(i64, i64, i64)>,
    values: &'static [(u32, i64)],
}

impl EmitSlot {
    /// From the rotation and the mask of each run.
    pub const fn new(runs: &'static [(u32, u64)]) -> Self {
        Self {
            runs,
            is_tied: false,
            fields: &[],
            first_register: 0,
            counts_up: false,
            formula: None,
            excluded: &[],
            other_sign: None,
            values: &[],
        }
    }

    /// An earlier operand has written the same field.
    pub const fn tied(self) -> Self {
        Self { is_tied: true, ..self }
    }

    /// It takes the registers from `first`, where 0 is no register, whose field is not negative.
    pub const fn registers(self, first: u32, fields: &'static [i32]) -> Self {
        let (mut counts_up, mut rest) = (matches!(*fields, [field, ..] if field >= 0), fields);
        while let [field, next, ..] = *rest {
            counts_up &= next == field + 1;
            rest = rest.split_at(1).1;
        }
        Self { fields, first_register: first, counts_up, ..self }
    }

    /// It takes each number in a range that is `scale` times a field with no bit of `missing`, plus `bias`.
    pub const fn formula(
        self,
        width: u32,
        [scale, bias]: [i64; 2],
        [min, max]: [i64; 2],
        missing: u64,
    ) -> Self {
        // Only decoding needs the sign, and `other_sign` stands for the wrapping.
        let (spare_bits, is_signed, wrap_width) = (64 - width, false, 0);
        let row = FormulaRow { spare_bits, is_signed, scale, bias, min, max, missing, wrap_width };
        Self { formula: Some(row), ..self }
    }

    /// But not these.
    pub const fn excluding(self, excluded: &'static [i64]) -> Self {
        Self { excluded, ..self }
    }

    /// It also takes a range of numbers, each as if `shift` had been added to it.
    pub const fn wrapping(self, [least, greatest]: [i64; 2], shift: i64) -> Self {
        Self { other_sign: Some((least, greatest, shift)), ..self }
    }

    /// It takes these numbers, each with its field.
    pub const fn values(self, values: &'static [(u32, i64)]) -> Self {
        Self { values, ..self }
    }

    // A `const fn` can use no iterator, so the loops below take slices apart.

    #[inline(always)]
    const fn field_of_register(&self, number: u32) -> Option<u64> {
        // For a register before the first this wraps, to a position past the end.
        let position = number.wrapping_sub(self.first_register) as usize;
        if position >= self.fields.len() {
            return None;
        }
        if self.counts_up {
            return Some(self.fields[0] as u64 + position as u64);
        }
        match self.fields[position] {
            field @ 0.. => Some(field as u64),
            _ => None,
        }
    }

    #[inline(always)]
    const fn field_of_number(&self, mut value: i64) -> Option<u64> {
        let Some(formula) = self.formula else {
            let mut rest = self.values;
            while let [(field, listed), later @ ..] = rest {
                if *listed == value {
                    return Some(*field as u64);
                }
                rest = later;
            }
            return None;
        };
        if let Some((least, greatest, shift)) = self.other_sign
            && least <= value
            && value <= greatest
        {
            value = value.wrapping_add(shift);
        }
        let mut rest = self.excluded;
        while let [excluded, later @ ..] = rest {
            if *excluded == value {
                return None;
            }
            rest = later;
        }
        formula.field_of(value)
    }

    #[inline(always)]
    const fn gather(&self, word: u128) -> u64 {
        let (mut field, mut rest) = (0, self.runs);
        while let &[(rotation, mask), ref later @ ..] = rest {
            field |= RunRow { rotation, mask }.gather(word);
            rest = later;
        }
        field
    }

    #[inline(always)]
    const fn scatter(&self, field: u64) -> u128 {
        let (mut word, mut rest) = (0, self.runs);
        while let &[(rotation, mask), ref later @ ..] = rest {
            word |= RunRow { rotation, mask }.scatter(field);
            rest = later;
        }
        word
    }
}
