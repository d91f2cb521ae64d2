//! The TableGen language, from files to records. It has never heard of instructions.

use alloc::{string::String, vec::Vec};
use std::path::PathBuf;

use crate::diag::{Diagnostic, Sources};

pub(crate) mod codes;
mod eval;
mod limits;
mod lower;
mod op;
mod output;
mod run;
mod store;
mod syntax;
mod trace;
mod view;

pub(crate) use limits::Limits;
pub(crate) use run::read;
pub(crate) use view::{Bit, Dag, Name, Record, Records, Value, natural_order};

/// The root of a description.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    File(PathBuf),
    Text { name: String, text: Vec<u8> },
}

/// How to read a description.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    /// Searched in order, after the working folder.
    pub(crate) include_dirs: Vec<PathBuf>,
    /// Preprocessor names that are defined from the start.
    pub(crate) defines: Vec<String>,
    pub(crate) limits: Limits,
    /// The text of an included file that no folder holds.
    pub(crate) builtin: fn(&str) -> Option<&'static str>,
}

/// What reading a description gave.
pub(crate) struct Outcome {
    pub(crate) sources: Sources,
    /// The files on disk that were included, each once, spelt as they were opened.
    pub(crate) included: Vec<PathBuf>,
    /// Errors, warnings and the notes of `dump` statements, in the order of the text.
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Present unless a diagnostic is an error.
    pub(crate) records: Option<Records>,
}
