//! Finds the dumps in a log, a terminal's output or a bug report.

use alloc::vec::Vec;

use crate::machine::mir::{
    keys::{FUNCTION_KEYS, opens_body},
    text::{MappedText, offset_in},
};

const START: &str = "Machine code for function ";
const END: &str = "End machine code";

pub(super) enum Piece<'t> {
    Dump(Dump<'t>),
    /// The last line of a dump whose first is missing.
    LoneEnd(&'t str),
    /// The start of a dump that is inside a string literal.
    Escaped(&'t str),
}

#[derive(Clone, Copy)]
pub(super) struct Dump<'t> {
    /// Its first line, without the prefix.
    pub(super) title: &'t str,
    pub(super) name: &'t str,
    properties: &'t str,
    /// What the log put before its last line and before its first. The last is the better example,
    /// since some logs mark only the first line of a message.
    pub(super) prefixes: [&'t str; 2],
    /// All between its first line and its last.
    pub(super) lines: &'t str,
    pub(super) has_end: bool,
}

impl Dump<'_> {
    pub(super) fn has(&self, property: &str) -> bool {
        self.properties.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| word == property)
    }
}

/// The plain text of a file that holds a dump. `None` if it is rather MIR, which may quote a dump
/// in its comments.
pub(in crate::machine::mir) fn as_log(file: &str) -> Option<MappedText> {
    // Most MIR is told by this alone. It is what both markers share.
    if !file.contains("achine code") {
        return None;
    }
    let log = without_formatting(file);
    let pieces = pieces(log.as_str());
    let has_whole_dump =
        pieces.iter().any(|piece| matches!(piece, Piece::Dump(dump) if dump.has_end));
    let is_mir = starts_like_yaml(file) && (!has_whole_dump || file.lines().any(opens_body));
    (!pieces.is_empty() && !is_mir).then_some(log)
}

/// Whether the first line that is no comment is a marker or a directive, or a key of a function.
fn starts_like_yaml(file: &str) -> bool {
    let mut lines = file.lines().map(str::trim_ascii);
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else {
        return false;
    };
    let key = first.split_once(':').map_or("", |(key, _)| key);
    first.starts_with("---") || first.starts_with("%YAML") || FUNCTION_KEYS.contains(&key)
}

/// Drops a terminal's colour codes, and turns a web page's no-break spaces into plain ones.
fn without_formatting(file: &str) -> MappedText {
    let (mut log, mut rest) = (MappedText::default(), file);
    while let Some(at) = rest.find(['\u{1b}', '\u{a0}']) {
        log.push(&rest[..at], offset_in(file, rest));
        rest = &rest[at..];
        if let Some(after) = rest.strip_prefix('\u{a0}') {
            log.push(" ", offset_in(file, rest));
            rest = after;
        } else {
            // A code is a bracket, any parameters, and a letter.
            let code = rest[1..].strip_prefix(['[', '(']).unwrap_or(&rest[1..]);
            let last = code.trim_start_matches(|c| matches!(c, '0'..='?'));
            rest = last.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(last);
        }
    }
    log.push(rest, offset_in(file, rest));
    log
}

pub(super) fn pieces(log: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    // The dump that has not ended. Its lines run to the end of the log until it does.
    let mut open: Option<Dump<'_>> = None;
    for line in log.split_inclusive('\n') {
        let until_here = |dump: Dump<'_>| offset_in(log, dump.lines)..offset_in(log, line);
        if let Some((prefix, title, rest)) = split_at_marker(line, START) {
            let (name, properties) = match rest.rsplit_once(':') {
                _ if rest.contains("\\n") => {
                    pieces.push(Piece::Escaped(&title[..title.len() - rest.len()]));
                    continue;
                }
                Some(parts) => parts,
                None if prefix.trim_ascii().is_empty() => (rest, ""),
                // It is only mentioned, as in a command that searches for dumps.
                None => continue,
            };
            if let Some(dump) = open {
                pieces.push(Piece::Dump(Dump { lines: &log[until_here(dump)], ..dump }));
            }
            let lines = &log[offset_in(log, line) + line.len()..];
            open = Some(Dump {
                title,
                name,
                properties,
                prefixes: [prefix; 2],
                lines,
                has_end: false,
            });
        } else if let Some((prefix, last, rest)) = split_at_marker(line, END) {
            match open.take() {
                Some(dump) => {
                    let lines = &log[until_here(dump)];
                    let prefixes = [prefix, dump.prefixes[1]];
                    pieces.push(Piece::Dump(Dump { prefixes, lines, has_end: true, ..dump }));
                }
                None if rest.starts_with(" for function ") && rest.ends_with('.') => {
                    pieces.push(Piece::LoneEnd(last));
                }
                None => {}
            }
        }
    }
    pieces.extend(open.map(Piece::Dump));
    pieces
}

/// What precedes `# WORDS` on a line, the line from there on, and what follows the words. At the
/// start of a line the `#` may be missing, since Markdown takes it for the mark of a heading.
fn split_at_marker<'t>(line: &'t str, words: &str) -> Option<(&'t str, &'t str, &'t str)> {
    let line = line.trim_ascii_end();
    let (before, after) = line.split_once(words)?;
    let prefix = before.strip_suffix("# ").or(before.trim_ascii().is_empty().then_some(before))?;
    Some((prefix, &line[prefix.len()..], after))
}
