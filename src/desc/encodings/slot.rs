//! One operand's way between the word, its field and its value.

use core::ops::{BitAnd, BitOrAssign};

use super::{
    Legal,
    rows::{FormulaRow, RunRow, SlotRow, kind, slot},
    table::{Heap, Item, Items, Ref},
};
use crate::desc::{Hook, PhysReg, words};

/// What a field stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Register(Option<PhysReg>),
    Number(i64),
}

/// The view of a [`SlotRow`].
#[derive(Clone, Copy)]
pub(crate) struct SlotCode<'a> {
    heap: Heap<'a>,
    /// Loading the whole row at once would leave more values live than there are registers.
    words: &'a [words::Word],
}

impl<'a> SlotCode<'a> {
    #[inline(always)]
    pub(crate) fn new(heap: Heap<'a>, row: Ref<SlotRow>) -> Self {
        Self { heap, words: heap.words_of(row) }
    }

    #[inline(always)]
    pub(crate) fn row(self) -> SlotRow {
        SlotRow::read(self.words)
    }

    #[inline(always)]
    pub(crate) fn has(self, flag: u32) -> bool {
        self.row().flags & flag != 0
    }

    pub(crate) fn has_bits(self) -> bool {
        self.row().run.mask != 0
    }

    /// The hook of this slot and the parts after it.
    #[inline(always)]
    pub(crate) fn hook(self) -> Option<Hook> {
        (self.row().kind == kind::HOOK).then_some(Hook(self.row().detail))
    }

    /// Its field in a word.
    #[inline(always)]
    pub(crate) fn gather(self, word: impl Word) -> u64 {
        let mut field = word.gather(self.row().run);
        if !self.row().more_runs.is_empty() {
            self.heap.list(self.row().more_runs).iter().for_each(|run| field |= word.gather(run));
        }
        field
    }

    /// The word that has only this field.
    #[inline(always)]
    pub(crate) fn scatter<W: Word>(self, field: u64) -> W {
        let mut word = W::scatter(self.row().run, field);
        if !self.row().more_runs.is_empty() {
            self.heap
                .list(self.row().more_runs)
                .iter()
                .for_each(|run| word |= W::scatter(run, field));
        }
        word
    }

    /// Whether the copies agree, of each bit that the word holds twice.
    #[inline(always)]
    fn is_consistent<W: Word>(self, word: W) -> bool {
        !self.has(slot::REPEATED)
            || self.scatter::<W>(self.gather(word)) == word & self.scatter(u64::MAX)
    }

    /// Whether its bits in a word are legal, as far as the rows can say.
    #[inline(always)]
    pub(crate) fn is_legal(self, word: impl Word) -> bool {
        !self.has(slot::PARTIAL | slot::REPEATED)
            || self.is_consistent(word)
                && (!self.has(slot::PARTIAL) || self.value_of(self.gather(word)).is_some())
    }

    /// What a field stands for, if it is known to be legal.
    #[inline(always)]
    pub(crate) fn legal_value_of(self, field: u64) -> Option<Value> {
        match self.row().kind {
            kind::REGISTER => self.register_of(field),
            kind::FORMULA => Some(Value::Number(self.formula().value_of(field))),
            kind::VALUES => listed_value_of(self.values(), field).map(Value::Number),
            _ => None,
        }
    }

    /// What a field stands for. `None` if it is illegal, or the rows do not say.
    #[inline(always)]
    pub(crate) fn value_of(self, field: u64) -> Option<Value> {
        match self.row().kind {
            kind::REGISTER => self.register_of(field),
            kind::FORMULA => {
                let formula = self.formula();
                let value = formula.value_of(field);
                let is_legal =
                    !self.has(slot::PARTIAL) || formula.spans(value) && !self.is_excluded(value);
                is_legal.then_some(Value::Number(value))
            }
            kind::VALUES => listed_value_of(self.values(), field).map(Value::Number),
            _ => None,
        }
    }

    #[inline(always)]
    fn register_of(self, field: u64) -> Option<Value> {
        let number = self.heap.item(self.row().table.cast::<Option<u32>>(), field)??;
        Some(Value::Register((number != 0).then_some(PhysReg(number))))
    }

    /// The field of a register, or of no register, if the slot takes it.
    #[inline(always)]
    pub(crate) fn field_of_register(self, reg: Option<PhysReg>) -> Option<u64> {
        // Any other kind of slot has no fields.
        // For a register before the first this wraps, to a position past the end.
        let position = reg.map_or(0, |reg| reg.0).wrapping_sub(self.row().first_register);
        self.heap.item(self.row().fields, position.into())?.map(u64::from)
    }

