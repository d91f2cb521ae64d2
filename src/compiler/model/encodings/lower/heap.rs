//! The rows, lists and strings of the table `encodings` as they are written, each stored once.

use alloc::{string::String, vec, vec::Vec};

use crate::{
    desc::{
        Target,
        encodings::{
            rows::HeaderRow,
            table::{Item, List, Ref, Text},
        },
    },
    util::hash::HashMap,
};

/// A target's table `encodings`, and the strings that it adds to the target's.
pub(crate) struct Table {
    words: Vec<u32>,
    text: String,
    /// Where each new string ends in the target's text, once `text` follows that.
    string_ends: Vec<u32>,
}

impl Table {
    /// Adds it to the target that it was made for.
    pub(crate) fn add_to(self, target: &mut Target) {
        let tables = &mut target.tables;
        tables.text.to_mut().push_str(&self.text);
        tables.strings = tables.strings.words().iter().chain(self.string_ends).collect();
        tables.encodings = self.words.into();
    }
}

pub(super) struct Writer {
    table: Table,
    /// How much text and how many strings the target has already.
    old_bytes: usize,
    old_strings: usize,
    known_words: HashMap<Vec<u32>, u32>,
    known_strings: HashMap<String, Text>,
}

impl Writer {
    pub(super) fn new(target: &Target) -> Self {
        // The header comes first, but is known last.
        let words = vec![0; HeaderRow::WIDTH];
        Self {
            table: Table { words, text: String::new(), string_ends: Vec::new() },
            old_bytes: target.tables.text.len(),
            old_strings: target.tables.strings.words().len() - 1,
            known_words: HashMap::default(),
            known_strings: HashMap::from_iter([(String::new(), Text(0))]),
        }
    }

    pub(super) fn finish(mut self, header: HeaderRow) -> Table {
        let mut words = Vec::new();
        header.write(&mut words);
        self.table.words[..HeaderRow::WIDTH].copy_from_slice(&words);
        self.table
    }

    pub(super) fn row<T: Item>(&mut self, row: T) -> Ref<T> {
        let mut words = Vec::with_capacity(T::WIDTH);
        row.write(&mut words);
        Ref::new(self.store(words))
    }

    pub(super) fn list<T: Item>(&mut self, items: &[T]) -> List<T> {
        if items.is_empty() {
            return List::EMPTY;
        }
        let mut words = Vec::with_capacity(items.len() * T::WIDTH);
        items.iter().for_each(|item| item.write(&mut words));
        List::new(self.store(words), items.len() as u32)
    }

    /// Two lists of one length, of which the first leads to the [second](List::following).
    pub(super) fn lists<T: Item, U: Item>(&mut self, first: &[T], second: &[U]) -> List<T> {
        debug_assert_eq!(first.len(), second.len());
        let mut words = Vec::with_capacity(first.len() * (T::WIDTH + U::WIDTH));
        first.iter().for_each(|item| item.write(&mut words));
        second.iter().for_each(|item| item.write(&mut words));
        List::new(self.store(words), first.len() as u32)
    }

    pub(super) fn text(&mut self, text: &str) -> Text {
        if let Some(&known) = self.known_strings.get(text) {
            return known;
        }
        let id = Text((self.old_strings + self.table.string_ends.len()) as u32);
        self.table.text += text;
        self.table.string_ends.push((self.old_bytes + self.table.text.len()) as u32);
        self.known_strings.insert(text.into(), id);
        id
    }

    pub(super) fn texts(&mut self, texts: &[&str]) -> List<Text> {
        let ids: Vec<Text> = texts.iter().map(|text| self.text(text)).collect();
        self.list(&ids)
    }

    fn store(&mut self, words: Vec<u32>) -> u32 {
        *self.known_words.entry(words).or_insert_with_key(|words| {
            let offset = self.table.words.len() as u32;
            self.table.words.extend(words);
            offset
        })
    }
}
