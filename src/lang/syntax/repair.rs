//! Making statements of text that has syntax errors, so that an editor still knows its names.
//!
//! Text that is being typed mostly lacks its end, so what the grammar wants is supplied where that
//! is plain. Otherwise the innermost statement or item is left out. The result is a guess, and
//! nothing that its evaluation finds is reported.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    nesting::Nesting,
    statement_start,
    token::{Payload, TokenId, Tokens, kind, starts_statement},
    tree::{self, Cause, Failure, Rule, Tree},
};
use crate::{
    diag::{Sources, Span},
    lang::{Limits, limits::Limit},
    util::ids::TableId,
};

/// Each repair parses its statement again, so text that is all mistakes needs a bound.
const MOST_REPAIRS: usize = 200;

/// Trees for as much as can be saved of the tokens from `start`, which begins a statement.
pub(super) fn trees(
    tokens: &Tokens,
    start: TokenId,
    sources: &Sources,
    limits: &Limits,
) -> Vec<Tree> {
    let (mut trees, mut rest) = (Vec::new(), tokens.slice(start.index()..tokens.len()));
    for _ in 0..MOST_REPAIRS {
        // A repair can join what the lexer measured apart.
        if depth(rest.kinds()) > limits.get(Limit::Nesting) {
            break;
        }
        let (offset, expected) = match tree::parse(Rule::file, rest.kinds()) {
            Ok(nodes) => {
                trees.push(Tree { tokens: rest, nodes });
                break;
            }
            Err(Failure { offset, cause: Cause::Expected(expected) }) => (offset, expected),
            Err(Failure { cause: Cause::Limit(_), .. }) => break,
        };
        let sound_len = statement_start(rest.kinds(), offset.saturating_sub(1)).index();
        if sound_len > 0 {
            let tokens = rest.slice(0..sound_len);
            let nodes = tree::parse(Rule::file, tokens.kinds()).unwrap_or_default();
            trees.push(Tree { tokens, nodes });
            rest.remove(0..sound_len);
        }
        repair(&mut rest, offset - sound_len, &expected, sources);
    }
    trees
}

fn depth(kinds: &[u8]) -> usize {
    let mut nesting = Nesting::default();
    let depth_after = |&kind: &u8| {
        nesting.step(kind);
        nesting.depth
    };
    kinds.iter().map(depth_after).max().unwrap_or(0)
}

/// Makes one change at a token that does not fit.
fn repair(tokens: &mut Tokens, at: usize, expected: &[Rule], sources: &Sources) {
    let kinds = tokens.kinds();
    let found = kinds.get(at).copied().unwrap_or(kind::END);
    let previous = at.checked_sub(1).map_or(kind::END, |previous| kinds[previous]);
    let ends_statement = matches!(found, kind::END | b';' | b'}') || starts_statement(found);
    let ends_value = ends_statement || matches!(found, b',' | b'>' | b')' | b']' | b'{' | kind::IN);
    let closers = [
        (Rule::want_greater, b'>'),
        (Rule::want_close_paren, b')'),
        (Rule::want_close_bracket, b']'),
        (Rule::want_semicolon, b';'),
        (Rule::want_in, kind::IN),
    ];
    let closer = closers.into_iter().find(|(rule, _)| expected.contains(rule));

    if found == kind::BAD {
        let is_open_string = sources.text(tokens.span(TokenId::from_index(at))).starts_with(b"\"");
        tokens.remove(at..at + 1);
        if is_open_string {
            insert(tokens, at, b'?');
        }
    } else if ends_value && previous == b'=' {
        insert(tokens, at, b'?');
    } else if ends_value && matches!(previous, b'.' | b',' | b':' | b'#' | b'<') {
        tokens.remove(at - 1..at);
    } else if let Some((_, closer)) = closer.filter(|_| ends_value && found != b',') {
        insert(tokens, at, closer);
    } else if expected.contains(&Rule::want_close_brace) && ends_statement && found != b';' {
        let end = if found == kind::END { likely_block_end(tokens, sources) } else { at };
        insert(tokens, end, b'}');
    } else {
        tokens.remove(innermost_statement(kinds, at));
    }
}

/// Adds a token of no width, after the one before it.
fn insert(tokens: &mut Tokens, at: usize, kind: u8) {
    let end = tokens.ids().nth(at.saturating_sub(1)).map_or(0, |token| tokens.span(token).end);
    tokens.insert(at, kind, Span::new(end, end), Payload::NONE);
}

/// Where a block that is never closed was meant to end: before its first statement that is not
/// indented. Otherwise a multiclass would take in the rest of the description.
fn likely_block_end(tokens: &Tokens, sources: &Sources) -> usize {
    let kinds = tokens.kinds();
    let starts_line = |at: usize| {
        let start = tokens.span(TokenId::from_index(at)).start;
        start == 0 || matches!(sources.text(Span::new(start - 1, start)), [] | [b'\n'])
    };
    let is_end = |&at: &usize| {
        starts_statement(kinds[at])
            && matches!(kinds[at - 1], b';' | b'{' | b'}')
            && starts_line(at)
    };
    (1..kinds.len()).find(is_end).unwrap_or(kinds.len())
}

/// The tokens of the statement or the item of a body that goes wrong at a token. There is at
/// least one.
fn innermost_statement(kinds: &[u8], at: usize) -> Range<usize> {
    // A brace before a keyword or a name belongs to a block. Others may be those of `bits`.
    let follows_boundary = |start: usize| match kinds[start - 1] {
        b';' => true,
        b'{' | b'}' => kinds.get(start).is_some_and(|&kind| kind.is_ascii_alphabetic()),
        _ => false,
    };
    let is_start = |&start: &usize| {
        let is_keyword = start < at && starts_statement(kinds[start]);
        start == 0 || is_keyword || (start < kinds.len() && follows_boundary(start))
    };
    let start = (0..=at).rev().find(is_start).unwrap_or(0);

    let mut braces = 0_usize;
    for (end, &kind) in kinds.iter().enumerate().skip(start) {
        let is_past = end >= at && end > start;
        match kind {
            b'{' => braces += 1,
            b'}' if braces == 0 => return start..end.max(start + 1),
            b'}' => braces -= 1,
            b';' if braces == 0 => return start..end + 1,
            _ if braces == 0 && is_past && starts_statement(kind) => return start..end,
            _ => {}
        }
    }
    // Its braces are never closed, so they tell nothing.
    start..kinds.len().min(at + 1)
}
