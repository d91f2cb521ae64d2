//! A target's names as MIR spells them.

use alloc::string::String;

use crate::{
    desc::{PhysReg, RegBank, RegClass, RegMask, SubRegIndex, Target},
    util::hash::HashMap,
};

/// Everything but opcodes is in lower case.
pub(crate) struct Names<'a> {
    pub(super) target: &'a Target,
    pub(super) regs: HashMap<String, PhysReg>,
    pub(super) classes: HashMap<String, Constraint>,
    pub(super) indices: HashMap<String, SubRegIndex>,
    pub(super) masks: HashMap<String, RegMask>,
}

/// What follows the colon of a virtual register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Constraint {
    Class(RegClass),
    Bank(RegBank),
    /// `_`: it has only a type.
    Generic,
}

impl<'a> Names<'a> {
    pub(crate) fn new(target: &'a Target) -> Self {
        // Of two names that differ only in case, the first wins; and a class wins over a bank.
        fn lower<'a, T>(
            items: impl DoubleEndedIterator<Item = (&'a str, T)>,
        ) -> HashMap<String, T> {
            items.rev().map(|(name, id)| (name.to_ascii_lowercase(), id)).collect()
        }
        let classes = target.classes().map(|class| (class.name(), Constraint::Class(class.id())));
        let banks = target.banks().map(|bank| (bank.label(), Constraint::Bank(bank.id())));
        Self {
            target,
            regs: lower(target.regs().map(|reg| (reg.name(), reg.id()))),
            classes: lower(classes.chain(banks).chain([("_", Constraint::Generic)])),
            indices: lower(target.sub_reg_indices().map(|index| (index.name(), index.id()))),
            masks: lower(target.masks().map(|mask| (mask.name(), mask.id()))),
        }
    }
}
