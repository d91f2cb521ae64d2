//! Words the tests that fail, and walks back from each to where the value was lost.

use alloc::{format, string::String, vec::Vec};

use super::{
    cells::{Cell, CellKind, Location, Side, fixed_cell},
    flow::Solution,
    path::{self, Leg},
    steps::{Machine, Program, Read, Step},
};
use crate::machine::verify::{
    Place,
    cfg::Cfg,
    context::{Context, fault},
};

/// A walk may cross the whole function, so only this many findings get one.
const MOST_TRACED: usize = 100;

type Label = (Place, &'static str);

pub(super) fn report(
    cx: &mut Context<'_>,
    before: &Context<'_>,
    program: &Program<'_>,
    cfg: &Cfg,
    solution: &Solution,
) {
    let (mut machine, mut failures) = (Machine::new(program), Vec::new());
    for block in solution.failing.iter() {
        solution.states[block].iter().for_each(|state| state.load(&mut machine));
        for at in program.blocks[block].body.clone() {
            if !machine.run(at..at + 1)
                && let Step::Test { row, column, read } = program.steps[at]
            {
                let read = &program.reads[read];
                let message = message(before, &machine, read, row);
                let end = Leg { block, body: program.blocks[block].body.start..at, edge: 0..0 };
                failures.push((read.place, message, end, (row, column)));
            }
        }
    }
    for (nth, (place, message, end, (row, column))) in failures.into_iter().enumerate() {
        let mut lost = None;
        if nth < MOST_TRACED
            && let Some(path) =
                path::run_to_failure(&mut machine, cfg, solution, end, (row, column))
        {
            lost = Some(Walk { machine: &mut machine, row, column }.back_along(&path));
        }
        fault!(cx, AllocationWrongValue, place, also = lost, "{message}");
    }
}

fn message(before: &Context<'_>, machine: &Machine<'_>, read: &Read, row: Cell) -> String {
    let cells = &machine.program.cells;
    let reg = before.name(cells.fixed[read.column].reg);
    let mut wanted = match read.virt {
        Some(virt) => format!("the value of {}", before.name(virt)),
        None => "the value that it has before allocation".into(),
    };
    if let Location::Loose(_, Some(index)) = read.row {
        wanted = format!("part `{}` of {wanted}", cells.target.sub_reg_index(index).name());
    }
    let holds_it = |&id: &_| machine.value(fixed_cell(Side::After, id)) == machine.value(row);
    match cells.fixed.ids().find(holds_it).map(|id| before.name(cells.fixed[id].reg)) {
        Some(holder) => format!("{reg} may not hold {wanted}, which is in {holder}"),
        None => format!("{reg} may not hold {wanted}"),
    }
}

/// Runs a path forwards, and then undoes it while following a row and a column to the cells that
/// they were copied from. The fixed point would not do: in a loop it has lost, from the first
/// instruction on, what one instruction further down destroys.
struct Walk<'a, 'b> {
    machine: &'b mut Machine<'a>,
    row: Cell,
    column: Cell,
}

impl Walk<'_, '_> {
    /// The machine must be at the end of the path.
    fn back_along(mut self, path: &[Leg]) -> Label {
        let program = self.machine.program;
        for leg in path.iter().rev() {
            for step in leg.steps().rev() {
                if let Some(what) = self.undo(program.steps[step]) {
                    // An instruction that only `before` has is shown by its block.
                    let place =
                        program.origin_of(step).map_or(Place::Block(leg.block), Place::Inst);
                    return (place, what);
                }
            }
        }
        (Place::Block(path[0].block), "the value is not there on entry")
    }

    /// Undoes a step, and says what it did if it is to blame.
    fn undo(&mut self, step: Step) -> Option<&'static str> {
        let (to, from) = match step {
            Step::Test { .. } => return None,
            Step::Copy { to, from } => (to, Some(from)),
            Step::Clear { to } | Step::Extend { to, .. } => (to, None),
        };
        let holds_it_afterwards = self.holds_value(to);
        let earlier_writes = self.machine.num_writes() - 1;
        self.machine.undo_to(earlier_writes);
        if to == self.row {
            let Some(from) = from else {
                return Some("the value is made here, and does not reach the register");
            };
            self.row = from;
            return None;
        }
        let kinds = &self.machine.program.cells.kinds;
        let is_held_elsewhere = || {
            let mut columns = kinds.ids().filter(|&cell| kinds[cell] == CellKind::Column);
            columns.any(|cell| cell != to && self.holds_value(cell))
        };
        let is_overwritten = self.holds_value(to) && !holds_it_afterwards;
        if to != self.column {
            let was_last = is_overwritten && kinds[to] == CellKind::Column && !is_held_elsewhere();
            return was_last.then_some("the last copy of the value is overwritten here");
        }
        match from {
            _ if is_overwritten => Some("the value is overwritten here"),
            // The value was lost before this copy, which is then not the first mistake.
            Some(from) if kinds[from] == CellKind::Column && !is_held_elsewhere() => {
                self.column = from;
                None
            }
            _ => Some("another value is written here"),
        }
    }

    fn holds_value(&self, cell: Cell) -> bool {
        self.machine.value(cell) == self.machine.value(self.row)
    }
}
