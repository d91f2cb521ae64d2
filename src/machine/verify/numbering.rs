//! Dense ids for blocks and virtual registers, whose own numbers are of the user's choosing.

use alloc::vec::Vec;

use crate::util::{ids::TableId, keyed::KeyMap};

/// The array may have this many slots for each id, and for `HEAD_START` more.
const SLOTS_PER_ID: usize = 16;
const HEAD_START: usize = 256;

/// An array for the numbers that are not much above their count, as nearly all are, and a map for
/// the rest, so that a huge number costs no memory.
pub(super) struct Numbering<I> {
    small: Vec<Option<I>>,
    large: KeyMap<usize, I>,
}

impl<I: TableId> Numbering<I> {
    pub(super) fn new() -> Self {
        Self { small: Vec::new(), large: KeyMap::default() }
    }

    #[inline]
    pub(super) fn get(&self, number: usize) -> Option<I> {
        // The array may have grown past a number since that went into the map.
        let small = self.small.get(number).copied().flatten();
        small.or_else(|| self.large.get(number).copied())
    }

    /// Ids must be given in rising order, since one also tells how many there are.
    pub(super) fn insert(&mut self, number: usize, id: I) {
        debug_assert!(self.get(number).is_none());
        if number / SLOTS_PER_ID < HEAD_START + id.index() {
            if self.small.len() <= number {
                self.small.resize(number + 1, None);
            }
            self.small[number] = Some(id);
        } else {
            self.large.or_insert(number, id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Numbering;
    use crate::{machine::ir::BlockIndex, util::ids::TableId};

    #[test]
    fn numbers_of_any_size_keep_their_ids() {
        let number =
            |nth: usize| if nth.is_multiple_of(2) { nth * 8 } else { nth * nth * 1000 + 1 };
        let mut numbering = Numbering::new();
        for nth in 0..1000 {
            numbering.insert(number(nth), BlockIndex::from_index(nth));
        }
        assert!((0..1000).all(|nth| numbering.get(number(nth)).map(TableId::index) == Some(nth)));
        assert_eq!(numbering.get(3), None);
        assert!(numbering.small.len() < 20_000);
    }
}
