//! One message about an input, with the places that it points to.

use alloc::{string::String, vec::Vec};

use super::{Code, Severity, Span, did_you_mean};

/// A message about an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) code: Code,
    pub(crate) message: String,
    /// The offending text. Absent only when there is no text, as for an unreadable file.
    pub(crate) primary: Option<Label>,
    /// Other text that explains the mistake, such as a declaration.
    pub(crate) secondary: Vec<Label>,
    pub(crate) notes: Vec<Note>,
    /// Repairs, in words.
    pub(crate) help: Vec<String>,
    /// The repairs that are one exact edit, which an editor can make.
    pub(crate) suggestions: Vec<Suggestion>,
    /// The names of all the defs that have the mistake.
    pub(crate) records: Vec<String>,
}

/// Text to put in place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Suggestion {
    pub(crate) span: Span,
    pub(crate) replacement: String,
}

/// Underlined text, and the words beside it, which may be none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub(crate) span: Span,
    pub(crate) text: String,
}

/// A remark under the main snippet, such as a step on the way to the mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Note {
    pub(crate) span: Option<Span>,
    pub(crate) text: String,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity,
            code,
            message: message.into(),
            primary: None,
            secondary: Vec::new(),
            notes: Vec::new(),
            help: Vec::new(),
            suggestions: Vec::new(),
            records: Vec::new(),
        }
    }

    /// Underlines the offending text.
    pub(crate) fn at(self, span: Span) -> Self {
        self.at_saying(span, "")
    }

    /// Underlines the offending text, with words beside it.
    pub(crate) fn at_saying(mut self, span: Span, text: impl Into<String>) -> Self {
        self.primary = Some(Label { span, text: text.into() });
        self
    }

    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.secondary.push(Label { span, text: text.into() });
        self
    }

    pub(crate) fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(Note { span: None, text: text.into() });
        self
    }

    #[cfg(feature = "build")]
    pub(crate) fn note_at(mut self, span: Span, text: impl Into<String>) -> Self {
        self.notes.push(Note { span: Some(span), text: text.into() });
        self
    }

    pub(crate) fn help(mut self, text: impl Into<String>) -> Self {
        self.help.push(text.into());
        self
    }

    /// Adds a repair in words, unless a better one has been added.
    #[cfg(feature = "build")]
    pub(crate) fn or_help(self, text: impl Into<String>) -> Self {
        if self.help.is_empty() { self.help(text) } else { self }
    }

    /// Adds the edit that makes the repair which the help describes.
    pub(crate) fn replace(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.suggestions.push(Suggestion { span, replacement: replacement.into() });
        self
    }

    /// Asks whether some text was meant, if there is a guess. `misspelt` is exactly what it would
    /// replace, or `None` where that was computed and so stands in no file.
    pub(crate) fn suggest(self, misspelt: Option<Span>, meant: Option<&str>) -> Self {
        let Some(meant) = meant else { return self };
        let asked = self.help(did_you_mean(meant));
        match misspelt {
            Some(span) => asked.replace(span, meant),
            None => asked,
        }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
