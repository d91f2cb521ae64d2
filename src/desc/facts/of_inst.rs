//! The few facts that the checks of a single instruction consult.

use super::{
    Facts,
    table::{self, Fact, FactTable},
};
use crate::desc::{HwMode, Opcode, PhysReg, RegClass, Target, words::Words};

/// Answers from either of two sources, which agree where no variant has been chosen.
#[derive(Clone, Copy)]
pub(crate) enum InstFacts<'a> {
    /// What a `Verifier` merged when it was made.
    Merged(&'a Facts),
    /// The table, read in place. An edit has only a `Target`, which may be a constant and so can
    /// keep no cache, and merging for each edit would cost more than the checks do.
    Stored(StoredFacts<'a>),
}

impl<'a> InstFacts<'a> {
    #[inline]
    pub(crate) fn stored(target: &'a Target) -> Self {
        Self::Stored(StoredFacts::new(FactTable::of(target)))
    }

    #[inline]
    pub(crate) fn reserves(self, reg: PhysReg) -> bool {
        match self {
            Self::Merged(facts) => facts.reserved.contains(reg),
            Self::Stored(stored) => stored.all_list(Fact::Reserved, reg.0),
        }
    }

    /// Whether nothing may read an instruction's results.
    #[inline]
    pub(crate) fn has_dead_results(self, opcode: Opcode) -> bool {
        match self {
            Self::Merged(facts) => facts.dead_results.contains(opcode),
            Self::Stored(stored) => stored.all_list(Fact::DeadResults, opcode.0),
        }
    }

    pub(crate) fn forbids_pc_relative_registers(self) -> bool {
        match self {
            Self::Merged(facts) => facts.are_stated && !facts.allows_pc_relative_registers,
            Self::Stored(stored) => {
                stored.has(Fact::Variant) && !stored.has(Fact::PcRelativeRegisters)
            }
        }
    }

    pub(crate) fn allows_hw_mode(self, mode: HwMode) -> bool {
        match self {
            Self::Merged(facts) => facts.hw_modes.is_empty() || facts.hw_modes.contains(&mode),
            Self::Stored(stored) => {
                let stating = stored.lists(Fact::HwModes).count();
                stating < stored.variants().max(1)
                    || stored.lists(Fact::HwModes).any(|list| table::contains(list, mode.0))
            }
        }
    }

    /// Visits each class that a kind of `PointerLikeRegClass` may mean.
    pub(crate) fn pointer_classes(self, kind: usize, visit: impl FnMut(RegClass)) {
        match self {
            Self::Merged(facts) => classes_of(&facts.pointer_classes, kind).for_each(visit),
            Self::Stored(stored) => stored.classes_of(Fact::PointerClasses, kind).for_each(visit),
        }
    }

    /// Whether [`operand_classes`](Self::operand_classes) has anything for any class.
    #[inline]
    pub(crate) fn replaces_classes(self) -> bool {
        match self {
            Self::Merged(facts) => !facts.operand_classes.is_empty(),
            Self::Stored(stored) => stored.has(Fact::OperandClasses),
        }
    }

    /// Visits each class that takes the place of one that a descriptor names. Most have none.
    #[inline]
    pub(crate) fn operand_classes(self, class: RegClass, visit: impl FnMut(RegClass)) {
        match self {
            Self::Merged(facts) => classes_of(&facts.operand_classes, class).for_each(visit),
            Self::Stored(stored) if stored.has(Fact::OperandClasses) => {
                stored.classes_of(Fact::OperandClasses, class.index()).for_each(visit);
            }
            Self::Stored(_) => {}
        }
    }
}

fn classes_of<K: PartialEq>(pairs: &[(K, RegClass)], key: K) -> impl Iterator<Item = RegClass> {
    pairs.iter().filter(move |(other, _)| *other == key).map(|&(_, class)| class)
}

/// A table, and what one pass over the heads of its entries shows.
#[derive(Clone, Copy)]
pub(crate) struct StoredFacts<'a> {
    table: FactTable<'a>,
    /// A bit for each kind of entry that it has, so that most questions need no second pass.
    kinds: u64,
}

impl<'a> StoredFacts<'a> {
    #[inline]
    fn new(table: FactTable<'a>) -> Self {
        Self { table, kinds: table.kinds() }
    }

    fn variants(self) -> usize {
        self.lists(Fact::Variant).count()
    }

    #[inline]
    fn has(self, fact: Fact) -> bool {
        self.kinds & (1 << fact as u32) != 0
    }

    fn lists(self, fact: Fact) -> impl Iterator<Item = Words<'a>> {
        self.table.entries().filter(move |entry| entry.is(fact)).map(|entry| entry.words)
    }

    /// Whether every variant lists an id.
    #[inline]
    fn all_list(self, fact: Fact, id: u32) -> bool {
        self.has(fact) && self.is_in_every_variant(fact, id)
    }

    #[inline(never)]
    fn is_in_every_variant(self, fact: Fact, id: u32) -> bool {
        self.lists(fact).filter(|&list| table::contains(list, id)).count() == self.variants()
    }

    fn classes_of(self, fact: Fact, key: usize) -> impl Iterator<Item = RegClass> {
        let has_key =
            move |list: &Words<'_>| list.get(0).is_some_and(|first| first as usize == key);
        self.lists(fact).filter(has_key).flat_map(|list| list.skip(1).iter().map(RegClass))
    }
}
