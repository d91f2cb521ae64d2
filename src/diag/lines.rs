//! Finding lines and columns without reading a file from its start for each.

use alloc::{string::String, vec, vec::Vec};
use core::ops::Range;
use std::io::BufRead;

/// About how many bytes of a long line lie between two checkpoints.
const CHECKPOINT_BYTES: usize = 512;

/// Where the lines of one text start. Offsets are in bytes, and lines and columns count from 0.
#[derive(Debug)]
pub(super) struct LineIndex {
    starts: Vec<usize>,
    /// Rising. A generated file may be one line of megabytes.
    checkpoints: Vec<Checkpoint>,
    text_len: usize,
}

/// A place within a long line, from which columns can be counted on.
#[derive(Clone, Copy, Debug)]
struct Checkpoint {
    offset: usize,
    column: usize,
}

impl LineIndex {
    pub(super) fn new(text: &[u8]) -> Self {
        let mut starts = vec![0];
        let mut rest = text;
        // The library's search is optimised even in a build script.
        while rest.skip_until(b'\n').is_ok_and(|len| len > 0)
            && text[text.len() - rest.len() - 1] == b'\n'
        {
            starts.push(text.len() - rest.len());
        }
        let mut index = Self { starts, checkpoints: Vec::new(), text_len: text.len() };
        for line in 0..index.starts.len() {
            let Range { start, end } = index.range(line);
            let mut last = Checkpoint { offset: start, column: 0 };
            while end - last.offset > CHECKPOINT_BYTES {
                let offset = next_boundary(text, last.offset + CHECKPOINT_BYTES);
                last = Checkpoint { offset, column: last.column_at(text, offset) };
                index.checkpoints.push(last);
            }
        }
        index
    }

    /// The line of an offset. A line feed belongs to the line that it ends.
    pub(super) fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// The bytes of a line, without its line feed.
    pub(super) fn range(&self, line: usize) -> Range<usize> {
        self.starts[line]..self.starts.get(line + 1).map_or(self.text_len, |next| next - 1)
    }

    /// How many characters of its line precede an offset.
    pub(super) fn column(&self, text: &[u8], offset: usize) -> usize {
        let start = Checkpoint { offset: self.starts[self.line(offset)], column: 0 };
        let passed = self.checkpoints.partition_point(|point| point.offset <= offset);
        let nearest = self.checkpoints[..passed].last().filter(|point| point.offset > start.offset);
        nearest.unwrap_or(&start).column_at(text, offset)
    }
}

impl Checkpoint {
    fn column_at(self, text: &[u8], offset: usize) -> usize {
        self.column + String::from_utf8_lossy(&text[self.offset..offset]).chars().count()
    }
}

/// The first offset from this one that is not inside a character of UTF-8.
pub(super) fn next_boundary(text: &[u8], offset: usize) -> usize {
    // A character has at most three bytes after its first. Any more are not UTF-8.
    let is_continuation = |byte: &&u8| **byte & 0xC0 == 0x80;
    offset + text[offset..].iter().take(3).take_while(is_continuation).count()
}

#[cfg(test)]
mod tests {
    use alloc::string::String;

    use super::LineIndex;

    #[test]
    fn agrees_with_counting_from_the_start() {
        let long = b"a\xe2\x82\xac\xff\xf0\x9f\x98\x80\x80\x80\x80\xe2\x82".repeat(150);
        let text = [b"\n\nab\r\n", &long[..], b"\n", &[0x80; 1100], b"\nend"].concat();
        let index = LineIndex::new(&text);
        for offset in 0..=text.len() {
            let before = String::from_utf8_lossy(&text[..offset]);
            let line = before.matches('\n').count();
            let column = before.rsplit('\n').next().unwrap().chars().count();
            assert_eq!((index.line(offset), index.column(&text, offset)), (line, column));
        }
    }
}
