//! Finding where some bytes of a string were typed.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::leaves::Leaf;
use crate::{
    diag::Span,
    lang::{
        Records,
        store::{DefId, ValueId},
    },
};

impl Records {
    /// The place of some bytes of the string in a field.
    pub(in crate::lang) fn trace_text(
        &self,
        def: DefId,
        field: ValueId,
        bytes: Range<usize>,
    ) -> Option<Span> {
        let whole = self.store.field_of(def, field).filter(|&value| self.store.is_text(value))?;
        let whole = self.store.str_of(whole);
        let (mut literals, mut spans) = (Vec::new(), Vec::new());
        for leaf in self.leaves(def, field) {
            if let Leaf::Text(text, span) = leaf {
                literals.push(self.store.str_of(text));
                spans.push(span);
            }
        }
        let (literal, part) = best_overlap(whole, &literals, &bytes)
            .or_else(|| first_containing(&literals, whole.get(bytes)?))?;
        Some(self.within_literal(spans[literal], part))
    }

    /// The place of some bytes of a literal's value, given its delimiters and escapes.
    fn within_literal(&self, literal: Span, bytes: Range<usize>) -> Span {
        let source = self.sources.text(literal);
        let is_code = source.starts_with(b"[{");
        let offset_of = |byte: usize| {
            let mut at = if is_code { "[{".len() } else { "\"".len() };
            for _ in 0..byte {
                let is_escape = !is_code && source.get(at) == Some(&b'\\');
                at += if is_escape { 2 } else { 1 };
            }
            // A literal's length fits in its span.
            literal.start + at.min(source.len()) as u32
        };
        Span::new(offset_of(bytes.start), offset_of(bytes.end))
    }
}

/// The literal that gave `whole` most of some bytes, as of a `$name` that was pasted together, and
/// which of its own bytes those are. Of equals it is the first.
fn best_overlap(
    whole: &str,
    literals: &[&str],
    bytes: &Range<usize>,
) -> Option<(usize, Range<usize>)> {
    let overlaps = line_up(whole.as_bytes(), literals).into_iter().filter_map(|(literal, at)| {
        let (start, end) = (bytes.start.max(at), bytes.end.min(at + literals[literal].len()));
        let overlaps = start < end || (bytes.is_empty() && start == end);
        overlaps.then(|| (literal, start - at..end - at))
    });
    overlaps.rev().max_by_key(|(_, part)| part.len())
}

/// For a string that `!subst` or the like has changed, so that no literal is in it whole.
fn first_containing(literals: &[&str], wanted: &str) -> Option<(usize, Range<usize>)> {
    literals.iter().enumerate().find_map(|(index, literal)| {
        let start = literal.find(wanted)?;
        Some((index, start..start + wanted.len()))
    })
}

/// Places literals in a text, in order and apart, so that they cover most of it. Gives the index
/// and the offset of each that is placed.
///
/// It is the dynamic program for a longest common subsequence, with whole literals on one side.
fn line_up(text: &[u8], literals: &[&str]) -> Vec<(usize, usize)> {
    const MOST_CELLS: usize = 1 << 22;
    let (rows, columns) = (literals.len() + 1, text.len() + 1);
    if rows.saturating_mul(columns) > MOST_CELLS {
        return Vec::new();
    }
    // `best[cell(literal, at)]` is the score of `literals[literal..]` in `text[at..]`.
    let mut best = vec![0_usize; rows * columns];
    let cell = |literal: usize, at: usize| literal * columns + at;
    let score_if_placed = |best: &[usize], literal: usize, at: usize| {
        let bytes = literals[literal].as_bytes();
        let fits = !bytes.is_empty() && text[at..].starts_with(bytes);
        // Each literal costs half a byte, so that one long one beats two short ones.
        fits.then(|| 2 * bytes.len() - 1 + best[cell(literal + 1, at + bytes.len())])
    };
    for literal in (0..literals.len()).rev() {
        for at in (0..text.len()).rev() {
            let if_skipped = best[cell(literal + 1, at)].max(best[cell(literal, at + 1)]);
            best[cell(literal, at)] =
                if_skipped.max(score_if_placed(&best, literal, at).unwrap_or(0));
        }
    }

    // Retrace the choices that gave the best score.
    let (mut placed, mut literal, mut at) = (Vec::new(), 0, 0);
    while literal < literals.len() && at < text.len() {
        let score = best[cell(literal, at)];
        if score_if_placed(&best, literal, at) == Some(score) {
            placed.push((literal, at));
            at += literals[literal].len();
            literal += 1;
        } else if best[cell(literal + 1, at)] == score {
            literal += 1;
        } else {
            at += 1;
        }
    }
    placed
}
