//! The text being read, and its mistakes. Every piece of text is a slice of the one file, so a
//! slice is also a place.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::str::FromStr;

use super::{codes, names::Names};
use crate::{
    desc::PhysReg,
    diag::{Code, Diagnostic, Span, nearest, printable},
    machine::verify::Check,
    util::hash::HashMap,
};

/// How many errors are worth reading on for, and how many diagnostics of a file are shown.
pub(super) const MOST_DIAGNOSTICS: usize = 100;

pub(super) struct Source<'t, 'a> {
    pub(super) names: &'t Names<'a>,
    pub(super) text: &'t str,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) errors: usize,
}

/// The same bytes, but `?` for each that is not UTF-8, so that every offset holds.
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = core::str::from_utf8(bytes) {
        return text.into();
    }
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|_| '?')))
        .collect()
}

impl<'t, 'a> Source<'t, 'a> {
    pub(super) fn new(names: &'t Names<'a>, text: &'t str) -> Self {
        Self { names, text, diagnostics: Vec::new(), errors: 0 }
    }

    pub(super) fn span(&self, piece: &str) -> Span {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(start as u32, (start + piece.len()) as u32)
    }

    /// What stands at an offset, up to the next space or comma.
    pub(super) fn word_at(&self, offset: usize) -> &'t str {
        let rest = &self.text[offset..];
        let mut ends = rest.char_indices().skip(usize::from(rest.starts_with(',')));
        let end = ends.find(|&(at, c)| c.is_ascii_whitespace() || c == ',' || at > 40);
        &rest[..end.map_or(rest.len(), |(at, _)| at)]
    }

    /// The first word of a piece.
    pub(super) fn start_of(&self, piece: &str) -> &'t str {
        self.word_at(self.span(piece).start as usize)
    }

    pub(super) fn is_full(&self) -> bool {
        self.errors > MOST_DIAGNOSTICS
    }

    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        let is_error = diagnostic.is_error();
        if !self.is_full() {
            self.diagnostics.push(diagnostic);
        }
        self.errors += usize::from(is_error);
    }

    pub(super) fn error(&mut self, code: Code, piece: &str, message: impl Into<String>) {
        self.report(Diagnostic::new(code, message).at(self.span(piece)));
    }

    pub(super) fn syntax(&mut self, piece: &str, message: impl Into<String>) {
        let mut error = Diagnostic::new(codes::SYNTAX, message).at(self.span(piece));
        if let Some(odd) = piece.chars().take(200).find(|c| !c.is_ascii()) {
            error = error.note(format!("this holds U+{:04X}, which is not ASCII", u32::from(odd)));
        }
        self.report(error);
    }

    pub(super) fn duplicate(&mut self, piece: &str, first: Span, what: &str) {
        let error = Diagnostic::new(
            codes::of(Check::DuplicateDefinition),
            format!("{what} is declared twice"),
        );
        self.report(error.at(self.span(piece)).label(first, "first declared"));
    }

    /// Reports a name that the target lacks, with the nearest that it has.
    #[cold]
    pub(super) fn unknown<'n>(
        &mut self,
        check: Check,
        noun: &str,
        name: &str,
        known: impl Iterator<Item = &'n str>,
    ) {
        let (target, shown) = (self.names.target.name(), printable(name, 80));
        let mut error =
            Diagnostic::new(codes::of(check), format!("{target} has no {noun} `{shown}`"));
        if let Some(other) = (!self.is_full()).then(|| nearest(name, known)).flatten() {
            error = error.help(format!("did you mean `{other}`?"));
        }
        self.report(error.at(self.span(name)));
    }

    pub(super) fn look_up<T: Copy>(
        &mut self,
        table: &HashMap<String, T>,
        check: Check,
        noun: &str,
        name: &str,
    ) -> Option<T> {
        let found = table.get(name).copied();
        if found.is_none() {
            self.unknown(check, noun, name, table.keys().map(String::as_str));
        }
        found
    }

    /// `$name`. `None` for `$noreg`, or after an error.
    pub(super) fn physical(&mut self, text: &str) -> Option<PhysReg> {
        let Some(name) = text.strip_prefix('$') else {
            self.syntax(text, "expected a physical register, such as `$r0`");
            return None;
        };
        if name == "noreg" {
            return None;
        }
        self.look_up(&self.names.regs, Check::UnknownRegister, "register", name)
    }

    /// A whole number that fits a type, or after an error, 0.
    pub(super) fn number<T: FromStr + Default>(&mut self, text: &str) -> T {
        text.parse().unwrap_or_else(|_| {
            let bits = 8 * size_of::<T>();
            self.syntax(text, format!("expected a whole number that fits {bits} bits"));
            T::default()
        })
    }
}
