//! The rows, lists and strings of the table `encodings` as they are written, each stored once.

use alloc::{string::String, vec, vec::Vec};

use crate::{
    compiler::model::copies::{Known, earlier_copy},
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
    /// The offset of each run of words.
    known_words: Known<u32>,
    known_strings: Known<Text>,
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
            known_strings: HashMap::default(),
        }
    }

    pub(super) fn finish(mut self, header: HeaderRow) -> Table {
        let mut words = Vec::new();
        header.write(&mut words);
        self.table.words[..HeaderRow::WIDTH].copy_from_slice(&words);
        self.table
    }

    pub(super) fn row<T: Item>(&mut self, row: T) -> Ref<T> {
        let start = self.table.words.len();
        row.write(&mut self.table.words);
        Ref::new(self.share_from(start))
    }

    pub(super) fn list<T: Item>(&mut self, items: &[T]) -> List<T> {
        if items.is_empty() {
            return List::EMPTY;
        }
        let start = self.table.words.len();
        items.iter().for_each(|item| item.write(&mut self.table.words));
        List::new(self.share_from(start), items.len() as u32)
    }

    /// Two lists of one length, of which the first leads to the [second](List::following).
    pub(super) fn lists<T: Item, U: Item>(&mut self, first: &[T], second: &[U]) -> List<T> {
        debug_assert_eq!(first.len(), second.len());
        let start = self.table.words.len();
        first.iter().for_each(|item| item.write(&mut self.table.words));
        second.iter().for_each(|item| item.write(&mut self.table.words));
        List::new(self.share_from(start), first.len() as u32)
    }

    pub(super) fn text(&mut self, text: &str) -> Text {
        if text.is_empty() {
            return Text(0);
        }
        let Table { text: all, string_ends, .. } = &mut self.table;
        let (start, id) = (all.len(), Text((self.old_strings + string_ends.len()) as u32));
        *all += text;
        if let Some(earlier) = earlier_copy(&mut self.known_strings, all.as_bytes(), start, id) {
            all.truncate(start);
            return earlier;
        }
        string_ends.push((self.old_bytes + all.len()) as u32);
        id
    }

    pub(super) fn texts(&mut self, texts: &[&str]) -> List<Text> {
        let ids: Vec<Text> = texts.iter().map(|text| self.text(text)).collect();
        self.list(&ids)
    }

    /// The offset of the words that were just written from `start` on. They are taken back if the
    /// table had them already.
    fn share_from(&mut self, start: usize) -> u32 {
        let (words, offset) = (&mut self.table.words, start as u32);
        let earlier = earlier_copy(&mut self.known_words, words, start, offset);
        earlier.inspect(|_| words.truncate(start)).unwrap_or(offset)
    }
}
