//! The few lines of a file that a snippet shows, as short, valid UTF-8.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use crate::{
    diag::{SourceFile, Span, lines::next_boundary},
    util::sort,
};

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
        let lines = file.lines();
        let ranges: Vec<_> = spans.iter().map(|&span| underlined(file, span)).collect();
        let mut marks: Vec<usize> = ranges.iter().flat_map(|at| [at.start, at.end]).collect();
        sort::ids(&mut marks);
        let (first_line, last_line) = (lines.line(marks[0]), lines.line(marks[marks.len() - 1]));

        let mut copier =
            Copier { source: &file.text, marks: &marks, text: String::new(), moved: Vec::new() };
        let mut is_cut = false;
        for line in first_line..=last_line {
            let Range { start, end } = lines.range(line);
            let shown_end = if file.text[start..end].ends_with(b"\r") { end - 1 } else { end };
            if end - start > LONGEST_LINE {
                is_cut = true;
                copier.copy_near_marks(start..shown_end);
            } else {
                copier.copy(start..shown_end);
            }
            copier.place_marks_up_to(end);
            copier.text.push('\n');
        }
        let moved = |offset| copier.moved[marks.partition_point(|&mark| mark < offset)];
        let ranges = ranges.iter().map(|range| moved(range.start)..moved(range.end)).collect();
        Self { text: copier.text, first_line: first_line + 1, ranges, is_cut }
    }
}

/// Whether two spans of a file belong in one snippet.
pub(super) fn are_close(file: &SourceFile, one: Span, other: Span) -> bool {
    let line = |span| file.lines().line(file.range(span).start);
    line(one).abs_diff(line(other)) <= CLOSE_LINES
}

/// The bytes of its file that stand for a span.
fn underlined(file: &SourceFile, span: Span) -> Range<usize> {
    let (lines, Range { start, mut end }) = (file.lines(), file.range(span));
    let first_line = lines.line(start);
    if lines.line(end) - first_line >= TALLEST_SPAN {
        end = lines.range(first_line).end;
    }
    // A final line feed would carry the underline on to the next line.
    while file.text[start..end].ends_with(b"\n") {
        end -= 1;
    }
    start..end
}

/// Copies parts of a file, and follows where the ends of the spans go.
struct Copier<'a> {
    source: &'a [u8],
    /// The ends of the spans in `source`, rising.
    marks: &'a [usize],
    text: String,
    /// The place in `text` of each mark that has been passed.
    moved: Vec<usize>,
}

impl Copier<'_> {
    /// Copies the parts of a long line that are near a mark.
    fn copy_near_marks(&mut self, line: Range<usize>) {
        let source = self.source;
        let boundary = |at: usize| next_boundary(source, at.clamp(line.start, line.end));
        let mut done = line.start;
        // A mark may stand just past the line, after a carriage return that is not shown.
        for &mark in self.marks.iter().filter(|mark| (line.start..=line.end + 1).contains(mark)) {
            let start = boundary(mark.saturating_sub(MARGIN)).max(done);
            if start > done {
                self.text.push_str("...");
            }
            done = boundary(mark + MARGIN).max(start);
            self.copy(start..done);
        }
        if done < line.end {
            self.text.push_str("...");
        }
    }

    fn copy(&mut self, range: Range<usize>) {
        let mut at = range.start;
        for chunk in self.source[range].utf8_chunks() {
            for c in chunk.valid().chars() {
                self.place_marks_up_to(at);
                // The library has pictures for the control characters of ASCII only.
                self.text.push(if c.is_control() && !c.is_ascii() { '\u{FFFD}' } else { c });
                at += c.len_utf8();
            }
            if !chunk.invalid().is_empty() {
                self.place_marks_up_to(at);
                self.text.push('\u{FFFD}');
                at += chunk.invalid().len();
            }
        }
    }

    /// Puts the marks that are not yet placed, up to an offset, at the end of the text so far.
    fn place_marks_up_to(&mut self, offset: usize) {
        while self.marks.get(self.moved.len()).is_some_and(|&mark| mark <= offset) {
            self.moved.push(self.text.len());
        }
    }
}
