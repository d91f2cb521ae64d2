//! The two kinds of text with operands in it: an instruction's `AsmString`, and an operand's `Format`.

use alloc::{string::String, vec::Vec};

/// One arm of an `AsmString`.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Template {
    /// That of its tokens, one after another.
    text: String,
    /// The length of each, and whether it is an operand. None is empty.
    tokens: Vec<(usize, bool)>,
}

/// A piece of a [`Template`].
#[derive(Clone, Copy)]
pub(crate) enum Token<'t> {
    /// Without its escapes, but with its blanks as they were.
    Text(&'t str),
    /// `name` or `name.part`, without the `$` or a modifier.
    Operand(&'t str),
}

/// A piece of a `Format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FormatPiece<'a> {
    Text(&'a str),
    Part(usize),
}

impl Template {
    /// `None` if it is malformed, or has a `${:name}`, which only C++ can print.
    pub(crate) fn parse(asm: &str, arm: usize) -> Option<Self> {
        let chosen = choose_arm(asm, arm)?;
        let mut rest = chosen.as_str();
        let mut template =
            Self { text: String::with_capacity(rest.len()), tokens: Vec::with_capacity(12) };
        while let Some(start) = rest.bytes().position(|byte| matches!(byte, b'$' | b'\\')) {
            template.push(&rest[..start], false);
            let (mark, after) = rest[start..].split_at(1);
            let next = after.chars().next()?;
            let own;
            if mark == "\\" || next == '$' {
                (own, rest) = after.split_at(next.len_utf8());
                let is_blank = mark == "\\" && matches!(next, 'n' | 't');
                template.push(if is_blank { " " } else { own }, false);
                continue;
            }
            (own, rest) = match after.strip_prefix('{') {
                Some(braced) => braced.split_once('}')?,
                None => {
                    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
                    after.split_at(after.bytes().take_while(is_name).count())
                }
            };
            // A modifier is an argument for the operand's `PrintMethod`.
            let name = &own[..own.bytes().take_while(|&byte| byte != b':').count()];
            template.push(Some(name).filter(|name| !name.is_empty())?, true);
        }
        template.push(rest, false);
        Some(template)
    }

    fn push(&mut self, text: &str, is_operand: bool) {
        self.text += text;
        match self.tokens.last_mut() {
            Some((len, false)) if !is_operand => *len += text.len(),
            _ if text.is_empty() => {}
            _ => self.tokens.push((text.len(), is_operand)),
        }
    }

    pub(crate) fn tokens(&self) -> impl ExactSizeIterator<Item = Token<'_>> {
        let mut rest = self.text.as_str();
        self.tokens.iter().map(move |&(len, is_operand)| {
            let own;
            (own, rest) = rest.split_at(len);
            if is_operand { Token::Operand(own) } else { Token::Text(own) }
        })
    }

    /// There must be a token.
    pub(crate) fn remove_first(&mut self) {
        self.text.drain(..self.tokens.remove(0).0);
    }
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

    use super::{Template, Token};

    fn shown(asm: &str, arm: usize) -> Option<String> {
        let show = |token: Token<'_>| -> String {
            match token {
                Token::Text(text) => text.into(),
                Token::Operand(name) => format!("<{name}>"),
            }
        };
        Some(Template::parse(asm, arm)?.tokens().map(show).collect())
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
