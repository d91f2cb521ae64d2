//! Between offsets and the protocol's lines and columns.

use core::ops;

use gen_lsp_types::{Position, Range};
use line_index::{TextSize, WideEncoding};

use crate::lsp::text::File;

/// What a column counts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    /// A position past the end of its line, or of the file, means that end.
    pub(super) fn offset(self, file: &File, position: Position) -> usize {
        let Some(line) = file.lines().line(position.line) else { return file.text.len() };
        let text = file.text[line].trim_end_matches(['\n', '\r']);
        let mut columns = 0;
        let is_past = |&(_, character): &(usize, char)| {
            columns += self.width(character.encode_utf8(&mut [0; 4]));
            columns > position.character
        };
        usize::from(line.start())
            + text.char_indices().find(is_past).map_or(text.len(), |(at, _)| at)
    }

    pub(super) fn bytes(self, file: &File, range: Range) -> ops::Range<usize> {
        let (start, end) = (self.offset(file, range.start), self.offset(file, range.end));
        start.min(end)..start.max(end)
    }

    pub(super) fn position(self, file: &File, offset: usize) -> Position {
        let offset = TextSize::try_from(file.clamp(offset)).expect("a file is under 4 GiB");
        let place = file.lines().line_col(offset);
        let wide = || file.lines().to_wide(WideEncoding::Utf16, place).map(|wide| wide.col);
        let character = if self == Self::Utf16 { wide().unwrap_or(place.col) } else { place.col };
        Position { line: place.line, character }
    }

    pub(super) fn range(self, file: &File, bytes: ops::Range<usize>) -> Range {
        Range { start: self.position(file, bytes.start), end: self.position(file, bytes.end) }
    }

    /// How many columns a text takes.
    pub(super) fn width(self, text: &str) -> u32 {
        let width = match self {
            Self::Utf8 => text.len(),
            Self::Utf16 => WideEncoding::Utf16.measure(text),
        };
        u32::try_from(width).unwrap_or(u32::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::{Encoding, File, Position};

    #[test]
    fn every_offset_comes_back_and_any_position_is_clamped() {
        let file = File::new("a.td".into(), "a\u{e9}\u{1F600}b\r\nc\rd\n".into());
        for encoding in [Encoding::Utf8, Encoding::Utf16] {
            for offset in [0, 1, 3, 7, 8, 10, 11, 12, 14] {
                assert_eq!(encoding.offset(&file, encoding.position(&file, offset)), offset);
            }
        }
        let at = |line, character| Encoding::Utf16.offset(&file, Position { line, character });
        assert_eq!([at(0, 3), at(0, 4), at(0, 99), at(2, 0), at(99, 0)], [3, 7, 8, 12, 14]);
    }
}
