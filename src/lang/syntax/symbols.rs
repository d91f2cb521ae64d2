//! Numbers for the texts of names and string literals, so that the evaluator's thread
//! hashes each text once.

use alloc::{boxed::Box, vec, vec::Vec};
use core::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

use super::token::KEYWORDS;
use crate::{
    lang::op::LetMode,
    util::ids::{TableId, table_ids},
};

table_ids! {
    /// A text that one lexer has met. They are numbered in order of first appearance.
    pub(in crate::lang) struct Symbol;
}

impl Symbol {
    /// The mode that this word names. Their symbols follow those of the keywords.
    pub(super) fn as_let_mode(self) -> Option<LetMode> {
        LetMode::WRITTEN.get(self.index().checked_sub(KEYWORDS.len())?).copied()
    }
}

const RECENT: usize = 2048;

/// Gives equal texts the same symbol.
pub(super) struct Symbols {
    texts: Texts,
    table: HashTable<Symbol>,
    /// Those that were met lately, by a few of their bytes. The table is mostly cold.
    recent: Box<[Symbol]>,
    /// How many texts [`take_new`](Self::take_new) has given out.
    taken: usize,
}

impl Symbols {
    pub(super) fn new() -> Self {
        let recent = vec![Symbol(0); RECENT].into();
        let mut symbols =
            Self { texts: Texts::default(), table: HashTable::new(), recent, taken: 0 };
        for (word, _) in KEYWORDS {
            symbols.look_up(word.as_bytes());
        }
        for mode in LetMode::WRITTEN {
            symbols.intern(mode.name().as_bytes());
        }
        symbols
    }

    #[inline]
    pub(super) fn intern(&mut self, text: &[u8]) -> Symbol {
        let [first, .., last] = *text else { return self.look_up(text) };
        let middle = text[text.len() / 2] as usize;
        let entry = (text.len() * 331 + first as usize * 67 + middle * 13 + last as usize) % RECENT;
        let mut symbol = self.recent[entry];
        if self.texts.get(symbol.index()) != text {
            symbol = self.look_up(text);
            self.recent[entry] = symbol;
        }
        symbol
    }

    fn look_up(&mut self, text: &[u8]) -> Symbol {
        let (texts, hash) = (&mut self.texts, hash_text(text));
        if let Some(&known) = self.table.find(hash, |known| texts.get(known.index()) == text) {
            return known;
        }
        let symbol = Symbol::from_index(texts.len());
        texts.push(text);
        self.table.insert_unique(hash, symbol, |known| hash_text(texts.get(known.index())));
        symbol
    }

    pub(super) fn text(&self, symbol: Symbol) -> &[u8] {
        self.texts.get(symbol.index())
    }

    /// The texts of the symbols that are new since the last call, in order.
    pub(super) fn take_new(&mut self) -> Texts {
        let Texts { bytes, ends } = &self.texts;
        let start = self.taken.checked_sub(1).map_or(0, |last| ends[last]);
        let new_ends = ends[self.taken..].iter().map(|end| end - start).collect();
        self.taken = ends.len();
        Texts { bytes: bytes[start as usize..].to_vec(), ends: new_ends }
    }
}

#[inline(always)]
fn hash_text(text: &[u8]) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write(text);
    hasher.finish()
}

/// A list of texts in one buffer.
#[derive(Default)]
pub(super) struct Texts {
    bytes: Vec<u8>,
    /// `Sources` keeps all text within 32 bits.
    ends: Vec<u32>,
}

impl Texts {
    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline(always)]
    fn get(&self, index: usize) -> &[u8] {
        let ends = self.ends.as_slice();
        let start = if index == 0 { 0 } else { ends[index - 1] };
        &self.bytes.as_slice()[start as usize..ends[index] as usize]
    }

    fn push(&mut self, text: &[u8]) {
        self.bytes.extend_from_slice(text);
        self.ends.push(self.bytes.len() as u32);
    }
}
