//! Machine code at run time: holding, editing, verifying, reading and encoding it. All that it knows of a
//! target is a [`Target`](crate::Target), so it has never heard of records.

pub(crate) mod edit;
pub(crate) mod ir;
pub(crate) mod mc;
#[cfg(feature = "mir")]
pub(crate) mod mir;
pub(crate) mod verify;
