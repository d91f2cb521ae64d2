//! Where llc's YAML is not the standard's.
//!
//! llc writes the arguments of a call site as a list with dashes inside braces, does not mind how
//! the lines inside brackets are indented, and accepts a function right after the IR. Such text is
//! made standard here, with every offset kept.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use crate::{diag::Diagnostic, machine::mir::text::offset_in};

/// Cuts a file into its documents, each with its directives and markers. They are parsed one by
/// one, so that a mistake in one hides nothing in the next.
pub(in crate::machine::mir) fn split_documents(file: &str) -> Vec<Range<usize>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Seen {
        Nothing,
        Directives,
        /// The `|` that opens the IR.
        Bar,
        IndentedIr,
        Other,
    }

    let (mut documents, mut start, mut seen) = (Vec::new(), 0, Seen::Nothing);
    let mut cut = |at| documents.push(core::mem::replace(&mut start, at)..at);
    for line in file.split_inclusive('\n') {
        let at = offset_in(file, line);
        let after =
            |marker| line.strip_prefix(marker).filter(|rest| rest.bytes().take(1).all(is_space));
        let mut content = line;
        if after("%YAML").or(after("%TAG")).is_some() {
            if core::mem::replace(&mut seen, Seen::Directives) != Seen::Directives {
                cut(at);
            }
            continue;
        } else if let Some(rest) = after("---") {
            if seen != Seen::Directives {
                cut(at);
            }
            (content, seen) = (rest, Seen::Nothing);
        } else if after("...").is_some() {
            cut(at + line.len());
            seen = Seen::Nothing;
            continue;
        }
        let is_indented = content.starts_with([' ', '\t']);
        seen = match (seen, content.trim_ascii_start().bytes().next()) {
            (_, None | Some(b'#')) => seen,
            (Seen::Nothing, Some(b'|')) => Seen::Bar,
            (Seen::Bar | Seen::IndentedIr, _) if is_indented => Seen::IndentedIr,
            // llc passes over a function that has no `---` after the IR. Here it is checked.
            (Seen::IndentedIr, _) => {
                cut(at);
                Seen::Other
            }
            _ => Seen::Other,
        };
    }
    cut(file.len());
    documents.retain(|document| !document.is_empty());
    documents
}

/// The same document with what is in brackets written as the standard asks. `None` if that
/// changes nothing, or a bracket is never closed.
pub(super) fn as_strict_yaml(document: &str) -> Option<String> {
    let mut bytes = document.as_bytes().to_vec();
    // How far the brackets so far reach, and the indentation of the key above a block of text.
    let (mut done, mut text_below) = (0, None);
    for line in document.split_inclusive('\n') {
        let content = line.trim_ascii_start();
        let indentation = line.len() - content.len();
        let is_text = text_below.is_some_and(|key| indentation > key);
        if is_text
            || content.is_empty()
            || content.starts_with('#')
            || offset_in(document, line) < done
        {
            continue;
        }
        let mut value = content.trim_start_matches(['-', ' ']);
        if !value.starts_with(['[', '{']) {
            value = value.split_once(':').map_or(value, |(_, rest)| rest.trim_ascii_start());
        }
        text_below = value.starts_with(['|', '>']).then_some(indentation);
        if value.starts_with(['[', '{']) {
            let start = offset_in(document, value);
            done = start + straighten(&mut bytes[start..])?;
        }
    }
    String::from_utf8(bytes).ok().filter(|strict| strict != document)
}

/// Puts the brackets that `text` starts with on one line, with brackets and commas in place of
/// dashes. Returns their length.
fn straighten(text: &mut [u8]) -> Option<usize> {
    enum Open {
        Bracket,
        /// A list with dashes, and where its last one is.
        Dashes(usize),
    }

    let mut open = Vec::new();
    // The last byte that was not white space.
    let (mut at, mut previous) = (0, b'[');
    loop {
        let is_dash = *text.get(at)? == b'-' && is_space(*text.get(at + 1)?);
        if let (b',' | b']' | b'}', Some(&Open::Dashes(dash))) = (text[at], open.last()) {
            // The list's bracket needs a space to stand in. If none is here, take the dash's.
            if text[at - 1] != b' ' {
                text[dash + 1..at].rotate_left(1);
            }
            text[at - 1] = b']';
            open.pop();
        }
        match (text[at], open.last_mut()) {
            (b'[' | b'{', _) => open.push(Open::Bracket),
            (b']' | b'}', _) => drop(open.pop()),
            (_, Some(Open::Dashes(last))) if is_dash => (text[at], *last) = (b',', at),
            _ if is_dash && previous == b':' => {
                text[at] = b'[';
                open.push(Open::Dashes(at));
            }
            (b'\'' | b'"', _) if b"[{,:'".contains(&previous) => at = closing_quote(text, at)?,
            (b'#', _) if text[at - 1] == b' ' => {
                text[at..]
                    .iter_mut()
                    .take_while(|byte| **byte != b'\n')
                    .for_each(|byte| *byte = b' ');
            }
            (b',', _) if previous == b',' => text[at] = b' ',
            (b'\n' | b'\r' | b'\t', _) => text[at] = b' ',
            _ => {}
        }
        if text[at] != b' ' {
            previous = text[at];
        }
        at += 1;
        if open.is_empty() {
            return Some(at);
        }
    }
}

fn closing_quote(text: &[u8], opening: usize) -> Option<usize> {
    let (quote, mut at) = (text[opening], opening + 1);
    while *text.get(at)? != quote {
        at += if quote == b'"' && text[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}

fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace()
}

/// Adds the likely cause to what the parser said of an offset in a document.
pub(super) fn explain(error: Diagnostic, document: &str, offset: usize) -> Diagnostic {
    let before = document.get(..offset).unwrap_or(document);
    let here = &document[before.rfind('\n').map_or(0, |end| end + 1)..];
    // Of a tab below a `|`, the parser names the bar.
    let mut near = here.lines().take(2);
    if near.any(|line| line.trim_start_matches(' ').starts_with('\t')) {
        error.help("YAML is indented with spaces, not tabs")
    } else if here.lines().take(1).any(|line| line.contains(['\u{a0}', '\u{feff}'])) {
        error.help("this line holds a no-break space or a byte-order mark; remove it")
    } else if before.lines().any(|line| line.trim_ascii_end() == "body:") {
        error.help("write `body: |` above the blocks")
    } else if error.message.contains("expected key") || error.message.contains("indented") {
        error.help("this is indented neither like the keys above nor like the text of the last one")
    } else {
        error
    }
}
