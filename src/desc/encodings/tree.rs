//! The decoder's tree of jump tables, which narrows a word down to the few opcodes that it may be.
//! It only chooses candidates: the decoder still compares all their fixed bits.

use super::table::Items;
use crate::desc::Opcode;

/// One word of the tree. Positions count from the tree's start, where its root is.
#[derive(Clone, Copy)]
pub(crate) enum Branch {
    /// Some bits of the word, which lie in one half of it, choose among the branches from `first`.
    Switch { shift: u32, width: u32, first: u32 },
    /// One candidate.
    One(Opcode),
    /// The position of a count, which so many `One`s follow in the order of trial.
    Several(u32),
}

impl Branch {
    /// The most bits that a switch reads.
    #[cfg(feature = "build")]
    pub(crate) const WIDEST: u32 = 8;
    /// The last position to which a switch can lead.
    #[cfg(feature = "build")]
    pub(crate) const LAST_FIRST: u32 = u32::MAX >> 11;

    #[cfg(feature = "build")]
    pub(crate) fn pack(self) -> u32 {
        match self {
            Self::Switch { shift, width, first } => first << 11 | (width - 1) << 8 | shift << 1 | 1,
            Self::One(opcode) => opcode.0 << 2,
            Self::Several(position) => position << 2 | 2,
        }
    }

    #[inline(always)]
    fn unpack(word: u32) -> Self {
        if word & 1 != 0 {
            Self::Switch { shift: word >> 1 & 127, width: (word >> 8 & 7) + 1, first: word >> 11 }
        } else if word & 2 == 0 {
            Self::One(Opcode(word >> 2))
        } else {
            Self::Several(word >> 2)
        }
    }
}

/// The opcodes that a word may be, in the order of trial.
#[inline(always)]
pub(crate) fn candidates(tree: Items<'_, u32>, word: u128) -> Candidates<'_> {
    let mut position = 0;
    loop {
        match tree.get(position).map(Branch::unpack) {
            Some(Branch::Switch { shift, width, first }) => {
                let choice = super::half(word, shift) >> (shift % 64) & ((1 << width) - 1);
                position = first as usize + choice as usize;
            }
            // Both kinds of leaf are a run of `One`s.
            Some(Branch::One(_)) => return Candidates { tree, next: position, end: position + 1 },
            Some(Branch::Several(at)) => {
                let next = at as usize + 1;
                let count = tree.get(at as usize).unwrap_or(0);
                return Candidates { tree, next, end: next + count as usize };
            }
            None => return Candidates { tree, next: 0, end: 0 },
        }
    }
}

pub(crate) struct Candidates<'a> {
    tree: Items<'a, u32>,
    next: usize,
    end: usize,
}

impl Iterator for Candidates<'_> {
    type Item = Opcode;

    #[inline(always)]
    fn next(&mut self) -> Option<Opcode> {
        if self.next == self.end {
            return None;
        }
        self.next += 1;
        match Branch::unpack(self.tree.get(self.next - 1)?) {
            Branch::One(opcode) => Some(opcode),
            _ => None,
        }
    }
}
