//! The tables that find a value by its contents. They hold only ids, so the store must say whether a
//! candidate is the one.

use alloc::{boxed::Box, vec::Vec};
use core::hash::Hasher;

use rustc_hash::FxHasher;

use super::{TypeId, ValueId, large_vec};
use crate::{
    lang::op::Op,
    util::hash::{Fast, HashMap, hash_of, pair},
};

pub(super) struct Interner {
    /// By their hashes. In the rare case that another value has that, a value takes the next.
    table: HashMap<u32, ValueId>,
    /// By value, the first value to have it as its newest operand, or `?`.
    pub(super) first_users: Vec<ValueId>,
    /// Values with operands that were lately asked for again. The table is mostly cold.
    recent: Box<[(ValueId, Hash); Self::RECENT]>,
}

/// Half a hash, which keeps an entry of the table at eight bytes.
#[derive(Clone, Copy)]
pub(super) struct Hash(u32);

/// A key that no value has.
pub(super) struct FreeKey(u32);

impl Hash {
    #[inline(always)]
    pub(super) fn of(contents: impl core::hash::Hash) -> Self {
        Self(hash_of(contents) as u32)
    }

    #[inline(always)]
    pub(super) fn of_text(form: Op, text: &[u8]) -> Self {
        let mut hasher = FxHasher::with_seed(form as usize);
        hasher.write(text);
        Self(hasher.finish() as u32)
    }

    /// For a value with operands. Build scripts are not optimised, and would make several calls
    /// for each word that went through `core::hash::Hash`.
    #[inline(always)]
    pub(super) fn of_compound(op: Op, ty: TypeId, mut operands: &[ValueId]) -> Self {
        let mut hasher = FxHasher::default();
        hasher.write_u64(pair(op as u32, ty.0));
        while let [first, second, rest @ ..] = operands {
            hasher.write_u64(pair(first.0, second.0));
            operands = rest;
        }
        if let [last] = operands {
            hasher.write_u32(last.0);
        }
        Self(hasher.finish() as u32)
    }
}

impl Interner {
    const RECENT: usize = 4096;

    pub(super) fn new() -> Self {
        /// Enough for a description of a few hundred instructions.
        const AT_FIRST: usize = 7000;
        let recent = Box::new([(ValueId::UNSET, Hash(0)); Self::RECENT]);
        let table = HashMap::with_capacity_and_hasher(AT_FIRST, Fast);
        Self { table, first_users: large_vec(), recent }
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.capacity() * (size_of::<(u32, ValueId)>() + 2)
            + size_of_val(&self.first_users[..])
    }

    /// The value that was last noted with a hash, if it is still at hand.
    #[inline(always)]
    pub(super) fn recall(&self, hash: Hash) -> Option<ValueId> {
        let (id, its_hash) = self.recent[hash.0 as usize % Self::RECENT];
        if its_hash.0 == hash.0 { Some(id) } else { None }
    }

    #[inline(always)]
    pub(super) fn note_recent(&mut self, hash: Hash, id: ValueId) {
        self.recent[hash.0 as usize % Self::RECENT] = (id, hash);
    }

    /// The value that passes a test, or else the key under which to insert it.
    #[inline(always)]
    pub(super) fn find(
        &self,
        Hash(mut key): Hash,
        mut is_it: impl FnMut(ValueId) -> bool,
    ) -> Result<ValueId, FreeKey> {
        while let Some(&id) = self.table.get(&key) {
            if is_it(id) {
                return Ok(id);
            }
            key = key.wrapping_add(1);
        }
        Err(FreeKey(key))
    }

    pub(super) fn insert(&mut self, FreeKey(key): FreeKey, id: ValueId) {
        /// It grows to this size in one stride, since each visits every entry.
        const LARGE: usize = 100_000;
        let len = self.table.len();
        if len < LARGE && len == self.table.capacity() {
            self.table.reserve(LARGE - len);
        }
        let earlier = self.table.insert(key, id);
        debug_assert!(earlier.is_none(), "no value is made between a search and its insertion");
    }
}

#[cfg(test)]
mod tests {
    use alloc::{format, vec::Vec};

    use super::{Hash, HashMap, Op};
    use crate::lang::{Limits, store::Store};

    #[test]
    fn values_with_one_hash_stay_apart() {
        let mut by_hash = HashMap::default();
        let twins = (0_u64..).find_map(|number| {
            let text = format!("{:x}", number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let earlier = by_hash.insert(Hash::of_text(Op::Str, text.as_bytes()).0, text.clone());
            Some([earlier?, text])
        });
        let (twins, mut store) = (twins.unwrap(), Store::new(&Limits::default()));
        let ids: Vec<_> = twins.iter().map(|text| store.string(text.as_bytes())).collect();
        for (text, id) in twins.iter().zip(ids) {
            assert_eq!((store.str_of(id), store.find_string(text.as_bytes())), (&**text, Some(id)));
        }
    }
}
