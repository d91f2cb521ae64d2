//! How far back a virtual register must be traced, if at all.
//!
//! - If one def dominates all reads, no path reaches the entry, and only kills remain to be met.
//! - Such a path runs from the kill to a read among the blocks that the def dominates. It falls
//!   below the kill in reverse post-order only along a loop's back edge. So the trace can stop at
//!   the outermost loop around the kill that starts after the def.
//! - A block that every path enters with the register defined, as the join of two arms may be, is
//!   as good as a def.

use alloc::{vec, vec::Vec};

use super::{Event, EventKind};
use crate::{
    machine::{
        ir::BlockIndex,
        verify::cfg::{Cfg, Rank},
    },
    util::{ids::IdVec, keyed::KeyMap},
};

/// How many blocks after the last def are tried as the join. A miss only costs a full trace.
const MOST_JOINS_TRIED: usize = 4;

pub(super) struct Bounds<'a> {
    cfg: &'a Cfg,
    /// For each rank, the start of the innermost loop around it: the highest lower rank to which an
    /// edge leads from this one or a higher.
    loop_starts: IdVec<Rank, Option<Rank>>,
}

impl<'a> Bounds<'a> {
    pub(super) fn new(cfg: &'a Cfg) -> Self {
        // The start and the end of each loop that may still be open, the innermost last.
        let mut open: Vec<(Rank, Rank)> = Vec::new();
        let mut loop_starts = IdVec::filled(None, cfg.num_blocks());
        for (rank, &block) in cfg.by_rank.entries() {
            while open.pop_if(|(_, end)| *end < rank).is_some() {}
            loop_starts[rank] = open.last().map(|&(start, _)| start);
            let latest = cfg.predecessors(block).iter().map(|&from| cfg.rank[from]).max();
            if let Some(end) = latest.filter(|&end| end > rank) {
                open.push((rank, end));
            }
        }
        Self { cfg, loop_starts }
    }

    /// The lowest rank that the trace of one register's events must visit; `None` if it needs none.
    pub(super) fn lowest_rank(&self, events: &[Event]) -> Option<Rank> {
        let cfg = self.cfg;
        if !events.iter().any(Event::is_read) {
            return None;
        }
        let Some(def) = self.dominating_def(events) else { return Some(Rank::ENTRY) };
        // Among unreachable blocks, ranks follow the layout and say nothing of paths.
        let def = if cfg.is_reachable(cfg.by_rank[def]) { def } else { Rank::ENTRY };

        let kills = events.iter().filter(|event| event.kind == EventKind::Killed);
        let kills = kills.filter(|kill| !cfg.successors(kill.block).is_empty());
        let mut lowest =
            kills.map(|kill| cfg.rank[kill.block]).filter(|&kill| kill >= def).min()?;
        while let Some(start) = self.loop_starts[lowest].filter(|&start| start > def) {
            lowest = start;
        }
        Some(lowest)
    }

    /// A block that dominates every read, and defines the register or is always entered with it.
    fn dominating_def(&self, events: &[Event]) -> Option<Rank> {
        let cfg = self.cfg;
        let reads = || events.iter().filter(|event| event.is_read());
        let dominates_reads =
            |rank: Rank| reads().all(|read| cfg.dominates(cfg.by_rank[rank], read.block));
        let defs = events.iter().filter(|event| event.kind == EventKind::Defined);
        let defs = defs.map(|def| cfg.rank[def.block]);
        let (first, last) = (defs.clone().min()?, defs.max()?);

        let precedes_def =
            |read: &Event| read.kind == EventKind::LiveIn && cfg.rank[read.block] == first;
        if dominates_reads(first) && !reads().any(precedes_def) {
            return Some(first);
        }
        let mut joins = cfg.reachable_from(last).skip(1).take(MOST_JOINS_TRIED);
        let join = joins.find(|&join| dominates_reads(join))?;
        self.is_defined_on_entry(cfg.by_rank[join], events).then_some(join)
    }

    /// Whether a short search shows that every path back from a block meets a def first.
    fn is_defined_on_entry(&self, block: BlockIndex, events: &[Event]) -> bool {
        // For each block that has been met, whether a path may go back into its end.
        let mut is_safe = KeyMap::default();
        for end in events.iter().filter(|event| !event.is_read()) {
            *is_safe.or_insert(end.block, false) = end.kind == EventKind::Defined;
        }
        // The search may cost only in proportion to the register's own events.
        let mut steps_left = 32 + 4 * events.len();
        let mut stack = vec![block];
        while let Some(block) = stack.pop() {
            for &from in self.cfg.predecessors(block) {
                if steps_left == 0 {
                    return false;
                }
                steps_left -= 1;
                match is_safe.get(from) {
                    Some(true) => {}
                    None if from != BlockIndex::ENTRY => {
                        is_safe.or_insert(from, true);
                        stack.push(from);
                    }
                    _ => return false,
                }
            }
        }
        true
    }
}
