//! Keys that are a few ids, and a map of them.
//!
//! rustc compiles a `BTreeMap` anew for each type, and each is a hundred functions in every user's
//! first build. Here the key becomes one number, so that all share one map.

use alloc::{collections::BTreeMap, vec::Vec};
use core::marker::PhantomData;

use super::ids::TableId;

/// A number, or a tuple of up to three that have 32 bits each.
pub(crate) trait Key: Copy {
    /// Below 2^96, and in the order of the keys.
    fn number(self) -> u128;
}

impl<I: TableId> Key for I {
    #[inline]
    fn number(self) -> u128 {
        self.index() as u128
    }
}

impl Key for usize {
    #[inline]
    fn number(self) -> u128 {
        self as u128
    }
}

impl Key for u32 {
    #[inline]
    fn number(self) -> u128 {
        self.into()
    }
}

impl Key for bool {
    #[inline]
    fn number(self) -> u128 {
        self.into()
    }
}

impl<I: TableId> Key for Option<I> {
    #[inline]
    fn number(self) -> u128 {
        self.map_or(0, |id| id.number() + 1)
    }
}

impl<A: Key, B: Key> Key for (A, B) {
    #[inline]
    fn number(self) -> u128 {
        append(self.0.number(), self.1.number())
    }
}

impl<A: Key, B: Key, C: Key> Key for (A, B, C) {
    #[inline]
    fn number(self) -> u128 {
        append(append(self.0.number(), self.1.number()), self.2.number())
    }
}

#[inline]
fn append(high: u128, low: u128) -> u128 {
    debug_assert!(high >> 96 == 0 && low >> 32 == 0);
    high << 32 | low
}

/// A map from which nothing is removed.
pub(crate) struct KeyMap<K, V> {
    positions: BTreeMap<u128, usize>,
    values: Vec<V>,
    key: PhantomData<fn(K)>,
}

impl<K, V> Default for KeyMap<K, V> {
    fn default() -> Self {
        Self { positions: BTreeMap::new(), values: Vec::new(), key: PhantomData }
    }
}

impl<K: Key, V> KeyMap<K, V> {
    #[inline]
    pub(crate) fn get(&self, key: K) -> Option<&V> {
        Some(&self.values[*self.positions.get(&key.number())?])
    }

    /// The key's value, which is this one if it had none.
    pub(crate) fn or_insert(&mut self, key: K, value: V) -> &mut V {
        let position = *self.positions.entry(key.number()).or_insert(self.values.len());
        if position == self.values.len() {
            self.values.push(value);
        }
        &mut self.values[position]
    }

    /// In the order of their keys.
    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &V> {
        self.positions.values().map(|&position| &self.values[position])
    }
}

#[cfg(test)]
mod tests {
    use super::KeyMap;

    #[test]
    fn a_map_keeps_the_first_value_of_each_key() {
        let mut map: KeyMap<(usize, usize, usize), char> = KeyMap::default();
        for (key, value) in [((1, 0, 0), 'a'), ((0, 1, 0), 'b'), ((1, 0, 0), 'c')] {
            map.or_insert(key, value);
        }
        assert!(map.values().eq(&['b', 'a']));
        assert_eq!((map.get((1, 0, 0)), map.get((0, 0, 1))), (Some(&'a'), None));
    }
}
