//! Diagnostics as data. This module has never heard of any particular rule.

#[cfg(any(feature = "build", feature = "mir"))]
mod diagnostic;
#[cfg(any(feature = "build", feature = "mir"))]
mod sources;
#[cfg(any(feature = "build", feature = "mir"))]
mod suggest;

#[cfg(any(feature = "build", feature = "mir"))]
pub(crate) use self::{
    diagnostic::Diagnostic,
    sources::{SourceFile, Sources, Span, decode},
    suggest::nearest,
};

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Severity {
    /// Something that the input asked to have shown.
    Note,
    /// Probably a mistake, but the work goes on.
    Warning,
    /// A mistake that fails the run.
    Error,
}

/// The stable name of one kind of diagnostic, and its severity unless the user sets another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    pub(crate) name: &'static str,
    pub(crate) severity: Severity,
}

impl Code {
    pub(crate) const fn error(name: &'static str) -> Self {
        Self { name, severity: Severity::Error }
    }

    pub(crate) const fn warning(name: &'static str) -> Self {
        Self { name, severity: Severity::Warning }
    }
}
