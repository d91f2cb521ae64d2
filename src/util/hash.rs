//! Hash maps with a fast hasher that gives the same order on every run.

use rustc_hash::FxBuildHasher;

// The standard library's maps are these too, with a layer around them and with most of their code
// marked for inlining. That is slower to compile, for each of some 150 types.
pub(crate) type HashMap<K, V> = hashbrown::HashMap<K, V, FxBuildHasher>;
pub(crate) type HashSet<T> = hashbrown::HashSet<T, FxBuildHasher>;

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
