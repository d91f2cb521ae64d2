//! The liveness of virtual registers across blocks.
//!
//! A read that its own block does not satisfy is traced backwards until every path has met a block
//! that leaves the register defined. A path that meets a kill first, or the entry, is a fault.
//!
//! Tracing every register would take time in proportion to blocks times registers, so most traces
//! are cut short:
//!
//! - If one def dominates all reads, no path reaches the entry, and only kills remain to be met.
//! - Such a path runs from the kill to a read among the blocks that the def dominates. It falls
//!   below the kill in reverse post-order only along a loop's back edge. So the trace can stop at
//!   the outermost loop around the kill that starts after the def.
//! - A block that every path enters with the register defined, as the join of two arms may be, is
//!   as good as a def.
//!
//! What remains is traced 64 registers at a time, with one bit for each.

use alloc::{collections::BinaryHeap, vec, vec::Vec};

use super::{
    Place,
    cfg::Cfg,
    context::{Context, fault},
    subject::Origin,
    virtuals::Virtual,
};
use crate::util::numbers::{Map, ones, pair, sort_by};

/// Finding which read a fault belongs to takes a search, so only so many faults get one.
const MOST_SEARCHES: usize = 64;

/// What one block does with one register.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) reg: u32,
    pub(super) block: u32,
    pub(super) what: What,
    pub(super) place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum What {
    /// It is live at the end, by a def in the block.
    Defined,
    /// It is killed, and not defined again.
    Killed,
    NeededAtStart,
    /// A `PHI` of a successor reads it.
    NeededAtEnd,
}

impl Event {
    fn is_read(&self) -> bool {
        matches!(self.what, What::NeededAtStart | What::NeededAtEnd)
    }
}

pub(super) fn check(cx: &mut Context<'_>, cfg: &Cfg, regs: &[Virtual], mut events: Vec<Event>) {
    sort_by(&mut events, &|event| event.reg);
    let loops = enclosing_loops(cfg);
    let mut traces = Vec::new();
    for events in events.chunk_by(|a, b| a.reg == b.reg) {
        // llc starts no trace from a read in the entry block.
        let in_entry = events.iter().find(|e| e.what == What::NeededAtStart && e.block == 0);
        if let Some(read) = in_entry.filter(|_| cx.outline.origin == Origin::Library) {
            not_dominated(cx, &regs[read.reg as usize], read.place);
        } else if let Some(floor) = floor(cfg, &loops, events) {
            traces.push((floor, events));
        }
    }
    sort_by(&mut traces, &|&(floor, _)| floor);
    let mut tracer = Tracer {
        cfg,
        marks: vec![Marks::default(); if traces.is_empty() { 0 } else { cfg.len() as usize }],
        marked: Vec::new(),
        queue: BinaryHeap::new(),
        searches: 0,
    };
    for batch in traces.chunks(64) {
        tracer.run(cx, regs, batch);
    }
}

/// For each rank, the highest lower rank to which an edge leads from this one or a higher.
fn enclosing_loops(cfg: &Cfg) -> Vec<Option<u32>> {
    let mut open: Vec<(u32, u32)> = Vec::new();
    let mut loops = Vec::with_capacity(cfg.order.len());
    for (rank, &block) in (0..).zip(&cfg.order) {
        while open.pop_if(|(_, end)| *end < rank).is_some() {}
        loops.push(open.last().map(|&(start, _)| start));
        let end = cfg.predecessors(block).iter().map(|&from| cfg.rank[from as usize]).max();
        open.extend(end.filter(|&end| end > rank).map(|end| (rank, end)));
    }
    loops
}

