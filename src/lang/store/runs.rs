//! The runs within `bits` that are open: neighbours that are consecutive bits of one value.
//!
//! They are found once, when the value is made. Two words follow its operands, and tell where they
//! are in `Store::runs`.

use core::ops::Range;

use super::{Node, Store, ValueId};

/// An open bit that is not `value{place}` is a run of its own, whose `whole` it is itself.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Run {
    pub(in crate::lang) whole: ValueId,
    /// That of the run's lowest bit, in `whole`.
    pub(in crate::lang) place: u32,
    /// Its position in the `bits`.
    pub(in crate::lang) start: u32,
    pub(in crate::lang) len: u32,
}

impl Store {
    /// Notes the runs of the operands that were added last.
    pub(super) fn note_runs(&mut self, bits: &[ValueId]) {
        let (first, mut start) = (self.runs.len(), 0);
        while start < bits.len() {
            let (bit, mut len) = (bits[start], 1);
            if bit.is_open() {
                let taken = self.as_bit_of(bit);
                while let Some((whole, place)) = taken
                    && start + len < bits.len()
                    && let Some((next_whole, next_place)) = self.as_bit_of(bits[start + len])
                    && next_whole.0 == whole.0
                    && next_place == place.wrapping_add(len as u32)
                {
                    len += 1;
                }
                let (whole, place) = taken.unwrap_or((bit, 0));
                self.runs.push(Run { whole, place, start: start as u32, len: len as u32 });
            }
            start += len;
        }
        self.operands.extend_from_slice(&[ValueId(first as u32), ValueId(self.runs.len() as u32)]);
    }

    /// Where the runs of some open `bits` are, lowest first.
    #[inline(always)]
    pub(in crate::lang) fn runs_of(&self, bits: &Node) -> Range<usize> {
        let (operands, after) = (self.operands.as_slice(), bits.range().end);
        operands[after].0 as usize..operands[after + 1].0 as usize
    }
}
