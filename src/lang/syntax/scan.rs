//! Reading one token, or one comment, from the text of a file.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::ops::Range;

use super::{
    bad_characters,
    symbols::Symbols,
    token::{KEYWORDS, Payload, kind},
};
use crate::{
    diag::{Diagnostic, SourceFile, Span, nearest},
    lang::{
        codes::BAD_TOKEN,
        op::{OPERATORS, Op},
    },
    util::ids::TableId,
};

/// A token's kind, and what it says.
pub(super) type Scanned = (u8, Payload);

/// A place in the text of one file. Each method that reads something moves past it, even if it
/// is wrong, so that reading can go on after an error.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    text: &'a [u8],
    /// What the file's first byte is numbered in spans.
    base: u32,
    pub(super) at: usize,
}

impl<'a> Scanner<'a> {
    /// A scanner at the start of some bytes of a file.
    pub(super) fn new(file: &'a SourceFile, bytes: Range<usize>) -> Self {
        Self { text: &file.text[..bytes.end], base: file.base, at: bytes.start }
    }

    /// A scanner of a text that is no part of a description.
    #[cfg(feature = "cli")]
    pub(super) fn over(text: &'a [u8]) -> Self {
        Self { text, base: 0, at: 0 }
    }

    #[inline(always)]
    pub(super) fn peek(&self) -> Option<u8> {
        if self.at < self.text.len() { Some(self.text[self.at]) } else { None }
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    /// `Sources` keeps every offset within 32 bits.
    #[inline(always)]
    fn span(&self, bytes: Range<usize>) -> Span {
        Span { start: self.base + bytes.start as u32, end: self.base + bytes.end as u32 }
    }

    /// What has been read since an offset.
    #[inline(always)]
    pub(super) fn span_from(&self, start: usize) -> Span {
        self.span(start..self.at)
    }

    pub(super) fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a [u8] {
        let (text, start) = (self.text, self.at);
        while self.at < text.len() && belongs(text[self.at]) {
            self.at += 1;
        }
        &text[start..self.at]
    }

    /// Reads letters, digits and `_`.
    #[inline(always)]
    pub(super) fn take_word(&mut self) -> &'a [u8] {
        let (text, start) = (self.text, self.at);
        let mut end = start;
        while end < text.len() && IS_IN_WORD[text[end] as usize] {
            end += 1;
        }
        self.at = end;
        &text[start..end]
    }

    /// Moves past spaces, of which indented text has long runs.
    #[inline(always)]
    pub(super) fn skip_spaces(&mut self) {
        let (text, mut end) = (self.text, self.at);
        while end < text.len() && text[end] == b' ' {
            end += 1;
        }
        self.at = end;
    }

    /// Moves to the next line break, or to the end.
    pub(super) fn skip_line(&mut self) {
        // Much of a description is comments, so go eight bytes at a time while none is as low as
        // a line break. Only a byte below the limit gains a high bit by the subtraction.
        const LIMITS: u64 = u64::from_le_bytes([b'\r' + 1; 8]);
        const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
        while let Some(&bytes) = self.rest().first_chunk() {
            let bytes = u64::from_le_bytes(bytes);
            if bytes.wrapping_sub(LIMITS) & !bytes & HIGH_BITS != 0 {
                break;
            }
            self.at += 8;
        }
        while !matches!(self.peek(), None | Some(b'\n' | b'\r')) {
            self.at += 1;
        }
    }

    /// Reads a `/*` comment. They nest (comments-nested.td).
    pub(super) fn skip_block_comment(&mut self) -> Result<(), Diagnostic> {
        let opener = self.span(self.at..self.at + 2);
        self.at += 2;
        let mut depth = 1_usize;
        while depth > 0 {
            match self.rest() {
                [b'*', b'/', ..] => (self.at, depth) = (self.at + 2, depth - 1),
                [b'/', b'*', ..] => (self.at, depth) = (self.at + 2, depth + 1),
                [_, ..] => self.at += 1,
                [] => {
                    return Err(bad_token(opener, "this comment is never closed")
                        .help("comments nest, so each `/*` inside it needs a `*/` too"));
                }
            }
        }
        Ok(())
    }

    /// Reads an identifier or a keyword.
    #[inline(always)]
    pub(super) fn word(&mut self, symbols: &mut Symbols) -> Scanned {
        let symbol = symbols.intern(self.take_word());
        let is_keyword = symbol.index() < KEYWORDS.len();
        let kind = if is_keyword { KEYWORDS[symbol.index()].1 } else { kind::IDENTIFIER };
        (kind, Payload::from_symbol(symbol))
    }