/// The lowest rank that a register's trace must visit; `None` if it needs no trace.
fn floor(cfg: &Cfg, loops: &[Option<u32>], events: &[Event]) -> Option<u32> {
    let reads = events.iter().filter(|event| event.is_read());
    reads.clone().next()?;
    let rank = |event: &Event| cfg.rank[event.block as usize];
    let defs = events.iter().filter(|event| event.what == What::Defined);
    let (Some(first), Some(last)) = (defs.clone().map(rank).min(), defs.map(rank).max()) else {
        return Some(0);
    };
    let dominates_reads = |rank: u32| {
        let block = cfg.order[rank as usize];
        reads.clone().all(|read| cfg.dominates(block, read.block))
    };
    let precedes_def = |read: &Event| read.what == What::NeededAtStart && rank(read) == first;
    let def = if dominates_reads(first) && !reads.clone().any(precedes_def) {
        first
    } else {
        let mut joins = (last + 1..cfg.preorder.len() as u32).take(4);
        let join = joins.find(|&join| dominates_reads(join));
        match join.filter(|&join| is_defined_on_entry(cfg, cfg.order[join as usize], events)) {
            Some(join) => join,
            None => return Some(0),
        }
    };
    let can_go_on =
        |kill: &&Event| kill.what == What::Killed && !cfg.successors(kill.block).is_empty();
    let def = if (def as usize) < cfg.preorder.len() { def } else { 0 };
    let mut floor = events.iter().filter(can_go_on).map(rank).filter(|&kill| kill >= def).min()?;
    while let Some(start) = loops[floor as usize].filter(|&start| start > def) {
        floor = start;
    }
    Some(floor)
}

/// Whether a short search shows that every path back from a block meets a def first.
fn is_defined_on_entry(cfg: &Cfg, block: u32, events: &[Event]) -> bool {
    let mut is_safe = Map::default();
    for end in events.iter().filter(|event| !event.is_read()) {
        is_safe.insert(end.block.into(), end.what == What::Defined);
    }
    let (mut stack, mut steps) = (vec![block], 0..32 + 4 * events.len());
    while let Some(block) = stack.pop() {
        for &from in cfg.predecessors(block) {
            let is_new = is_safe.insert(from.into(), from != 0);
            if steps.next().is_none() || is_safe.get(from.into()) == Some(&false) {
                return false;
            }
            if is_new {
                stack.push(from);
            }
        }
    }
    true
}

/// The state of one block, with a bit for each register of a batch.
#[derive(Clone, Copy, Default)]
struct Marks {
    defined: u64,
    killed: u64,
    /// Needed at the end, and not defined.
    wanted: u64,
    /// Needed at the start, which the predecessors have yet to hear.
    pending: u64,
    is_listed: bool,
}

struct Tracer<'a> {
    cfg: &'a Cfg,
    marks: Vec<Marks>,
    marked: Vec<u32>,
    /// The ranks of the blocks with anything pending.
    queue: BinaryHeap<u32>,
    searches: usize,
}

