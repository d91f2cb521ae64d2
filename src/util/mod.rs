//! The few helpers that no library has. They have never heard of the rest of the crate.

pub(crate) mod bit_set;
#[cfg(any(feature = "build", feature = "mir"))]
pub(crate) mod hash;
pub(crate) mod ids;
pub(crate) mod inline_vec;
pub(crate) mod keyed;
pub(crate) mod sort;
#[cfg(feature = "build")]
pub(crate) mod threads;
