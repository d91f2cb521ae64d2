//! What to say of a character that starts no token.

use alloc::format;

use super::scan::{Scanner, bad_token};
use crate::diag::Diagnostic;

/// Reads the character, and gives the error for it.
#[cold]
pub(super) fn read(scanner: &mut Scanner<'_>) -> Diagnostic {
    const LONGEST_CHARACTER: usize = 4;
    let (start, rest) = (scanner.at, scanner.rest());
    let chunk = rest[..rest.len().min(LONGEST_CHARACTER)].utf8_chunks().next();
    let decoded = chunk.and_then(|chunk| chunk.valid().chars().next());
    scanner.at += decoded.map_or(1, char::len_utf8);
    let span = scanner.span_from(start);

    // A byte that is not UTF-8 is read as Latin-1, whose no-break space is worth naming.
    let character = decoded.unwrap_or(char::from(rest[0]));
    let code_point = u32::from(character);
    if let Some((name, repair)) = lookalike(character) {
        let error = bad_token(span, format!("unexpected {name} (U+{code_point:04X})"));
        let error = error.help(repair.help);
        return match repair.replacement {
            Some(plain) => error.replace(span, plain),
            None => error,
        };
    }
    if decoded.is_none_or(char::is_control) {
        return bad_token(span, format!("unexpected byte 0x{:02X}", rest[0]))
            .help("a description is text: UTF-8, or UTF-16 with a byte-order mark");
    }
    if !character.is_ascii() {
        return bad_token(span, format!("unexpected character `{character}` (U+{code_point:04X})"));
    }
    let error = bad_token(span, format!("unexpected character `{character}`"));
    match character {
        '\'' => error.help("strings take double quotes"),
        '+' | '*' | '/' | '&' | '|' => {
            error.help("arithmetic is written with operators such as `!add(a, b)`")
        }
        _ => error,
    }
}

struct Repair {
    help: &'static str,
    /// `None` for quotes, which come in pairs, so that one edit would repair nothing.
    replacement: Option<&'static str>,
}

const SPACE: Repair = Repair { help: "replace it with a plain space", replacement: Some(" ") };
const DELETE: Repair = Repair { help: "delete it", replacement: Some("") };
const HYPHEN: Repair = Repair { help: "write a hyphen: `-`", replacement: Some("-") };
const DOTS: Repair = Repair { help: "write three dots: `...`", replacement: Some("...") };
const STRAIGHTEN: Repair = Repair { help: "write a straight quote: `\"`", replacement: None };
const DOUBLE: Repair = Repair { help: "write a straight double quote: `\"`", replacement: None };

/// The name of a character that word processors and web pages put in place of a plain one.
fn lookalike(character: char) -> Option<(&'static str, Repair)> {
    Some(match character {
        '\u{a0}' => ("no-break space", SPACE),
        '\u{202f}' => ("narrow no-break space", SPACE),
        '\u{2009}' => ("thin space", SPACE),
        '\u{3000}' => ("ideographic space", SPACE),
        '\u{200b}' => ("zero-width space", DELETE),
        '\u{feff}' => ("byte-order mark", DELETE),
        '\u{201c}' | '\u{201d}' | '\u{201e}' => ("curly quote", STRAIGHTEN),
        '\u{2018}' | '\u{2019}' => ("curly quote", DOUBLE),
        '\u{2013}' => ("en dash", HYPHEN),
        '\u{2014}' => ("em dash", HYPHEN),
        '\u{2212}' => ("minus sign", HYPHEN),
        '\u{2026}' => ("ellipsis", DOTS),
        _ => return None,
    })
}
