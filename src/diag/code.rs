//! The stable names of diagnostics, and how much each matters.

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Severity {
    /// Something that the input asked to have shown.
    #[cfg(feature = "build")]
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

    #[cfg(feature = "build")]
    pub(crate) const fn note(name: &'static str) -> Self {
        Self { name, severity: Severity::Note }
    }
}

/// Declares a constant for each code of a stage, and `ALL`, by which a test finds each one's page
/// in the manual.
macro_rules! codes {
    ($($constant:ident = $severity:ident($name:literal);)*) => {
        $(pub(crate) const $constant: $crate::diag::Code = $crate::diag::Code::$severity($name);)*

        #[cfg(all(test, feature = "cli"))]
        pub(crate) const ALL: &[$crate::diag::Code] = &[$($constant),*];
    };
}
pub(crate) use codes;
