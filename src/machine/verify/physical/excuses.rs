//! The registers that may hold a value although nothing in the function gives them one.
//!
//! Which registers llc reserves depends on options and attributes that a file does not record, so
//! the doubtful ones are excused. But the allocator marks only unreserved registers `renamable`:
//! one such mark, anywhere in the function, ends the doubt about all that it overlaps.

use crate::{
    desc::{PhysReg, RegDesc, Target, facts::Facts},
    machine::{
        ir::{RegSet, sub_regs_inclusive},
        verify::{context::Context, subject::Origin},
    },
    util::{
        bit_set::BitSet,
        ids::{TableId, table_ids},
    },
};

pub(super) struct Excuses<'a> {
    facts: &'a Facts,
    renamed: &'a RegSet,
    doubtful: Units,
}

impl<'a> Excuses<'a> {
    /// `renamed` has the registers that are validly `renamable` somewhere.
    pub(super) fn new(cx: &Context<'_>, facts: &'a Facts, renamed: &'a RegSet) -> Self {
        let (target, outline) = (cx.target, cx.outline);
        let mut doubtful = Units::none_of(target);
        // A `Function` says itself what it reserves.
        if outline.origin != Origin::Library {
            let mut allocated = Units::none_of(target);
            renamed.iter().for_each(|reg| allocated.add(target.reg(reg)));
            for reg in facts.sometimes_reserved.iter().chain(outline.maybe_reserved.iter().copied())
            {
                if !allocated.overlaps(target.reg(reg)) {
                    doubtful.add(target.reg(reg));
                }
            }
        }
        // Only the target's C++ can tell where the budget ends.
        outline.beyond_budget.iter().for_each(|&reg| doubtful.add(target.reg(reg)));
        Self { facts, renamed, doubtful }
    }

    pub(super) fn may_be_reserved(&self, cx: &Context<'_>, reg: PhysReg) -> bool {
        cx.is_reserved(reg)
            || self.facts.reserved_somewhere.contains(reg) && !self.renamed.contains(reg)
            || self.doubtful.overlaps(cx.target.reg(reg))
    }
}

/// The callee-saved registers that the prologue leaves alone, with their parts. They hold the
/// caller's values everywhere, and LLVM calls them pristine.
pub(super) fn pristine_regs(cx: &Context<'_>) -> RegSet {
    let (target, unsaved) = (cx.target, &cx.outline.unsaved);
    // A dump does not say which are saved, so its reader can only list them all.
    let is_guess = cx.outline.origin == Origin::Dump && !unsaved.is_empty();
    let saved = is_guess.then(|| must_be_saved(cx));
    let mut pristine = RegSet::none_of(target);
    for reg in unsaved.iter().map(|&reg| target.reg(reg)) {
        if !saved.as_ref().is_some_and(|saved| saved.overlaps(reg)) {
            pristine.extend(sub_regs_inclusive(reg));
        }
    }
    pristine
}

/// What a function overwrites, and so must have saved if it is callee-saved.
fn must_be_saved(cx: &Context<'_>) -> Units {
    let target = cx.target;
    let (mut written, mut returns) = (Units::none_of(target), false);
    for (block, _) in cx.outline.each_block() {
        cx.body.for_each_inst(block, &mut |item| {
            returns |= target.instr_at(item.opcode.index()).is_some_and(|desc| desc.is_return());
            // An implicit def proves nothing: a leaf may sign its return address without saving it.
            let defs = item.operands.iter().filter(|it| it.is_def() && !it.is_implicit());
            for reg in defs.filter_map(|def| target.reg_at(def.as_phys()?.index())) {
                written.add(reg);
            }
        });
    }
    // A function that never returns need save nothing.
    if returns { written } else { Units::none_of(target) }
}

table_ids! {
    /// A register unit. Two registers overlap exactly when they share one.
    struct RegUnit;
}

/// The units of some registers.
struct Units(BitSet<RegUnit>);

impl Units {
    fn none_of(target: &Target) -> Self {
        Self(BitSet::empty(target.num_reg_units()))
    }

    fn add(&mut self, reg: RegDesc<'_>) {
        self.0.extend(reg.units().map(RegUnit::from_index));
    }

    fn overlaps(&self, reg: RegDesc<'_>) -> bool {
        reg.units().any(|unit| self.0.contains(RegUnit::from_index(unit)))
    }
}
