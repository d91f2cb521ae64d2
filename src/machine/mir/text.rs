//! Text that was taken out of a file, and still knows where each of its bytes stood.
//!
//! The readers parse a YAML scalar without its quotes and escapes, and a log without its colours.
//! They pass plain slices of that text around, and a slice is enough to find its place in the file.

use alloc::{borrow::Cow, string::String, vec::Vec};
use core::ops::Range;

use crate::diag::Span;

/// How much of a word is underlined.
const LONGEST_WORD: usize = 40;

#[derive(Default)]
pub(super) struct MappedText {
    text: String,
    /// Rising by `start`. Each goes on to the next.
    runs: Vec<Run>,
}

/// Bytes that follow one another in the file as they do in the text.
struct Run {
    start: usize,
    start_in_file: usize,
}

impl MappedText {
    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    /// Appends a piece that stands for what is at an offset in the file.
    pub(super) fn push(&mut self, piece: &str, start_in_file: usize) {
        let start = self.text.len();
        let goes_on = |run: &Run| run.start_in_file + (start - run.start) == start_in_file;
        if !self.runs.last().is_some_and(goes_on) {
            self.runs.push(Run { start, start_in_file });
        }
        self.text.push_str(piece);
    }

    /// Where a slice of this text stands in the file.
    pub(super) fn span(&self, piece: &str) -> Span {
        let start = offset_in(&self.text, piece);
        let first = self.in_file(start);
        // What follows the last byte may come from far away, so the end is found from that byte.
        let end = if piece.is_empty() { first } else { self.in_file(start + piece.len() - 1) + 1 };
        span_of(first..end.max(first))
    }

    fn in_file(&self, offset: usize) -> usize {
        let started = &self.runs[..self.runs.partition_point(|run| run.start <= offset)];
        started.last().map_or(0, |run| run.start_in_file + (offset - run.start))
    }
}

/// Where a slice starts in the text that it was cut from.
pub(super) fn offset_in(whole: &str, piece: &str) -> usize {
    let offset = piece.as_ptr().addr() - whole.as_ptr().addr();
    debug_assert!(offset + piece.len() <= whole.len(), "the piece is a slice of the whole");
    offset
}

/// The span of some bytes of the file. It is the only one of its `Sources`, so it starts at 0.
pub(super) fn span_of(bytes: Range<usize>) -> Span {
    let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
    Span::new(narrow(bytes.start), narrow(bytes.end))
}

/// What some text starts with, up to the next space or comma.
pub(super) fn first_word(text: &str) -> &str {
    let mut chars = text.char_indices().skip(usize::from(text.starts_with(',')));
    let end = chars.find(|&(at, c)| c.is_ascii_whitespace() || c == ',' || at > LONGEST_WORD);
    &text[..end.map_or(text.len(), |(at, _)| at)]
}

/// The span of the word at an offset in the file.
pub(super) fn word_span(file: &str, offset: usize) -> Span {
    let length = file.get(offset..).map_or(0, |rest| first_word(rest).len());
    span_of(offset..offset + length)
}

/// The same bytes, so that every offset holds, but with `?` for each that is not UTF-8. So too
/// for NUL, which YAML's parser would take for the end of the file.
pub(super) fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    match core::str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => text.into(),
        _ => {
            let mut text = String::with_capacity(bytes.len());
            for chunk in bytes.utf8_chunks() {
                text.push_str(&chunk.valid().replace('\0', "?"));
                text.extend(chunk.invalid().iter().map(|_| '?'));
            }
            text.into()
        }
    }
}
