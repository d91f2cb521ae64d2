//! What there is to say about a MIR file.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use crate::diag::{Diagnostic, Sources, printable, render};

/// How many diagnostics of a file are shown, unless the user sets a limit.
pub(crate) const MOST_SHOWN: usize = 100;

/// The errors and warnings of a MIR file. `Display` and `Debug` both show them with their lines.
#[derive(Clone)]
pub struct MirReport {
    pub(crate) sources: Sources,
    pub(super) diagnostics: Vec<Diagnostic>,
    /// How many more errors there were, which were only counted.
    pub(super) dropped_errors: usize,
    /// What was passed over, in words.
    pub(super) remarks: Vec<String>,
}

impl MirReport {
    /// The code of each error and warning, in the order of the text.
    pub fn codes(&self) -> impl Iterator<Item = &'static str> {
        self.diagnostics.iter().map(|diagnostic| diagnostic.code.name)
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.dropped_errors > 0 || self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// The diagnostics to show, and the notes that follow them. Warnings get the room that the
    /// errors leave, so they never hide one.
    pub(crate) fn shown(&self, most_errors: usize) -> (Vec<Diagnostic>, Vec<String>) {
        let errors = self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
        let mut room_for_errors = errors.min(most_errors);
        let mut room_for_warnings = most_errors.max(MOST_SHOWN) - room_for_errors;
        let (mut shown, mut hidden_errors, mut hidden_warnings) =
            (Vec::new(), self.dropped_errors, 0);
        for diagnostic in &self.diagnostics {
            let (room, hidden) = match diagnostic.is_error() {
                true => (&mut room_for_errors, &mut hidden_errors),
                false => (&mut room_for_warnings, &mut hidden_warnings),
            };
            if *room == 0 {
                *hidden += 1;
            } else {
                *room -= 1;
                shown.push(diagnostic.clone());
            }
        }
        let mut notes: Vec<String> = self.remarks.iter().take(MOST_SHOWN).cloned().collect();
        let hidden_notes = self.remarks.len() - notes.len();
        for (count, noun) in
            [(hidden_errors, "error"), (hidden_warnings, "warning"), (hidden_notes, "note")]
        {
            match count {
                0 => {}
                1 => notes.push(format!("1 more {noun} is not shown")),
                _ => notes.push(format!("{count} more {noun}s are not shown")),
            }
        }
        (shown, notes)
    }
}

impl fmt::Display for MirReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shown, notes) = self.shown(MOST_SHOWN);
        for diagnostic in &shown {
            writeln!(f, "{}\n", render(diagnostic, &self.sources, false))?;
        }
        notes.iter().try_for_each(|note| writeln!(f, "note: {}", printable(note, usize::MAX)))
    }
}

impl fmt::Debug for MirReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for MirReport {}
