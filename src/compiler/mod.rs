//! From a description to its tables: the stages in order, and the way in for build scripts.

mod builder;
mod cargo;
pub(crate) mod check;
pub(crate) mod codes;
pub(crate) mod emit;
mod error;
pub(crate) mod export;
pub(crate) mod model;
pub(crate) mod output;
#[cfg(feature = "cli")]
pub(crate) mod page;
pub(crate) mod prelude;
mod records;
#[cfg(feature = "cli")]
pub(crate) mod settings;
pub(crate) mod stages;

pub(crate) use error::{bad_setting, cannot_write};
pub use {
    builder::Compiler,
    emit::FieldType,
    error::{Error, Warning},
    records::{Dag, FromValue, Record, Records, Value},
};
