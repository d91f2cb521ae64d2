//! The liveness of virtual registers across blocks.
//!
//! A read that its own block does not satisfy is traced backwards until every path has met a block
//! that leaves the register defined. A path that meets a kill first, or the entry, is a fault.
//!
//! Tracing every register would take time in proportion to blocks times registers, so `bounds`
//! shows most traces to be needless, or cuts them short. What remains is traced 64 registers at a
//! time, with one bit for each.

mod bounds;

use alloc::{collections::BinaryHeap, vec, vec::Vec};

use self::bounds::Bounds;
use super::{
    Place,
    cfg::{Cfg, Rank},
    context::{Context, fault},
    virtuals::{VirtIndex, VirtInfo},
};
use crate::{
    machine::ir::BlockIndex,
    util::{
        bit_set::{BitSet, members},
        ids::IdVec,
        keyed::KeyMap,
        sort,
    },
};

/// A set of the traces of one batch, as a bit for each.
type TraceBits = u64;
const BATCH_SIZE: usize = TraceBits::BITS as usize;

/// Finding which read a fault belongs to takes a search, so only so many faults get one. The rest
/// are still reported.
const MOST_SEARCHES: usize = 64;

/// What one block does with one register.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub(super) reg: VirtIndex,
    pub(super) block: BlockIndex,
    pub(super) kind: EventKind,
    pub(super) place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EventKind {
    /// It is live at the end, by a def in the block.
    Defined,
    /// It is killed, and not defined again.
    Killed,
    /// It is read before the block defines it.
    LiveIn,
    /// A `PHI` of a successor reads it, at the end of this block.
    PhiInput,
}

impl Event {
    pub(super) fn is_read(&self) -> bool {
        matches!(self.kind, EventKind::LiveIn | EventKind::PhiInput)
    }
}

/// One register that must be traced.
struct Trace<'a> {
    reg: &'a VirtInfo,
    events: &'a [Event],
    /// No fault can lie in a block of a lower rank.
    lowest_rank: Rank,
}

pub(super) fn check(
    cx: &mut Context<'_>,
    cfg: &Cfg,
    regs: &IdVec<VirtIndex, VirtInfo>,
    mut events: Vec<Event>,
) {
    if !events.iter().any(Event::is_read) {
        return;
    }
    sort::by_id(&mut events, |event| event.reg);
    let bounds = Bounds::new(cfg);
    let mut traces = Vec::new();
    for events in events.chunk_by(|a, b| a.reg == b.reg) {
        let reg = &regs[events[0].reg];
        let is_entry_read =
            |it: &&Event| it.kind == EventKind::LiveIn && it.block == BlockIndex::ENTRY;
        // llc starts no trace from a read in the entry block, so in a file that is no fault.
        if !cx.is_lax
            && let Some(read) = events.iter().find(is_entry_read)
        {
            report_not_dominated(cx, reg, read.place);
        } else if let Some(lowest_rank) = bounds.lowest_rank(events) {
            traces.push(Trace { reg, events, lowest_rank });
        }
    }
    if traces.is_empty() {
        return;
    }
    // A batch goes as far back as any of its traces must, so like is put with like.
    sort::by_id(&mut traces, |trace| trace.lowest_rank);
    let mut tracer = Tracer::new(cfg);
    for batch in traces.chunks(BATCH_SIZE) {
        tracer.propagate(batch);
        tracer.report_kills(cx, batch);
        tracer.report_missing_defs(cx, batch);
        tracer.reset();
    }
}

/// The state of one block during one batch.
#[derive(Clone, Copy, Default)]
struct BlockState {
    defined: TraceBits,
    killed: TraceBits,
    /// Needed at the end, and not defined.
    required: TraceBits,
    /// Needed at the start, which the predecessors have yet to hear.
    pending: TraceBits,
    is_dirty: bool,
}

impl BlockState {
    /// Those whose trace goes in at the end of the block, and comes out at its start.
    fn live_through(self) -> TraceBits {
        self.required & !self.killed
    }
}

struct Tracer<'a> {
    cfg: &'a Cfg,
    states: IdVec<BlockIndex, BlockState>,
    /// The blocks whose state this batch has changed, so that only they need be reset.
    dirty: Vec<BlockIndex>,
    /// The blocks with anything pending. The highest rank goes first, as traces run backwards.
    queue: BinaryHeap<Rank>,
    /// Where this batch stops.
    lowest_rank: Rank,
    searches: usize,
}

impl<'a> Tracer<'a> {
    fn new(cfg: &'a Cfg) -> Self {
        Self {
            cfg,
            states: IdVec::filled(BlockState::default(), cfg.num_blocks()),
            dirty: Vec::new(),
            queue: BinaryHeap::new(),
            lowest_rank: Rank::ENTRY,
            searches: 0,
        }
    }

