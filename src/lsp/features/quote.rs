//! Declarations and their comments, cut out of a file to be shown elsewhere.

use alloc::{format, string::String, vec::Vec};

use crate::{
    lang::TokenKind,
    lsp::outline::{Item, ItemKind, Outline},
};

const MOST_COMMENT_LINES: usize = 30;
const MOST_DECLARATION_LINES: usize = 16;

/// An item without its body, under its comment.
pub(super) fn declaration(outline: &Outline, item: &Item) -> String {
    let header = outline.header(item);
    let text =
        dedented(&outline.file.text, header.bytes.start, header.text(), MOST_DECLARATION_LINES);
    match comment(outline, item) {
        Some(comment) => format!("{comment}\n{text}"),
        None => text,
    }
}

/// The comment on the lines just above an item, or else the one that ends its line.
pub(super) fn comment(outline: &Outline, item: &Item) -> Option<String> {
    // `let ... in` often stands between a record and its comment.
    let is_prefix =
        |outer: &&Item| outer.kind == ItemKind::Let && outer.tokens.end == item.tokens.end;
    let outer = |inner: &&Item| inner.parent.map(|id| &outline.items[id]).filter(is_prefix);
    let mut starts = core::iter::successors(Some(item), outer).map(|it| it.tokens.start);
    starts.find_map(|start| above(outline, start)).or_else(|| beside(outline, item))
}

fn above(outline: &Outline, position: usize) -> Option<String> {
    let text = &outline.file.text;
    let mut start = outline.tokens[position].bytes.start;
    let earlier = &outline.trivia[..outline.trivia.partition_point(|it| it.bytes.start < start)];
    let end = earlier.last()?.bytes.end;
    for comment in earlier.iter().rev().take_while(|token| token.kind == TokenKind::Comment) {
        let gap = &text[comment.bytes.end..start];
        let starts_line = line_before(text, comment.bytes.start).trim().is_empty();
        if !gap.trim().is_empty() || gap.matches('\n').count() > 1 || !starts_line {
            break;
        }
        start = comment.bytes.start;
    }
    let comment = dedented(text, start, text.get(start..end)?, MOST_COMMENT_LINES);
    Some(comment).filter(|comment| !comment.is_empty())
}

fn beside(outline: &Outline, item: &Item) -> Option<String> {
    let (text, end) = (&outline.file.text, outline.header(item).bytes.end);
    let next = outline.trivia.get(outline.trivia.partition_point(|it| it.bytes.start < end))?;
    let gap = text[end..next.bytes.start].trim_matches([' ', '\t', ',', '{']);
    let comment = &text[next.bytes.clone()];
    (gap.is_empty() && next.kind == TokenKind::Comment)
        .then(|| dedented(text, next.bytes.start, comment, MOST_COMMENT_LINES))
}

/// A part of a text that starts at an offset, moved to the margin and cut to some lines.
fn dedented(text: &str, start: usize, part: &str, most_lines: usize) -> String {
    let before = line_before(text, start);
    let indent = &before[..before.len() - before.trim_start().len()];
    // LLVM rules off its comments, to the width of its own lines.
    let lines = part.lines().filter(|line| !line.trim_start().starts_with("//===---"));
    let lines = lines.map(|line| line.strip_prefix(indent).unwrap_or(line));
    let mut lines: Vec<String> =
        lines.take(most_lines + 1).map(|it| abridged(it.trim_end(), 200)).collect();
    if let Some(last) = lines.get_mut(most_lines) {
        *last = "...".into();
    }
    lines.join("\n")
}

fn line_before(text: &str, offset: usize) -> &str {
    text[..offset].rsplit('\n').next().unwrap_or_default()
}

/// A text with each run of blanks and line breaks as one space.
pub(super) fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A text, with `...` after `most` characters.
pub(super) fn abridged(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
