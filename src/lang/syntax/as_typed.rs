//! The tokens of one file as it is typed, for an editor: no include is followed, comments count,
//! and no mistake stops the reading.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    directives::Directive,
    scan::Scanner,
    symbols::Symbols,
    token::{KEYWORDS, is_keyword, kind},
};
use crate::lang::op::OPERATORS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Identifier,
    Keyword,
    Number,
    /// It may lack its closing quote.
    String,
    Code,
    /// `$name`, or a `$` that has no name yet.
    DagName,
    /// `!name`, whether or not there is such an operator.
    Operator,
    Punctuation,
    Comment,
    /// `#ifdef NAME` and its kin.
    Directive,
    /// Text that a directive switches off.
    Skipped,
    Bad,
}

/// The reserved words.
pub(crate) fn keywords() -> impl Iterator<Item = &'static str> {
    KEYWORDS.iter().map(|&(word, _)| word)
}

/// The names of the operators, without their `!`.
pub(crate) fn operators() -> impl Iterator<Item = &'static str> {
    OPERATORS.iter().map(|&(name, _)| name)
}

/// The tokens of a text. `skipped` are its rising ranges that are switched off.
pub(crate) fn tokens(text: &str, skipped: &[Range<usize>]) -> Vec<Token> {
    let (mut scanner, mut symbols) = (Scanner::over(text.as_bytes()), Symbols::new());
    let (mut tokens, mut skipped) = (Vec::new(), skipped.iter().peekable());
    let mut is_first_on_line = true;
    while let Some(byte) = scanner.peek() {
        let start = scanner.at;
        let kind = if let Some(range) = skipped.next_if(|range| range.start <= start) {
            scanner.at = range.end.clamp(start, text.len());
            TokenKind::Skipped
        } else if byte.is_ascii_whitespace() {
            scanner.at += 1;
            is_first_on_line |= matches!(byte, b'\n' | b'\r');
            continue;
        } else if byte == b'#' && is_first_on_line && Directive::at(scanner).is_some() {
            scanner.take_while(|byte| !matches!(byte, b'/' | b'\n' | b'\r'));
            TokenKind::Directive
        } else {
            next_token(&mut scanner, &mut symbols, byte)
        };
        is_first_on_line &= matches!(kind, TokenKind::Comment | TokenKind::Skipped);
        tokens.push(Token { kind, bytes: start..scanner.at });
    }
    tokens
}

fn next_token(scanner: &mut Scanner<'_>, symbols: &mut Symbols, first: u8) -> TokenKind {
    let (start, rest) = (scanner.at, scanner.rest());
    let scanned = match rest {
        [b'/', b'/', ..] => {
            scanner.skip_line();
            return TokenKind::Comment;
        }
        [b'/', b'*', ..] => match scanner.skip_block_comment() {
            Ok(()) => return TokenKind::Comment,
            Err(error) => Err(error),
        },
        [b',' | b';' | b':' | b'<' | b'>' | b'(' | b')' | b'{' | b'}' | b']' | b'=' | b'?', ..] => {
            scanner.at += 1;
            return TokenKind::Punctuation;
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Ok(scanner.word(symbols)),
        _ => scanner.other_token(symbols),
    };
    match (first, scanned.map(|(kind, _)| kind)) {
        (b'"', _) => TokenKind::String,
        (b'$', _) => TokenKind::DagName,
        (b'!', _) => TokenKind::Operator,
        (_, Ok(kind::IDENTIFIER)) => TokenKind::Identifier,
        (_, Ok(kind::INTEGER | kind::BINARY)) => TokenKind::Number,
        (_, Ok(kind::CODE)) => TokenKind::Code,
        (_, Ok(kind)) if is_keyword(kind) => TokenKind::Keyword,
        (_, Ok(_)) => TokenKind::Punctuation,
        // A comment or a code literal that is never closed takes the rest of the text, as it does
        // for the compiler.
        (b'/', Err(_)) if scanner.at > start + 1 => TokenKind::Comment,
        (b'[', Err(_)) => TokenKind::Code,
        (_, Err(_)) => TokenKind::Bad,
    }
}
