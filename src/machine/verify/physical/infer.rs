//! The live-ins of the blocks that do not state them: what is live at the end of every predecessor.
//!
//! Each set starts full and only shrinks, so a loop keeps what nothing within it ends. A block
//! that cannot be reached keeps everything, and so has no undefined read.

use alloc::collections::BinaryHeap;
use core::cmp::Reverse;

use crate::{
    desc::{RegDesc, Target},
    machine::{
        ir::{BlockIndex, RegSet, sub_regs_inclusive},
        verify::cfg::{Cfg, Rank},
    },
    util::{bit_set::BitSet, ids::IdVec},
};

/// What a block, or its start, does to liveness.
#[derive(Clone)]
pub(super) struct Transfer {
    /// Live afterwards, whatever was before.
    pub(super) live: RegSet,
    /// Untouched, and so as live afterwards as before. Empty if the block states its live-ins.
    pub(super) inherited: RegSet,
}

impl Transfer {
    #[inline]
    pub(super) fn set(&mut self, reg: RegDesc<'_>, is_live: bool) {
        for part in sub_regs_inclusive(reg) {
            self.live.set(part, is_live);
            self.inherited.remove(part);
        }
    }

    pub(super) fn clobber_all_but(&mut self, preserved: &RegSet) {
        self.live.intersect_with(preserved);
        self.inherited.intersect_with(preserved);
    }
}

pub(super) fn live_ins(
    target: &Target,
    cfg: &Cfg,
    transfers: &IdVec<BlockIndex, Transfer>,
) -> IdVec<BlockIndex, RegSet> {
    let mut live_out = RegSet::all_of(target);
    let mut live_ins = IdVec::filled(live_out.clone(), cfg.num_blocks());

    // In reverse post-order, only a loop makes a block come up again.
    let mut queue: BinaryHeap<_> = cfg.reachable_from(Rank::ENTRY).map(Reverse).collect();
    let mut queued = BitSet::full(cfg.num_blocks());
    while let Some(Reverse(rank)) = queue.pop() {
        let block = cfg.by_rank[rank];
        queued.remove(block);
        live_out.copy_from(&live_ins[block]);
        live_out.intersect_with(&transfers[block].inherited);
        live_out.union_with(&transfers[block].live);
        for &to in cfg.successors(block) {
            if live_ins[to].intersect_with(&live_out) && !queued.contains(to) {
                queued.insert(to);
                queue.push(Reverse(cfg.rank[to]));
            }
        }
    }
    live_ins
}
