//! The quick way from an operand to its bits. It is the same for a register and for a number, since a
//! processor cannot predict which comes next.

use super::{rows::QuickRow, table::Heap};

impl QuickRow {
    /// A word with the bits of one more operand, if the row has those and they agree with a tie.
    #[inline(always)]
    pub(crate) fn add(self, heap: Heap<'_>, word: u64, operand: i64) -> Option<u64> {
        let bits = self.bits_of(heap, operand)?;
        ((word ^ bits) as u32 & self.tied_bits == 0).then_some(word | bits)
    }

    /// The bits of an operand, if the row has them.
    #[inline(always)]
    pub(crate) fn bits_of(self, heap: Heap<'_>, operand: i64) -> Option<u64> {
        let distance = operand.wrapping_sub(self.least.into()).cast_unsigned();
        if distance & self.refused != 0 {
            return None;
        }
        let flips = heap.row(self.flips.after(distance.min(self.last.into()) as u32))?;
        Some((distance ^ u64::from(flips)).rotate_left(self.rotation))
    }
}