    /// The field of a number, if the slot takes it.
    #[inline]
    pub(crate) fn field_of_number(self, value: i64) -> Option<u64> {
        match self.row().kind {
            kind::FORMULA => {
                let formula = self.formula();
                let value = if formula.spans(value) { value } else { self.with_own_sign(value)? };
                formula.field_of(value).filter(|_| !self.is_excluded(value))
            }
            kind::VALUES => {
                let (field, _) = self.values().iter().find(|&(_, listed)| listed == value)?;
                Some(field.into())
            }
            _ => None,
        }
    }

    /// The numbers that it takes, if it takes numbers and the rows say which.
    pub(crate) fn legal(self) -> Option<Legal> {
        match self.row().kind {
            kind::FORMULA => Some(Legal::of_formula(self.formula(), self.excluded().iter())),
            kind::VALUES => Some(Legal::of_values(self.values().iter().map(|(_, value)| value))),
            _ => None,
        }
    }

    /// The greatest value that decoding gives, if the rows say.
    #[inline]
    pub(crate) fn greatest(self) -> Option<i64> {
        match self.row().kind {
            kind::FORMULA => Some(self.formula().max),
            kind::VALUES => self.values().iter().map(|(_, value)| value).max(),
            _ => None,
        }
    }

    /// Whether every bit of a 64-bit number is its own, so that it has no sign to get wrong.
    pub(crate) fn takes_any_number(self) -> bool {
        self.row().kind == kind::FORMULA && self.formula().spare_bits == 0
    }

    /// The registers that it takes, by rising field.
    pub(crate) fn registers(self) -> impl Iterator<Item = Option<PhysReg>> + use<'a> {
        let table = match self.row().kind {
            kind::REGISTER => self.heap.list(self.row().table.cast::<Option<u32>>()),
            _ => Items::EMPTY,
        };
        table.iter().flatten().map(|number| (number != 0).then_some(PhysReg(number)))
    }

    /// The runs of its field.
    #[cfg(feature = "build")]
    pub(crate) fn runs(self) -> impl Iterator<Item = RunRow> + use<'a> {
        let first = self.has_bits().then_some(self.row().run);
        first.into_iter().chain(self.heap.list(self.row().more_runs).iter())
    }

    // Each of the rest reads the columns of one kind of slot.

    /// The number of a register, and the field of each from that one on.
    #[cfg(feature = "build")]
    pub(crate) fn fields(self) -> (u32, Items<'a, Option<u32>>) {
        (self.row().first_register, self.heap.list(self.row().fields))
    }

    #[inline(always)]
    pub(crate) fn formula(self) -> FormulaRow {
        self.heap.row(Ref::new(self.row().detail))
    }

    /// For a value that `EitherSign` lets in, the legal one that has the same bits.
    fn with_own_sign(self, value: i64) -> Option<i64> {
        let (others, shift) = self.formula().other_sign()?;
        others.contains(&value).then(|| (i128::from(value) + shift) as i64)
    }

    #[inline(always)]
    pub(crate) fn excluded(self) -> Items<'a, i64> {
        self.heap.list(self.row().table.cast())
    }

    #[inline(always)]
    fn is_excluded(self, value: i64) -> bool {
        !self.row().table.is_empty()
            && self.excluded().seek(|excluded| excluded < value).get(0) == Some(value)
    }

    #[inline(always)]
    pub(crate) fn values(self) -> Items<'a, (u32, i64)> {
        self.heap.list(self.row().table.cast())
    }
}

#[inline(never)]
fn listed_value_of(values: Items<'_, (u32, i64)>, field: u64) -> Option<i64> {
    values.find(field)
}

/// An instruction's word: all of it, or for one that is not `WIDE`, the low half, which is faster.
pub(crate) trait Word: Copy + Eq + BitOrAssign + BitAnd<Output = Self> {
    fn gather(self, run: RunRow) -> u64;
    fn scatter(run: RunRow, field: u64) -> Self;
}

impl Word for u64 {
    #[inline(always)]
    fn gather(self, run: RunRow) -> u64 {
        self.rotate_right(run.rotation) & run.mask
    }

    #[inline(always)]
    fn scatter(run: RunRow, field: u64) -> Self {
        (field & run.mask).rotate_left(run.rotation)
    }
}

impl Word for u128 {
    #[inline(always)]
    fn gather(self, run: RunRow) -> u64 {
        run.gather(self)
    }

    #[inline(always)]
    fn scatter(run: RunRow, field: u64) -> Self {
        run.scatter(field)
    }
}

/// These are `const`, as a trait's methods cannot be, for the generated module `emit`.
impl RunRow {
    #[inline(always)]
    pub(crate) const fn gather(self, word: u128) -> u64 {
        let half = if self.rotation < 64 { word as u64 } else { (word >> 64) as u64 };
        half.rotate_right(self.rotation) & self.mask
    }

    #[inline(always)]
    pub(crate) const fn scatter(self, field: u64) -> u128 {
        let bits = (field & self.mask).rotate_left(self.rotation) as u128;
        if self.rotation < 64 { bits } else { bits << 64 }
    }
}
