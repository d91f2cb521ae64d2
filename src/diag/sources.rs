//! The text of every file that was read, and places in it.

use alloc::{string::String, sync::Arc, vec::Vec};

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
}

impl SourceFile {
    /// The line and the column of an offset, both from 1. Columns count characters.
    pub(crate) fn line_and_column(&self, offset: u32) -> (usize, usize) {
        let before = &self.text[..((offset - self.base) as usize).min(self.text.len())];
        let line_start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        (line, String::from_utf8_lossy(&before[line_start..]).chars().count() + 1)
    }
}

/// The files of one run. Cloning shares their text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    files: Vec<Arc<SourceFile>>,
}

impl Sources {
    /// Adds a file, unless all files together would pass 4 GiB.
    pub(crate) fn add(
        &mut self,
        name: String,
        text: Vec<u8>,
        included_at: Option<Span>,
    ) -> Option<Arc<SourceFile>> {
        // The gap after each file gives its end an offset of its own.
        let base = self.files.last().map_or(0, |last| last.base + last.text.len() as u32 + 1);
        base.checked_add(u32::try_from(text.len()).ok()?)?.checked_add(1)?;
        let file = Arc::new(SourceFile { name, text, base, included_at });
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
    pub(crate) fn text(&self, span: Span) -> &[u8] {
        let Some(file) = self.file(span) else { return &[] };
        let end = (span.end.saturating_sub(file.base) as usize).min(file.text.len());
        &file.text[((span.start - file.base) as usize).min(end)..end]
    }
}

/// Turns a file as an editor saved it into plain text: UTF-16 becomes UTF-8, a byte-order mark
/// is dropped, and lines that end in a lone carriage return end in a line feed.
///
/// # Errors
/// Says why, if the file starts as UTF-16 and does not go on so.
pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<Vec<u8>, &'static str> {
    match bytes[..] {
        [0xEF, 0xBB, 0xBF, ..] => drop(bytes.drain(..3)),
        [0xFF, 0xFE, ..] => bytes = from_utf16(&bytes[2..], u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] => bytes = from_utf16(&bytes[2..], u16::from_be_bytes)?,
        _ => {}
    }
    if !bytes.contains(&b'\n') {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    Ok(bytes)
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>, &'static str> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if rest.is_empty() => Ok(text.into_bytes()),
        _ => Err("it starts as UTF-16, but is cut short or damaged"),
    }
}
