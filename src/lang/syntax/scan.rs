//! Reading one token, or one comment, from the text of a file.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::{
    symbols::Symbols,
    token::{KEYWORDS, kind},
};
use crate::{
    diag::nearest,
    lang::op::{OPERATORS, Op},
};

/// A token's kind and value, and the offset of its end.
pub(super) type Scanned = (u8, i64, usize);

/// Text that is no token.
pub(super) struct Flaw {
    pub(super) place: Range<usize>,
    pub(super) message: String,
    pub(super) help: Option<String>,
    /// Where to go on reading.
    pub(super) resume: usize,
}

fn flaw(place: Range<usize>, message: impl Into<String>, help: Option<&str>) -> Flaw {
    Flaw { resume: place.end, place, message: message.into(), help: help.map(String::from) }
}

const IS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = (byte as u8).is_ascii_alphanumeric() || byte as u8 == b'_';
        byte += 1;
    }
    table
};

pub(super) fn starts_word(byte: u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'_')
}

#[inline(always)]
pub(super) fn word_end(text: &[u8], mut at: usize) -> usize {
    while at < text.len() && IS_WORD[text[at] as usize] {
        at += 1;
    }
    at
}

/// The offset of the next line break, or of the end.
pub(super) fn line_end(text: &[u8], mut at: usize) -> usize {
    // Eight bytes at a time, while none is below 14.
    while let Some(word) = text[at..].first_chunk::<8>() {
        let word = u64::from_le_bytes(*word);
        if word.wrapping_sub(0x0E0E_0E0E_0E0E_0E0E) & !word & 0x8080_8080_8080_8080 != 0 {
            break;
        }
        at += 8;
    }
    while at < text.len() && text[at] != b'\n' && text[at] != b'\r' {
        at += 1;
    }
    at
}

fn run_end(text: &[u8], at: usize, belongs: impl Fn(u8) -> bool) -> usize {
    at + text[at..].iter().take_while(|&&byte| belongs(byte)).count()
}

/// The end of the `/*` comment at `start`. Comments nest.
pub(super) fn comment_end(text: &[u8], start: usize) -> Result<usize, Flaw> {
    let (mut at, mut depth) = (start + 2, 1_usize);
    while depth > 0 {
        match text[at..] {
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [_, ..] => at += 1,
            [] => {
                let help = "comments nest, so each `/*` inside it needs a `*/` too";
                let flaw = flaw(start..start + 2, "this comment is never closed", Some(help));
                return Err(Flaw { resume: at, ..flaw });
            }
        }
    }
    Ok(at)
}

#[inline(always)]
pub(super) fn word(text: &[u8], start: usize, symbols: &mut Symbols) -> Scanned {
    let end = word_end(text, start + 1);
    let symbol = symbols.intern(&text[start..end]) as usize;
    let kind = if symbol < KEYWORDS.len() { KEYWORDS[symbol].1 } else { kind::IDENTIFIER };
    (kind, symbol as i64, end)
}

/// Any token but a word or plain punctuation.
pub(super) fn other(text: &[u8], start: usize, symbols: &mut Symbols) -> Result<Scanned, Flaw> {
    match text[start..] {
        [b'"', ..] => string(text, start, symbols),
        [b'0'..=b'9', ..] => digits(text, start, symbols),
        [b'$', first, ..] if starts_word(first) => {
            let end = word_end(text, start + 1);
            Ok((kind::DAG_NAME, symbols.intern(&text[start + 1..end]).into(), end))
        }
        [b'$', ..] => {
            let place = start..word_end(text, start + 1);
            Err(flaw(place, "a name after `$` must start with a letter or `_`", None))
        }
        [b'[', b'{', ..] => code(text, start, symbols),
        [b'!', ..] => operator(text, start),
        [b'-' | b'+', b'0'..=b'9', ..] => decimal(text, start),
        [b'.', b'.', b'.', ..] => Ok((kind::ELLIPSIS, 0, start + 3)),
        [b'.', b'.', ..] => Err(flaw(
            start..start + 2,
            "`..` is not a token",
            Some("a range has three dots: `0...7`"),
        )),
        [sign @ (b'[' | b'.' | b'-' | b'#'), ..] => Ok((sign, 0, start + 1)),
        _ => Err(stranger(text, start)),
    }
}

