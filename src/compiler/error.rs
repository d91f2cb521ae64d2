//! What a build script gets when something is wrong.

use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::fmt;
use std::io;

use super::{Record, cargo, codes};
use crate::diag::{Diagnostic, Sources, Span, render};

/// The diagnostics of a description that could not be compiled, with their source lines.
///
/// `Display` and `Debug` both show them, so `?` in `main` and `unwrap()` read well.
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    sources: Sources,
}

impl Error {
    pub(super) fn new(diagnostics: &[Diagnostic], sources: &Sources) -> Self {
        Self { diagnostics: diagnostics.into(), sources: sources.clone() }
    }

    /// For a diagnostic that has no place in a description.
    pub(super) fn unlocated(diagnostic: Diagnostic) -> Self {
        Self::new(&[diagnostic], &Sources::default())
    }

    /// Also points to a def, with some words beside it.
    ///
    /// ```
    /// use tdgen::{Error, Record};
    ///
    /// fn clash(first: Record<'_>, second: Record<'_>) -> Error {
    ///     let error = second.field_error("Number", "this number is taken");
    ///     error.field_label(first, "Number", "first taken here")
    /// }
    /// ```
    #[must_use]
    pub fn label(self, def: Record<'_>, text: impl Into<String>) -> Self {
        self.label_span(def, def.0.span(), text.into())
    }

    /// Also points to where a field of a def got its value, with some words beside that.
    #[must_use]
    pub fn field_label(self, def: Record<'_>, field: &str, text: impl Into<String>) -> Self {
        self.label_span(def, def.0.locate_field(def.0.records().name(field)), text.into())
    }

    fn label_span(mut self, def: Record<'_>, span: Span, text: String) -> Self {
        let Some(last) = self.diagnostics.pop() else { return self };
        // In the files of another description the span would point at anything.
        let files = self.sources.shared_file(span).zip(def.0.records().sources().shared_file(span));
        let is_ours = files.is_some_and(|(ours, theirs)| Arc::ptr_eq(ours, theirs));
        self.diagnostics.push(match is_ours && last.primary.is_some() {
            true => last.label(span, text),
            false => last.note(format!("`{}`: {text}", def.name())),
        });
        self
    }
}

/// A warning of your own, from [`Record::warning`]. `Display` and `Debug` both show it with its
/// source lines.
#[derive(Clone)]
#[must_use = "nobody sees a warning until it is printed, or told to Cargo"]
pub struct Warning(pub(super) Error);

impl Warning {
    /// Has Cargo show it.
    ///
    /// # Errors
    /// If standard output, through which a script speaks to Cargo, cannot be written.
    pub fn tell_cargo(&self) -> Result<(), Error> {
        cargo::warn([format!("{self}")].into_iter())
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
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
        let each = self.diagnostics.iter().map(|it| render(it, &self.sources, false));
        f.write_str(&each.collect::<Vec<_>>().join("\n\n"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for Error {}
