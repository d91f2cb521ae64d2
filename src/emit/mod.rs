//! Rust, JSON and tables for people, from a `desc::Target`. It has never heard of records.

use alloc::string::String;

use crate::desc::Target;

/// What a generated file holds besides the tables.
#[cfg(feature = "build")]
#[derive(Default)]
pub(crate) struct RustOptions<'a> {
    /// Write `use ::tdgen as __tdgen;`, which otherwise is for the including module to say.
    pub(crate) standalone: bool,
    /// Write the module `build`, with a function for each instruction.
    pub(crate) constructors: bool,
    /// The look-ups of the modules `instr_field` and `reg_field`.
    pub(crate) exports: &'a [crate::model::Export],
}

/// Streams the generated file. It does its own buffering.
#[cfg(feature = "build")]
pub(crate) fn rust(
    _: &Target,
    _: &RustOptions<'_>,
    _: &mut dyn std::io::Write,
) -> std::io::Result<()> {
    unimplemented!()
}

/// Streams the descriptors: all, or with `names` only those items. It does its own buffering.
#[cfg(feature = "json")]
pub(crate) fn json(_: &Target, _names: &[&str], _: &mut dyn std::io::Write) -> std::io::Result<()> {
    unimplemented!()
}

/// Every item of that name, for people. `None` if there is none.
pub(crate) fn table(_: &Target, _name: &str) -> Option<String> {
    unimplemented!()
}

/// An outline of the whole target, for people.
pub(crate) fn summary(_: &Target) -> String {
    unimplemented!()
}

/// Every name that [`table`] knows.
pub(crate) fn names(_: &Target) -> alloc::vec::Vec<&str> {
    unimplemented!()
}
