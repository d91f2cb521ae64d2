//! The two kinds of text with operands in it: an instruction's `AsmString`, and an operand's `Format`.

use alloc::{string::String, vec::Vec};

/// A piece of an `AsmString`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Token {
    /// Without its escapes, but with its blanks as they were.
    Text(String),
    /// `name` or `name.part`, without the `$` or a modifier.
    Operand(String),
}

/// A piece of a `Format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FormatPiece<'a> {
    Text(&'a str),
    Part(usize),
}

/// The tokens of one arm of an `AsmString`. `None` if it is malformed, or has a `${:name}`, which only
/// C++ can print.
pub(crate) fn parse(asm: &str, arm: usize) -> Option<Vec<Token>> {
    let chosen = choose_arm(asm, arm)?;
    let (mut tokens, mut text, mut rest) = (Vec::new(), String::new(), chosen.as_str());
    while let Some(start) = rest.find(['$', '\\']) {
        text += &rest[..start];
        let (mark, after) = rest[start..].split_at(1);
        let next = after.chars().next()?;
        if mark == "\\" || next == '$' {
            text.push(if mark == "\\" && matches!(next, 'n' | 't') { ' ' } else { next });
            rest = &after[next.len_utf8()..];
            continue;
        }
        let name;
        (name, rest) = match after.strip_prefix('{') {
            Some(braced) => braced.split_once('}')?,
            None => {
                let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
                after.split_at(after.find(|c| !is_name(c)).unwrap_or(after.len()))
            }
        };
        // A modifier is an argument for the operand's `PrintMethod`.
        let name = name.split(':').next().filter(|name| !name.is_empty())?;
        tokens.extend([Token::Text(core::mem::take(&mut text)), Token::Operand(name.into())]);
    }
    tokens.push(Token::Text(text + rest));
    tokens.retain(|token| !matches!(token, Token::Text(text) if text.is_empty()));
    Some(tokens)
}

/// Replaces each `{a|b}` by one of its arms, or by nothing if it has too few. Escapes stay.
fn choose_arm(mut asm: &str, wanted: usize) -> Option<String> {
    let mut chosen = String::with_capacity(asm.len());
    // Within braces, which arm this is.
    let mut arm: Option<usize> = None;
    while !asm.is_empty() {
        let (len, next_arm) = match (asm.as_bytes(), arm) {
            ([b'\\', b'\\' | b'$' | b'{' | b'|' | b'}', ..] | [b'$', b'$', ..], _) => (2, arm),
            ([b'$', b'{', ..], _) => (asm.find('}')? + 1, arm),
            ([b'{', ..], None) => (1, Some(0)),
            ([b'|', ..], Some(number)) => (1, Some(number + 1)),
            ([b'}', ..], Some(_)) => (1, None),
            (bytes, _) => {
                let is_mark = |byte: &u8| matches!(byte, b'\\' | b'$' | b'{' | b'|' | b'}');
                (bytes[1..].iter().position(is_mark).map_or(bytes.len(), |at| at + 1), arm)
            }
        };
        if next_arm == arm && arm.is_none_or(|arm| arm == wanted) {
            chosen += &asm[..len];
        }
        (asm, arm) = (&asm[len..], next_arm);
    }
    arm.is_none().then_some(chosen)
}

/// `None` if a `$` starts neither a number nor `$$`.
pub(crate) fn parse_format(mut format: &str) -> Option<Vec<FormatPiece<'_>>> {
    let mut pieces = Vec::new();
    while let Some((text, after)) = format.split_once('$') {
        pieces.push(FormatPiece::Text(text));
        if let Some(rest) = after.strip_prefix('$') {
            pieces.push(FormatPiece::Text("$"));
            format = rest;
        } else {
            let digits;
            (digits, format) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
            pieces.push(FormatPiece::Part(digits.parse().ok()?));
        }
    }
    pieces.push(FormatPiece::Text(format));
    Some(pieces)
}

#[cfg(test)]
mod tests {
    use alloc::{format, string::String};

    use super::{Token, parse};

    fn shown(asm: &str, arm: usize) -> Option<String> {
        let show = |token| match token {
            Token::Text(text) => text,
            Token::Operand(name) => format!("<{name}>"),
        };
        Some(parse(asm, arm)?.into_iter().map(show).collect())
    }

    #[test]
    fn chooses_an_arm_and_reads_the_escapes() {
        let asm = r"mov{l} {$a, ${b}|${b.x:m}, $a}, \{$$1\} $c.4s | x";
        assert_eq!(shown(asm, 0).unwrap(), "movl <a>, <b>, {$1} <c>.4s | x");
        assert_eq!(shown(asm, 1).unwrap(), "mov <b.x>, <a>, {$1} <c>.4s | x");
        assert_eq!(shown(asm, 2).unwrap(), "mov , {$1} <c>.4s | x");
    }

    #[test]
    fn refuses_what_is_malformed() {
        for asm in ["a $", "a $ b", "a ${b", "a {b|c", "${:comment}", "a \\"] {
            assert_eq!(shown(asm, 0), None, "{asm}");
        }
    }
}
