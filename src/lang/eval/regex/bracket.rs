//! Bracket expressions, `[...]`, in the POSIX locale.

use alloc::boxed::Box;

use super::{ByteSet, Malformed, compile::Cursor};

const UNCLOSED: Malformed = "a `[` has no `]`";
const BAD_RANGE: Malformed = "a range in `[...]` is wrong";

/// Reads from after the `[` to past the `]`.
pub(super) fn read(cursor: &mut Cursor<'_>) -> Result<ByteSet, Malformed> {
    let is_negated = cursor.eat(b"^");
    let mut set = Box::new([is_negated; 256]);
    let mut add = |byte: u8| set[usize::from(byte)] = !is_negated;
    // A `]` or `-` that comes first is itself. Unlike in POSIX, it cannot start a range.
    if let [first @ (b']' | b'-'), ..] = *cursor.0 {
        cursor.next();
        add(first);
    }
    while !cursor.eat(b"]") {
        if cursor.0.starts_with(b"-]") {
            cursor.next();
            add(b'-');
        } else if cursor.0.starts_with(b"-") {
            return Err(BAD_RANGE);
        } else if cursor.eat(b"[:") {
            let belongs = cursor.until(b":]").and_then(class).ok_or("a `[:name:]` is unknown")?;
            (0..=u8::MAX).filter(belongs).for_each(&mut add);
        } else if cursor.eat(b"[=") {
            // Each character is equivalent only to itself. llvm-tblgen refuses these two.
            if matches!(cursor.0, [b'-' | b']', ..]) {
                return Err("`-` and `]` cannot stand in `[=...=]`");
            }
            add(named_character(cursor, b"=]")?);
        } else {
            let low = character(cursor)?;
            let is_range = !cursor.0.starts_with(b"-]") && cursor.eat(b"-");
            let high = if is_range { character(cursor)? } else { low };
            if high < low {
                return Err(BAD_RANGE);
            }
            (low..=high).for_each(&mut add);
        }
    }
    Ok(set)
}

/// A byte, or `[.name.]`.
fn character(cursor: &mut Cursor<'_>) -> Result<u8, Malformed> {
    if cursor.eat(b"[.") { named_character(cursor, b".]") } else { cursor.next().ok_or(UNCLOSED) }
}

/// A byte or its name, up to `end`.
fn named_character(cursor: &mut Cursor<'_>, end: &[u8]) -> Result<u8, Malformed> {
    let name = cursor.until(end).ok_or(UNCLOSED)?;
    if let [byte] = *name {
        return Ok(byte);
    }
    let mut named = NAMES.iter().flat_map(|&(first, names)| (first..).zip(names.split(' ')));
    let found = named.find(|(_, names)| names.split('/').any(|known| known.as_bytes() == name));
    found.map(|(byte, _)| byte).ok_or("a character's name in `[...]` is unknown")
}

/// POSIX's names of characters. Each row names consecutive bytes from its first, with a `/`
/// between the names of one byte.
const NAMES: [(u8, &str); 9] = [
    (0x00, "NUL SOH STX ETX EOT ENQ ACK BEL/alert BS/backspace HT/tab LF/newline"),
    (0x0B, "VT/vertical-tab FF/form-feed CR/carriage-return SO SI DLE DC1 DC2 DC3 DC4 NAK SYN"),
    (0x17, "ETB CAN EM SUB ESC FS/IS4 GS/IS3 RS/IS2 US/IS1 space exclamation-mark quotation-mark"),
    (b'#', "number-sign dollar-sign percent-sign ampersand apostrophe left-parenthesis"),
    (b')', "right-parenthesis asterisk plus-sign comma hyphen/hyphen-minus period/full-stop"),
    (b'/', "slash/solidus zero one two three four five six seven eight nine colon semicolon"),
    (b'<', "less-than-sign equals-sign greater-than-sign question-mark commercial-at"),
    (
        b'[',
        "left-square-bracket backslash/reverse-solidus right-square-bracket \
         circumflex/circumflex-accent underscore/low-line grave-accent",
    ),
    (b'{', "left-brace/left-curly-bracket vertical-line right-brace/right-curly-bracket tilde DEL"),
];

/// The test for `[:name:]`.
fn class(name: &[u8]) -> Option<fn(&u8) -> bool> {
    Some(match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| matches!(byte, b' ' | b'\t'),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| matches!(byte, b' '..=b'~'),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| matches!(byte, b' ' | b'\t'..=b'\r'),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return None,
    })
}
