//! The runs within `bits` that are open: neighbours that are consecutive bits of one value.
//!
//! They are found once, when the value is made. A word for each 32 bits follows its operands, with a
//! bit for each that goes on with the run of the one before.

use super::{Node, Store, ValueId};

const WORD_BITS: usize = u32::BITS as usize;

impl Store {
    /// Adds those words, for the operands that were added last.
    pub(super) fn note_runs(&mut self, bits: &[ValueId]) {
        let mut expected = None;
        for some in bits.chunks(WORD_BITS) {
            let mut word = 0;
            for (position, &bit) in some.iter().enumerate() {
                let own = if bit.is_open() { self.as_bit_of(bit) } else { None };
                word |= u32::from(own.is_some() && own == expected) << position;
                expected = own.map(|(whole, place)| (whole, place.wrapping_add(1)));
            }
            self.operands.push(ValueId(word));
        }
    }

    /// How many bits there are from a position to the end of its run.
    #[inline(always)]
    pub(in crate::lang) fn run_len(&self, bits: &Node, start: usize) -> usize {
        let (operands, words, mut end) = (self.operands.as_slice(), bits.range().end, start + 1);
        while end < bits.len() {
            let more = (operands[words + end / WORD_BITS].0 >> (end % WORD_BITS)).trailing_ones();
            end += more as usize;
            if more == 0 || end % WORD_BITS != 0 {
                break;
            }
        }
        end - start
    }
}
