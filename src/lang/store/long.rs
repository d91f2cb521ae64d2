//! Joining long lists and strings, in the time that it takes to write the shorter parts.
//!
//! A `!foldl` that adds one item at a time makes every prefix of its result, and each is a value
//! that stays in the store. Copying and hashing them all would take the square of the length. So:
//!
//! - A long value that is joined again gets free room on both sides. The next join writes the
//!   other parts into that room, and its result overlaps the value, which itself does not change.
//! - A long value's hash is a polynomial of its items, which follows from those of its parts.
//!
//! The results are ordinary interned values, so nothing else has to know.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Node, Store, TypeId, ValueId, interner::Hash};
use crate::{lang::op::Op, util::hash::HashMap};

/// A list or a string is long from this many items or bytes.
pub(super) const LONG: usize = 256;

/// The polynomial's variable. Any odd number with well mixed bits would do.
const RADIX: u64 = 0x9E37_79B9_7F4A_7C15;

/// What is known of each long value that a join made.
pub(super) type Joins = HashMap<ValueId, Joined>;

#[derive(Clone, Copy)]
pub(super) struct Joined {
    polynomial: u64,
    /// The unused items next to its own. The first join to use them inherits what is left.
    room_before: usize,
    room_after: usize,
}

/// An element of a list, or a byte of a string.
pub(super) trait Item: Copy + Eq {
    /// What unused room holds.
    const FILLER: Self;
    /// How many are copied or compared in one step.
    const PER_STEP: usize;

    fn word(self) -> u64;
    fn pool(store: &Store) -> &[Self];
    fn pool_mut(store: &mut Store) -> &mut Vec<Self>;
}

impl Item for ValueId {
    const FILLER: Self = Self::UNSET;
    const PER_STEP: usize = 1;

    fn word(self) -> u64 {
        self.0.into()
    }

    fn pool(store: &Store) -> &[Self] {
        &store.operands
    }

    fn pool_mut(store: &mut Store) -> &mut Vec<Self> {
        &mut store.operands
    }
}

impl Item for u8 {
    const FILLER: Self = 0;
    const PER_STEP: usize = 8;

    fn word(self) -> u64 {
        self.into()
    }

    fn pool(store: &Store) -> &[Self] {
        &store.text
    }

    fn pool_mut(store: &mut Store) -> &mut Vec<Self> {
        &mut store.text
    }
}

/// The hash under which a long value is interned, however it was made.
pub(super) fn hash<T: Item>(op: Op, ty: TypeId, items: &[T]) -> Hash {
    debug_assert!(items.len() >= LONG);
    Hash::of((op, ty, items.len(), polynomial(items)))
}

fn polynomial<T: Item>(items: &[T]) -> u64 {
    items.iter().fold(0, |sum, item| sum.wrapping_mul(RADIX).wrapping_add(item.word()))
}

impl Store {
    /// The long value of kind `op` and type `ty` that has the `len` items of all these parts. If
    /// it is new, `node` makes its node from where the items are.
    pub(super) fn join_long<T: Item>(
        &mut self,
        (op, ty): (Op, TypeId),
        parts: &[ValueId],
        len: usize,
        node: impl FnOnce(Range<usize>) -> Node,
    ) -> ValueId {
        debug_assert!((LONG..=self.bounds.size).contains(&len));
        let polynomial = self.joined_polynomial::<T>(parts);
        let hash = Hash::of((op, ty, len, polynomial));
        let mut compared = 0;
        let known = self.interner.find(hash, |id| {
            let known = self.node(id);
            (known.op, known.ty, known.len()) == (op, ty, len)
                && self.holds_parts::<T>(known.range().start, parts, &mut compared)
        });
        self.steps += 4 + (compared / T::PER_STEP) as u64;
        let key = match known {
            Err(key) => key,
            Ok(known) => {
                // Its room, if it has any, is in its entry already.
                let joined = Joined { polynomial, room_before: 0, room_after: 0 };
                self.joins.entry(known).or_insert(joined);
                return known;
            }
        };
        let (start, room_before, room_after) = self.write_parts::<T>(parts, len);
        let id = self.add_to_table(key, node(start..start + len));
        self.joins.insert(id, Joined { polynomial, room_before, room_after });
        id
    }

    fn joined_polynomial<T: Item>(&mut self, parts: &[ValueId]) -> u64 {
        let mut sum = 0_u64;
        for part in parts {
            let range = self.node(*part).range();
            let shift = RADIX.wrapping_pow(range.len() as u32);
            let own = match self.joins.get(part) {
                Some(joined) => joined.polynomial,
                None => {
                    self.steps += (range.len() / T::PER_STEP) as u64;
                    polynomial(&T::pool(self)[range])
                }
            };
            sum = sum.wrapping_mul(shift).wrapping_add(own);
        }
        sum
    }

    /// Whether the items from `start` are those of the parts. When a fold is run a second time,
    /// the long part is found where it lies, and is not compared.
    fn holds_parts<T: Item>(
        &self,
        mut start: usize,
        parts: &[ValueId],
        compared: &mut usize,
    ) -> bool {
        let pool = T::pool(self);
        for &part in parts {
            let range = self.node(part).range();
            let len = range.len();
            if range.start != start {
                *compared += len;
                if pool[range] != pool[start..start + len] {
                    return false;
                }
            }
            start += len;
        }
        true
    }

    /// Puts the parts side by side, around the longest if that has the room. Returns where they
    /// start, and the room that is left before and after them.
    fn write_parts<T: Item>(&mut self, parts: &[ValueId], len: usize) -> (usize, usize, usize) {
        let len_of = |part: &ValueId| self.node(*part).len();
        let longest = (0..parts.len()).max_by_key(|&index| len_of(&parts[index])).unwrap_or(0);
        let base = self.node(parts[longest]).range();
        let before: usize = parts[..longest].iter().map(len_of).sum();
        let after = len - before - base.len();

        let (start, room_before, room_after) = match self.joins.get_mut(&parts[longest]) {
            Some(joined) if joined.room_before >= before && joined.room_after >= after => {
                let room_before = core::mem::take(&mut joined.room_before) - before;
                let room_after = core::mem::take(&mut joined.room_after) - after;
                (base.start - before, room_before, room_after)
            }
            joined => {
                // Room in proportion to the length makes all the moves together linear. A first
                // join gets none, since most are also the last.
                let room = if joined.is_some() { len / 8 } else { 0 };
                let pool = T::pool_mut(self);
                let start = pool.len() + room;
                pool.resize(start + len + room, T::FILLER);
                (start, room, room)
            }
        };
        let mut at = start;
        for &part in parts {
            let range = self.node(part).range();
            let len = range.len();
            if range.start != at {
                self.steps += (len / T::PER_STEP) as u64;
                T::pool_mut(self).copy_within(range, at);
            }
            at += len;
        }
        (start, room_before, room_after)
    }
}
