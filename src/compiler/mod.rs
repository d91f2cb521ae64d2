//! From a description to its tables: the stages in order, and the way in for build scripts.

mod builder;
mod cargo;
pub(crate) mod codes;
mod error;
pub(crate) mod export;
pub(crate) mod output;
mod records;
pub(crate) mod stages;

pub use {
    builder::Compiler,
    error::Error,
    records::{Dag, FromValue, Record, Records, Value},
};
