//! Why a command failed, and its exit status.

use alloc::{boxed::Box, string::String};
use std::process::ExitCode;

use super::console;
use crate::{compiler::bad_setting, diag::Diagnostic};

/// Why a command failed.
pub(super) enum Failure {
    /// The input has errors, and they have been shown.
    Reported,
    /// Something went wrong that has no place in an input.
    Fatal(Box<Diagnostic>),
    /// The command line is wrong.
    CommandLine(Box<Diagnostic>),
}

impl Failure {
    pub(super) fn fatal(diagnostic: Diagnostic) -> Self {
        Self::Fatal(diagnostic.into())
    }

    pub(super) fn command_line(diagnostic: Diagnostic) -> Self {
        Self::CommandLine(diagnostic.into())
    }

    /// A wrong command line, for which one sentence is enough.
    pub(super) fn usage(message: impl Into<String>) -> Self {
        Self::command_line(bad_setting(message))
    }

    /// Shows what has not been shown, and gives the exit status.
    pub(super) fn report(self) -> ExitCode {
        let (status, diagnostic) = match self {
            Self::Reported => return ExitCode::FAILURE,
            Self::Fatal(diagnostic) => (ExitCode::FAILURE, diagnostic),
            Self::CommandLine(diagnostic) => (ExitCode::from(2), diagnostic),
        };
        let Diagnostic { message, mut help, .. } = *diagnostic;
        help.insert(0, message);
        console::complain(&help.join("; "));
        status
    }
}
