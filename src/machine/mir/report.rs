//! What there is to say about a MIR file.

use alloc::vec::Vec;
use core::fmt;

use super::source::MOST_DIAGNOSTICS;
use crate::diag::{Diagnostic, Sources, render};

/// The errors and warnings of a MIR file. `Display` and `Debug` both show them with their lines.
#[derive(Clone)]
pub struct MirReport {
    pub(crate) sources: Sources,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl MirReport {
    /// The code of each error and warning, in the order of the text.
    pub fn codes(&self) -> impl Iterator<Item = &'static str> {
        self.diagnostics.iter().map(|diagnostic| diagnostic.code.name)
    }

    pub(super) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// As many as are worth showing, errors before warnings, and how many more there are.
    pub(crate) fn shown(&self) -> (Vec<Diagnostic>, usize) {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let mut room = [MOST_DIAGNOSTICS.saturating_sub(errors), MOST_DIAGNOSTICS];
        let fits = |diagnostic: &&Diagnostic| {
            let room = &mut room[usize::from(diagnostic.is_error())];
            room.checked_sub(1).map(|left| *room = left).is_some()
        };
        let shown: Vec<Diagnostic> = self.diagnostics.iter().filter(fits).cloned().collect();
        let hidden = self.diagnostics.len() - shown.len();
        (shown, hidden)
    }
}

impl fmt::Display for MirReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, hidden) = self.shown();
        for diagnostic in &shown {
            writeln!(f, "{}\n", render(diagnostic, &self.sources, false))?;
        }
        if hidden > 0 { writeln!(f, "note: {hidden} more are not shown") } else { Ok(()) }
    }
}

impl fmt::Debug for MirReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for MirReport {}
