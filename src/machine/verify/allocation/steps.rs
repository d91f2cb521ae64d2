//! The two functions as one program of simple steps, and the machine that runs it.

use alloc::vec::Vec;
use core::{mem, ops::Range};

use super::cells::{Cell, CellKind, Cells, FixedId, Location, Side, fixed_cell};
use crate::{
    machine::{
        ir::{BlockIndex, VirtReg},
        verify::{Place, Site},
    },
    util::ids::{IdVec, TableId, table_ids},
};

table_ids! {
    pub(super) struct ReadId;
}

/// Its blocks and edges are those of `after`.
pub(super) struct Program<'a> {
    pub(super) cells: Cells<'a>,
    pub(super) steps: Vec<Step>,
    /// The steps that come before the entry block.
    pub(super) start: Range<usize>,
    pub(super) blocks: IdVec<BlockIndex, BlockSteps>,
    /// Where each edge leads, and its steps.
    pub(super) edges: Vec<(BlockIndex, Range<usize>)>,
    pub(super) reads: IdVec<ReadId, Read>,
    /// Where each run of steps starts, and the instruction of `after` that it is for.
    pub(super) origins: Vec<(usize, Option<Site>)>,
}

pub(super) struct BlockSteps {
    pub(super) body: Range<usize>,
    pub(super) edges: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// Gives a cell a value that no other has.
    Clear {
        to: Cell,
    },
    Copy {
        to: Cell,
        from: Cell,
    },
    /// Gives a cell the value of another, with zeros above it.
    Extend {
        to: Cell,
        from: Cell,
    },
    Test {
        row: Cell,
        column: Cell,
        read: ReadId,
    },
}

impl Step {
    /// A copy, or with no source a new value.
    #[inline]
    pub(super) fn write(to: Cell, from: Option<Cell>) -> Self {
        from.map_or(Self::Clear { to }, |from| Self::Copy { to, from })
    }
}

/// An operand that both functions read.
pub(super) struct Read {
    pub(super) place: Place,
    /// What `before` reads, unless that is a physical register.
    pub(super) virt: Option<VirtReg>,
    pub(super) row: Location,
    pub(super) column: FixedId,
}

impl Program<'_> {
    pub(super) fn edges_of(&self, block: BlockIndex) -> &[(BlockIndex, Range<usize>)] {
        &self.edges[self.blocks[block].edges.clone()]
    }

    pub(super) fn origin_of(&self, step: usize) -> Option<Site> {
        let runs = self.origins.partition_point(|&(start, _)| start <= step);
        self.origins[..runs].last()?.1
    }
}

/// What a cell holds. All that matters is which are equal. An odd value is the one before it, with
/// zeros above.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Value(u32);

impl Value {
    /// What a cell holds until it is written.
    #[inline]
    pub(super) fn of(cell: Cell) -> Self {
        Self(2 * cell.0)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The value of every cell at one point of a block.
pub(super) struct Machine<'a> {
    pub(super) program: &'a Program<'a>,
    values: IdVec<Cell, Value>,
    /// Each write since the start of the block, with what it replaced. Undoing them costs less than
    /// resetting every cell would.
    writes: Vec<(Cell, Value)>,
}

impl<'a> Machine<'a> {
    pub(super) fn new(program: &'a Program<'a>) -> Self {
        let values = program.cells.kinds.ids().map(Value::of).collect();
        Self { program, values, writes: Vec::with_capacity(program.cells.kinds.len()) }
    }

    /// Returns whether every test held.
    pub(super) fn run(&mut self, steps: Range<usize>) -> bool {
        let mut all_hold = true;
        for &step in &self.program.steps[steps] {
            match step {
                Step::Clear { to } => self.write(to, self.unused_value()),
                Step::Copy { to, from } => self.write(to, self.values[from]),
                Step::Extend { to, from } => self.write(to, Value(self.values[from].0 | 1)),
                Step::Test { row, column, read } => {
                    all_hold &= self.values[row] == self.values[column] || self.parts_agree(read);
                }
            }
        }
        all_hold
    }

    /// Whether each bit of a register that is read lies in some part that has the right value.
    #[cold]
    fn parts_agree(&self, read: ReadId) -> bool {
        let (cells, Read { row, column, .. }) = (&self.program.cells, &self.program.reads[read]);
        let whole = &cells.fixed[*column];
        let agreeing = whole.parts.iter().filter(|&&(index, part)| {
            let held = self.values[fixed_cell(Side::After, part)];
            cells.part(*row, index).is_some_and(|row| self.values[row] == held)
        });
        let agreeing: Vec<_> = agreeing.map(|it| cells.target.reg(cells.fixed[it.1].reg)).collect();
        let is_covered = |&(_, part): &(_, FixedId)| {
            let part = &cells.fixed[part];
            !part.has_own_bits || agreeing.iter().any(|reg| reg.contains(part.reg))
        };
        !whole.has_own_bits && whole.parts.iter().all(is_covered)
    }

    #[inline]
    pub(super) fn value(&self, cell: Cell) -> Value {
        self.values[cell]
    }

    /// The constant whose value this is, if any.
    #[inline]
    pub(super) fn as_constant(&self, value: Value) -> Option<Cell> {
        let cell = Cell(value.0 / 2);
        let is_constant = self.program.cells.kinds.get(cell) == Some(&CellKind::Constant);
        (is_constant && Value::of(cell) == value).then_some(cell)
    }

    /// No value has this [index](Value::index), or a higher one.
    pub(super) fn value_bound(&self) -> usize {
        self.unused_value().index()
    }

    /// Undoes every write, and then makes some.
    pub(super) fn restart(&mut self, writes: impl Iterator<Item = (Cell, Value)>) {
        self.undo_to(0);
        let values = &mut self.values;
        self.writes
            .extend(writes.map(|(cell, value)| (cell, mem::replace(&mut values[cell], value))));
    }

    #[inline]
    fn write(&mut self, cell: Cell, value: Value) {
        self.writes.push((cell, mem::replace(&mut self.values[cell], value)));
    }

    pub(super) fn num_writes(&self) -> usize {
        self.writes.len()
    }

    /// The cells that have been written, in order.
    pub(super) fn written(&self) -> impl Iterator<Item = Cell> {
        self.writes.iter().map(|&(cell, _)| cell)
    }

    /// Undoes all but the first so many writes.
    pub(super) fn undo_to(&mut self, count: usize) {
        for &(cell, value) in self.writes[count..].iter().rev() {
            self.values[cell] = value;
        }
        self.writes.truncate(count);
    }

    /// Each write that stands has its own position, and so can number a value.
    #[inline]
    fn unused_value(&self) -> Value {
        Value::of(Cell::from_index(self.values.len() + self.writes.len()))
    }
}
