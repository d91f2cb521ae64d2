//! Stable sorts that share two instances of the standard library's.
//!
//! A slice's own `sort` is some eighty functions, which are compiled again for each type and each
//! closure. These sort positions instead, and then move the items. They allocate, so a sort in a
//! hot loop is better left to the slice.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// Sorts by a comparison.
pub(crate) fn by<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let order = order_by(items.len(), &mut |a, b| compare(&items[a], &items[b]));
    arrange(items, order);
}

/// Sorts by a number, which is asked for once for each item. This is the faster.
pub(crate) fn by_number<T>(items: &mut [T], mut number: impl FnMut(&T) -> usize) {
    let order = order_by_number(items.len(), &mut |position| number(&items[position]));
    arrange(items, order);
}

/// The positions below `len`, sorted by a comparison.
fn order_by(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

fn order_by_number(len: usize, number: &mut dyn FnMut(usize) -> usize) -> Vec<usize> {
    let key = |position| (number(position) as u128) << 64 | position as u128;
    let mut keys: Vec<u128> = (0..len).map(key).collect();
    keys.sort_unstable();
    keys.iter().map(|&key| key as u64 as usize).collect()
}

/// Moves the item at `order[position]` to each position, a cycle at a time.
fn arrange<T>(items: &mut [T], mut order: Vec<usize>) {
    for start in 0..order.len() {
        let mut position = start;
        loop {
            // A position that has its item is marked by naming itself.
            let source = core::mem::replace(&mut order[position], position);
            if source == start {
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
    fn both_agree_with_a_stable_sort() {
        for len in 0..60 {
            let items: Vec<(usize, usize)> = (0..len).map(|at| (at * 37 % 11, at)).collect();
            let (mut expected, mut compared, mut numbered) = (items.clone(), items.clone(), items);
            expected.sort_by_key(|item| item.0);
            super::by(&mut compared, |a, b| a.0.cmp(&b.0));
            super::by_number(&mut numbered, |item| item.0);
            assert_eq!((&compared, &numbered), (&expected, &expected));
        }
    }
}
