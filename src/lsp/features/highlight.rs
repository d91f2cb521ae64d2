//! What each part of a file is, so that an editor can colour it with no grammar of its own.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Document, operands};
use crate::{
    lang::{SymbolKind, TokenKind},
    util::{hash::HashMap, sort},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::lsp) enum Style {
    Name {
        kind: SymbolKind,
        is_declaration: bool,
    },
    /// A `$name`.
    Operand,
    Keyword,
    Operator,
    Directive,
    Number,
    String,
    /// A comment, or text that is switched off.
    Comment,
}

/// Bytes of the file with their styles. They rise and do not overlap, but may span lines.
pub(in crate::lsp) fn highlight(document: &Document<'_>) -> Vec<(Range<usize>, Style)> {
    let (outline, records) = (&document.outline, document.records);
    let whole = document.base..document.span_offset(document.file.text.len());
    let (mut by_offset, mut by_name) = (HashMap::default(), HashMap::default());
    for (span, symbol) in records.mentions_in(whole) {
        let is_declaration = span.start == symbol.declared.start;
        by_offset.insert(span.start, Style::Name { kind: symbol.kind, is_declaration });
        by_name.insert(symbol.name, symbol.kind);
    }
    // An error hides much text from the compiler, whose colours should not flicker with each key.
    let likely_style = |word: &str| {
        let class = || records.has_class(word).then_some(SymbolKind::Class);
        let def = || records.def(word).map(|_| SymbolKind::Def);
        let kind = by_name.get(word).copied().or_else(class).or_else(def)?;
        (!document.analysis.is_sound).then_some(Style::Name { kind, is_declaration: false })
    };

    let mut styled = Vec::new();
    for token in outline.tokens.iter().chain(&outline.trivia) {
        let bytes = token.bytes.clone();
        let text = document.file.text.get(bytes.clone()).unwrap_or_default();
        let style = match token.kind {
            TokenKind::Identifier => by_offset
                .get(&document.span_offset(bytes.start))
                .copied()
                .or_else(|| likely_style(text)),
            TokenKind::String => {
                push_string(text, bytes.start, &mut styled);
                continue;
            }
            TokenKind::Keyword => Some(Style::Keyword),
            TokenKind::Number => Some(Style::Number),
            TokenKind::Code => Some(Style::String),
            TokenKind::DagName => Some(Style::Operand),
            TokenKind::Operator => Some(Style::Operator),
            TokenKind::Directive => Some(Style::Directive),
            TokenKind::Comment | TokenKind::Skipped => Some(Style::Comment),
            TokenKind::Punctuation | TokenKind::Bad => None,
        };
        styled.extend(style.map(|style| (bytes, style)));
    }
    sort::by_id(&mut styled, |(bytes, _)| bytes.start);
    styled
}

/// A string that starts at an offset, cut around its `$names`.
fn push_string(text: &str, offset: usize, styled: &mut Vec<(Range<usize>, Style)>) {
    let mut done = 0;
    for name in operands::names_in(text) {
        let dollar = text[..name.start].rfind('$').unwrap_or(name.start);
        let end =
            name.end + usize::from(name.start - dollar == 2 && text[name.end..].starts_with('}'));
        styled.push((offset + done..offset + dollar, Style::String));
        styled.push((offset + dollar..offset + end, Style::Operand));
        done = end;
    }
    styled.push((offset + done..offset + text.len(), Style::String));
}
