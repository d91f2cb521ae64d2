//! Sorting, for all of the model. The standard sort is compiled anew for each type and key, in
//! every user's build, so everything here comes down to sorting `u64`s.

use alloc::{vec, vec::Vec};

use crate::util::numbers;

/// The positions of some numbers, from that of the lowest. Equal ones keep their order.
pub(super) fn of_numbers(keys: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut pairs: Vec<u64> =
        keys.zip(0..).map(|(key, position)| numbers::pair(key, position)).collect();
    pairs.sort_unstable();
    positions(&pairs)
}

/// The positions of some strings in byte order, found four bytes at a time. Equal ones keep their
/// order.
pub(super) fn of_bytes(keys: &[&[u8]]) -> Vec<u32> {
    let mut pairs: Vec<u64> = (0..keys.len() as u64).collect();
    // Runs of keys that agree, when padded with zeros, up to a depth.
    let mut pending = Vec::from([(0, keys.len(), 0)]);
    while let Some((start, end, depth)) = pending.pop() {
        let run = &mut pairs[start..end];
        let has_more = run.iter().any(|&pair| keys[pair as u32 as usize].len() > depth);
        for pair in &mut *run {
            let key = keys[*pair as u32 as usize];
            let word = if has_more { word_at(key, depth) } else { key.len() as u32 };
            *pair = numbers::pair(word, *pair as u32);
        }
        run.sort_unstable();
        let mut at = start;
        for equal in run.chunk_by(|left, right| left >> 32 == right >> 32) {
            if has_more && equal.len() > 1 {
                pending.push((at, at + equal.len(), depth + 4));
            }
            at += equal.len();
        }
    }
    positions(&pairs)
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

fn positions(pairs: &[u64]) -> Vec<u32> {
    pairs.iter().map(|&pair| pair as u32).collect()
}

#[inline]
fn word_at(key: &[u8], depth: usize) -> u32 {
    let rest = key.get(depth..).unwrap_or_default();
    let byte = |at: usize| rest.get(at).copied().unwrap_or(0);
    u32::from_be_bytes(
        rest.first_chunk().copied().unwrap_or_else(|| [byte(0), byte(1), byte(2), 0]),
    )
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn byte_order_is_that_of_slices() {
        // Every string of up to six zeros and ones, twice.
        let strings = (0..=6).rev().flat_map(|length| {
            (0..1u8 << length).map(move |bits| (0..length).map(|at| bits >> at & 1).collect())
        });
        let strings: Vec<Vec<u8>> = strings.clone().chain(strings).collect();
        let keys: Vec<&[u8]> = strings.iter().map(Vec::as_slice).collect();
        let mut expected: Vec<u32> = (0..keys.len() as u32).collect();
        expected.sort_by_key(|&position| keys[position as usize]);
        assert_eq!(super::of_bytes(&keys), expected);
    }
}