/// A number, or a name such as `8bit` (token-identifiers.td).
fn digits(text: &[u8], start: usize, symbols: &mut Symbols) -> Result<Scanned, Flaw> {
    let after = run_end(text, start, |byte| byte.is_ascii_digit());
    let (kind, radix) = match text[after..] {
        [b'x', digit, ..] if digit.is_ascii_hexdigit() => (kind::INTEGER, 16),
        [b'b', b'0' | b'1', ..] => (kind::BINARY, 2),
        [letter, ..] if starts_word(letter) => return Ok(word(text, start, symbols)),
        _ => return decimal(text, start),
    };
    if text[start..after] != *b"0" {
        return decimal(text, start);
    }
    let end = run_end(text, after + 1, |byte| char::from(byte).is_digit(radix));
    let value = number(&text[after + 1..end], radix).ok_or_else(|| too_large(start..end))?;
    Ok((kind, value as i64, end))
}

/// Without a minus sign a number may use all 64 bits, and then wraps.
fn decimal(text: &[u8], start: usize) -> Result<Scanned, Flaw> {
    let first = start + usize::from(!text[start].is_ascii_digit());
    let end = run_end(text, first, |byte| byte.is_ascii_digit());
    let value = number(&text[first..end], 10).and_then(|size| match text[start] {
        b'-' => 0_i64.checked_sub_unsigned(size),
        _ => Some(size as i64),
    });
    Ok((kind::INTEGER, value.ok_or_else(|| too_large(start..end))?, end))
}

fn number(digits: &[u8], radix: u32) -> Option<u64> {
    digits.iter().try_fold(0_u64, |value, &digit| {
        value.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    })
}

fn too_large(place: Range<usize>) -> Flaw {
    flaw(place, "this number does not fit in 64 bits", None)
}

fn string(text: &[u8], start: usize, symbols: &mut Symbols) -> Result<Scanned, Flaw> {
    let mut unescaped = Vec::new();
    let mut bad_escape = None;
    let mut piece = start + 1;
    loop {
        let mut at = piece;
        while at < text.len() && !matches!(text[at], b'"' | b'\\' | b'\n' | b'\r') {
            at += 1;
        }
        match text[at..] {
            [b'"', ..] if piece == start + 1 => {
                return Ok((kind::STRING, symbols.intern(&text[piece..at]).into(), at + 1));
            }
            [b'"', ..] => {
                if let Some(escape) = bad_escape {
                    let help = r#"the escapes are `\\`, `\'`, `\"`, `\t` and `\n`"#;
                    let flaw = flaw(escape..escape + 2, "unknown escape in a string", Some(help));
                    return Err(Flaw { resume: at + 1, ..flaw });
                }
                unescaped.extend_from_slice(&text[piece..at]);
                return Ok((kind::STRING, symbols.intern(&unescaped).into(), at + 1));
            }
            [b'\\', escape, ..] if escape != b'\n' && escape != b'\r' => {
                unescaped.extend_from_slice(&text[piece..at]);
                match escape {
                    b'\\' | b'\'' | b'"' => unescaped.push(escape),
                    b't' => unescaped.push(b'\t'),
                    b'n' => unescaped.push(b'\n'),
                    _ => bad_escape = bad_escape.or(Some(at)),
                }
                piece = at + 2;
            }
            _ => {
                let help = "add the closing `\"`; for text of several lines, use `[{ ... }]`";
                let place = start..line_end(text, at);
                return Err(flaw(place, "this string is not closed on its line", Some(help)));
            }
        }
    }
}

