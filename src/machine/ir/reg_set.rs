//! Sets of physical registers.

use core::iter;

use crate::{
    desc::{PhysReg, RegDesc, Target},
    util::bit_set::BitSet,
};

pub(crate) type RegSet = BitSet<PhysReg>;

impl RegSet {
    pub(crate) fn none_of(target: &Target) -> Self {
        Self::empty(bound(target))
    }

    pub(crate) fn all_of(target: &Target) -> Self {
        Self::full(bound(target))
    }
}

/// Registers are numbered from 1.
fn bound(target: &Target) -> usize {
    target.regs().len() + 1
}

/// A register, and then its sub-registers at any depth.
#[inline]
pub(crate) fn sub_regs_inclusive(reg: RegDesc<'_>) -> impl Iterator<Item = PhysReg> + Clone {
    iter::once(reg.id()).chain(reg.sub_reg_ids())
}
