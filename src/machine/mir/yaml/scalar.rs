//! Finds where each word of a scalar's value was written.
//!
//! The parser gives the value, and the place of the whole. Indenting and folding change only white
//! space, so the other characters of the value come in the order of the file, where each is itself,
//! an escape, or a doubled quote.

use saphyr_parser::ScalarStyle;

use crate::machine::mir::text::{MappedText, offset_in};

/// Appends a value and a line end. `written` is the scalar as it stands at `start` in the file.
pub(super) fn push(
    text: &mut MappedText,
    value: &str,
    style: ScalarStyle,
    written: &str,
    start: usize,
) {
    let in_file = |rest: &str| start + offset_in(written, rest);
    let mut rest = content(written, style);
    let is_quoted = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
    let mut left = value;
    while let Some(next) = left.chars().next() {
        let (length, written_length) = if next.is_ascii_whitespace() {
            (left.len() - left.trim_ascii_start().len(), 0)
        } else if is_quoted {
            rest = skip_space(rest, style);
            (next.len_utf8(), quoted_char(rest, style).0)
        } else {
            rest = rest.trim_ascii_start();
            let word = left.bytes().take_while(|byte| !byte.is_ascii_whitespace()).count();
            (word, word)
        };
        text.push(&left[..length], in_file(rest));
        left = &left[length..];
        rest = rest.get(written_length..).unwrap_or(&rest[rest.len()..]);
    }
    text.push("\n", in_file(rest));
}

/// What follows a scalar's anchor and tag, and its opening quote or the line of its `|`.
fn content(written: &str, style: ScalarStyle) -> &str {
    let mut rest = written;
    while rest.starts_with(['&', '!', '#']) {
        let is_comment = rest.starts_with('#');
        let goes_on = |c: char| if is_comment { c != '\n' } else { !c.is_ascii_whitespace() };
        rest = rest.trim_start_matches(goes_on).trim_ascii_start();
    }
    match style {
        ScalarStyle::Plain => rest,
        ScalarStyle::Literal | ScalarStyle::Folded => {
            rest.trim_start_matches(|c| c != '\n' && c != '\r')
        }
        _ => rest.strip_prefix(['\'', '"']).unwrap_or(rest),
    }
}

/// Skips the white space in a quoted scalar, however it is written.
fn skip_space(mut rest: &str, style: ScalarStyle) -> &str {
    while let (length, true) = quoted_char(rest, style) {
        rest = &rest[length..];
    }
    rest
}

/// How many bytes the first character of a quoted scalar takes, and whether it is white space.
fn quoted_char(rest: &str, style: ScalarStyle) -> (usize, bool) {
    let mut chars = rest.chars();
    match (style, chars.next(), chars.next()) {
        (ScalarStyle::SingleQuoted, Some('\''), Some('\'')) => (2, false),
        (ScalarStyle::DoubleQuoted, Some('\\'), Some(letter)) => {
            let digits = match letter {
                'x' => 2,
                'u' => 4,
                'U' => 8,
                // A backslash before a line end stands for nothing, which is skipped just as well.
                _ => {
                    let is_space = letter.is_ascii_whitespace() || "ntrf".contains(letter);
                    return (1 + letter.len_utf8(), is_space);
                }
            };
            let code = rest.get(2..2 + digits).and_then(|hex| u8::from_str_radix(hex, 16).ok());
            (2 + digits, code.is_some_and(|byte| byte.is_ascii_whitespace()))
        }
        (_, Some(first), _) => (first.len_utf8(), first.is_ascii_whitespace()),
        (_, None, _) => (0, false),
    }
}
