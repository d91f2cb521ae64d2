//! Hash maps with a fast hasher that gives the same order on every run.

pub(crate) use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

/// Folds a word into a running hash. All bits of the result depend on all bits of both.
#[inline(always)]
pub(crate) const fn mix(hash: u64, word: u64) -> u64 {
    let product = ((hash ^ word ^ 0x243F_6A88_85A3_08D3) as u128) * 0x9E37_79B9_7F4A_7C15;
    (product as u64) ^ ((product >> 64) as u64)
}

#[inline]
pub(crate) fn hash_bytes(seed: u64, mut bytes: &[u8]) -> u64 {
    let mut hash = seed.wrapping_add(bytes.len() as u64).rotate_left(56);
    let whole = bytes;
    while let Some((word, rest)) = bytes.split_first_chunk::<8>() {
        hash = mix(hash, u64::from_le_bytes(*word));
        bytes = rest;
    }
    let last = match (whole.last_chunk::<8>(), bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        (Some(word), ..) => u64::from_le_bytes(*word),
        (_, Some(low), Some(high)) => {
            u64::from(u32::from_le_bytes(*low)) | u64::from(u32::from_le_bytes(*high)) << 32
        }
        _ => bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    mix(hash, last)
}
