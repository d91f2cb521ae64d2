//! The preprocessor: `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::scan::{self, Flaw};
use crate::util::hash::HashSet;

/// The names that are defined.
pub(in crate::lang) type Macros = HashSet<Vec<u8>>;

/// An `#ifdef` or `#ifndef` that awaits its `#endif`.
pub(super) struct Condition {
    place: Range<usize>,
    /// Whether the text under it is read, given the conditions around it too.
    live: bool,
    holds: bool,
    in_else: bool,
}

/// The directive whose `#` is at `at`, which is first on its line.
pub(super) fn directive_at(text: &[u8], at: usize) -> Option<&'static str> {
    let end = scan::word_end(text, at + 1);
    let name = ["ifdef", "ifndef", "else", "endif", "define"]
        .into_iter()
        .find(|name| *name.as_bytes() == text[at + 1..end])?;
    matches!(text[end..], [] | [b' ' | b'\t' | b'\n' | b'\r', ..] | [b'/', b'/' | b'*', ..])
        .then_some(name)
}

/// Obeys the directive at `at`, skips what it switches off, and returns where to go on.
pub(super) fn obey(
    text: &[u8],
    mut at: usize,
    open: &mut Vec<Condition>,
    macros: &mut Macros,
) -> Result<usize, Flaw> {
    loop {
        at = apply(text, at, open, macros)?;
        if open.last().is_none_or(|condition| condition.live) {
            return Ok(at);
        }
        at = next_condition(text, at)?;
        if at == text.len() {
            return Ok(at);
        }
    }
}

/// The mistake of a file that ends with conditions open.
pub(super) fn unclosed(open: &[Condition]) -> Option<Flaw> {
    Some(flaw(open.last()?.place.clone(), "this condition has no `#endif` in its file".into()))
}

fn flaw(place: Range<usize>, message: String) -> Flaw {
    Flaw { resume: place.end, place, message, help: None }
}

fn apply(
    text: &[u8],
    start: usize,
    open: &mut Vec<Condition>,
    macros: &mut Macros,
) -> Result<usize, Flaw> {
    let Some(directive) = directive_at(text, start) else { return Ok(start + 1) };
    let mut end = start + 1 + directive.len();
    let place = start..end;
    let all_live = |open: &[Condition]| open.last().is_none_or(|condition| condition.live);
    if directive == "else" || directive == "endif" {
        let Some(condition) = open.pop() else {
            return Err(flaw(place, format!("this `#{directive}` has no `#ifdef` or `#ifndef`")));
        };
        if directive == "else" {
            if condition.in_else {
                return Err(flaw(place, "this is the second `#else` of one condition".into()));
            }
            let live = !condition.holds && all_live(open);
            open.push(Condition { live, in_else: true, ..condition });
        }
    } else {
        let first =
            end + text[end..].iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        if !text.get(first).is_some_and(|&byte| scan::starts_word(byte)) {
            return Err(flaw(place, format!("`#{directive}` needs a name")));
        }
        end = scan::word_end(text, first);
        if directive == "define" {
            macros.insert(text[first..end].to_vec());
        } else {
            let holds = macros.contains(&text[first..end]) == (directive == "ifdef");
            let live = holds && all_live(open);
            open.push(Condition { place: start..end, live, holds, in_else: false });
        }
    }
    loop {
        match text[end..] {
            [] | [b'\n' | b'\r', ..] => return Ok(end),
            [b' ' | b'\t', ..] => end += 1,
            [b'/', b'/', ..] => return Ok(scan::line_end(text, end)),
            [b'/', b'*', ..] => end = scan::comment_end(text, end)?,
            _ => {
                let message = format!("only a comment may follow this `#{directive}`");
                let help = (directive == "define")
                    .then(|| "a macro has no value; to name a value, use `defvar`".into());
                return Err(Flaw { help, ..flaw(end..scan::line_end(text, end), message) });
            }
        }
    }
}

/// The next directive other than `#define`, or the end, in text that may hold anything.
fn next_condition(text: &[u8], mut at: usize) -> Result<usize, Flaw> {
    loop {
        at = scan::line_end(text, at);
        loop {
            match text[at..] {
                [] => return Ok(at),
                [b' ' | b'\t' | b'\n' | b'\r' | 0x0C, ..] => at += 1,
                [b'/', b'*', ..] => at = scan::comment_end(text, at)?,
                [b'#', ..] if directive_at(text, at).is_some_and(|name| name != "define") => {
                    return Ok(at);
                }
                _ => break,
            }
        }
    }
}
