//! What a build script gets when something is wrong.

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::diag::{Code, Diagnostic, Sources, render};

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

    /// An error that has no place in a description.
    pub(super) fn plain(code: Code, message: impl Into<String>) -> Self {
        Self::new(&[Diagnostic::new(code, message)], &Sources::default())
    }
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
