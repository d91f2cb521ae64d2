//! Text from a description, made safe for a comment.

use alloc::{format, string::String};

/// Appends text from a description to a line comment, which it can neither end nor disguise.
pub(super) fn push_comment_text(comment: &mut String, mut text: &str) {
    loop {
        let (bytes, mut end) = (text.as_bytes(), 0);
        while end < bytes.len() && matches!(bytes[end], b' '..=b'~') {
            end += 1;
        }
        let (plain, rest) = text.split_at(end);
        *comment += plain;
        let mut characters = rest.chars();
        match characters.next() {
            None => return,
            Some('\t') => comment.push(' '),
            // This covers line ends, and the marks of direction that rustc refuses in a comment.
            Some(other) => comment.extend(other.escape_debug()),
        }
        text = characters.as_str();
    }
}

/// Text from a description as a Markdown code span, for a doc comment.
pub(super) fn code_span(text: &str) -> String {
    let mut shown = String::new();
    push_comment_text(&mut shown, text);
    // The delimiter must be longer than any run of backticks within.
    match shown.split(|c| c != '`').map(str::len).max() {
        Some(run @ 1..) => format!("{0} {shown} {0}", "`".repeat(run + 1)),
        _ if shown.is_empty() => "` `".into(),
        _ => format!("`{shown}`"),
    }
}
