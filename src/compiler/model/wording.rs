//! Values and names, kept short enough for a message.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::Display;

/// A value's text, cut if it is long.
pub(crate) fn brief(value: impl Display) -> String {
    const MOST_CHARACTERS: usize = 60;
    let mut text = value.to_string();
    if let Some((cut, _)) = text.char_indices().nth(MOST_CHARACTERS) {
        text.replace_range(cut.., "...");
    }
    text
}

/// "`a`, `b` and `c`", or the first few and how many more.
pub(crate) fn name_list(
    names: impl IntoIterator<Item: Display, IntoIter: ExactSizeIterator>,
) -> String {
    const MOST_SHOWN: usize = 12;
    let names = names.into_iter();
    let count = names.len();
    let mut items: Vec<String> = names.take(MOST_SHOWN).map(|name| format!("`{name}`")).collect();
    if count > MOST_SHOWN {
        items.push(format!("{} more", count - MOST_SHOWN));
    }
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
