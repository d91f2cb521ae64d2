//! The strings, lists and rows that tables share, each stored once.

use alloc::{string::String, vec, vec::Vec};

use super::word;
use crate::{
    compiler::model::copies::{Known, earlier_copy},
    desc::v1::Storage,
    util::hash::{Fast, HashMap},
};

/// The number of the empty string, and the offset of the empty list.
const EMPTY: u32 = 0;

/// The tables `text`, `strings` and `lists`.
pub(super) struct Pool<'a> {
    text: String,
    /// Where each string starts, and then where the last one ends.
    bounds: Vec<u32>,
    string_numbers: HashMap<&'a str, u32>,
    /// Each list, after its length.
    lists: Vec<u32>,
    /// Where each list starts.
    list_offsets: Known<u32>,
}

impl<'a> Pool<'a> {
    /// With room for about so many strings that are to be shared.
    pub(super) fn new(strings: usize) -> Self {
        Self {
            text: String::new(),
            bounds: vec![0, 0],
            string_numbers: HashMap::with_capacity_and_hasher(strings, Fast),
            lists: vec![0],
            list_offsets: HashMap::default(),
        }
    }

    pub(super) fn finish(self, tables: &mut Storage) {
        tables.text = self.text.into();
        tables.strings = self.bounds.into();
        tables.lists = self.lists.into();
    }

    pub(super) fn string(&mut self, text: &'a str) -> u32 {
        if text.is_empty() {
            return EMPTY;
        }
        let next = word(self.bounds.len() - 1);
        let number = *self.string_numbers.entry(text).or_insert(next);
        if number == next { self.unique_string(text) } else { number }
    }

    /// Adds a string without looking for an equal one, which suits a name.
    pub(super) fn unique_string(&mut self, text: &str) -> u32 {
        let number = word(self.bounds.len() - 1);
        self.text.push_str(text);
        self.bounds.push(word(self.text.len()));
        number
    }

    /// A list of strings.
    pub(super) fn strings(&mut self, texts: impl Iterator<Item = &'a str>) -> u32 {
        let numbers: Vec<u32> = texts.map(|text| self.string(text)).collect();
        self.list(numbers)
    }

    pub(super) fn list(&mut self, items: impl IntoIterator<Item = u32>) -> u32 {
        let start = self.lists.len();
        self.lists.push(0);
        self.lists.extend(items);
        self.share_last_list(start)
    }

    /// A list of differences from the least item, and that item.
    pub(super) fn shifted_list(&mut self, items: impl Iterator<Item = u32> + Clone) -> (u32, u32) {
        let base = items.clone().min().unwrap_or(0);
        (self.list(items.map(|item| item - base)), base)
    }

    /// Completes the list that has just been appended, or takes it back if an equal one exists.
    fn share_last_list(&mut self, start: usize) -> u32 {
        self.lists[start] = word(self.lists.len() - start - 1);
        let earlier = match self.lists[start] {
            0 => Some(EMPTY),
            _ => earlier_copy(&mut self.list_offsets, &self.lists, start, word(start)),
        };
        let Some(earlier) = earlier else { return word(start) };
        self.lists.truncate(start);
        earlier
    }
}

/// The items of a set of numbers, which are given rising: how many all-zero words come first, and
/// then the others.
pub(super) fn bit_set(members: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut members = members.peekable();
    let Some(skipped) = members.peek().map(|first| first / u32::BITS) else { return Vec::new() };
    let mut words = vec![skipped];
    for member in members {
        let position = (member / u32::BITS - skipped) as usize + 1;
        words.resize(position + 1, 0);
        words[position] |= 1 << (member % u32::BITS);
    }
    words
}

/// A table whose equal rows are merged.
pub(super) struct SharedRows<const WIDTH: usize> {
    pub(super) words: Vec<u32>,
    numbers: HashMap<[u32; WIDTH], u32>,
}

impl<const WIDTH: usize> SharedRows<WIDTH> {
    /// With room for about so many, since a map that grows hashes every row again.
    pub(super) fn new(rows: usize) -> Self {
        Self { words: Vec::new(), numbers: HashMap::with_capacity_and_hasher(rows, Fast) }
    }

    #[inline]
    pub(super) fn add(&mut self, row: [u32; WIDTH]) -> u32 {
        let next = word(self.numbers.len());
        *self.numbers.entry(row).or_insert_with(|| {
            self.words.extend_from_slice(&row);
            next
        })
    }
}
