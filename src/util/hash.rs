//! Hash maps with a fast hasher that gives the same order on every run.

pub(crate) use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

/// The hash that those maps give a key.
#[inline(always)]
pub(crate) fn hash_of(key: impl core::hash::Hash) -> u64 {
    let mut hasher = rustc_hash::FxHasher::default();
    key.hash(&mut hasher);
    core::hash::Hasher::finish(&hasher)
}

/// Two ids as one word, which takes one step to hash.
#[cfg(feature = "build")]
#[inline(always)]
pub(crate) fn pair(first: u32, second: u32) -> u64 {
    (first as u64) << 32 | second as u64
}
