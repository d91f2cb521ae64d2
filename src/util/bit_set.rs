//! A dense set of ids. `core` and `alloc` have none.

use alloc::{vec, vec::Vec};
use core::{iter, marker::PhantomData};

use super::ids::TableId;

const WORD_BITS: usize = u64::BITS as usize;

/// A set of the ids below a bound. Two sets that are combined must have the same bound.
#[derive(Clone, Debug)]
pub(crate) struct BitSet<I> {
    words: Vec<u64>,
    bound: usize,
    id: PhantomData<fn(I)>,
}

impl<I: TableId> BitSet<I> {
    pub(crate) fn empty(bound: usize) -> Self {
        Self { words: vec![0; bound.div_ceil(WORD_BITS)], bound, id: PhantomData }
    }

    pub(crate) fn full(bound: usize) -> Self {
        let mut set = Self::empty(bound);
        set.insert_all();
        set
    }

    #[inline]
    pub(crate) fn contains(&self, id: I) -> bool {
        let (word, bit) = self.locate(id);
        self.words[word] & bit != 0
    }

    #[inline]
    pub(crate) fn insert(&mut self, id: I) {
        let (word, bit) = self.locate(id);
        self.words[word] |= bit;
    }

    #[inline]
    pub(crate) fn remove(&mut self, id: I) {
        let (word, bit) = self.locate(id);
        self.words[word] &= !bit;
    }

    #[inline]
    pub(crate) fn set(&mut self, id: I, is_member: bool) {
        if is_member { self.insert(id) } else { self.remove(id) }
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    pub(crate) fn insert_all(&mut self) {
        self.words.fill(u64::MAX);
        let spare_bits = self.words.len() * WORD_BITS - self.bound;
        if let Some(last) = self.words.last_mut() {
            *last >>= spare_bits;
        }
    }

    /// The members, rising.
    pub(crate) fn iter(&self) -> impl Iterator<Item = I> {
        members(&self.words).map(I::from_index)
    }

    /// Takes the members of another set, without allocating.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.combine(&other.words, |_, theirs| theirs);
    }

    /// Returns whether this set grew.
    pub(crate) fn union_with(&mut self, other: &Self) -> bool {
        self.combine(&other.words, |ours, theirs| ours | theirs)
    }

    /// Returns whether this set shrank.
    pub(crate) fn intersect_with(&mut self, other: &Self) -> bool {
        self.combine(&other.words, |ours, theirs| ours & theirs)
    }

    pub(crate) fn subtract(&mut self, other: &Self) {
        self.combine(&other.words, |ours, theirs| ours & !theirs);
    }

    /// Returns whether this set changed. The words are those of a set with the same bound.
    #[inline]
    pub(crate) fn combine(&mut self, words: &[u64], operation: impl Fn(u64, u64) -> u64) -> bool {
        combine(&mut self.words, words, operation)
    }

    #[inline]
    fn locate(&self, id: I) -> (usize, u64) {
        debug_assert!(id.index() < self.bound);
        (id.index() / WORD_BITS, 1 << (id.index() % WORD_BITS))
    }
}

impl<I: TableId> Extend<I> for BitSet<I> {
    fn extend<Ids: IntoIterator<Item = I>>(&mut self, ids: Ids) {
        for id in ids {
            self.insert(id);
        }
    }
}

/// A [`BitSet`] for each id of another kind, all in one allocation.
pub(crate) struct BitSets<K, I> {
    words: Vec<u64>,
    /// How many words each set has.
    width: usize,
    ids: PhantomData<fn(K, I)>,
}

impl<K: TableId, I: TableId> BitSets<K, I> {
    /// So many copies of a set.
    pub(crate) fn filled(set: &BitSet<I>, count: usize) -> Self {
        Self { words: set.words.repeat(count), width: set.words.len(), ids: PhantomData }
    }

    #[inline]
    pub(crate) fn contains(&self, key: K, id: I) -> bool {
        self.words(key)[id.index() / WORD_BITS] >> (id.index() % WORD_BITS) & 1 != 0
    }

    /// One set, for [`BitSet::combine`].
    #[inline]
    pub(crate) fn words(&self, key: K) -> &[u64] {
        &self.words[key.index() * self.width..][..self.width]
    }

    pub(crate) fn store(&mut self, key: K, set: &BitSet<I>) {
        combine(self.words_mut(key), &set.words, |_, theirs| theirs);
    }

    /// Returns whether the key's set shrank.
    pub(crate) fn intersect_with(&mut self, key: K, set: &BitSet<I>) -> bool {
        combine(self.words_mut(key), &set.words, |ours, theirs| ours & theirs)
    }

    fn words_mut(&mut self, key: K) -> &mut [u64] {
        &mut self.words[key.index() * self.width..][..self.width]
    }
}

#[inline]
fn combine(ours: &mut [u64], theirs: &[u64], operation: impl Fn(u64, u64) -> u64) -> bool {
    debug_assert_eq!(ours.len(), theirs.len());
    let mut changed_bits = 0;
    for (word, &theirs) in ours.iter_mut().zip(theirs) {
        let combined = operation(*word, theirs);
        changed_bits |= *word ^ combined;
        *word = combined;
    }
    changed_bits != 0
}

/// The positions of the set bits of some words, rising.
#[inline]
pub(crate) fn members(words: &[u64]) -> impl Iterator<Item = usize> {
    let (mut words_read, mut rest) = (0, 0_u64);
    iter::from_fn(move || {
        while rest == 0 {
            rest = *words.get(words_read)?;
            words_read += 1;
        }
        let lowest = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some((words_read - 1) * WORD_BITS + lowest)
    })
}

/// The same for one number.
#[cfg(feature = "build")]
#[inline]
pub(crate) fn positions(mut bits: u128) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use super::BitSet;
    use crate::util::ids::{TableId, table_ids};

    table_ids! {
        struct Id;
    }

    #[test]
    fn a_full_set_stops_at_its_bound() {
        for bound in [0, 1, 63, 64, 65, 128] {
            assert!(BitSet::<Id>::full(bound).iter().map(Id::index).eq(0..bound));
        }
    }

    #[test]
    fn combining_says_whether_anything_changed() {
        let (mut small, mut large) = (BitSet::empty(100), BitSet::empty(100));
        small.extend([Id(3)]);
        large.extend([Id(3), Id(70)]);
        assert!(!large.clone().union_with(&small) && small.clone().union_with(&large));
        assert!(large.clone().intersect_with(&small) && !small.intersect_with(&large));
        large.subtract(&small);
        assert!(large.iter().eq([Id(70)]));
    }
}
