//! Turns two functions that pair up into steps. Rules 1 to 4 of the dataflow are here.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    arguments::{Argument, arguments},
    cells::{Cells, FixedId, Location, Side, fixed_cell},
    listing::{Line, Listing, Role},
    pairing::{Origin, Pairing},
    slots::StackSlots,
    steps::{BlockSteps, Program, Read, ReadId, Step},
};
use crate::{
    machine::{
        ir::{BlockIndex, Kind, Operand, Reg},
        verify::{Site, context::Context, transfers::SlotId},
    },
    util::ids::{IdVec, TableId},
};

/// `cx` is that of `before`.
pub(super) fn lower<'a>(
    cx: &Context<'_>,
    before: &Listing<'_>,
    after: &Listing<'_>,
    pairing: &Pairing,
    slots: &StackSlots,
    cells: Cells<'a>,
) -> Program<'a> {
    let mut lowering = Lowering {
        cx,
        before,
        after,
        slots,
        cells,
        block: None,
        last_mask: None,
        steps: Vec::with_capacity(after.operands.len() + before.operands.len()),
        reads: Vec::with_capacity(before.operands.len()).into(),
        origins: Vec::with_capacity(after.lines.len() + before.lines.len()),
    };
    let start = lowering.record(Lowering::enter);
    let arguments = arguments(before);
    let mut blocks: IdVec<_, _> = Vec::with_capacity(pairing.len()).into();
    let mut edges = Vec::with_capacity(2 * pairing.len());
    for (block, &origin) in pairing.entries() {
        let old = if let Origin::Block(old) = origin { Some(old) } else { None };
        lowering.block = old;
        let body = lowering.record(|it| it.body(old, block));
        // Rows and columns are copied apart, so a block that splits the edge can come second.
        let first_edge = edges.len();
        for &to in after.cfg.successors(block) {
            let edge = old.map(|from| (from, pairing[to].destination()));
            let first = arguments.partition_point(|it| Some(it.edge) < edge);
            let count = arguments[first..].iter().take_while(|it| Some(it.edge) == edge).count();
            edges.push((to, lowering.record(|it| it.pass(&arguments[first..][..count]))));
        }
        blocks.push(BlockSteps { body, edges: first_edge..edges.len() });
    }
    let Lowering { cells, steps, reads, origins, .. } = lowering;
    Program { cells, steps, start, blocks, edges, reads, origins }
}

struct Lowering<'f, 'a> {
    cx: &'f Context<'f>,
    before: &'f Listing<'f>,
    after: &'f Listing<'f>,
    slots: &'f StackSlots,
    cells: Cells<'a>,
    /// The block of `before` in which the operands at hand are named.
    block: Option<BlockIndex>,
    /// Nearly all calls have the same mask, whose steps need only be repeated.
    last_mask: Option<(Kind, Range<usize>)>,
    steps: Vec<Step>,
    reads: IdVec<ReadId, Read>,
    origins: Vec<(usize, Option<Site>)>,
}

