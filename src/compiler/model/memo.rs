//! Look-up tables, for all of the model.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::{lang::Record, util::hash::HashMap};

/// A value for each of some keys.
pub(crate) struct Memo<V>(HashMap<u64, V>);

/// What a [`Memo`] can be keyed by. One table uses one kind.
pub(crate) trait Key: Copy {
    fn word(self) -> u64;
}

impl Key for u64 {
    fn word(self) -> u64 {
        self
    }
}

impl Key for u32 {
    fn word(self) -> u64 {
        self.into()
    }
}

impl Key for (u32, u32) {
    fn word(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.1)
    }
}

impl Key for Record<'_> {
    fn word(self) -> u64 {
        self.index() as u64
    }
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<V> Memo<V> {
    pub(crate) fn get(&self, key: impl Key) -> Option<&V> {
        self.0.get(&key.word())
    }

    /// Panics if the key has no value.
    pub(super) fn at(&self, key: impl Key) -> &V {
        &self.0[&key.word()]
    }

    pub(crate) fn set(&mut self, key: impl Key, value: V) {
        self.0.insert(key.word(), value);
    }

    pub(super) fn get_or_make(&mut self, key: impl Key, make: impl FnOnce() -> V) -> &V {
        self.0.entry(key.word()).or_insert_with(make)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The table with each value changed.
    pub(super) fn map(&self, change: impl Fn(&V) -> V) -> Self {
        Self(self.0.iter().map(|(&key, value)| (key, change(value))).collect())
    }
}

/// Numbers different sequences of words, from 0 as they are met.
#[derive(Default)]
pub(super) struct Sequences(HashMap<Vec<u32>, usize>);

impl Sequences {
    pub(super) fn find(&self, sequence: &[u32]) -> Option<usize> {
        self.0.get(sequence).copied()
    }

    /// The number of a sequence, and whether it is new.
    pub(super) fn number(&mut self, sequence: &[u32]) -> (usize, bool) {
        if let Some(number) = self.find(sequence) {
            return (number, false);
        }
        self.0.insert(sequence.to_vec(), self.0.len());
        (self.0.len() - 1, true)
    }
}

/// Finds things by their hash, where the things themselves are stored elsewhere.
#[derive(Default)]
pub(super) struct Finder(HashTable<(u64, u32)>);

impl Finder {
    /// The id that `is_it` accepts, or else `new`, which is remembered.
    pub(super) fn find_or_add(&mut self, hash: u64, new: u32, is_it: impl Fn(u32) -> bool) -> u32 {
        let entry = self.0.entry(hash, |&(_, id)| is_it(id), |&(hash, _)| hash);
        entry.or_insert((hash, new)).get().1
    }
}

pub(super) fn hash_of(item: impl Hash) -> u64 {
    FxBuildHasher.hash_one(item)
}
