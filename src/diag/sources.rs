//! The text of every file that was read, and places in it.

use alloc::{string::String, sync::Arc, vec::Vec};
use core::ops::Range;
use std::sync::OnceLock;

use super::lines::LineIndex;

/// A range of bytes. All files of one [`Sources`] share one space of offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }
}

/// One file. Its text is UTF-8 if the file was Unicode, but may hold any bytes.
#[derive(Debug)]
pub(crate) struct SourceFile {
    /// The path as the user would type it.
    pub(crate) name: String,
    pub(crate) text: Vec<u8>,
    /// The offset of its first byte.
    pub(crate) base: u32,
    /// The `include` that first brought it in.
    pub(crate) included_at: Option<Span>,
    /// Made on demand, since most files get no diagnostic.
    lines: OnceLock<LineIndex>,
}

impl SourceFile {
    /// The line and the column of an offset, both from 1. Columns count characters.
    pub(crate) fn line_and_column(&self, offset: u32) -> (usize, usize) {
        let (lines, offset) = (self.lines(), self.position(offset));
        (lines.line(offset) + 1, lines.column(&self.text, offset) + 1)
    }

    /// Where a span lies in `text`, cut at its ends.
    pub(super) fn range(&self, span: Span) -> Range<usize> {
        self.position(span.start)..self.position(span.end.max(span.start))
    }

    pub(super) fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    fn position(&self, offset: u32) -> usize {
        (offset.saturating_sub(self.base) as usize).min(self.text.len())
    }
}

/// The files of one run. Cloning shares their text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    files: Vec<Arc<SourceFile>>,
    /// The offset at which the next file starts.
    end: u32,
}

impl Sources {
    /// Adds a file, unless all files together would pass 4 GiB.
    pub(crate) fn add(
        &mut self,
        name: String,
        text: Vec<u8>,
        included_at: Option<Span>,
    ) -> Option<Arc<SourceFile>> {
        let base = self.end;
        // The gap after each file gives its end an offset of its own.
        self.end = base.checked_add(u32::try_from(text.len() + 1).ok()?)?;
        let file = Arc::new(SourceFile { name, text, base, included_at, lines: OnceLock::new() });
        self.files.push(Arc::clone(&file));
        Some(file)
    }

    /// The file in which a span starts.
    pub(crate) fn file(&self, span: Span) -> Option<&SourceFile> {
        self.shared_file(span).map(|file| &**file)
    }

    /// The same, to be kept.
    pub(crate) fn shared_file(&self, span: Span) -> Option<&Arc<SourceFile>> {
        let after = self.files.partition_point(|file| file.base <= span.start);
        self.files.get(after.checked_sub(1)?)
    }

    /// The text of a span, cut at the end of the file in which it starts.
    #[cfg(feature = "build")]
    pub(crate) fn text(&self, span: Span) -> &[u8] {
        self.file(span).map_or(&[], |file| &file.text[file.range(span)])
    }

    /// Every file, in the order in which they were added.
    #[cfg(feature = "build")]
    pub(crate) fn files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().map(|file| &**file)
    }
}
