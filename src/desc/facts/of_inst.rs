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
        Self::Stored(StoredFacts(target))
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
    pub(crate) fn pointer_classes(self, kind: usize, visit: &mut dyn FnMut(RegClass)) {
        match self {
            Self::Merged(facts) => visit_classes(&facts.pointer_classes, kind, visit),
            Self::Stored(stored) => stored.visit_classes(Fact::PointerClasses, kind, visit),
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
    pub(crate) fn operand_classes(self, class: RegClass, visit: &mut dyn FnMut(RegClass)) {
        match self {
            Self::Merged(facts) => visit_classes(&facts.operand_classes, class.index(), visit),
            Self::Stored(stored) if stored.has(Fact::OperandClasses) => {
                stored.visit_classes(Fact::OperandClasses, class.index(), visit);
            }
            Self::Stored(_) => {}
        }
    }
}

fn visit_classes(pairs: &[(usize, RegClass)], key: usize, visit: &mut dyn FnMut(RegClass)) {
    for &(other, class) in pairs {
        if other == key {
            visit(class);
        }
    }
}

/// The facts of a target, where its table holds them.
#[derive(Clone, Copy)]
pub(crate) struct StoredFacts<'a>(&'a Target);

impl<'a> StoredFacts<'a> {
    fn variants(self) -> usize {
        self.lists(Fact::Variant).count()
    }

    #[inline]
    fn has(self, fact: Fact) -> bool {
        self.0.tables.fact_kinds & (1 << fact as u32) != 0
    }

    fn lists(self, fact: Fact) -> impl Iterator<Item = Words<'a>> {
        FactTable::of(self.0).entries().filter(move |entry| entry.is(fact)).map(|entry| entry.words)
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

    fn visit_classes(self, fact: Fact, key: usize, visit: &mut dyn FnMut(RegClass)) {
        for list in self.lists(fact) {
            if list.get(0).is_some_and(|first| first as usize == key) {
                for class in list.skip(1).iter() {
                    visit(RegClass(class));
                }
            }
        }
    }
}
