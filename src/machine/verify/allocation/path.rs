//! Finds one of the paths on which a test fails.

use alloc::{vec, vec::Vec};
use core::{iter, ops::Range};

use super::{
    cells::Cell,
    flow::Solution,
    steps::{Machine, Step},
};
use crate::{
    machine::{ir::BlockIndex, verify::cfg::Cfg},
    util::keyed::KeyMap,
};

/// The search gives up once it has this many legs for each block, and `SPARE_LEGS` more.
const LEGS_PER_BLOCK: usize = 4;
const SPARE_LEGS: usize = 1000;

/// A row and a column.
type Bit = (Cell, Cell);

/// The part of a path that lies in one block.
#[derive(Clone)]
pub(super) struct Leg {
    pub(super) block: BlockIndex,
    pub(super) body: Range<usize>,
    pub(super) edge: Range<usize>,
}

impl Leg {
    pub(super) fn steps(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.body.clone().chain(self.edge.clone())
    }

    fn run(&self, machine: &mut Machine<'_>) {
        machine.run(self.body.clone());
        machine.run(self.edge.clone());
    }
}

/// Runs the machine along a shortest path that ends in a leg, and leaves a bit clear. That starts
/// where the row or the column was last given a new value, or else at the function's entry.
pub(super) fn run_to_failure(
    machine: &mut Machine<'_>,
    cfg: &Cfg,
    solution: &Solution,
    end: Leg,
    bit: Bit,
) -> Option<Vec<Leg>> {
    let program = machine.program;
    // Each leg with the bit that is clear at its end, and the position of the leg that follows.
    let mut found: Vec<(Leg, Bit, Option<usize>)> = vec![(end, bit, None)];
    // For each block and bit, the first leg that started with them.
    let mut first_legs = KeyMap::default();
    for nth in 0..LEGS_PER_BLOCK * cfg.num_blocks() + SPARE_LEGS {
        let (leg, bit, _) = found.get(nth)?;
        let block = leg.block;
        let is_first = match source_of(*bit, leg, &program.steps) {
            None => {
                solution.states[block].as_ref()?.load(machine);
                true
            }
            Some(bit) if block == BlockIndex::ENTRY && is_clear_on_entry(machine, bit) => true,
            Some(bit) => {
                if *first_legs.or_insert((block, bit.0, bit.1), nth) == nth {
                    for &from in cfg.predecessors(block) {
                        if let Some(leg) = edge_without(bit, machine, solution, from, block) {
                            found.push((leg, bit, Some(nth)));
                        }
                    }
                }
                false
            }
        };
        if is_first {
            let positions = iter::successors(Some(nth), |&at| found[at].2);
            let path: Vec<Leg> = positions.map(|at| found[at].0.clone()).collect();
            path.iter().for_each(|leg| leg.run(machine));
            return Some(path);
        }
    }
    None
}

/// The bit at the start of a leg that becomes this one at its end, if it is only ever copied.
fn source_of((mut row, mut column): Bit, leg: &Leg, steps: &[Step]) -> Option<Bit> {
    for step in leg.steps().rev() {
        match steps[step] {
            Step::Copy { to, from } if to == row => row = from,
            Step::Copy { to, from } if to == column => column = from,
            Step::Clear { to } | Step::Extend { to, .. } if to == row || to == column => {
                return None;
            }
            _ => {}
        }
    }
    Some((row, column))
}

/// Leaves the machine at the function's entry.
fn is_clear_on_entry(machine: &mut Machine<'_>, (row, column): Bit) -> bool {
    machine.undo_to(0);
    machine.run(machine.program.start.clone());
    machine.value(row) != machine.value(column)
}

/// The leg that ends in an edge, if a bit may be clear there.
fn edge_without(
    (row, column): Bit,
    machine: &mut Machine<'_>,
    solution: &Solution,
    from: BlockIndex,
    to: BlockIndex,
) -> Option<Leg> {
    let program = machine.program;
    let (_, edge) = program.edges_of(from).iter().find(|(end, _)| *end == to)?;
    let leg = Leg { block: from, body: program.blocks[from].body.clone(), edge: edge.clone() };
    solution.states[from].as_ref()?.load(machine);
    leg.run(machine);
    (machine.value(row) != machine.value(column)).then_some(leg)
}
