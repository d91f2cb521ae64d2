//! The few lines of a file that a snippet shows, as short, valid UTF-8.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use crate::diag::{SourceFile, Span};

/// Spans more lines apart than this get snippets of their own.
const CLOSE_LINES: usize = 40;
/// Of a span with more lines than this, only the first is underlined.
const TALLEST_SPAN: usize = 8;
/// A line of more bytes than this is cut down to the text around its marks.
const LONGEST_LINE: usize = 400;
/// The bytes that are kept on each side of a mark in such a line.
const MARGIN: usize = 40;

/// Whole lines, or the interesting parts of long ones.
pub(super) struct Excerpt {
    pub(super) text: String,
    pub(super) first_line: usize,
    /// Where each span is in `text`.
    pub(super) ranges: Vec<Range<usize>>,
    /// Whether columns in `text` may differ from those in the file.
    pub(super) is_cut: bool,
}

impl Excerpt {
    /// The lines from the first of some spans of a file to the last.
    pub(super) fn around(file: &SourceFile, spans: &[Span]) -> Self {
        let text = &file.text[..];
        let ranges: Vec<_> = spans.iter().map(|&span| underlined(file, span)).collect();
        let mut marks: Vec<usize> = ranges.iter().flat_map(|at| [at.start, at.end]).collect();
        marks.sort_unstable();
        let (first, last) = (marks[0], marks[marks.len() - 1]);

        let mut copy = Copier { marks: &marks, text: String::new(), moved: Vec::new() };
        let mut is_cut = false;
        let mut start = text[..first].iter().rposition(|&b| b == b'\n').map_or(0, |at| at + 1);
        let first_line = newlines(&text[..start]) + 1;
        while start <= last {
            let end = line_end(text, start);
            let shown_end = if text[start..end].ends_with(b"\r") { end - 1 } else { end };
            if end - start > LONGEST_LINE {
                is_cut = true;
                copy.windows(text, start..shown_end);
            } else {
                copy.bytes(text, start..shown_end);
            }
            copy.reach(end);
            copy.text.push('\n');
            start = end + 1;
        }
        let moved = |offset| copy.moved[marks.partition_point(|&mark| mark < offset)];
        let ranges = ranges.iter().map(|range| moved(range.start)..moved(range.end)).collect();
        Self { text: copy.text, first_line, ranges, is_cut }
    }
}

/// Whether two spans of a file belong in one snippet.
pub(super) fn are_close(file: &SourceFile, one: Span, other: Span) -> bool {
    let (one, other) = (underlined(file, one).start, underlined(file, other).start);
    newlines(&file.text[one.min(other)..one.max(other)]) <= CLOSE_LINES
}

/// The bytes of its file that stand for a span.
fn underlined(file: &SourceFile, span: Span) -> Range<usize> {
    let within = |offset: u32| (offset.saturating_sub(file.base) as usize).min(file.text.len());
    let start = within(span.start);
    let mut end = within(span.end).max(start);
    if newlines(&file.text[start..end]) >= TALLEST_SPAN {
        end = line_end(&file.text, start);
    }
    while file.text[start..end].ends_with(b"\n") {
        end -= 1;
    }
    start..end
}

fn newlines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}

fn line_end(text: &[u8], from: usize) -> usize {
    text[from..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |at| from + at)
}

/// Text being copied, and where the sorted `marks` that it has passed have moved to.
struct Copier<'a> {
    marks: &'a [usize],
    text: String,
    moved: Vec<usize>,
}

impl Copier<'_> {
    /// Copies the parts of a long line that are near a mark.
    fn windows(&mut self, text: &[u8], line: Range<usize>) {
        let is_inside_character = |at: usize| text.get(at).is_some_and(|byte| byte & 0xC0 == 0x80);
        let boundary = |at: usize| {
            let at = at.clamp(line.start, line.end);
            (at..line.end.min(at + 4)).find(|&at| !is_inside_character(at)).unwrap_or(at)
        };
        let mut done = line.start;
        for &mark in self.marks.iter().filter(|&&mark| line.start <= mark && mark <= line.end + 1) {
            let start = boundary(mark.saturating_sub(MARGIN)).max(done);
            if start > done {
                self.text.push_str("...");
            }
            done = boundary(mark + MARGIN).max(start);
            self.bytes(text, start..done);
        }
        if done < line.end {
            self.text.push_str("...");
        }
    }

    fn bytes(&mut self, text: &[u8], range: Range<usize>) {
        let mut at = range.start;
        for chunk in text[range].utf8_chunks() {
            for c in chunk.valid().chars() {
                self.reach(at);
                // The library has pictures for the control characters of ASCII only.
                self.text.push(if c.is_control() && !c.is_ascii() { '\u{FFFD}' } else { c });
                at += c.len_utf8();
            }
            if !chunk.invalid().is_empty() {
                self.reach(at);
                self.text.push('\u{FFFD}');
                at += chunk.invalid().len();
            }
        }
    }

    /// Places the marks up to an offset at the end of the text so far.
    fn reach(&mut self, offset: usize) {
        while self.marks.get(self.moved.len()).is_some_and(|&mark| mark <= offset) {
            self.moved.push(self.text.len());
        }
    }
}