    /// Reads a token that does not start with a letter, and is not plain from its first byte.
    pub(super) fn other_token(&mut self, symbols: &mut Symbols) -> Result<Scanned, Diagnostic> {
        let start = self.at;
        match *self.rest() {
            [b'"', ..] => Ok((kind::STRING, Payload::from_symbol(symbols.intern(&self.string()?)))),
            [b'0'..=b'9', ..] => self.number_or_word(symbols),
            [b'$', ..] => self.dag_name(symbols),
            [b'[', b'{', ..] => self.code(symbols),
            [b'!', ..] => self.operator(),
            [b'-' | b'+', b'0'..=b'9', ..] => self.decimal(),
            [b'.', b'.', b'.', ..] => {
                self.at += 3;
                Ok((kind::ELLIPSIS, Payload::NONE))
            }
            [b'.', b'.', ..] => {
                self.at += 2;
                let dots = self.span_from(start);
                Err(bad_token(dots, "`..` is not a token")
                    .help("a range has three dots: `0...7`")
                    .replace(dots, "..."))
            }
            [punctuation @ (b'[' | b'.' | b'-' | b'#'), ..] => {
                self.at += 1;
                Ok((punctuation, Payload::NONE))
            }
            _ => Err(bad_characters::read(self)),
        }
    }

    fn dag_name(&mut self, symbols: &mut Symbols) -> Result<Scanned, Diagnostic> {
        let start = self.at;
        self.at += 1;
        match self.take_word() {
            name @ &[first, ..] if starts_word(first) => {
                Ok((kind::DAG_NAME, Payload::from_symbol(symbols.intern(name))))
            }
            _ => {
                let message = "a name after `$` must start with a letter or `_`";
                Err(bad_token(self.span_from(start), message))
            }
        }
    }

    /// A name may start with digits, as `8bit` does. As in llvm-tblgen, the two characters after
    /// the digits decide, so `0xg` and `0b2` are names (token-identifiers.td).
    fn number_or_word(&mut self, symbols: &mut Symbols) -> Result<Scanned, Diagnostic> {
        let mut ahead = *self;
        let digits = ahead.take_while(|byte| byte.is_ascii_digit());
        let (kind, radix) = match *ahead.rest() {
            [b'x', digit, ..] if digit.is_ascii_hexdigit() => (kind::INTEGER, 16),
            [b'b', b'0' | b'1', ..] => (kind::BINARY, 2),
            [letter, ..] if starts_word(letter) => return Ok(self.word(symbols)),
            _ => return self.decimal(),
        };
        if digits != b"0" {
            return self.decimal();
        }
        let start = self.at;
        self.at += "0x".len();
        let digits = self.take_while(|byte| char::from(byte).is_digit(radix));
        let number = magnitude(digits, radix).ok_or_else(|| self.too_large(start))?;
        Ok((kind, Payload::from_integer(number.cast_signed())))
    }

    /// Without a minus sign a number may use all 64 bits, and then wraps (token-integers.td).
    fn decimal(&mut self) -> Result<Scanned, Diagnostic> {
        let (start, first) = (self.at, self.text[self.at]);
        if matches!(first, b'-' | b'+') {
            self.at += 1;
        }
        let number = match magnitude(self.take_while(|byte| byte.is_ascii_digit()), 10) {
            Some(size) if first == b'-' => 0_i64.checked_sub_unsigned(size),
            size => size.map(u64::cast_signed),
        };
        let number = number.ok_or_else(|| self.too_large(start))?;
        Ok((kind::INTEGER, Payload::from_integer(number)))
    }

    fn too_large(&self, start: usize) -> Diagnostic {
        bad_token(self.span_from(start), "this number does not fit in 64 bits")
    }

