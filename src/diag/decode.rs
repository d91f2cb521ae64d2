//! The one place where the bytes of a file become text.

use alloc::{string::String, vec::Vec};

/// Turns a file as an editor saved it into plain text: UTF-16 and UTF-32 become UTF-8, a
/// byte-order mark is dropped, and lines that end in a lone carriage return end in a line feed.
///
/// All other bytes stay, since TableGen lets comments and strings hold any, such as Latin-1.
///
/// # Errors
/// Says why, if the file starts as UTF-16 or UTF-32 and does not go on so.
pub(crate) fn decode(bytes: Vec<u8>) -> Result<Vec<u8>, &'static str> {
    // YAML's rule: a file starts with a byte-order mark, or else with an ASCII character.
    let mut text = match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => utf32(&bytes, u32::from_le_bytes)?,
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => utf32(&bytes, u32::from_be_bytes)?,
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => bytes,
    };
    const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();
    if text.starts_with(BYTE_ORDER_MARK) {
        text.drain(..BYTE_ORDER_MARK.len());
    }
    // Among lines that end in line feeds, a carriage return is data, which a code literal keeps.
    // A line feed at the very end proves nothing, since tools add one.
    if !text.trim_ascii_end().contains(&b'\n') {
        let end = text.strip_suffix(b"\r\n").map_or(text.len(), <[u8]>::len);
        for byte in text[..end].iter_mut().filter(|byte| **byte == b'\r') {
            *byte = b'\n';
        }
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>, &'static str> {
    let (units, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if rest.is_empty() => Ok(text.into_bytes()),
        _ => Err("it starts as UTF-16, but is cut short or damaged"),
    }
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<Vec<u8>, &'static str> {
    let (units, rest) = bytes.as_chunks();
    let text: Option<String> = units.iter().copied().map(unit).map(char::from_u32).collect();
    match text {
        Some(text) if rest.is_empty() => Ok(text.into_bytes()),
        _ => Err("it starts as UTF-32, but is cut short or damaged"),
    }
}

#[cfg(test)]
mod tests {
    use alloc::{format, vec::Vec};

    use super::decode;

    #[test]
    fn every_form_of_unicode_gives_the_same_text() {
        let text = "// \u{e9} \u{1F600}\ndef a;\n";
        for saved in [text, &format!("\u{FEFF}{text}")] {
            let forms: [Vec<u8>; 5] = [
                saved.into(),
                saved.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                saved.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                saved.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
                saved.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
            ];
            for form in forms {
                assert_eq!(decode(form).unwrap(), text.as_bytes());
            }
        }
        assert!(decode(b"\xFF\xFE\0\0a\0\0".into()).unwrap_err().contains("UTF-32"));
        assert!(decode(b"\xFF\xFEa\0b".into()).unwrap_err().contains("UTF-16"));
    }

    #[test]
    fn a_carriage_return_ends_a_line_only_where_line_feeds_do_not() {
        for (saved, text) in [
            ("a\rb\r", "a\nb\n"),
            ("a\rb\n", "a\nb\n"),
            ("a\r\n", "a\r\n"),
            ("a\rb\nc\r\n", "a\rb\nc\r\n"),
        ] {
            assert_eq!(decode(saved.into()).unwrap(), text.as_bytes());
        }
    }
}
