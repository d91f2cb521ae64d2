//! Stable sorts that share two instances of the standard library's.
//!
//! A slice's own `sort` is some eighty functions, which rustc compiles again for each type and each
//! closure, in every user's first build. These sort positions instead, and then move the items.

use alloc::vec::Vec;
use core::cmp::Ordering;

use super::keyed::Key;

/// Sorts ids, or tuples of them.
pub(crate) fn ids<K: Key>(items: &mut [K]) {
    by_id(items, |&item| item);
}

/// Sorts by a key of ids, which is the fastest. It allocates nothing if the items are in order.
#[inline]
pub(crate) fn by_id<T, K: Key>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    if items.len() > 1 {
        let order = order_by_number(items.len(), &mut |position| key(&items[position]).number());
        arrange(items, order);
    }
}

/// Sorts by any key, which is asked for once for each item.
#[cfg(feature = "build")]
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    let mut keys = Vec::with_capacity(items.len());
    for item in &*items {
        keys.push(key(item));
    }
    let keys = keys.as_slice();
    arrange(items, order_by(items.len(), &mut |a, b| keys[a].cmp(&keys[b])));
}

/// Sorts by a comparison.
pub(crate) fn by<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let order = order_by(items.len(), &mut |a, b| compare(&items[a], &items[b]));
    arrange(items, order);
}

/// Sorts, and drops the repeats.
#[cfg(feature = "build")]
pub(crate) fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    by(&mut items, T::cmp);
    items.dedup();
    items
}

/// Sorts by the bytes of a text.
#[cfg(feature = "build")]
pub(crate) fn by_text<'t, T>(items: &mut [T], text: impl Fn(&T) -> &'t [u8]) {
    let order = order_by_text(items.len(), &|position| text(&items[position]));
    arrange(items, order);
}

/// The positions below `len`, sorted by a comparison.
fn order_by(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    sort_positions(&mut order, compare);
    order
}

fn sort_positions(positions: &mut [usize], compare: &mut dyn FnMut(usize, usize) -> Ordering) {
    positions.sort_by(|&a, &b| compare(a, b));
}

#[cfg(feature = "build")]
fn order_by_text<'t>(len: usize, text: &dyn Fn(usize) -> &'t [u8]) -> Vec<usize> {
    /// The first bytes, as one number, settle most comparisons at a fraction of the cost.
    const START: usize = 12;
    let start = |position: usize| {
        let (mut bytes, text) = ([0; 16], text(position));
        let length = text.len().min(START);
        bytes[..length].copy_from_slice(&text[..length]);
        u128::from_be_bytes(bytes)
    };
    let mut keys: Vec<u128> = (0..len).map(|at| start(at) | at as u128).collect();
    keys.sort();
    let (mut order, mut done) = (positions(&keys), 0);
    for alike in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
        sort_positions(&mut order[done..done + alike.len()], &mut |a, b| text(a).cmp(text(b)));
        done += alike.len();
    }
    order
}

/// The positions by a number for each. It is empty if they are in order.
fn order_by_number(len: usize, number: &mut dyn FnMut(usize) -> u128) -> Vec<usize> {
    if (1..len).all(|position| number(position - 1) <= number(position)) {
        return Vec::new();
    }
    let mut keys: Vec<u128> = (0..len).map(|at| number(at) << 32 | at as u128).collect();
    keys.sort();
    positions(&keys)
}

/// The low 32 bits of each key.
fn positions(keys: &[u128]) -> Vec<usize> {
    keys.iter().map(|&key| key as u32 as usize).collect()
}

/// Moves the item at `order[position]` to each position, a cycle at a time.
fn arrange<T>(items: &mut [T], mut order: Vec<usize>) {
    let order = order.as_mut_slice();
    for start in 0..order.len() {
        let mut position = start;
        loop {
            // A position that has its item is marked by naming itself.
            let source = core::mem::replace(&mut order[position], position);
            if source == start || source == position {
                break;
            }
            items.swap(position, source);
            position = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn each_agrees_with_a_stable_sort() {
        for len in 0..60 {
            let items: Vec<(usize, usize)> = (0..len).map(|at| (at * 37 % 11, at)).collect();
            let (mut expected, mut compared, mut numbered) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.0);
            super::by(&mut compared, |a, b| a.0.cmp(&b.0));
            super::by_id(&mut numbered, |item| item.0);
            assert_eq!((&compared, &numbered), (&expected, &expected));
        }
    }

    #[cfg(feature = "build")]
    #[test]
    fn texts_that_start_alike_are_told_apart() {
        let mut texts = ["b", "0123456789abZ", "0123456789ab", "a\0", "0123456789abA", "", "a"];
        let mut expected = texts;
        expected.sort_unstable();
        super::by_text(&mut texts, |text| text.as_bytes());
        assert_eq!(texts, expected);
    }

    #[test]
    fn each_part_of_a_key_counts_in_its_turn() {
        let most = u32::MAX;
        let mut items = [(1, 0, most), (0, most, 0), (most, 0, 0), (1, 0, 0), (0, 1, most)];
        let mut expected = items;
        expected.sort_unstable();
        super::ids(&mut items);
        assert_eq!(items, expected);
    }
}