impl<'f> Lowering<'f, '_> {
    fn record(&mut self, add_steps: impl FnOnce(&mut Self)) -> Range<usize> {
        let start = self.steps.len();
        add_steps(self);
        start..self.steps.len()
    }

    fn enter(&mut self) {
        for id in self.cells.fixed.ids() {
            self.make_equal(id);
        }
        let [old, new] = [self.before, self.after].map(|it| it.outline.blocks.first());
        let Some((old, new)) = old.zip(new) else { return };
        for (&old, &new) in old.params.iter().zip(&new.params) {
            let from = self.location(Side::After, Operand::read(new));
            self.assign(Side::Before, Operand::def(old), from);
        }
    }

    fn body(&mut self, old: Option<BlockIndex>, new: BlockIndex) {
        let mut old = old.map_or(&[][..], |old| self.before.block(old));
        let mut new = self.after.block(new);
        loop {
            old = self.leading_transfers(Side::Before, old);
            new = self.leading_transfers(Side::After, new);
            // All that can be left of `after` is the jump of a block that splits an edge.
            let Some((_, following)) = old.split_first() else { return };
            let length = 1 + following.iter().take_while(|line| line.is_bundled).count();
            self.pair(&old[..length], &new[..length]);
            (old, new) = (&old[length..], &new[length..]);
        }
    }

    /// Lowers all before the first instruction that is paired, and returns the rest.
    fn leading_transfers(&mut self, side: Side, mut lines: &'f [Line]) -> &'f [Line] {
        let function = if side == Side::Before { self.before } else { self.after };
        while let [line, rest @ ..] = lines
            && !line.is_paired()
        {
            self.origins.push((self.steps.len(), (side == Side::After).then_some(line.site)));
            self.transfer(side, line, function.operands_of(line));
            lines = rest;
        }
        lines
    }

    #[inline]
    fn transfer(&mut self, side: Side, line: &Line, operands: &[Operand]) {
        let (to, mut from) = match line.role {
            Role::Paired | Role::Phi | Role::Debug => return,
            Role::Constant { inputs } => return self.constant(side, line, inputs, operands),
            Role::Copy { to, from } => {
                (Some(to.index()), self.location(side, operands[from.index()]))
            }
            Role::Reload { reg, slot } => (Some(reg.index()), Some(self.cells.slot(side, slot))),
            Role::Spill { reg, slot } => {
                let from = self.location(side, operands[reg.index()]);
                self.write(self.cells.slot(side, slot), from);
                for other in self.slots.other_views(slot) {
                    self.write(self.cells.slot(side, other), None);
                }
                (None, None)
            }
        };
        // Its other defs come first, since one may be a wider register that holds the result.
        for (at, &operand) in operands.iter().enumerate() {
            if operand.is_def() && Some(at) != to {
                from = from.map(|from| self.set_aside(from));
                self.assign(side, operand, None);
            }
        }
        if let Some(to) = to {
            self.assign(side, operands[to], from);
        }
    }

    /// Even the flags that it sets are the same each time. Its result is written last.
    fn constant(&mut self, side: Side, line: &Line, inputs: SlotId, operands: &[Operand]) {
        for (at, &def) in operands.iter().enumerate().rev().filter(|it| it.1.is_def()) {
            let constant = self.cells.constant(line.opcode, inputs, at);
            self.assign(side, def, Some(constant));
        }
    }

    /// The members of a bundle all read before any writes, but for the reads marked `internal`.
    fn pair(&mut self, old: &[Line], new: &[Line]) {
        for (old, new) in old.iter().zip(new) {
            self.test_reads(old, new, false);
        }
        for (old, new) in old.iter().zip(new) {
            if old.is_bundled {
                self.test_reads(old, new, true);
            }
            self.origins.push((self.steps.len(), Some(new.site)));
            self.write_results(self.before.operands_of(old), self.after.operands_of(new));
        }
    }

    /// The flags are taken from `before`, so that an allocator cannot excuse itself with `undef`.
    #[inline]
    fn test_reads(&mut self, old: &Line, new: &Line, internal: bool) {
        let pairs = self.before.operands_of(old).iter().zip(self.after.operands_of(new));
        for (position, (&before, after)) in pairs.enumerate() {
            if before.is_def() || before.is_undef() || before.is_internal() != internal {
                continue;
            }
            let Some(reg) = after.as_phys() else { continue };
            let (column, virt) = (self.cells.fixed_id(reg), before.as_virt());
            if virt.is_none() && self.cells.fixed[column].is_reserved {
                continue;
            }
            let Some(row) = self.location(Side::Before, before) else { continue };
            let place = new.site.operand(position);
            let read = self.reads.push(Read { place, virt, row, column });
            let (row, column) = (self.cells.cell(row), fixed_cell(Side::After, column));
            self.steps.push(Step::Test { row, column, read });
        }
    }

    /// Results outlast a mask. A fixed register comes last, so that a virtual one which was given
    /// that register counts as lost.
    #[inline]
    fn write_results(&mut self, old: &[Operand], new: &[Operand]) {
        for mask in old.iter().filter(|operand| operand.is_mask()) {
            self.apply_mask(mask.kind());
        }
        let mut has_fixed = false;
        for (&before, &after) in old.iter().zip(new).filter(|(before, _)| before.is_def()) {
            if before.as_virt().is_some() {
                let row = self.assign(Side::Before, before, None);
                self.assign(Side::After, after, row);
            } else {
                has_fixed = true;
            }
        }
        if has_fixed {
            self.write_fixed_results(old);
        }
    }

    /// They may overlap each other, so all are cleared before any is set.
    fn write_fixed_results(&mut self, operands: &[Operand]) {
        let regs = || operands.iter().filter(|it| it.is_def()).filter_map(|it| it.as_phys());
        for reg in regs() {
            let id = self.cells.fixed_id(reg);
            self.clear_neighbours(Location::Fixed(Side::Before, id));
            self.clear_neighbours(Location::Fixed(Side::After, id));
        }
        for reg in regs() {
            let id = self.cells.fixed_id(reg);
            if self.cells.fixed[id].is_constant {
                continue;
            }
            for nth in 0..self.cells.fixed[id].parts.len() {
                self.make_equal(self.cells.fixed[id].parts[nth].1);
            }
            self.make_equal(id);
            self.extend(Side::Before, id);
            self.extend(Side::After, id);
        }
    }

    fn apply_mask(&mut self, mask: Kind) {
        match &self.last_mask {
            Some((last, steps)) if *last == mask => self.steps.extend_from_within(steps.clone()),
            _ => self.last_mask = Some((mask, self.record(|it| it.clear_unpreserved(mask)))),
        }
    }

    fn clear_unpreserved(&mut self, mask: Kind) {
        for id in self.cells.fixed.ids() {
            if self.cx.preserves(mask, self.cells.fixed[id].reg) {
                continue;
            }
            if self.cells.fixed[id].is_reserved {
                // Masks leave out the stack pointer, which is still the same in both functions.
                self.make_equal(id);
            } else {
                let cells = [Side::Before, Side::After].map(|side| fixed_cell(side, id));
                self.steps.extend(cells.map(|to| Step::Clear { to }));
            }
        }
    }

    /// All are read before any is written.
    fn pass(&mut self, arguments: &[Argument]) {
        self.origins.push((self.steps.len(), None));
        for (nth, argument) in arguments.iter().enumerate() {
            let (spare, from) = (self.cells.spare(nth), self.location(Side::Before, argument.from));
            self.write(spare, from);
        }
        // The results belong to the block that the edge leads to.
        let block = self.block.take();
        for (nth, argument) in arguments.iter().enumerate() {
            let spare = self.cells.spare(nth);
            self.assign(Side::Before, argument.to, Some(spare));
        }
        self.block = block;
    }

    /// `None` if it is no register.
    #[inline(always)]
    fn location(&mut self, side: Side, operand: Operand) -> Option<Location> {
        Some(match operand.as_reg()? {
            Reg::Phys(reg) => Location::Fixed(side, self.cells.fixed_id(reg)),
            Reg::Virt(reg) => {
                let is_set = operand.is_def() && operand.sub_reg().is_none();
                Location::Loose(self.cells.virt(reg, self.block, is_set), operand.sub_reg())
            }
        })
    }

    /// Gives a register the value of a location, or else a new one. Returns where that is.
    #[inline(always)]
    fn assign(&mut self, side: Side, def: Operand, from: Option<Location>) -> Option<Location> {
        let to = self.location(side, def)?;
        if !self.cells.is_plain(to) {
            return self.assign_with_overlaps(to, from);
        }
        self.write_whole(to, from);
        Some(to)
    }

    fn assign_with_overlaps(
        &mut self,
        to: Location,
        mut from: Option<Location>,
    ) -> Option<Location> {
        if matches!(to, Location::Fixed(_, id) if self.cells.fixed[id].is_constant) {
            return None;
        }
        if let Some(source) = from.filter(|&from| self.cells.may_overlap(to, from)) {
            from = Some(self.set_aside(source));
        }
        self.clear_neighbours(to);
        self.write(to, from);
        if let Location::Fixed(side, id) = to {
            self.extend(side, id);
        }
        Some(to)
    }

    fn set_aside(&mut self, from: Location) -> Location {
        let spare = self.cells.spare(0);
        self.write(spare, Some(from));
        spare
    }

    /// Writes the cells of a location and of its parts, and no others.
    #[inline(always)]
    fn write(&mut self, to: Location, from: Option<Location>) {
        self.write_whole(to, from);
        if !self.cells.is_plain(to) {
            self.write_parts(to, from);
        }
    }

    #[inline(always)]
    fn write_whole(&mut self, to: Location, from: Option<Location>) {
        self.steps.push(Step::write(self.cells.cell(to), from.map(|from| self.cells.cell(from))));
    }

    fn write_parts(&mut self, to: Location, from: Option<Location>) {
        let Self { cells, steps, .. } = self;
        cells.for_each_part(to, |index, part| {
            steps.push(Step::write(part, from.and_then(|from| cells.part(from, index))));
        });
    }

    #[inline]
    fn clear_neighbours(&mut self, location: Location) {
        if !self.cells.is_plain(location) {
            self.cells.for_each_neighbour(location, |to| self.steps.push(Step::Clear { to }));
        }
    }

    /// Gives the row and the column of one physical register the same new value.
    fn make_equal(&mut self, id: FixedId) {
        let (row, column) = (fixed_cell(Side::Before, id), fixed_cell(Side::After, id));
        self.steps.extend([Step::Clear { to: row }, Step::Copy { to: column, from: row }]);
    }

    /// Follows a write to a register that also writes a wider one.
    #[inline]
    fn extend(&mut self, side: Side, id: FixedId) {
        if let Some(wide) = self.cells.fixed[id].extends_to {
            self.steps
                .push(Step::Extend { to: fixed_cell(side, wide), from: fixed_cell(side, id) });
        }
    }
}
