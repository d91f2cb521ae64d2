//! Rust, JSON and tables for people, from a `desc::Target`. It has never heard of records.

#[cfg(feature = "json")]
mod json;
#[cfg(feature = "cli")]
mod people;
#[cfg(feature = "build")]
mod rust;

#[cfg(feature = "cli")]
pub(crate) use self::{
    json::json,
    people::{names, summary, table},
};
#[cfg(feature = "build")]
pub use rust::FieldType;
#[cfg(feature = "build")]
pub(crate) use rust::{Cell, Export, Owner, RustOptions, rust};

/// The names of the bits that are set.
#[cfg(feature = "json")]
fn flag_names(flags: u64) -> impl Iterator<Item = &'static str> + Clone {
    let names = crate::desc::InstrFlag::NAMES.iter().enumerate();
    names.filter(move |(bit, _)| flags >> bit & 1 != 0).map(|(_, &name)| name)
}
