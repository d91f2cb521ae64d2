//! The strings, lists and rows that tables share, each stored once. `desc::rows` has the layout.

use alloc::{string::String, vec, vec::Vec};

use crate::compiler::model::memo::{Finder, hash_of};

/// The tables `text`, `strings` and `lists`.
pub(super) struct Pool {
    pub(super) text: String,
    pub(super) strings: Vec<u32>,
    pub(super) lists: Vec<u32>,
    known_strings: Finder,
    known_lists: Finder,
}

impl Pool {
    pub(super) fn new() -> Self {
        Self {
            text: String::new(),
            strings: vec![0, 0],
            lists: vec![0],
            known_strings: Finder::default(),
            known_lists: Finder::default(),
        }
    }

    /// Adds a string without looking for an equal one, which suits a name that is unique.
    pub(super) fn new_string(&mut self, text: &str) -> u32 {
        self.text.push_str(text);
        self.strings.push(self.text.len() as u32);
        self.strings.len() as u32 - 2
    }

    pub(super) fn string(&mut self, text: &str) -> u32 {
        if text.is_empty() {
            return 0;
        }
        let new = self.strings.len() as u32 - 1;
        let id = self.known_strings.find_or_add(hash_of(text), new, |id| {
            let bounds = &self.strings[id as usize..];
            &self.text.as_bytes()[bounds[0] as usize..bounds[1] as usize] == text.as_bytes()
        });
        if id == new { self.new_string(text) } else { id }
    }

    pub(super) fn list(&mut self, items: &[u32]) -> u32 {
        self.list_plus(items, 0)
    }

    /// The list of one more than each item.
    pub(super) fn list_from_one(&mut self, items: &[u32]) -> u32 {
        self.list_plus(items, 1)
    }

    /// A shifted list and its base.
    pub(super) fn shifted(&mut self, items: &[u32]) -> (u32, u32) {
        let base = items.iter().copied().min().unwrap_or(0);
        (self.list_plus(items, base.wrapping_neg()), base)
    }

    fn list_plus(&mut self, items: &[u32], added: u32) -> u32 {
        let start = self.lists.len();
        self.lists.push(items.len() as u32);
        self.lists.extend(items.iter().map(|item| item.wrapping_add(added)));
        let (old, new) = self.lists.split_at(start);
        let is_it = |offset: u32| old[offset as usize..].starts_with(new);
        let offset = match new {
            [_] => 0,
            _ => self.known_lists.find_or_add(hash_of(new), start as u32, is_it),
        };
        if offset as usize != start {
            self.lists.truncate(start);
        }
        offset
    }
}

/// A set of numbers, which are given rising and `added` too low: how many all-zero words come first,
/// and then the others.
pub(super) fn set(members: &[u32], added: u32) -> Vec<u32> {
    let mut words = Vec::new();
    for member in members {
        let member = member + added;
        if words.is_empty() {
            words.push(member / 32);
        }
        let at = (member / 32 - words[0]) as usize + 1;
        words.resize(at + 1, 0);
        words[at] |= 1 << (member % 32);
    }
    words
}

/// A table whose equal rows are merged.
#[derive(Default)]
pub(super) struct SharedRows {
    pub(super) words: Vec<u32>,
    known: Finder,
}

impl SharedRows {
    #[inline]
    pub(super) fn add<const WIDTH: usize>(&mut self, row: [u32; WIDTH]) -> u32 {
        let rows = self.words.as_chunks::<WIDTH>().0;
        let new = rows.len() as u32;
        let number = self.known.find_or_add(hash_of(row), new, |at| rows[at as usize] == row);
        if number == new {
            self.words.extend(row);
        }
        number
    }
}
