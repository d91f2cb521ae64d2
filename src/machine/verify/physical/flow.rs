//! A set of live registers, followed through each block and then along the edges.
//!
//! A block that does not state its live-ins has what is live at the end of every predecessor. Each
//! such set starts full and only shrinks, so a loop keeps what nothing within it ends. A block that
//! cannot be reached keeps everything, and so has no undefined read.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

use super::{Effects, Need};
use crate::{
    desc::{PhysReg, Target},
    machine::{
        ir::{BlockIndex, Reg, RegSet, sub_regs_inclusive},
        verify::{
            cfg::{Cfg, Rank},
            context::Context,
        },
    },
    util::bit_set::{BitSet, BitSets},
};

pub(super) struct Flow {
    /// What the block in hand has made live so far, whatever was before.
    live: RegSet,
    /// What it has not ended, and so is live if it was on entry. Empty if it states its live-ins.
    inherited: RegSet,
    /// The same two at the end of each earlier block.
    live_out: BitSets<BlockIndex, PhysReg>,
    inherited_out: BitSets<BlockIndex, PhysReg>,
    /// Whether any block leaves its live-ins unsaid.
    must_infer: bool,
}

impl Flow {
    pub(super) fn new(cx: &Context<'_>) -> Self {
        let (none, blocks) = (RegSet::none_of(cx.target), &cx.outline.blocks);
        Self {
            live_out: BitSets::filled(&none, blocks.len()),
            inherited_out: BitSets::filled(&none, blocks.len()),
            live: none.clone(),
            inherited: none,
            must_infer: blocks.iter().any(|block| block.live_ins.is_none()),
        }
    }

    #[inline]
    pub(super) fn is_live(&self, reg: PhysReg) -> bool {
        self.live.contains(reg)
    }

    #[inline]
    pub(super) fn is_inherited(&self, reg: PhysReg) -> bool {
        self.inherited.contains(reg)
    }

    /// The `pristine` registers are live into every block.
    pub(super) fn start_block(&mut self, cx: &Context<'_>, block: BlockIndex, pristine: &RegSet) {
        let block = cx.outline.block(block);
        self.live.copy_from(pristine);
        match &block.live_ins {
            Some(live_ins) => {
                self.inherited.clear();
                live_ins.iter().for_each(|&reg| self.define(cx.target, reg));
            }
            None => self.inherited.insert_all(),
        }
        for &param in &block.params {
            if let Reg::Phys(reg) = param {
                self.define(cx.target, reg);
            }
        }
    }

    /// Ends a bundle. `written_by` gives the register that a def writes.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        cx: &Context<'_>,
        effects: &Effects,
        written_by: impl Fn(PhysReg) -> PhysReg,
    ) {
        if effects.ends_any {
            effects.killed.iter().for_each(|&reg| self.end(cx.target, reg));
            effects.dead.iter().for_each(|&reg| self.end(cx.target, written_by(reg)));
            if let Some(preserved) = effects.preserved() {
                self.live.intersect_with(preserved);
                self.inherited.intersect_with(preserved);
            }
        }
        for &reg in &effects.defined {
            self.define(cx.target, written_by(reg));
        }
    }

    #[inline(always)]
    fn define(&mut self, target: &Target, reg: PhysReg) {
        self.live.insert(reg);
        if target.reg(reg).may_have_sub_regs() {
            self.live.extend(target.reg(reg).sub_reg_ids());
        }
    }

    fn end(&mut self, target: &Target, reg: PhysReg) {
        sub_regs_inclusive(target.reg(reg)).for_each(|part| {
            self.live.remove(part);
            self.inherited.remove(part);
        });
    }

    pub(super) fn end_block(&mut self, block: BlockIndex) {
        self.live_out.store(block, &self.live);
        self.inherited_out.store(block, &self.inherited);
    }

    /// Works out the live-ins that are not stated, once every block has been walked.
    pub(super) fn solve(&self, target: &Target, cfg: &Cfg) -> Solution<'_> {
        let mut at_end = RegSet::all_of(target);
        let count = if self.must_infer { cfg.num_blocks() } else { 0 };
        let mut live_in = BitSets::filled(&at_end, count);

        // In reverse post-order, only a loop makes a block come up again.
        let ranks: Vec<_> = cfg.reachable_from(Rank::ENTRY).take(count).map(Reverse).collect();
        let mut queue = BinaryHeap::from(ranks);
        let mut queued = BitSet::full(count);
        while let Some(Reverse(rank)) = queue.pop() {
            let block = cfg.by_rank[rank];
            queued.remove(block);
            at_end.combine(live_in.words(block), |_, theirs| theirs);
            at_end.combine(self.inherited_out.words(block), |ours, theirs| ours & theirs);
            at_end.combine(self.live_out.words(block), |ours, theirs| ours | theirs);
            for &to in cfg.successors(block) {
                if live_in.intersect_with(to, &at_end) && !queued.contains(to) {
                    queued.insert(to);
                    queue.push(Reverse(cfg.rank[to]));
                }
            }
        }
        Solution { flow: self, live_in }
    }
}

pub(super) struct Solution<'a> {
    flow: &'a Flow,
    /// Only a block that inherits a register has a use for this.
    live_in: BitSets<BlockIndex, PhysReg>,
}

impl Solution<'_> {
    /// Whether the part that a read needs has proved to be live into its block.
    pub(super) fn meets(&self, need: &Need) -> bool {
        let block = need.place.block().filter(|_| need.is_inherited);
        block.is_some_and(|block| self.live_in.contains(block, need.part))
    }

    pub(super) fn is_live_out(&self, block: BlockIndex, reg: PhysReg) -> bool {
        self.flow.live_out.contains(block, reg)
            || self.flow.inherited_out.contains(block, reg) && self.live_in.contains(block, reg)
    }
}
