//! Sets and maps of small numbers.

use alloc::{collections::BTreeMap, vec, vec::Vec};

/// A set of the numbers below a bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Bits(Vec<u64>);

impl Bits {
    pub(super) fn new(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    #[inline]
    pub(super) fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn set(&mut self, number: usize, on: bool) {
        let word = &mut self.0[number / 64];
        *word = *word & !(1 << (number % 64)) | u64::from(on) << (number % 64);
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
    }

    pub(super) fn fill(&mut self, on: bool) {
        self.0.fill(if on { !0 } else { 0 });
    }

    /// Replaces each word by a function of it and of the same word of another set.
    pub(super) fn combine(&mut self, other: &Self, how: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, &other)| *word = how(*word, other));
    }
}

/// The positions of the set bits of a word.
pub(super) fn ones(word: u64) -> impl Iterator<Item = usize> {
    let nonzero = |word: u64| Some(word).filter(|&word| word != 0);
    core::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
        .map(|word| word.trailing_zeros() as usize)
}

/// Gives dense positions to numbers of the user's choosing. It is an array for those that are not
/// much above their count, and a tree for the rest, so that a huge number costs no memory.
#[derive(Debug, Default)]
pub(super) struct Numbering {
    /// One more than the position, or 0.
    near: Vec<u32>,
    far: BTreeMap<u32, u32>,
    len: u32,
}

impl Numbering {
    #[inline]
    pub(super) fn get(&self, number: u32) -> Option<u32> {
        let near = self.near.get(number as usize).and_then(|stored| stored.checked_sub(1));
        near.or_else(|| self.far.get(&number).copied())
    }

    /// Gives the next position to a number that has none.
    pub(super) fn add(&mut self, number: u32) -> u32 {
        let (index, position) = (number as usize, self.len);
        self.len += 1;
        if index / 16 < 256 + position as usize {
            self.near.resize(self.near.len().max(index + 1), 0);
            self.near[index] = position + 1;
        } else {
            self.far.insert(number, position);
        }
        position
    }
}
