//! A command's standard streams, which `-` names in place of a file.

use alloc::{format, vec::Vec};
use core::fmt::Display;
use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use super::Failure;
use crate::{
    compiler::{cannot_write, output::Fill},
    diag::Diagnostic,
    lang::{Input, codes::UNREADABLE_FILE},
};

/// The file name in diagnostics about standard input.
pub(super) const STANDARD_INPUT: &str = "<stdin>";
pub(super) const STANDARD_OUTPUT: &str = "standard output";

/// `None` if the path is absent or `-`.
pub(super) fn named(path: Option<&PathBuf>) -> Option<&Path> {
    path.map(PathBuf::as_path).filter(|path| path.as_os_str() != "-")
}

/// A file, or else standard input.
pub(super) fn input(path: Option<&Path>) -> Result<Input, Failure> {
    if let Some(path) = path {
        return Ok(Input::File(path.into()));
    }
    let mut text = Vec::new();
    // An endless stream is cut at a size that the reader then refuses.
    match io::stdin().take(u32::MAX.into()).read_to_end(&mut text) {
        Ok(_) => Ok(Input::Text { name: STANDARD_INPUT.into(), text }),
        Err(error) => Err(cannot_read("standard input", error)),
    }
}

pub(super) fn cannot_read(name: impl Display, cause: impl Display) -> Failure {
    Failure::fatal(Diagnostic::new(UNREADABLE_FILE, format!("cannot read {name}: {cause}")))
}

/// Writes to standard output.
pub(super) fn print(fill: Fill<'_>) -> Result<(), Failure> {
    let outcome = fill(&mut io::stdout()).and_then(|()| io::stdout().flush());
    judge_write(outcome, STANDARD_OUTPUT)
}

/// A write that failed fails the command, unless the reader of a pipe has merely seen enough.
pub(super) fn judge_write(outcome: io::Result<()>, name: impl Display) -> Result<(), Failure> {
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::fatal(cannot_write(name, &error)))
        }
        _ => Ok(()),
    }
}
