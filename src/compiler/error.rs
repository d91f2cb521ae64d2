//! What a build script gets when something is wrong.

use alloc::{format, string::String, vec::Vec};
use core::fmt;
use std::io;

use super::codes;
use crate::diag::{Diagnostic, Sources, render};

/// The diagnostics of a description that could not be compiled, with their source lines.
///
/// `Display` and `Debug` both show them, so `?` in `main` and `unwrap()` read well.
#[derive(Clone)]
pub struct Error {
    text: String,
}

impl Error {
    pub(super) fn new(diagnostics: &[Diagnostic], sources: &Sources) -> Self {
        let each: Vec<_> = diagnostics.iter().map(|it| render(it, sources, false)).collect();
        Self { text: each.join("\n\n") }
    }

    /// For a diagnostic that has no place in a description.
    pub(super) fn unlocated(diagnostic: Diagnostic) -> Self {
        Self::new(&[diagnostic], &Sources::default())
    }
}

/// A mistake in what a build script or a command line asks for.
pub(crate) fn bad_setting(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(codes::BAD_SETTING, message)
}

/// A failure to write a file or a stream.
pub(crate) fn cannot_write(name: impl fmt::Display, cause: &io::Error) -> Diagnostic {
    Diagnostic::new(codes::CANNOT_WRITE, format!("cannot write {name}: {cause}"))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