/// The character after a `}` is consumed, so `}}]` closes nothing (code-literals.td).
fn code(text: &[u8], start: usize, symbols: &mut Symbols) -> Result<Scanned, Flaw> {
    let mut at = start + 2;
    while at + 1 < text.len() {
        if text[at] != b'}' {
            at += 1;
        } else if text[at + 1] == b']' {
            return Ok((kind::CODE, symbols.intern(&text[start + 2..at]).into(), at + 2));
        } else {
            at += 2;
        }
    }
    let help = "close it with `}]`, and put a space before that if the code ends in `}`";
    let flaw = flaw(start..start + 2, "this code literal is never closed", Some(help));
    Err(Flaw { resume: text.len(), ..flaw })
}

fn operator(text: &[u8], start: usize) -> Result<Scanned, Flaw> {
    let end = run_end(text, start + 1, |byte| byte.is_ascii_alphabetic());
    let name = &text[start + 1..end];
    match OPERATORS.binary_search_by(|(known, _)| known.as_bytes().cmp(name)) {
        Ok(index) if OPERATORS[index].1 == Op::Cond => Ok((kind::COND, 0, end)),
        Ok(index) => Ok((kind::OPERATOR, index as i64, end)),
        Err(_) => {
            let name = String::from_utf8_lossy(name);
            let help = nearest(&name, OPERATORS.iter().map(|(known, _)| *known))
                .map(|meant| format!("did you mean `!{meant}`?"));
            Err(flaw(start..end, format!("`!{name}` is not an operator"), help.as_deref()))
        }
    }
}

/// Characters that word processors and web pages put in place of plain ones.
const LOOKALIKES: &[(char, &str, &str)] = &[
    ('\u{a0}', "no-break space", "replace it with a plain space"),
    ('\u{202f}', "narrow no-break space", "replace it with a plain space"),
    ('\u{2009}', "thin space", "replace it with a plain space"),
    ('\u{3000}', "ideographic space", "replace it with a plain space"),
    ('\u{200b}', "zero-width space", "delete it"),
    ('\u{feff}', "byte-order mark", "delete it"),
    ('\u{201c}', "curly quote", "write a straight quote: `\"`"),
    ('\u{201d}', "curly quote", "write a straight quote: `\"`"),
    ('\u{201e}', "curly quote", "write a straight quote: `\"`"),
    ('\u{2018}', "curly quote", "write a straight double quote: `\"`"),
    ('\u{2019}', "curly quote", "write a straight double quote: `\"`"),
    ('\u{2013}', "en dash", "write a hyphen: `-`"),
    ('\u{2014}', "em dash", "write a hyphen: `-`"),
    ('\u{2212}', "minus sign", "write a hyphen: `-`"),
    ('\u{2026}', "ellipsis", "write three dots: `...`"),
];

#[cold]
fn stranger(text: &[u8], start: usize) -> Flaw {
    let chunk = text[start..text.len().min(start + 4)].utf8_chunks().next();
    let character = chunk.and_then(|chunk| chunk.valid().chars().next());
    // A lone byte is read as Latin-1.
    let shown = character.unwrap_or(char::from(text[start]));
    let place = start..start + character.map_or(1, char::len_utf8);
    let number = u32::from(shown);
    if let Some((_, name, help)) = LOOKALIKES.iter().find(|(known, ..)| *known == shown) {
        return flaw(place, format!("unexpected {name} (U+{number:04X})"), Some(help));
    }
    if character.is_none_or(char::is_control) {
        let message = format!("unexpected byte 0x{:02X}", text[start]);
        return flaw(
            place,
            message,
            Some("a description is text: UTF-8, or UTF-16 with a byte-order mark"),
        );
    }
    let help = match shown {
        '\'' => Some("strings take double quotes"),
        '+' | '*' | '/' | '&' | '|' => {
            Some("arithmetic is written with operators such as `!add(a, b)`")
        }
        _ => None,
    };
    match shown.is_ascii() {
        true => flaw(place, format!("unexpected character `{shown}`"), help),
        false => flaw(place, format!("unexpected character `{shown}` (U+{number:04X})"), help),
    }
}
