//! Text from a description, made safe for a comment.

use alloc::{format, string::String};

/// Appends text from a description to a line comment, which it can neither end nor disguise.
pub(super) fn push_comment_text(comment: &mut String, text: &str) {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return comment.push_str(text);
    }
    for c in text.chars() {
        match c {
            '\t' => comment.push(' '),
            ' '..='~' => comment.push(c),
            // This covers line ends, and the marks of direction that rustc refuses in a comment.
            _ => comment.extend(c.escape_debug()),
        }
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
