//! Hash maps with a fast hasher that gives the same order on every run.

use core::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::FxHasher;

pub(crate) type HashMap<K, V> = std::collections::HashMap<K, V, Fast>;
pub(crate) type HashSet<T> = std::collections::HashSet<T, Fast>;

/// rustc-hash's own builder, but for `hash_one`, which by default is a call in every look-up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fast;

impl BuildHasher for Fast {
    type Hasher = FxHasher;

    fn build_hasher(&self) -> FxHasher {
        FxHasher::default()
    }

    #[inline(always)]
    fn hash_one<T: Hash>(&self, key: T) -> u64 {
        hash_of(key)
    }
}

/// The hash that those maps give a key.
#[inline(always)]
pub(crate) fn hash_of(key: impl Hash) -> u64 {
    let mut hasher = FxHasher::default();
    key.hash(&mut hasher);
    hasher.finish()
}

/// Two ids as one word, which takes one step to hash.
#[cfg(feature = "build")]
#[inline(always)]
pub(crate) fn pair(first: u32, second: u32) -> u64 {
    (first as u64) << 32 | second as u64
}
