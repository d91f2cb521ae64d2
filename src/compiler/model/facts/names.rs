//! The items of a target that a name with wildcards stands for.

use alloc::{boxed::Box, vec::Vec};

use crate::{
    desc::{Opcode, Target, facts::pattern},
    util::hash::HashMap,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Item {
    Instr,
    Reg,
    Class,
    Mask,
    HwMode,
}

impl Item {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Instr => "instruction",
            Self::Reg => "register or register class",
            Self::Class => "register class",
            Self::Mask => "`CalleeSavedRegs`",
            Self::HwMode => "hardware mode",
        }
    }
}

pub(super) struct Names<'a> {
    target: &'a Target,
    /// Variants repeat most of their names.
    known: HashMap<(Item, &'a str), Vec<u32>>,
}

impl<'a> Names<'a> {
    pub(super) fn new(target: &'a Target) -> Self {
        Self { target, known: HashMap::default() }
    }

    /// The ids of the items that match. A class stands for its members if no register matches.
    pub(super) fn matching(&mut self, item: Item, name: &'a str) -> &[u32] {
        if !self.known.contains_key(&(item, name)) {
            let mut ids = self.search(item, name);
            if item == Item::Reg && ids.is_empty() {
                let classes = self.target.classes().filter(|c| pattern::matches(name, c.name()));
                ids.extend(classes.flat_map(|class| class.members()).map(|reg| reg.0));
            }
            self.known.insert((item, name), ids);
        }
        &self.known[&(item, name)]
    }

    fn search(&self, item: Item, name: &str) -> Vec<u32> {
        let (head, _) = pattern::split_literal(name);
        let is_match = |(other, _): &(&str, u32)| pattern::matches(name, other);
        if item == Item::Instr {
            let named = |id| (self.target.instr(Opcode(id)).name(), id);
            let rest = self.target.tables.instrs_by_name.words().seek(|id| named(id).0 < head);
            let near = rest.iter().map(named).take_while(|(n, _)| n.starts_with(head));
            return near.filter(is_match).map(|(_, id)| id).collect();
        }
        let near = self.all(item).filter(|(other, _)| other.starts_with(head));
        near.filter(is_match).map(|(_, id)| id).collect()
    }

    pub(super) fn all(&self, item: Item) -> Box<dyn Iterator<Item = (&'a str, u32)> + 'a> {
        let target = self.target;
        match item {
            Item::Instr => Box::new(target.instrs().map(|one| (one.name(), one.opcode().0))),
            Item::Reg => Box::new(target.regs().map(|one| (one.name(), one.id().0))),
            Item::Class => Box::new(target.classes().map(|one| (one.name(), one.id().0))),
            Item::Mask => Box::new(target.masks().map(|one| (one.name(), one.id().0))),
            Item::HwMode => Box::new(target.hw_modes().map(|id| (target.hw_mode_name(id), id.0))),
        }
    }
}
