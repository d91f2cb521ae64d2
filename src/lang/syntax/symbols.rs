//! Numbers for the texts of names and string literals, so that the evaluator's thread
//! hashes each text once.

use alloc::vec::Vec;
use core::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::token::KEYWORDS;

/// Texts, numbered from 0 in order of first appearance.
#[derive(Clone, Default)]
pub(in crate::lang) struct Texts {
    bytes: Vec<u8>,
    ends: Vec<u32>,
}

impl Texts {
    pub(in crate::lang) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    pub(in crate::lang) fn get(&self, index: usize) -> &[u8] {
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        &self.bytes[start as usize..self.ends[index] as usize]
    }

    fn push(&mut self, text: &[u8]) {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len() as u32);
    }
}

pub(super) struct Symbols {
    all: Texts,
    table: HashTable<u32>,
    handed_out: usize,
}

impl Symbols {
    pub(super) fn new() -> Self {
        let mut symbols = Self { all: Texts::default(), table: HashTable::new(), handed_out: 0 };
        for (word, _) in KEYWORDS {
            symbols.intern(word.as_bytes());
        }
        symbols
    }

    #[inline]
    pub(super) fn intern(&mut self, text: &[u8]) -> u32 {
        let (all, hash) = (&mut self.all, hash_text(text));
        if let Some(&known) = self.table.find(hash, |&known| all.get(known as usize) == text) {
            return known;
        }
        let symbol = all.len() as u32;
        all.push(text);
        self.table.insert_unique(hash, symbol, |&known| hash_text(all.get(known as usize)));
        symbol
    }

    pub(super) fn text(&self, symbol: i64) -> &[u8] {
        self.all.get(symbol as usize)
    }

    /// The texts that are new since the last call.
    pub(super) fn take_new(&mut self) -> Texts {
        let mut new = Texts::default();
        for symbol in self.handed_out..self.all.len() {
            new.push(self.all.get(symbol));
        }
        self.handed_out = self.all.len();
        new
    }
}

#[inline(always)]
fn hash_text(text: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish()
}
