//! Finds what holds on entry to each block. Rule 5 of the dataflow is here.

use alloc::vec::Vec;

use super::{
    cells::{Cell, CellKind},
    steps::{Machine, Program, Value},
};
use crate::{
    machine::{
        ir::BlockIndex,
        verify::cfg::{Cfg, Rank},
    },
    util::{bit_set::BitSet, ids::IdVec},
};

pub(super) struct Solution {
    /// `None` for a block that is never reached.
    pub(super) states: IdVec<BlockIndex, Option<State>>,
    /// The blocks in which a test fails.
    pub(super) failing: BitSet<BlockIndex>,
}

pub(super) fn solve(program: &Program<'_>, cfg: &Cfg) -> Solution {
    let mut states: IdVec<BlockIndex, Option<State>> = cfg.blocks().map(|_| None).collect();
    let mut failing = BitSet::empty(cfg.num_blocks());
    let mut pending = BitSet::empty(cfg.num_blocks());
    let mut machine = Machine::new(program);
    if let Some(entry) = states.first_mut() {
        machine.run(program.start.clone());
        *entry = Some(State::of(&machine));
        pending.insert(BlockIndex::ENTRY);
    }
    // Whole sweeps in reverse post-order, of which a few do however many loops there are.
    while pending.iter().next().is_some() {
        for block in cfg.reachable_from(Rank::ENTRY).map(|rank| cfg.by_rank[rank]) {
            let Some(state) = states[block].as_ref().filter(|_| pending.contains(block)) else {
                continue;
            };
            pending.remove(block);
            state.load(&mut machine);
            let steps = &program.blocks[block];
            failing.set(block, !machine.run(steps.body.clone()));
            let at_end = machine.written().len();
            for (to, edge) in &steps.edges {
                machine.undo_to(at_end);
                machine.run(edge.clone());
                let has_changed = match &mut states[*to] {
                    Some(state) => state.intersect(&machine),
                    unreached => {
                        *unreached = Some(State::of(&machine));
                        true
                    }
                };
                if has_changed {
                    pending.insert(*to);
                }
            }
        }
    }
    Solution { states, failing }
}

/// The cells that have a bit, in groups of equal value. A group's value is that of its constant,
/// or else [that](Value::of) of its first cell, so it is no other group's.
pub(super) struct State(Vec<Member>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    value: Value,
    cell: Cell,
}

impl State {
    /// A cell that has not been written has no bit.
    fn of(machine: &Machine<'_>) -> Self {
        let kinds = &machine.program.cells.kinds;
        let mut members = Vec::with_capacity(machine.written().len());
        for cell in machine.written().filter(|&cell| kinds[cell] != CellKind::Local) {
            members.push(Member { value: machine.value(cell), cell });
        }
        let mut state = Self(Vec::with_capacity(members.len()));
        state.add_groups(machine, &mut members, |value| machine.is_constant(value));
        state
    }

    /// Puts the machine at the start of the block.
    pub(super) fn load(&self, machine: &mut Machine<'_>) {
        machine.undo_to(0);
        for member in &self.0 {
            machine.write(member.cell, member.value);
        }
    }

    /// Keeps only the bits that the machine has too. Returns whether any was lost.
    fn intersect(&mut self, machine: &Machine<'_>) -> bool {
        let still_holds = |group: &[Member]| {
            let Member { value, cell } = group[0];
            let shared = if machine.is_constant(value) { value } else { machine.value(cell) };
            group.iter().all(|member| machine.value(member.cell) == shared)
        };
        if self.0.chunk_by(are_equal).all(still_holds) {
            return false;
        }
        let mut kept = Self(Vec::with_capacity(self.0.len()));
        for group in self.0.chunk_by_mut(are_equal) {
            if still_holds(group) {
                kept.0.extend_from_slice(group);
                continue;
            }
            let was = group[0].value;
            for member in group.iter_mut() {
                member.value = machine.value(member.cell);
            }
            kept.add_groups(machine, group, |value| value == was && machine.is_constant(was));
        }
        *self = kept;
        true
    }

    /// Groups some cells by their values, and adds the groups that have a bit: those with both a row
    /// and a column, and those whose value is known to be a constant.
    fn add_groups(
        &mut self,
        machine: &Machine<'_>,
        members: &mut [Member],
        is_constant: impl Fn(Value) -> bool,
    ) {
        let kinds = &machine.program.cells.kinds;
        members.sort_unstable();
        for group in members.chunk_by(are_equal) {
            let has = |kind| group.iter().any(|member| kinds[member.cell] == kind);
            let value = match group[0] {
                Member { value, .. } if is_constant(value) => value,
                Member { cell, .. } if has(CellKind::Row) && has(CellKind::Column) => {
                    Value::of(cell)
                }
                _ => continue,
            };
            // A cell is listed once for each time that it was written.
            for repeats in group.chunk_by(|a, b| a.cell == b.cell) {
                self.0.push(Member { value, cell: repeats[0].cell });
            }
        }
    }
}

fn are_equal(one: &Member, other: &Member) -> bool {
    one.value == other.value
}