impl Tracer<'_> {
    fn run(&mut self, cx: &mut Context<'_>, regs: &[Virtual], batch: &[(u32, &[Event])]) {
        let floor = batch[0].0;
        let all =
            || (0..).zip(batch).flat_map(|(n, (_, all))| all.iter().map(move |e| (1 << n, e)));
        for (bit, event) in all() {
            match event.what {
                What::Defined => self.mark(event.block).defined |= bit,
                What::Killed => self.mark(event.block).killed |= bit,
                _ => {}
            }
        }
        for (bit, event) in all() {
            match event.what {
                What::NeededAtStart => self.need_at_start(event.block, bit),
                What::NeededAtEnd => self.need_at_end(event.block, bit, floor),
                _ => {}
            }
        }
        while let Some(rank) = self.queue.pop() {
            let block = self.cfg.order[rank as usize];
            let bits = core::mem::take(&mut self.marks[block as usize].pending);
            for &from in self.cfg.predecessors(block) {
                self.need_at_end(from, bits, floor);
            }
        }

        let entry = self.marks[0];
        for (bit, event) in all().filter(|(_, event)| event.what == What::Killed) {
            if self.marks[event.block as usize].wanted & bit != 0 {
                let events = batch[bit.trailing_zeros() as usize].1;
                let read = self.read_after(event.block, bit, events).map(|e| (e.place, "read"));
                let reg = cx.name(regs[event.reg as usize].id);
                fault!(
                    cx,
                    KilledButLiveOut,
                    event.place,
                    also = read,
                    "{reg} is killed here, but a later block needs it"
                );
            }
        }
        for nth in ones(entry.wanted & !entry.killed) {
            let events = batch[nth].1;
            let first = || events.iter().copied().find(Event::is_read);
            let found = self.read_after(0, 1 << nth, events);
            let Some(read) = found.or_else(first) else { continue };
            let reg = &regs[read.reg as usize];
            if found.is_some()
                && read.what == What::NeededAtEnd
                && !self.meets_def(read.block, 1 << nth)
            {
                let (reg, from) = (cx.name(reg.id), cx.block_name(read.block));
                fault!(
                    cx,
                    PhiInputNotLive,
                    read.place,
                    "no def of {reg} reaches the end of {from}"
                );
            } else {
                not_dominated(cx, reg, read.place);
            }
        }
        for block in self.marked.drain(..) {
            self.marks[block as usize] = Marks::default();
        }
    }

    fn mark(&mut self, block: u32) -> &mut Marks {
        let marks = &mut self.marks[block as usize];
        if !core::mem::replace(&mut marks.is_listed, true) {
            self.marked.push(block);
        }
        marks
    }

    fn need_at_start(&mut self, block: u32, bits: u64) {
        if self.mark(block).pending == 0 && bits != 0 {
            self.queue.push(self.cfg.rank[block as usize]);
        }
        self.marks[block as usize].pending |= bits;
    }

    fn need_at_end(&mut self, block: u32, bits: u64, floor: u32) {
        if self.cfg.rank[block as usize] >= floor {
            let marks = self.mark(block);
            let new = bits & !marks.defined & !marks.wanted;
            marks.wanted |= new;
            let passing = new & !marks.killed;
            self.need_at_start(block, passing);
        }
    }

    /// A read whose trace led to the end of a block.
    fn read_after(&mut self, start: u32, bit: u64, events: &[Event]) -> Option<Event> {
        self.searches += 1;
        if self.searches > MOST_SEARCHES {
            return None;
        }
        let (mut reads, mut seen, mut stack) = (Map::default(), Map::default(), vec![start]);
        for event in events {
            reads.insert(pair(event.block, event.what as u32), *event);
        }
        let read = |block, what: What| reads.get(pair(block, what as u32));
        while let Some(block) = stack.pop() {
            let successors = self.cfg.successors(block);
            let next = || successors.iter().find_map(|&to| read(to, What::NeededAtStart));
            if let Some(&read) = read(block, What::NeededAtEnd).or_else(next) {
                return Some(read);
            }
            let passes = |marks: Marks| marks.wanted & !marks.killed & bit != 0;
            let onward = successors.iter().filter(|&&to| passes(self.marks[to as usize]));
            stack.extend(onward.filter(|&&to| seen.insert(to.into(), ())));
        }
        None
    }

    /// Whether any def reaches the end of a block.
    fn meets_def(&self, end: u32, bit: u64) -> bool {
        let (mut seen, mut stack) = (Map::default(), vec![end]);
        while let Some(block) = stack.pop() {
            let marks = self.marks[block as usize];
            if marks.defined & bit != 0 {
                return true;
            }
            if marks.killed & bit == 0 {
                stack.extend(
                    self.cfg
                        .predecessors(block)
                        .iter()
                        .filter(|&&from| seen.insert(from.into(), ())),
                );
            }
        }
        false
    }
}

fn not_dominated(cx: &mut Context<'_>, reg: &Virtual, read: Place) {
    let (name, def) = (cx.name(reg.id), reg.first_def.map(|(place, _)| (place, "defined")));
    fault!(
        cx,
        DefDoesNotDominate,
        read,
        also = def,
        "some path to this read of {name} has no live def of it"
    );
}
