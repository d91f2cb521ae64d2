//! The layout of the table `facts`, and reading it in place.
//!
//! The table is a run of entries: a [`Fact`]'s number, a length, and so many words. A `Variant`
//! entry starts each variant.

use core::iter;

use crate::desc::{
    Target,
    words::{Word, Words},
};

/// The kind of an entry. Generated files hold these numbers, so none is ever changed.
///
/// Unless it says otherwise, a variant has at most one entry of a kind, whose words are rising ids.
/// A flag has no words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    Variant = 0,
    /// One entry for each pattern, with its characters.
    Triple = 1,
    /// One entry for each pattern, with its characters.
    Processor = 2,
    HwModes = 3,
    Reserved = 4,
    SometimesReserved = 5,
    /// One entry for each key, with its characters.
    ReservingKey = 6,
    CalleeSaved = 7,
    /// One entry for each kind of pointer: the kind, and then its classes.
    PointerClasses = 8,
    /// One entry for each pair: a class, and then those that it stands for.
    OperandClasses = 9,
    PcRelativeRegisters = 10,
    Jumps = 11,
    ConditionalBranches = 12,
    NeutralTerminators = 13,
    UnreachedJumps = 14,
    SeveralLandingPads = 15,
    CallFrameSetup = 16,
    CallFrameDestroy = 17,
    StackGrowsUp = 18,
    DeadResults = 19,
    UnspillableTerminators = 20,
    /// One entry for each attribute, with the characters of its name.
    #[cfg(any(feature = "build", feature = "mir"))]
    BudgetAttribute = 21,
    /// One entry after each `BudgetAttribute`.
    #[cfg(any(feature = "build", feature = "mir"))]
    BudgetedRegisters = 22,
    /// One entry for each def of `StrictFacts`, after all variants. Its words are entries in their
    /// turn: of `Triple`, and of the kinds below.
    Strict = 23,
    /// One entry for each position of an operand: the position, and then rising opcodes.
    TakesNoReg = 24,
    /// As `TakesNoReg`.
    TakesFrameIndex = 25,
    /// Any number of entries, with pairs of a register and the wider one that its def writes.
    ZeroExtends = 26,
    Spills = 27,
    Reloads = 28,
    /// The registers that have parts, and are not `CoveredBySubRegs`.
    Uncovered = 29,
}

#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    /// The number of a [`Fact`], or of one that only a later release knows.
    pub(super) kind: u32,
    pub(super) words: Words<'a>,
}

impl Entry<'_> {
    #[inline]
    pub(super) fn is(self, fact: Fact) -> bool {
        self.kind == fact as u32
    }
}

#[derive(Clone, Copy)]
pub(super) struct FactTable<'a>(Words<'a>);

impl<'a> FactTable<'a> {
    #[inline]
    pub(super) fn of(target: &'a Target) -> Self {
        Self(target.tables.facts.words())
    }

    pub(super) fn within(entry: Entry<'a>) -> Self {
        Self(entry.words)
    }

    #[inline]
    pub(super) fn entries(self) -> impl Iterator<Item = Entry<'a>> {
        let mut rest = self.0;
        iter::from_fn(move || {
            let (kind, length) = (rest.get(0)?, rest.get(1)? as usize);
            let after_head = rest.skip(2);
            let words = after_head.take(length);
            rest = after_head.skip(length);
            Some(Entry { kind, words })
        })
    }
}

/// A bit for each kind of entry that a table has.
pub(crate) const fn kinds(table: &[Word]) -> u64 {
    let (mut kinds, mut head) = (0, 0);
    while head + 1 < table.len() {
        // There are fewer kinds than bits, so this does not wrap.
        kinds |= 1_u64.wrapping_shl(u32::from_le_bytes(table[head]));
        head += 2 + u32::from_le_bytes(table[head + 1]) as usize;
    }
    kinds
}

/// Whether a rising list holds an id.
pub(super) fn contains(list: Words<'_>, id: u32) -> bool {
    list.seek(|other| other < id).get(0) == Some(id)
}
