//! The words of a line of assembly. Each function takes a position in the line, and gives the
//! position after what it found there. It has never heard of instructions.

use crate::desc::encodings::text::is_word_byte;

/// Matches some text, whatever its case, and whatever blanks stand beside punctuation.
///
/// # Errors
/// Gives the position at which the line differs, and how much of `text` had matched.
pub(super) fn literal(line: &str, mut at: usize, text: &str) -> Result<usize, (usize, usize)> {
    for (matched, wanted) in text.char_indices() {
        if wanted == ' ' {
            // A blank is needed only between two words.
            if splits_word(line, at) {
                return Err((at, matched));
            }
            at = after_blanks(line, at);
            continue;
        }
        at = after_optional_blanks(line, at);
        match line[at..].chars().next() {
            Some(found) if found.eq_ignore_ascii_case(&wanted) => at += found.len_utf8(),
            _ => return Err((at, matched)),
        }
    }
    Ok(at)
}

/// A decimal or hex number with an optional sign. One that is too large for any use saturates.
pub(super) fn number(line: &str, at: usize) -> Option<(i128, usize)> {
    let mut at = after_optional_blanks(line, at);
    let is_negative = line[at..].starts_with('-');
    if line[at..].starts_with(['-', '+']) {
        at = after_blanks(line, at + 1);
    }
    let radix = match line.as_bytes()[at..] {
        [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => 16,
        _ => 10,
    };
    let start = if radix == 16 { at + 2 } else { at };
    let length = line[start..].chars().take_while(|digit| digit.is_digit(radix)).count();
    let digits = &line[start..start + length];
    // Other assemblers read `010` as octal, so neither meaning is safe to assume.
    if digits.is_empty() || radix == 10 && length > 1 && digits.starts_with('0') {
        return None;
    }
    let size = i128::from_str_radix(digits, radix).unwrap_or(i128::MAX);
    Some((if is_negative { -size } else { size }, start + length))
}

/// What could be the name of a label: letters, digits, `_`, `.` and `$`, with no digit first.
pub(crate) fn label(text: &str) -> &str {
    let length = text.bytes().take_while(|&byte| is_word_byte(byte) || b".$".contains(&byte));
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        ""
    } else {
        &text[..length.count()]
    }
}

pub(super) fn after_blanks(line: &str, at: usize) -> usize {
    line.len() - line[at..].trim_ascii_start().len()
}

/// Skips blanks, unless they part two words, which only a blank in the instruction's text may do.
pub(super) fn after_optional_blanks(line: &str, at: usize) -> usize {
    let after = after_blanks(line, at);
    if follows_word(line, at) && starts_word(line, after) { at } else { after }
}

pub(super) fn splits_word(line: &str, at: usize) -> bool {
    follows_word(line, at) && starts_word(line, at)
}

/// Whether a position is between two digits, where no operand can end: `r10` is not `r1` and `0`.
pub(super) fn splits_number(line: &str, at: usize) -> bool {
    let is_digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    let (before, after) = line.as_bytes().split_at(at);
    is_digit(before.last()) && is_digit(after.first())
}

fn follows_word(line: &str, at: usize) -> bool {
    line.as_bytes()[..at].last().copied().is_some_and(is_word_byte)
}

fn starts_word(line: &str, at: usize) -> bool {
    line.as_bytes().get(at).copied().is_some_and(is_word_byte)
}