    /// Works out `required` for every block.
    fn propagate(&mut self, batch: &[Trace<'_>]) {
        debug_assert!(batch.is_sorted_by_key(|trace| trace.lowest_rank));
        self.lowest_rank = batch[0].lowest_rank;
        // Where traces end must be known before any starts.
        for_each_event(batch, |bit, event| match event.kind {
            EventKind::Defined => self.state_mut(event.block).defined |= bit,
            EventKind::Killed => self.state_mut(event.block).killed |= bit,
            EventKind::LiveIn | EventKind::PhiInput => {}
        });
        for_each_event(batch, |bit, event| match event.kind {
            EventKind::LiveIn => self.require_at_start(event.block, bit),
            EventKind::PhiInput => self.require_at_end(event.block, bit),
            EventKind::Defined | EventKind::Killed => {}
        });
        while let Some(rank) = self.queue.pop() {
            let block = self.cfg.by_rank[rank];
            let bits = core::mem::take(&mut self.states[block].pending);
            for &from in self.cfg.predecessors(block) {
                self.require_at_end(from, bits);
            }
        }
    }

    fn require_at_start(&mut self, block: BlockIndex, bits: TraceBits) {
        let state = self.state_mut(block);
        let is_queued = state.pending != 0;
        state.pending |= bits;
        if !is_queued && bits != 0 {
            self.queue.push(self.cfg.rank[block]);
        }
    }

    fn require_at_end(&mut self, block: BlockIndex, bits: TraceBits) {
        if self.cfg.rank[block] >= self.lowest_rank {
            let state = self.state_mut(block);
            let new = bits & !state.defined & !state.required;
            state.required |= new;
            let passing = new & !state.killed;
            self.require_at_start(block, passing);
        }
    }

    fn state_mut(&mut self, block: BlockIndex) -> &mut BlockState {
        let state = &mut self.states[block];
        if !state.is_dirty {
            state.is_dirty = true;
            self.dirty.push(block);
        }
        state
    }

    fn reset(&mut self) {
        for block in self.dirty.drain(..) {
            self.states[block] = BlockState::default();
        }
    }

    fn report_kills(&mut self, cx: &mut Context<'_>, batch: &[Trace<'_>]) {
        for (nth, trace) in batch.iter().enumerate() {
            let bit = 1 << nth;
            for kill in trace.events.iter().filter(|event| event.kind == EventKind::Killed) {
                if self.states[kill.block].required & bit != 0 {
                    let read = self.read_after(kill.block, bit, trace);
                    let (name, read) = (cx.name(trace.reg.id), read.map(|it| (it.place, "read")));
                    fault!(
                        cx,
                        KilledButLiveOut,
                        kill.place,
                        also = read,
                        "{name} is killed here, but a later block needs it"
                    );
                }
            }
        }
    }

    /// Reports the traces that went right through the entry block.
    fn report_missing_defs(&mut self, cx: &mut Context<'_>, batch: &[Trace<'_>]) {
        for nth in members(&[self.states[BlockIndex::ENTRY].live_through()]) {
            let (trace, bit) = (&batch[nth], 1 << nth);
            match self.read_after(BlockIndex::ENTRY, bit, trace) {
                // For a `PHI`, llc tells no def on any path from none on some path.
                Some(read)
                    if read.kind == EventKind::PhiInput && !self.meets_def(read.block, bit) =>
                {
                    let (name, from) = (cx.name(trace.reg.id), cx.block_name(read.block));
                    fault!(
                        cx,
                        PhiInputNotLive,
                        read.place,
                        "no def of {name} reaches the end of {from}"
                    );
                }
                Some(read) => report_not_dominated(cx, trace.reg, read.place),
                None => {
                    let first = trace.events.iter().find(|event| event.is_read());
                    let place = first.expect("only a register that is read is traced").place;
                    report_not_dominated(cx, trace.reg, place);
                }
            }
        }
    }

    /// A read whose trace led to the end of a block; `None` once the searches are used up.
    fn read_after(
        &mut self,
        start: BlockIndex,
        bit: TraceBits,
        trace: &Trace<'_>,
    ) -> Option<Event> {
        self.searches += 1;
        if self.searches > MOST_SEARCHES {
            return None;
        }
        let mut events = KeyMap::default();
        for &event in trace.events {
            events.or_insert((event.block, event.kind as usize), event);
        }
        let first_in = |block, kind: EventKind| events.get((block, kind as usize)).copied();
        let (mut seen, mut stack) = (BitSet::empty(self.cfg.num_blocks()), vec![start]);
        while let Some(block) = stack.pop() {
            let successors = self.cfg.successors(block);
            let in_successor = || successors.iter().find_map(|&to| first_in(to, EventKind::LiveIn));
            if let Some(read) = first_in(block, EventKind::PhiInput).or_else(in_successor) {
                return Some(read);
            }
            for &to in successors {
                if self.states[to].live_through() & bit != 0 && !seen.contains(to) {
                    seen.insert(to);
                    stack.push(to);
                }
            }
        }
        None
    }

    /// Whether any def reaches the end of a block.
    fn meets_def(&self, end: BlockIndex, bit: TraceBits) -> bool {
        let (mut seen, mut stack) = (BitSet::empty(self.cfg.num_blocks()), vec![end]);
        while let Some(block) = stack.pop() {
            let state = self.states[block];
            if state.defined & bit != 0 {
                return true;
            }
            for &from in self.cfg.predecessors(block) {
                if state.killed & bit == 0 && !seen.contains(from) {
                    seen.insert(from);
                    stack.push(from);
                }
            }
        }
        false
    }
}

/// Visits each event of a batch, with the bit of its trace.
fn for_each_event(batch: &[Trace<'_>], mut visit: impl FnMut(TraceBits, &Event)) {
    for (nth, trace) in batch.iter().enumerate() {
        for event in trace.events {
            visit(1 << nth, event);
        }
    }
}

fn report_not_dominated(cx: &mut Context<'_>, reg: &VirtInfo, read: Place) {
    let (name, def) = (cx.name(reg.id), reg.first_def.map(|place| (place, "defined")));
    fault!(
        cx,
        DefDoesNotDominate,
        read,
        also = def,
        "some path to this read of {name} has no live def of it"
    );
}
