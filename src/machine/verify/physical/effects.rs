//! What a bundle does to liveness when it ends.

use alloc::vec::Vec;

use crate::{
    desc::PhysReg,
    machine::{
        ir::{Kind, Operand, RegSet},
        verify::context::Context,
    },
};

pub(super) struct Effects {
    pub(super) defined: Vec<PhysReg>,
    /// Whether there is any kill, dead def or mask. Most instructions have none.
    pub(super) ends_any: bool,
    pub(super) killed: Vec<PhysReg>,
    pub(super) dead: Vec<PhysReg>,
    has_mask: bool,
    /// With a mask, what all of the bundle's masks preserve.
    preserved: RegSet,
    /// What each of the target's masks preserves, by its number, once it has been met.
    known_masks: Vec<Option<RegSet>>,
}

impl Effects {
    pub(super) fn new(cx: &Context<'_>) -> Self {
        Self {
            defined: Vec::new(),
            ends_any: false,
            killed: Vec::new(),
            dead: Vec::new(),
            has_mask: false,
            preserved: RegSet::none_of(cx.target),
            known_masks: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn add_def(&mut self, reg: PhysReg, is_dead: bool) {
        if is_dead {
            self.ends_any = true;
            self.dead.push(reg);
        } else {
            self.defined.push(reg);
        }
    }

    #[inline]
    pub(super) fn add_kill(&mut self, reg: PhysReg) {
        self.ends_any = true;
        self.killed.push(reg);
    }

    pub(super) fn add_mask(&mut self, cx: &Context<'_>, mask: &Operand) {
        let set_of = |regs: &mut dyn Iterator<Item = PhysReg>| {
            let mut set = RegSet::none_of(cx.target);
            set.extend(regs);
            set
        };
        if !self.has_mask {
            self.preserved.insert_all();
        }
        (self.ends_any, self.has_mask) = (true, true);
        if let Kind::Mask(id) = mask.kind() {
            self.known_masks.resize(cx.target.masks().len(), None);
            let regs = || set_of(&mut cx.target.mask(id).preserved());
            self.preserved.intersect_with(self.known_masks[id.index()].get_or_insert_with(regs));
        } else if let Some(regs) = cx.custom_mask(mask.kind()) {
            self.preserved.intersect_with(&set_of(&mut regs.iter().copied()));
        }
    }

    /// `None` if the bundle has no mask.
    pub(super) fn preserved(&self) -> Option<&RegSet> {
        self.has_mask.then_some(&self.preserved)
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.defined.clear();
        self.killed.clear();
        self.dead.clear();
        (self.ends_any, self.has_mask) = (false, false);
    }
}
