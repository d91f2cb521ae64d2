//! The text being read, and its mistakes. Every piece of text is a slice of one [`MappedText`], so
//! a slice is also a place.

use alloc::{format, string::String, vec::Vec};
use core::str::FromStr;

use super::{
    codes,
    names::Names,
    syntax::{self, Failure, Rule, Syntax},
    text::{MappedText, first_word, offset_in},
};
use crate::{
    desc::PhysReg,
    diag::{Code, Diagnostic, Span, nearest, printable},
    machine::verify::Check,
    util::hash::HashMap,
};

/// What reading a file has to say of it.
pub(super) struct Mistakes {
    pub(super) diagnostics: Vec<Diagnostic>,
    /// What was passed over, in words.
    pub(super) remarks: Vec<String>,
    /// All errors are counted, but only as many are kept as can be shown.
    pub(super) errors: usize,
    most_errors: usize,
}

impl Mistakes {
    pub(super) fn new(most_errors: usize) -> Self {
        Self { diagnostics: Vec::new(), remarks: Vec::new(), errors: 0, most_errors }
    }

    pub(super) fn add(&mut self, diagnostic: Diagnostic) {
        let is_kept = !diagnostic.is_error() || self.has_room();
        self.errors += usize::from(diagnostic.is_error());
        if is_kept {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Says that a function is read but not verified, as llc does not verify it either.
    pub(super) fn failed_isel(&mut self, function: &str) {
        let name = printable(function, 400);
        self.remarks.push(format!("`{name}` is not verified: its instruction selection failed"));
    }

    pub(super) fn dropped_errors(&self) -> usize {
        self.errors.saturating_sub(self.most_errors)
    }

    fn has_room(&self) -> bool {
        self.errors < self.most_errors
    }
}

pub(super) struct Source<'t, 'a> {
    pub(super) names: &'t Names<'a>,
    pub(super) text: &'t MappedText,
    pub(super) mistakes: &'t mut Mistakes,
}

impl<'t> Source<'t, '_> {
    pub(super) fn span(&self, piece: &str) -> Span {
        self.text.span(piece)
    }

    /// The word at the start of a piece, even if the piece is shorter.
    pub(super) fn word_at(&self, piece: &str) -> &'t str {
        let text = self.text.as_str();
        first_word(&text[offset_in(text, piece)..])
    }

    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.mistakes.add(diagnostic);
    }

    pub(super) fn error(&mut self, code: Code, piece: &str, message: impl Into<String>) {
        self.report(Diagnostic::new(code, message).at(self.span(piece)));
    }

    pub(super) fn syntax(&mut self, piece: &str, message: impl Into<String>) {
        let mut error = Diagnostic::new(codes::SYNTAX, message).at(self.span(piece));
        // A dash or a space from a word processor looks just like the right one.
        if let Some(odd) = piece.chars().take(200).find(|c| !c.is_ascii()) {
            error = error.note(format!("this holds U+{:04X}, which is not ASCII", u32::from(odd)));
        }
        self.report(error);
    }

    pub(super) fn duplicate(&mut self, again: Span, first: Span, what: &str) {
        let code = codes::of(Check::DuplicateDefinition);
        let error = Diagnostic::new(code, format!("{what} is declared twice"));
        self.report(error.at(again).label(first, "first declared"));
    }

    /// As much of the start of a line as a rule takes, and the rest. A mismatch is the caller's to
    /// report, and a limit is reported here.
    pub(super) fn parse(
        &mut self,
        rule: Rule,
        line: &'t str,
    ) -> Result<(Syntax<'t>, &'t str), Failure> {
        let parsed = syntax::parse(rule, line);
        match &parsed {
            Ok((syntax, _)) => self.check_last_comment(syntax.text()),
            Err(Failure::Mismatch) => {}
            Err(Failure::Limit(cause)) => {
                let message = format!("the parser library pest stopped on this line: {cause}");
                let note =
                    "the line may be right: `pest::set_call_limit` holds for a whole process";
                let error = Diagnostic::new(codes::SYNTAX, message).note(note);
                self.report(error.at(self.span(first_word(line))));
            }
        }
        parsed
    }

    /// The grammar lets a comment that is never closed take the rest of its line, so that it looks
    /// for the end only once. That would hide the operands after it.
    fn check_last_comment(&mut self, parsed: &'t str) {
        let last = parsed.rfind("/*").map(|at| parsed[at..].split_at("/*".len()));
        // Before a quote, it may just be part of a string.
        if let Some((opening, rest)) = last
            && !rest.contains("*/")
            && !rest.contains('"')
        {
            self.syntax(opening, "this comment is not closed on its line");
        }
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
        let (target, span) = (self.names.target.name(), self.span(name));
        let message = format!("{target} has no {noun} `{}`", printable(name, 80));
        // A guess looks at every name of the target, which is wasted on an error that is dropped.
        let meant = if self.mistakes.has_room() { nearest(name, known) } else { None };
        self.report(Diagnostic::new(codes::of(check), message).at(span).suggest(Some(span), meant));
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

    /// A decimal number that fits a type, or after an error, 0.
    pub(super) fn number<T: FromStr + Default>(&mut self, text: &str) -> T {
        text.parse().unwrap_or_else(|_| self.bad_number(text))
    }

    /// Reports that some text is no number of a type, and gives 0.
    pub(super) fn bad_number<T: Default>(&mut self, text: &str) -> T {
        let bits = 8 * size_of::<T>();
        self.syntax(text, format!("expected a whole number that fits {bits} bits"));
        T::default()
    }
}
