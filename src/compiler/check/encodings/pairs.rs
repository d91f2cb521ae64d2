//! Finds the patterns of bits that one word can match, without comparing all pairs.
//!
//! A bit parts a group into those that allow a 0 there and those that allow a 1, and no pair that
//! agrees is parted. One that leaves the bit open goes to both sides, so a group is parted only while
//! that leaves fewer pairs to compare. Real opcodes part almost evenly.

use alloc::{vec, vec::Vec};

use crate::util::{bit_set::positions, sort};

/// A group of this many is cheaper to compare than to part.
const SMALL_GROUP: usize = 16;

/// The fixed bits of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub(super) mask: u128,
    /// 0 outside the mask.
    pub(super) bits: u128,
}

impl Pattern {
    fn agrees_with(self, other: Self) -> bool {
        (self.bits ^ other.bits) & self.mask & other.mask == 0
    }

    /// What is fixed by either of two that agree.
    pub(super) fn union(self, other: Self) -> Self {
        Self { mask: self.mask | other.mask, bits: self.bits | other.bits }
    }
}

/// The positions of each two patterns that agree, the lower first, in order.
pub(super) fn agreeing(patterns: &[Pattern]) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    let mut groups = vec![Vec::from_iter(0..patterns.len())];
    while let Some(group) = groups.pop() {
        if let Some(bit) = parting_bit(patterns, &group) {
            for bits in [0, bit] {
                let allows = |&at: &usize| patterns[at].agrees_with(Pattern { mask: bit, bits });
                groups.push(group.iter().copied().filter(allows).collect());
            }
            continue;
        }
        for (count, &later) in group.iter().enumerate() {
            let agreeing =
                group[..count].iter().filter(|&&at| patterns[at].agrees_with(patterns[later]));
            pairs.extend(agreeing.map(|&earlier| [earlier, later]));
        }
    }
    sort::by_id(&mut pairs, |&[earlier, later]| (earlier, later));
    pairs.dedup();
    pairs
}

/// The bit, as a mask, that leaves the fewest pairs, if parting is worth while.
fn parting_bit(patterns: &[Pattern], group: &[usize]) -> Option<u128> {
    if group.len() <= SMALL_GROUP {
        return None;
    }
    let members = || group.iter().map(|&at| patterns[at]);
    let ever_one = members().fold(0, |all, it| all | it.bits);
    let ever_zero = members().fold(0, |all, it| all | it.mask & !it.bits);
    let square = |count: usize| (count as u64).pow(2);
    let disputed = ever_one & ever_zero;
    // By bit, how many fix it as 0, and how many as 1.
    let mut counts = [[0; u128::BITS as usize]; 2];
    for Pattern { mask, bits } in members() {
        for (counts, fixed) in counts.iter_mut().zip([mask & !bits, bits]) {
            positions(fixed & disputed).for_each(|at| counts[at] += 1);
        }
    }
    let cost =
        |at: usize| square(group.len() - counts[0][at]) + square(group.len() - counts[1][at]);
    let (least, bit) = positions(disputed).map(|at| (cost(at), 1 << at)).min()?;
    (least < square(group.len())).then_some(bit)
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Pattern, agreeing};

    #[test]
    fn finds_what_comparing_all_pairs_does() {
        // Multiples of a large odd number scatter well. Three bits in four are fixed.
        let noise = |n: u64| u128::from(n.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 50) << 58;
        let pattern = |n: u64| {
            let mask = noise(n * n) | noise(n * n * n + 1);
            Pattern { mask, bits: noise(n) & mask }
        };
        let patterns: Vec<_> = (0..400).map(pattern).collect();
        let all = (0..400).flat_map(|a| (a + 1..400).map(move |b| [a, b]));
        let expected: Vec<_> = all.filter(|&[a, b]| patterns[a].agrees_with(patterns[b])).collect();
        assert!(expected.len() > 100);
        assert_eq!(agreeing(&patterns), expected);
    }
}
