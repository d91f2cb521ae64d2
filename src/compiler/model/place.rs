//! Where in the source a mistake is shown, and which text an editor may replace to repair it.

use alloc::string::String;
use core::ops::Range;
use std::path::Path;

use crate::{
    compiler::prelude,
    diag::{Diagnostic, Span},
    lang::{Record, Records},
};

/// A part of a record. Naming one is free, but finding it means tracing the field through the
/// source again, so that waits until a diagnostic is certain.
#[derive(Clone)]
pub(crate) enum Place<'a> {
    /// The name of a def, which may be another record.
    Def(Record<'a>),
    /// The assignment that gave a field its value.
    Field(&'static str),
    /// An argument of a dag field, by position.
    Argument(&'static str, usize),
    /// Some bytes of a string field.
    Text(&'static str, Range<usize>),
    /// One of the `$name`s in a field of dags, after this many others that are spelt alike.
    DagName(&'static str, &'a str, usize),
}

impl Place<'_> {
    pub(crate) fn locate(&self, record: Record<'_>) -> Span {
        let name = |field| record.records().name(field);
        match *self {
            Self::Def(def) => def.span(),
            Self::Field(field) => record.locate_field(name(field)),
            Self::Argument(field, position) => record.locate_argument(name(field), position),
            Self::Text(field, ref bytes) => record.locate_text(name(field), bytes.clone()),
            Self::DagName(field, text, nth) => record.locate_dag_name(name(field), text, nth),
        }
    }
}

/// The span, if it holds just this text. Otherwise the text was computed, pasted or escaped, and no
/// edit of the span is sure to change it.
pub(crate) fn typed_at(records: &Records, span: Span, text: &str) -> Option<Span> {
    (records.sources().text(span) == text.as_bytes()).then_some(span)
}

/// Where a name stands within a span, if it does so just once.
pub(crate) fn typed_within(records: &Records, span: Span, name: &str) -> Option<Span> {
    let source = str::from_utf8(records.sources().text(span)).ok()?;
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let stands_alone = |&start: &usize| {
        !source[..start].ends_with(is_word) && !source[start + name.len()..].starts_with(is_word)
    };
    let mut starts = source.match_indices(name).map(|(start, _)| start).filter(stands_alone);
    let (Some(start), None) = (starts.next(), starts.next()) else { return None };
    let offset = |within: usize| span.start + within as u32;
    Some(Span::new(offset(start), offset(start + name.len())))
}

/// Adds the edit that the help describes, if what it replaces was typed.
pub(crate) fn with_edit(
    diagnostic: Diagnostic,
    typed: Option<Span>,
    replacement: impl Into<String>,
) -> Diagnostic {
    match typed {
        Some(span) => diagnostic.replace(span, replacement),
        None => diagnostic,
    }
}

/// Whether a span is in a file that the user includes but did not write: one that is built in, or
/// one of LLVM's headers.
pub(super) fn is_in_prelude(records: &Records, span: Span) -> bool {
    const LLVM_FOLDERS: [&str; 3] = ["llvm/Target", "llvm/CodeGen", "llvm/IR"];
    records.sources().file(span).is_some_and(|file| {
        let folder = Path::new(&file.name).parent().unwrap_or(Path::new(""));
        prelude::file(&file.name).is_some() || LLVM_FOLDERS.iter().any(|it| folder.ends_with(it))
    })
}
