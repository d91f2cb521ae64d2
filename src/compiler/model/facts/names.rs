//! The items of a target that a name with wildcards stands for.

use alloc::{boxed::Box, vec::Vec};

use crate::{
    desc::{Opcode, PhysReg, Target, facts::pattern},
    util::hash::HashMap,
};

/// The kind of thing that a field names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Item {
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

pub(crate) struct Names<'a> {
    target: &'a Target,
    /// Variants repeat most of their names.
    known: HashMap<(Item, &'a str), Vec<u32>>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(target: &'a Target) -> Self {
        Self { target, known: HashMap::default() }
    }

    /// The ids of the items that match. A class stands for its members if no register matches.
    pub(crate) fn matching(&mut self, item: Item, name: &'a str) -> &[u32] {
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
        let (prefix, _) = pattern::split_literal(name);
        let candidates = self.starting_with(item, prefix).into_iter();
        candidates.filter(|(other, _)| pattern::matches(name, other)).map(|(_, id)| id).collect()
    }

    /// Instructions and registers can be very many, but the target also lists them by name.
    fn starting_with(&self, item: Item, prefix: &str) -> Vec<(&'a str, u32)> {
        let target = self.target;
        let has_prefix = |(name, _): &(&str, u32)| name.starts_with(prefix);
        let (by_name, name_of): (_, &dyn Fn(u32) -> &'a str) = match item {
            Item::Instr => (&target.tables.instrs_by_name, &|id| target.instr(Opcode(id)).name()),
            Item::Reg => (&target.tables.regs_by_name, &|id| target.reg(PhysReg(id)).name()),
            _ => return self.all(item).filter(has_prefix).collect(),
        };
        let from_prefix = by_name.words().seek(|id| name_of(id) < prefix);
        from_prefix.iter().map(|id| (name_of(id), id)).take_while(has_prefix).collect()
    }

    /// The name and the id of each item of a kind.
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
