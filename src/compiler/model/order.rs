//! Orders, as lists of positions.

use alloc::{vec, vec::Vec};

/// The positions of some numbers, from that of the lowest. Equal ones keep their order.
pub(super) fn of_numbers(keys: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut pairs: Vec<(u32, u32)> = keys.zip(0..).collect();
    pairs.sort_unstable();
    pairs.iter().map(|&(_, position)| position).collect()
}

/// The positions of some strings in byte order. Equal ones keep their order.
pub(super) fn of_bytes(keys: &[&[u8]]) -> Vec<u32> {
    let mut positions: Vec<u32> = (0..keys.len() as u32).collect();
    positions.sort_by_key(|&position| keys[position as usize]);
    positions
}

/// Puts items in the order of some positions, which has each once.
pub(super) fn apply<T>(mut items: Vec<T>, positions: &[u32]) -> Vec<T> {
    let mut places = ranks(positions);
    for at in 0..items.len() {
        while places[at] as usize != at {
            let place = places[at] as usize;
            items.swap(at, place);
            places.swap(at, place);
        }
    }
    items
}

/// Where each position went: the inverse of an order.
pub(super) fn ranks(positions: &[u32]) -> Vec<u32> {
    let mut ranks = vec![0; positions.len()];
    for (rank, &position) in positions.iter().enumerate() {
        ranks[position as usize] = rank as u32;
    }
    ranks
}
