//! The quick way from an operand to its bits. It is the same for a register and for a number, since a
//! processor cannot predict which comes next.

use super::{
    rows::{FRACTION_BITS, QuickRow},
    table::Heap,
};

impl QuickRow {
    /// A word with the bits of one more operand, if the row has those and they agree with a tie.
    #[inline(always)]
    pub(crate) fn add(self, heap: Heap<'_>, word: u64, operand: i64) -> Option<u64> {
        let bits = self.field_of(heap, operand)?.wrapping_mul(self.scale);
        ((word ^ bits) & self.tied_bits == 0).then_some(word | bits)
    }

    /// The field of an operand, if the row has it.
    #[inline(always)]
    pub(crate) fn field_of(self, heap: Heap<'_>, operand: i64) -> Option<u64> {
        let steps = operand.wrapping_sub(self.least).checked_mul(self.steps_in_one)?;
        // A number between two steps has a fraction, which the rotation carries to the top.
        let nth = steps.cast_unsigned().rotate_right(FRACTION_BITS);
        let nth = (nth < self.count).then_some(nth as u32)?;
        let listed = heap.row(self.table.after(nth & self.position_mask))?;
        Some((listed.wrapping_add(nth.wrapping_mul(self.stride)) & self.mask).into())
    }
}
