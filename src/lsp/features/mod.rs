//! What the user can ask. Each feature reads an [`Analysis`], and answers with places and text.

use alloc::{rc::Rc, sync::Arc};
use std::path::Path;

use super::{
    analysis::Analysis,
    outline::Outline,
    text::{File, Place},
};
use crate::{diag::Span, lang::Records};

pub(super) mod completion;
pub(super) mod diagnostics;
pub(super) mod highlight;
pub(super) mod hover;
pub(super) mod links;
mod matching;
mod names;
pub(super) mod navigation;
mod operands;
mod quote;
pub(super) mod rename;
mod scope;
pub(super) mod signature;
pub(super) mod symbols;

/// A file, as a part of one description.
pub(super) struct Document<'a> {
    analysis: &'a Analysis,
    records: &'a Records,
    pub(super) file: &'a Arc<File>,
    outline: Rc<Outline>,
    /// What the file's first byte is numbered in spans.
    base: u32,
}

impl<'a> Document<'a> {
    /// `None` if the description does not read the file.
    pub(super) fn new(analysis: &'a Analysis, identity: &Path) -> Option<Self> {
        let file = analysis.file(identity)?;
        let (records, base) = (analysis.records()?, analysis.base_of(identity)?);
        Some(Self { analysis, records, file, outline: analysis.outline(file), base })
    }

    /// The document that holds a span, and the offset in it at which that starts.
    fn holding(&self, span: Span) -> Option<(Self, usize)> {
        let place = self.analysis.place(span)?;
        Some((Self::new(self.analysis, &place.file.path)?, place.bytes.start))
    }

    /// The span of a place in this file.
    fn span(&self, place: &Place) -> Span {
        Span::new(self.span_offset(place.bytes.start), self.span_offset(place.bytes.end))
    }

    /// `Sources` keeps every offset within 32 bits.
    fn span_offset(&self, offset: usize) -> u32 {
        self.base + offset as u32
    }

    /// The text of a token, for as long as the analysis lasts.
    fn word(&self, position: usize) -> &'a str {
        let bytes = self.outline.tokens.get(position).map(|token| token.bytes.clone());
        bytes.and_then(|bytes| self.file.text.get(bytes)).unwrap_or_default()
    }

    fn token_place(&self, position: usize) -> Place {
        self.outline.place(position..position + 1)
    }
}
