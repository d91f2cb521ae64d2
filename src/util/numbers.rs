//! Sets, maps and sorting, all keyed by numbers.
//!
//! Every user compiles the verifier, twice with a build script. A `BTreeMap` or a sort is compiled
//! anew for each type, which came to a third of that time, so here the work is done on plain words.

use alloc::{vec, vec::Vec};

/// A set of the numbers below a bound.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits(Vec<u64>);

impl Bits {
    pub(crate) fn new(bound: usize) -> Self {
        Self(vec![0; bound.div_ceil(64)])
    }

    #[inline]
    pub(crate) fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn set(&mut self, number: usize, on: bool) {
        let word = &mut self.0[number / 64];
        *word = *word & !(1 << (number % 64)) | u64::from(on) << (number % 64);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &word)| ones(word).map(move |bit| at * 64 + bit))
    }

    pub(crate) fn fill(&mut self, on: bool) {
        self.0.fill(if on { !0 } else { 0 });
    }

    /// Replaces each word by a function of it and of the same word of another set.
    pub(crate) fn combine(&mut self, other: &Self, how: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, &other)| *word = how(*word, other));
    }
}

/// The positions of the set bits of a word.
pub(crate) fn ones(word: u64) -> impl Iterator<Item = usize> {
    let nonzero = |word: u64| Some(word).filter(|&word| word != 0);
    core::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
        .map(|word| word.trailing_zeros() as usize)
}

/// Gives dense positions to numbers of the user's choosing. It is an array for those that are not
/// much above their count, and a map for the rest, so that a huge number costs no memory.
#[derive(Debug, Default)]
pub(crate) struct Numbering {
    /// One more than the position, or 0.
    near: Vec<u32>,
    far: Map<u32>,
    len: u32,
}

impl Numbering {
    #[inline]
    pub(crate) fn get(&self, number: u32) -> Option<u32> {
        let near = self.near.get(number as usize).and_then(|stored| stored.checked_sub(1));
        near.or_else(|| self.far.get(number.into()).copied())
    }

    /// Gives the next position to a number that has none.
    pub(crate) fn add(&mut self, number: u32) -> u32 {
        let (index, position) = (number as usize, self.len);
        self.len += 1;
        if index / 16 < 256 + position as usize {
            self.near.resize(self.near.len().max(index + 1), 0);
            self.near[index] = position + 1;
        } else {
            self.far.insert(number.into(), position);
        }
        position
    }
}

/// A hash map that remembers the order of insertion.
#[derive(Debug)]
pub(crate) struct Map<V> {
    keys: Keys,
    values: Vec<V>,
}

impl<V> Default for Map<V> {
    fn default() -> Self {
        Self { keys: Keys::default(), values: Vec::new() }
    }
}

impl<V> Map<V> {
    pub(crate) fn get(&self, key: u64) -> Option<&V> {
        Some(&self.values[self.keys.find(key)?])
    }

    pub(crate) fn get_mut(&mut self, key: u64) -> Option<&mut V> {
        Some(&mut self.values[self.keys.find(key)?])
    }

    /// Adds a value, unless the key has one. Returns whether it did.
    pub(crate) fn insert(&mut self, key: u64, value: V) -> bool {
        let is_new = self.keys.intern(key) == self.values.len();
        if is_new {
            self.values.push(value);
        }
        is_new
    }

    /// A key's value, which is made if there is none.
    pub(crate) fn entry(&mut self, key: u64, make: impl FnOnce() -> V) -> &mut V {
        let position = self.keys.intern(key);
        if position == self.values.len() {
            self.values.push(make());
        }
        &mut self.values[position]
    }

    pub(crate) fn keys(&self) -> &[u64] {
        &self.keys.all
    }

    pub(crate) fn values(&self) -> &[V] {
        &self.values
    }
}

/// One key of two numbers, which sorts by the first.
pub(crate) fn pair(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[derive(Debug, Default)]
struct Keys {
    all: Vec<u64>,
    /// One more than a position in `all`, or 0. At most half are taken.
    slots: Vec<usize>,
}

impl Keys {
    fn find(&self, key: u64) -> Option<usize> {
        if self.all.is_empty() { None } else { self.slots[self.slot(key)].checked_sub(1) }
    }

    fn intern(&mut self, key: u64) -> usize {
        if 2 * self.all.len() >= self.slots.len() {
            self.slots = vec![0; (2 * self.slots.len()).max(8)];
            for position in 0..self.all.len() {
                let slot = self.slot(self.all[position]);
                self.slots[slot] = position + 1;
            }
        }
        let slot = self.slot(key);
        if self.slots[slot] == 0 {
            self.all.push(key);
            self.slots[slot] = self.all.len();
        }
        self.slots[slot] - 1
    }

    /// The slot that holds a key, or else the one that would.
    fn slot(&self, key: u64) -> usize {
        let hash = (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slot = (hash >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[slot] != 0 && self.all[self.slots[slot] - 1] != key {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}

/// Sorts, and removes repeats.
pub(crate) fn sort_unique(words: &mut Vec<u64>) {
    words.sort_unstable();
    words.dedup();
}

/// A stable sort, which allocates nothing if the items are in order.
pub(crate) fn sort_by<T>(items: &mut [T], key: &dyn Fn(&T) -> u32) {
    for (a, b) in swaps(items.len(), &|at| key(&items[at])) {
        items.swap(a, b);
    }
}

fn swaps(len: usize, key: &dyn Fn(usize) -> u32) -> Vec<(usize, usize)> {
    let mut swaps = Vec::new();
    if (1..len).all(|at| key(at - 1) <= key(at)) {
        return swaps;
    }
    let mut sources: Vec<u64> = (0..len).map(|at| pair(key(at), at as u32)).collect();
    sort_unique(&mut sources);
    // Each cycle of the permutation is walked once, and each place on it marked as its own source.
    for start in 0..len {
        let mut at = start;
        loop {
            let source = core::mem::replace(&mut sources[at], at as u64) as u32 as usize;
            if source == start {
                break;
            }
            swaps.push((at, source));
            at = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Map, Numbering, sort_by};

    #[test]
    fn sorting_is_stable() {
        for len in 0..60 {
            let mut items: Vec<(u32, u32)> = (0..len).map(|at| ((at * at + len) % 7, at)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by(&mut items, &|item| item.0);
            assert_eq!(items, expected);
        }
    }

    #[test]
    fn maps_keep_each_first_value_as_they_grow() {
        let (mut map, mut numbering) = (Map::default(), Numbering::default());
        for n in 0..1000 {
            assert!(map.insert(u64::from(n) << 32, n) && !map.insert(u64::from(n) << 32, 0));
            assert_eq!(numbering.add(n * n * 1000), n);
        }
        assert!((0..1000).all(|n| map.get(u64::from(n) << 32) == Some(&n)));
        assert!((0..1000).all(|n| numbering.get(n * n * 1000) == Some(n)));
        assert_eq!((map.get(1), numbering.get(1)), (None, None));
    }
}
