//! Numbers for the texts of names and string literals, so that the evaluator's thread seldom has to
//! look a text up.

use alloc::{boxed::Box, vec::Vec};
use core::mem;

use super::token::KEYWORDS;
use crate::{
    lang::op::LetMode,
    util::ids::{TableId, table_ids},
};

table_ids! {
    /// A text that one lexer has met. They are numbered in order. A reserved word has one symbol,
    /// but another text gets a new one if it has not been met lately. So compare texts, not symbols.
    pub(in crate::lang) struct Symbol;
}

impl Symbol {
    /// The mode that this word names. Their symbols follow those of the keywords.
    pub(super) fn as_let_mode(self) -> Option<LetMode> {
        LetMode::WRITTEN.get(self.index().checked_sub(KEYWORDS.len())?).copied()
    }
}

/// How many symbols are those of keywords and modes.
const RESERVED: usize = KEYWORDS.len() + LetMode::WRITTEN.len();
const RECENT: usize = 4096;
/// A longer text is rarely met again.
const LONGEST_RECENT: usize = 27;

#[derive(Clone, Copy)]
struct Recent {
    symbol: Symbol,
    len: u8,
    text: [u8; LONGEST_RECENT],
}

pub(super) struct Symbols {
    /// By a few bytes of their texts. A reserved word never gives up its entry.
    recent: Box<[Recent]>,
    next: Symbol,
    /// Of the symbols since the last call of [`take_new`](Self::take_new).
    new: Texts,
}

impl Symbols {
    pub(super) fn new() -> Self {
        let vacant = Recent { symbol: Symbol(u32::MAX), len: u8::MAX, text: [0; LONGEST_RECENT] };
        let recent = [vacant].repeat(RECENT).into();
        let mut symbols = Self { recent, next: Symbol(0), new: Texts::default() };
        for (word, _) in KEYWORDS {
            symbols.intern(word.as_bytes());
        }
        for mode in LetMode::WRITTEN {
            symbols.intern(mode.name().as_bytes());
        }
        symbols
    }

    #[inline]
    pub(super) fn intern(&mut self, text: &[u8]) -> Symbol {
        let len = text.len();
        if len > LONGEST_RECENT {
            return self.add(text);
        }
        let entry = &mut self.recent[place_of(text)];
        if entry.len as usize == len && entry.text[..len] == *text {
            return entry.symbol;
        } else if entry.symbol.index() >= RESERVED {
            (entry.symbol, entry.len) = (self.next, len as u8);
            entry.text[..len].copy_from_slice(text);
        }
        self.add(text)
    }

    fn add(&mut self, text: &[u8]) -> Symbol {
        self.new.bytes.extend_from_slice(text);
        self.new.ends.push(self.new.bytes.len() as u32);
        self.next.0 += 1;
        Symbol(self.next.0 - 1)
    }

    /// The texts of the symbols that are new since the last call, in order.
    pub(super) fn take_new(&mut self) -> Texts {
        mem::take(&mut self.new)
    }
}

/// Names that are alike mostly differ near their middle or their end.
#[inline(always)]
fn place_of(text: &[u8]) -> usize {
    let len = text.len();
    let mixed = match *text {
        [] => 0,
        [only] => only as usize,
        [.., before_last, last] => {
            let inner = text[len / 4] as usize * 67
                + text[len / 2] as usize * 613
                + text[len * 2 / 3] as usize * 13;
            len * 1531 + inner + before_last as usize * 211 + last as usize
        }
    };
    mixed % RECENT
}

/// A list of texts in one buffer.
#[derive(Default)]
pub(super) struct Texts {
    bytes: Vec<u8>,
    /// `Sources` keeps all text within 32 bits.
    ends: Vec<u32>,
}

impl Texts {
    /// Whether each is UTF-8.
    pub(super) fn are_utf8(&self) -> bool {
        let are_whole = |all: &str| self.ends.iter().all(|&end| all.is_char_boundary(end as usize));
        str::from_utf8(&self.bytes).is_ok_and(are_whole)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        self.ends
            .iter()
            .map(move |&end| &self.bytes[mem::replace(&mut start, end) as usize..end as usize])
    }
}

#[cfg(test)]
mod tests {
    use alloc::{format, vec::Vec};

    use super::{KEYWORDS, LetMode, Symbols, TableId};

    #[test]
    fn reserved_words_keep_their_symbols_among_many_others() {
        let mut symbols = Symbols::new();
        let names: Vec<_> = (0..50_000).map(|number| format!("{number:x}")).collect();
        let given: Vec<_> = names.iter().map(|name| symbols.intern(name.as_bytes())).collect();
        for (index, (word, _)) in KEYWORDS.iter().enumerate() {
            assert_eq!(symbols.intern(word.as_bytes()).index(), index);
        }
        for mode in LetMode::WRITTEN {
            assert_eq!(symbols.intern(mode.name().as_bytes()).as_let_mode(), Some(mode));
        }
        let new = symbols.take_new();
        let texts: Vec<&[u8]> = new.iter().collect();
        assert!(names.iter().zip(given).all(|(name, it)| texts[it.index()] == name.as_bytes()));
    }
}
