//! Finds what holds on entry to each block. Rule 5 of the dataflow is here.

use alloc::{vec, vec::Vec};

use super::{
    cells::{Cell, CellKind},
    steps::{Machine, Program, Value},
};
use crate::{
    machine::{
        ir::BlockIndex,
        verify::cfg::{Cfg, Rank},
    },
    util::{bit_set::BitSet, ids::IdVec, sort},
};

/// A block with one predecessor needs no state: the machine just runs on into it. After so many in
/// a row it gets one all the same, since making a state takes time for each write on the way.
const LONGEST_RUN: usize = 16;

pub(super) struct Solution {
    /// `None` for a block that is never reached.
    pub(super) states: IdVec<BlockIndex, Option<State>>,
    /// The blocks in which a test fails.
    pub(super) failing: BitSet<BlockIndex>,
}

/// `None` if every test holds.
pub(super) fn find_failures(program: &Program<'_>, cfg: &Cfg) -> Option<Solution> {
    solve(program, cfg, LONGEST_RUN).failing.iter().next()?;
    // To explain a failure, every block must have its state.
    Some(solve(program, cfg, 1))
}

fn solve(program: &Program<'_>, cfg: &Cfg, longest_run: usize) -> Solution {
    let mut states: IdVec<BlockIndex, Option<State>> = cfg.blocks().map(|_| None).collect();
    let mut failing = BitSet::empty(cfg.num_blocks());
    let mut pending = BitSet::empty(cfg.num_blocks());
    let (mut machine, mut grouper) = (Machine::new(program), Grouper::new(program));
    if let Some(entry) = states.first_mut() {
        machine.run(program.start.clone());
        *entry = Some(grouper.state_of(&machine));
        pending.insert(BlockIndex::ENTRY);
    }
    // The blocks of the run in hand, each with its count of writes and its edges yet to be taken.
    let mut run = Vec::new();
    // Whole sweeps in reverse post-order, of which a few do however many loops there are.
    while pending.iter().next().is_some() {
        for first in cfg.reachable_from(Rank::ENTRY).map(|rank| cfg.by_rank[rank]) {
            let Some(state) = states[first].as_ref().filter(|_| pending.contains(first)) else {
                continue;
            };
            pending.remove(first);
            state.load(&mut machine);
            let mut enter = |block, machine: &mut Machine<'_>| {
                failing.set(block, !machine.run(program.blocks[block].body.clone()));
                (machine.num_writes(), program.edges_of(block).iter())
            };
            run.push(enter(first, &mut machine));
            while let Some((num_writes, edges)) = run.last_mut() {
                let Some((to, edge)) = edges.next() else {
                    run.pop();
                    continue;
                };
                machine.undo_to(*num_writes);
                machine.run(edge.clone());
                match &mut states[*to] {
                    None if cfg.predecessors(*to).len() == 1 && run.len() < longest_run => {
                        run.push(enter(*to, &mut machine));
                    }
                    Some(state) if state.holds_in(&machine) => {}
                    Some(state) => {
                        grouper.intersect(state, &machine);
                        pending.insert(*to);
                    }
                    unreached => {
                        *unreached = Some(grouper.state_of(&machine));
                        pending.insert(*to);
                    }
                }
            }
        }
    }
    Solution { states, failing }
}

/// The cells that have a bit. Those of equal value form a group, and name one of them as its leader.
/// A group that equals a constant is led by that.
pub(super) struct State(Vec<Member>);

#[derive(Clone, Copy)]
struct Member {
    cell: Cell,
    leader: Cell,
}

impl State {
    /// Puts the machine at the start of the block.
    pub(super) fn load(&self, machine: &mut Machine<'_>) {
        machine.restart(self.0.iter().map(|member| (member.cell, Value::of(member.leader))));
    }

    fn holds_in(&self, machine: &Machine<'_>) -> bool {
        self.0.iter().all(|member| member.follows_leader_in(machine))
    }
}

impl Member {
    #[inline]
    fn follows_leader_in(self, machine: &Machine<'_>) -> bool {
        machine.value(self.cell) == machine.value(self.leader)
    }
}

/// Tables with which to make and narrow states, in time for their own size alone.
struct Grouper<'a> {
    kinds: &'a IdVec<Cell, CellKind>,
    /// By value. It is empty between uses.
    leaders: Vec<Option<Cell>>,
    /// By leader, whether its group has a row and whether it has a column.
    sides: IdVec<Cell, u8>,
    listed: BitSet<Cell>,
}

const HAS_ROW: u8 = 1;
const HAS_COLUMN: u8 = 2;
const HAS_BOTH: u8 = HAS_ROW | HAS_COLUMN;

impl<'a> Grouper<'a> {
    fn new(program: &'a Program<'_>) -> Self {
        let kinds = &program.cells.kinds;
        Self {
            kinds,
            leaders: Vec::new(),
            sides: vec![0; kinds.len()].into(),
            listed: BitSet::empty(kinds.len()),
        }
    }

    /// A cell that has not been written has no bit.
    fn state_of(&mut self, machine: &Machine<'_>) -> State {
        self.leaders.resize(machine.value_bound().max(self.leaders.len()), None);
        self.listed.clear();
        let mut members = Vec::with_capacity(machine.num_writes());
        for cell in machine.written() {
            let kind = self.kinds[cell];
            if kind == CellKind::Local || self.listed.contains(cell) {
                continue;
            }
            self.listed.insert(cell);
            let value = machine.value(cell);
            let leader = *self.leaders[value.index()].get_or_insert_with(|| {
                let constant = machine.as_constant(value);
                let leader = constant.unwrap_or(cell);
                self.sides[leader] = if constant.is_some() { HAS_BOTH } else { 0 };
                leader
            });
            self.sides[leader] |= side_of(kind);
            members.push(Member { cell, leader });
        }
        members.retain(|member| {
            self.leaders[machine.value(member.cell).index()] = None;
            self.sides[member.leader] == HAS_BOTH
        });
        State(members)
    }

    /// Keeps only the bits that the machine has too.
    fn intersect(&mut self, State(members): &mut State, machine: &Machine<'_>) {
        // Those that leave one group for the same value form a new one.
        let mut leaving = Vec::new();
        members.retain(|member| {
            let stays = member.follows_leader_in(machine);
            if !stays {
                leaving.push(((member.leader, machine.value(member.cell)), member.cell));
            }
            stays
        });
        sort::by_id(&mut leaving, |&((leader, value), _)| (leader, value.index()));
        for group in leaving.chunk_by(|a, b| a.0 == b.0) {
            members.extend(group.iter().map(|&(_, cell)| Member { cell, leader: group[0].1 }));
        }

        // A group that is left with only rows, or only columns, has no bit.
        for &Member { leader, .. } in members.iter() {
            self.sides[leader] =
                if self.kinds[leader] == CellKind::Constant { HAS_BOTH } else { 0 };
        }
        for member in members.iter() {
            self.sides[member.leader] |= side_of(self.kinds[member.cell]);
        }
        members.retain(|member| self.sides[member.leader] == HAS_BOTH);
    }
}

#[inline]
fn side_of(kind: CellKind) -> u8 {
    if kind == CellKind::Row { HAS_ROW } else { HAS_COLUMN }
}