    /// Reads a string literal, and gives its value.
    pub(super) fn string(&mut self) -> Result<Cow<'a, [u8]>, Diagnostic> {
        let start = self.at;
        self.at += 1;
        // The value up to the last escape. Most strings have none, and are then not copied.
        let mut unescaped = Vec::new();
        // It is reported at the closing quote, so that reading goes on after the string.
        let mut bad_escape = None;
        loop {
            let plain = self.take_while(|byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r'));
            match *self.rest() {
                [b'"', ..] => {
                    self.at += 1;
                    if let Some(escape) = bad_escape {
                        return Err(bad_token(escape, "unknown escape in a string")
                            .help(r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#));
                    }
                    if unescaped.is_empty() {
                        return Ok(plain.into());
                    }
                    unescaped.extend_from_slice(plain);
                    return Ok(unescaped.into());
                }
                [b'\\', escape, ..] if escape != b'\n' && escape != b'\r' => {
                    unescaped.extend_from_slice(plain);
                    match escape {
                        b'\\' | b'\'' | b'"' => unescaped.push(escape),
                        b't' => unescaped.push(b'\t'),
                        b'n' => unescaped.push(b'\n'),
                        _ => bad_escape = bad_escape.or(Some(self.span(self.at..self.at + 2))),
                    }
                    self.at += 2;
                }
                _ => {
                    self.skip_line();
                    let message = "this string is not closed on its line";
                    return Err(bad_token(self.span_from(start), message)
                        .help("add the closing `\"`; for text of several lines, use `[{ ... }]`"));
                }
            }
        }
    }

    /// As in llvm-tblgen, the character after a `}` is consumed whatever it is, so `}}]` closes
    /// nothing (code-literals.td).
    fn code(&mut self, symbols: &mut Symbols) -> Result<Scanned, Diagnostic> {
        let (text, opener) = (self.text, self.at..self.at + 2);
        let mut end = opener.end;
        while end + 1 < text.len() {
            if text[end] != b'}' {
                end += 1;
            } else if text[end + 1] != b']' {
                end += 2;
            } else {
                self.at = end + 2;
                let symbol = symbols.intern(&text[opener.end..end]);
                return Ok((kind::CODE, Payload::from_symbol(symbol)));
            }
        }
        self.at = text.len();
        Err(bad_token(self.span(opener), "this code literal is never closed")
            .help("close it with `}]`, and put a space before that if the code ends in `}`"))
    }

    fn operator(&mut self) -> Result<Scanned, Diagnostic> {
        let start = self.at;
        self.at += 1;
        let name = self.take_while(|byte| byte.is_ascii_alphabetic());
        match OPERATORS.binary_search_by(|(known, _)| known.as_bytes().cmp(name)) {
            Ok(index) if OPERATORS[index].1 == Op::Cond => Ok((kind::COND, Payload::NONE)),
            Ok(index) if OPERATORS[index].1 == Op::Switch => Ok((kind::SWITCH, Payload::NONE)),
            Ok(index) => Ok((kind::OPERATOR, Payload::from_operator(index))),
            Err(_) => Err(self.unknown_operator(start, &String::from_utf8_lossy(name))),
        }
    }

    #[cold]
    fn unknown_operator(&self, start: usize, name: &str) -> Diagnostic {
        let meant = nearest(name, OPERATORS.iter().map(|&(known, _)| known));
        let meant = meant.map(|meant| format!("!{meant}"));
        // An operator's name ends at a digit, but a repair of `!sh1` must replace that too.
        let mut word_end = *self;
        word_end.take_word();
        bad_token(self.span_from(start), format!("`!{name}` is not an operator"))
            .suggest(Some(word_end.span_from(start)), meant.as_deref())
    }
}

pub(super) fn bad_token(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(BAD_TOKEN, message).at(span)
}

/// Where one end of a span is in a file's text, if it is in that file.
pub(super) fn offset_in(file: &SourceFile, end: u32) -> Option<usize> {
    let offset = usize::try_from(end.checked_sub(file.base)?).ok()?;
    (offset <= file.text.len()).then_some(offset)
}

/// The number that digits spell, if it fits.
fn magnitude(digits: &[u8], radix: u32) -> Option<u64> {
    digits.iter().try_fold(0_u64, |number, &digit| {
        let digit = char::from(digit).to_digit(radix)?;
        number.checked_mul(radix.into())?.checked_add(digit.into())
    })
}

/// A table, since this is asked of most bytes of a description. As a `const`, an unoptimised build would
/// copy it for each.
static IS_IN_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0_u8;
    while byte.is_ascii() {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

pub(super) fn starts_word(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

/// Whether it is a letter or `_`, and then only those and digits.
pub(super) fn is_word(text: &[u8]) -> bool {
    text.first().is_some_and(|&first| starts_word(first))
        && text.iter().all(|&byte| IS_IN_WORD[usize::from(byte)])
}
