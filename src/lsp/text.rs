//! The text of a file, and places in it.

use alloc::{string::String, sync::Arc};
use core::{
    hash::{Hash, Hasher},
    iter,
    ops::Range,
};
use std::{path::PathBuf, sync::OnceLock};

use line_index::LineIndex;

use crate::util::sort;

/// One version of a file.
#[derive(Debug)]
pub(super) struct File {
    /// What [identifies](super::files::Files::identify) it. Only a buffer that is no file on a
    /// disk has a relative one.
    pub(super) path: PathBuf,
    pub(super) text: String,
    lines: OnceLock<LineIndex>,
}

impl File {
    pub(super) fn new(path: PathBuf, text: String) -> Arc<Self> {
        Arc::new(Self { path, text, lines: OnceLock::new() })
    }

    /// A byte that is not UTF-8 becomes a `?`. So offsets stay as the compiler has them, and
    /// columns as an editor that reads Latin-1 has them.
    pub(super) fn from_bytes(path: PathBuf, bytes: &[u8]) -> Arc<Self> {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(iter::repeat_n('?', chunk.invalid().len()));
        }
        Self::new(path, text)
    }

    pub(super) fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| {
            // To an editor, a carriage return ends a line even if no line feed follows.
            let text = self.text.replace("\r\n", " \n").replace('\r', "\n");
            LineIndex::new(&text)
        })
    }

    /// The nearest start of a character at or before an offset.
    pub(super) fn clamp(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        (0..=offset).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }

    /// The last part of its path.
    pub(super) fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }
}

/// Some bytes of a file. Places are compared by path, so that those of two roots can be.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) file: Arc<File>,
    pub(super) bytes: Range<usize>,
}

impl Place {
    pub(super) fn new(file: &Arc<File>, bytes: Range<usize>) -> Self {
        let start = file.clamp(bytes.start);
        Self { file: Arc::clone(file), bytes: start..file.clamp(bytes.end).max(start) }
    }

    pub(super) fn text(&self) -> &str {
        &self.file.text[self.bytes.clone()]
    }

    /// `File.td:12`, for people.
    pub(super) fn brief(&self) -> String {
        let start = u32::try_from(self.bytes.start).unwrap_or(u32::MAX);
        let line = self.file.lines().try_line_col(start.into()).map_or(0, |place| place.line);
        alloc::format!("{}:{}", self.file.name(), line + 1)
    }

    /// What places are sorted by.
    pub(super) fn key(&self) -> (&PathBuf, usize, usize) {
        (&self.file.path, self.bytes.start, self.bytes.end)
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes && self.file.path == other.file.path
    }
}

impl Eq for Place {}

impl Hash for Place {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// Sorts places by file and offset, and drops repeats.
pub(super) fn sort_places(places: &mut alloc::vec::Vec<Place>) {
    sort::by(places, |left, right| left.key().cmp(&right.key()));
    places.dedup();
}

/// Whether a character can be in a name.
pub(super) fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Where a word starts in a text, each time that it is not a part of a longer one.
pub(super) fn find_word<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    let starts = text.match_indices(word).map(|(start, _)| start);
    starts.filter(move |&start| {
        !text[..start].ends_with(is_word_char)
            && !text[start + word.len()..].starts_with(is_word_char)
    })
}
