//! Look-up tables, for all of the model. The standard hash map is compiled anew for each type of
//! key and value, in every user's build; these are not.

use alloc::{vec, vec::Vec};

use crate::{
    lang::Record,
    util::{hash::mix, numbers::Map},
};

/// A value for each of some keys.
pub(crate) struct Memo<V>(Map<V>);

/// What a [`Memo`] can be keyed by. One table uses one kind.
pub(crate) trait Key: Copy {
    fn word(self) -> u64;
}

impl Key for u64 {
    #[inline]
    fn word(self) -> u64 {
        self
    }
}

impl Key for u32 {
    #[inline]
    fn word(self) -> u64 {
        self.into()
    }
}

impl Key for Record<'_> {
    #[inline]
    fn word(self) -> u64 {
        self.index() as u64
    }
}

impl<V> Default for Memo<V> {
    fn default() -> Self {
        Self(Map::default())
    }
}

impl<V> Memo<V> {
    #[inline]
    pub(crate) fn get(&self, key: impl Key) -> Option<&V> {
        self.0.get(key.word())
    }

    /// Panics if the key has no value.
    pub(super) fn at(&self, key: impl Key) -> &V {
        self.get(key).expect("every def of this class has been read")
    }

    pub(crate) fn set(&mut self, key: impl Key, value: V) {
        match self.0.get_mut(key.word()) {
            Some(old) => *old = value,
            None => _ = self.0.insert(key.word(), value),
        }
    }

    #[inline]
    pub(super) fn get_or_make(&mut self, key: impl Key, make: impl FnOnce() -> V) -> &V {
        self.0.entry(key.word(), make)
    }

    pub(super) fn len(&self) -> usize {
        self.0.keys().len()
    }

    /// The table with each value changed.
    pub(super) fn map(&self, change: impl Fn(&V) -> V) -> Self {
        let mut changed = Map::default();
        for (&key, value) in self.0.keys().iter().zip(self.0.values()) {
            changed.insert(key, change(value));
        }
        Self(changed)
    }
}

/// Numbers different sequences of words, from 0 as they are met.
#[derive(Default)]
pub(super) struct Sequences {
    words: Vec<u32>,
    bounds: Vec<(usize, usize)>,
    finder: Finder,
}

impl Sequences {
    pub(super) fn find(&self, sequence: &[u32]) -> Option<usize> {
        let is_it = |at: u32| {
            let (start, end) = self.bounds[at as usize];
            self.words[start..end] == *sequence
        };
        Some(self.finder.find(hash_words(sequence), is_it)? as usize)
    }

    /// The number of a sequence, and whether it is new.
    pub(super) fn number(&mut self, sequence: &[u32]) -> (usize, bool) {
        if let Some(number) = self.find(sequence) {
            return (number, false);
        }
        self.finder.find_or_add(hash_words(sequence), self.bounds.len() as u32, |_| false);
        self.bounds.push((self.words.len(), self.words.len() + sequence.len()));
        self.words.extend_from_slice(sequence);
        (self.bounds.len() - 1, true)
    }
}

/// Finds things by their hash, where the things themselves are stored elsewhere.
#[derive(Default)]
pub(super) struct Finder {
    /// The low half of a hash and one more than an id, or zeros. Its length is a power of two.
    slots: Vec<(u32, u32)>,
    count: usize,
}

impl Finder {
    /// The id that `is_it` accepts, or else `new`, which is remembered.
    #[inline]
    pub(super) fn find_or_add(&mut self, hash: u64, new: u32, is_it: impl Fn(u32) -> bool) -> u32 {
        if self.count * 2 >= self.slots.len() {
            self.grow();
        }
        let (hash, mask) = (hash as u32, self.slots.len() - 1);
        let mut at = hash as usize & mask;
        loop {
            match self.slots[at] {
                (_, 0) => break,
                (other, id) if other == hash && is_it(id - 1) => return id - 1,
                _ => at = (at + 1) & mask,
            }
        }
        self.slots[at] = (hash, new + 1);
        self.count += 1;
        new
    }

    #[inline]
    fn find(&self, hash: u64, is_it: impl Fn(u32) -> bool) -> Option<u32> {
        let (hash, mask) = (hash as u32, self.slots.len().checked_sub(1)?);
        let mut at = hash as usize & mask;
        loop {
            match self.slots[at] {
                (_, 0) => return None,
                (other, id) if other == hash && is_it(id - 1) => return Some(id - 1),
                _ => at = (at + 1) & mask,
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        let length = (self.slots.len() * 4).max(256);
        for slot in core::mem::replace(&mut self.slots, vec![(0, 0); length]) {
            if slot.1 != 0 {
                let mut at = slot.0 as usize & (length - 1);
                while self.slots[at].1 != 0 {
                    at = (at + 1) & (length - 1);
                }
                self.slots[at] = slot;
            }
        }
    }
}

#[inline]
pub(super) fn hash_words(words: &[u32]) -> u64 {
    let (pairs, rest) = words.as_chunks::<2>();
    let start = mix(words.len() as u64, rest.first().map_or(0, |&word| u64::from(word) << 32));
    pairs.iter().fold(start, |hash, &[low, high]| mix(hash, u64::from(high) << 32 | u64::from(low)))
}
