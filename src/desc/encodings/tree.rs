//! The decoder's tree of jump tables, which narrows a word down to the few opcodes that it may be.
//! It only chooses candidates: the decoder still compares all their fixed bits.

use super::table::Items;
use crate::desc::Opcode;

/// One word of the tree. Positions count from the tree's start, where its root is.
#[derive(Clone, Copy)]
pub(crate) enum Branch {
    /// Some bits of the word's low half choose among the branches from `first`.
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

    /// The opcode of a `One`.
    #[inline(always)]
    fn opcode(word: u32) -> Opcode {
        Opcode(word >> 2)
    }

    #[inline(always)]
    fn unpack(word: u32) -> Self {
        if word & 1 != 0 {
            Self::Switch { shift: word >> 1 & 63, width: (word >> 8 & 7) + 1, first: word >> 11 }
        } else if word & 2 == 0 {
            Self::One(Self::opcode(word))
        } else {
            Self::Several(word >> 2)
        }
    }
}

/// The first opcode that a word with this low half may be, and the others in the order of trial.
#[inline(always)]
pub(crate) fn candidates(tree: Items<'_, u32>, low: u64) -> (Option<Opcode>, Candidates<'_>) {
    let mut position = 0;
    loop {
        match tree.get(position).map(Branch::unpack) {
            Some(Branch::Switch { shift, width, first }) => {
                position = first as usize + (low >> shift & ((1 << width) - 1)) as usize;
            }
            Some(Branch::One(opcode)) => return (Some(opcode), Candidates(Items::EMPTY)),
            Some(Branch::Several(at)) => {
                let count = tree.get(at as usize).unwrap_or(0);
                let mut all = Candidates(tree.skip(at as usize + 1).take(count as usize));
                return (all.next(), all);
            }
            None => return (None, Candidates(Items::EMPTY)),
        }
    }
}

/// A run of `One`s.
pub(crate) struct Candidates<'a>(Items<'a, u32>);

impl Iterator for Candidates<'_> {
    type Item = Opcode;

    #[inline(always)]
    fn next(&mut self) -> Option<Opcode> {
        let first = self.0.get(0)?;
        self.0 = self.0.skip(1);
        Some(Branch::opcode(first))
    }
}
