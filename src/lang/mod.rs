//! The TableGen language, from files to records. It has never heard of instructions.

use alloc::{string::String, sync::Arc, vec::Vec};
use std::{
    io,
    path::{Path, PathBuf},
};

use crate::diag::{Diagnostic, Sources};

mod bit_runs;
pub(crate) mod codes;
mod eval;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `lookup` reads it"))]
mod index;
mod limits;
#[cfg(feature = "cli")]
mod lookup;
mod lower;
mod op;
mod output;
mod run;
mod select;
mod store;
mod syntax;
mod trace;
mod view;

pub(crate) use bit_runs::{BitKind, BitRun};
pub(crate) use limits::Limits;
pub(crate) use run::{read, read_on};
pub(crate) use select::ByDef;
pub(crate) use trace::overrides::NestedLet;
pub(crate) use view::{Class, Dag, Name, Record, Records, Value, natural_order};
#[cfg(feature = "cli")]
pub(crate) use {
    index::SymbolKind,
    lookup::{Field, Shape, Symbol},
    syntax::{
        as_typed::{Token, TokenKind, keywords, operators, tokens},
        is_identifier,
    },
};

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

/// For whom a description is read. The default is for this process.
#[derive(Default)]
pub(crate) struct Host {
    /// Where included files are sought first. If it is empty, that is the process's own.
    pub(crate) working_dir: PathBuf,
    /// For an editor, names are indexed, and the text after an error is evaluated as far as it can
    /// be. The diagnostics are the same.
    pub(crate) editor: Option<Arc<dyn Editor>>,
}

/// What reading asks of an editor.
pub(crate) trait Editor: Send + Sync {
    /// The text to take in place of a file's, if there is one. An error refuses the file.
    fn unsaved_text(&self, path: &Path) -> io::Result<Option<Vec<u8>>>;

    /// Whether the outcome is not wanted any more. Reading then ends soon, with any outcome.
    fn is_cancelled(&self) -> bool;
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
    /// Otherwise, those that could be made.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "they are for an editor"))]
    pub(crate) partial_records: Option<Records>,
}
