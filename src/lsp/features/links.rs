//! From each `include` to its file.

use alloc::vec::Vec;
use std::path::PathBuf;

use super::Document;
use crate::{lang::TokenKind, lsp::text::Place};

/// Each file's name, within its quotes, and the identity of the file.
pub(in crate::lsp) fn links(document: &Document<'_>) -> Vec<(Place, PathBuf)> {
    let outline = &document.outline;
    let is_name = |&position: &usize| {
        outline.is(position, TokenKind::String) && outline.text_before(position) == "include"
    };
    let link = |position: usize| {
        let name = outline.text(position).trim_matches('"');
        let start = outline.tokens[position].bytes.start + 1;
        let target = document.analysis.included_as(name)?;
        Some((Place::new(document.file, start..start + name.len()), target.into()))
    };
    (0..outline.tokens.len()).filter(is_name).filter_map(link).collect()
}
