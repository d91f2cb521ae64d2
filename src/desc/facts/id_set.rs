//! The ids that a fact lists.

use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::util::{bit_set::members, ids::TableId};

const WORD_BITS: usize = u64::BITS as usize;

/// A bit for each id up to the highest member. Most facts list nothing, and so take no room.
#[derive(Clone, Debug)]
pub(crate) struct IdSet<I> {
    words: Vec<u64>,
    id: PhantomData<fn(I)>,
}

impl<I> Default for IdSet<I> {
    fn default() -> Self {
        Self { words: Vec::new(), id: PhantomData }
    }
}

impl<I: TableId> IdSet<I> {
    /// From the numbers that a table holds, in any order.
    pub(super) fn of(numbers: &[u32]) -> Self {
        Self { words: as_bits(numbers), id: PhantomData }
    }

    #[inline]
    pub(crate) fn contains(&self, id: I) -> bool {
        let word = self.words.get(id.index() / WORD_BITS);
        word.is_some_and(|word| word >> (id.index() % WORD_BITS) & 1 != 0)
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The members, rising.
    pub(crate) fn iter(&self) -> impl Iterator<Item = I> {
        members(&self.words).map(I::from_index)
    }
}

fn as_bits(numbers: &[u32]) -> Vec<u64> {
    let mut words = Vec::new();
    for number in numbers.iter().map(|&number| number as usize) {
        words.resize(words.len().max(number / WORD_BITS + 1), 0);
        words[number / WORD_BITS] |= 1 << (number % WORD_BITS);
    }
    words
}
