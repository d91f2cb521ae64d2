//! Turns two functions that pair up into steps. Rules 1 to 4 of the dataflow are here.

use alloc::vec::Vec;
use core::ops::Range;

use super::{
    cells::{Cells, FixedId, Location, Side, fixed_cell},
    listing::{Line, Listing, Role},
    pairing::{Origin, Pairing},
    steps::{BlockSteps, Program, Read, ReadId, Step},
};
use crate::{
    desc::PhysReg,
    machine::{
        ir::{BlockIndex, Kind, Operand, Reg},
        verify::Site,
    },
    util::ids::IdVec,
};

pub(super) fn lower<'a>(
    before: &Listing<'_>,
    after: &Listing<'_>,
    pairing: &Pairing,
    cells: Cells<'a>,
) -> Program<'a> {
    let mut lowering = Lowering {
        before,
        after,
        cells,
        block: None,
        steps: Vec::with_capacity(after.operands.len() + before.operands.len()),
        reads: Vec::with_capacity(before.operands.len()).into(),
        origins: Vec::with_capacity(after.lines.len()),
    };
    let start = lowering.record(Lowering::enter);
    let arguments = arguments(before);
    let mut blocks = IdVec::default();
    for (block, &origin) in pairing.entries() {
        let old = if let Origin::Block(old) = origin { Some(old) } else { None };
        lowering.block = old;
        let body = lowering.record(|it| it.body(old, block));
        // Rows and columns are copied apart, so a block that splits the edge can come second.
        let edges = after.cfg.successors(block).iter().map(|&to| {
            let edge = old.map(|from| (from, pairing[to].destination()));
            let first = arguments.partition_point(|it| Some(it.edge) < edge);
            let count = arguments[first..].iter().take_while(|it| Some(it.edge) == edge).count();
            (to, lowering.record(|it| it.pass(&arguments[first..][..count])))
        });
        blocks.push(BlockSteps { body, edges: edges.collect() });
    }
    let Lowering { cells, steps, reads, origins, .. } = lowering;
    Program { cells, steps, start, blocks, reads, origins }
}

/// A value that an edge of `before` gives to a `PHI` or a parameter.
struct Argument {
    edge: (BlockIndex, BlockIndex),
    to: Operand,
    from: Operand,
}

/// In the order of their edges.
fn arguments(before: &Listing<'_>) -> Vec<Argument> {
    let position = |block: Option<_>| before.cfg.position(block?);
    let mut arguments = Vec::new();
    // For each block: the last block that passed something to it, and how much.
    let mut passed = IdVec::filled((BlockIndex::ENTRY, 0), before.cfg.num_blocks());
    for line in &before.lines {
        let (here, operands) = (line.site.block, before.operands_of(line));
        if let (Role::Phi, [to, inputs @ ..]) = (line.role, operands) {
            for &[from, block] in inputs.as_chunks().0 {
                let edge = position(block.as_block()).map(|source| (source, here));
                arguments.extend(edge.map(|edge| Argument { edge, to: *to, from }));
            }
        }
        for &from in operands {
            let Some(end) = position(from.passed_to()) else { continue };
            let nth = if passed[end].0 == here { passed[end].1 } else { 0 };
            passed[end] = (here, nth + 1);
            if let Some(&param) = before.outline.block(end).params.get(nth) {
                arguments.push(Argument { edge: (here, end), to: Operand::def(param), from });
            }
        }
    }
    arguments.sort_by_key(|argument| argument.edge);
    arguments
}

struct Lowering<'f, 'a> {
    before: &'f Listing<'f>,
    after: &'f Listing<'f>,
    cells: Cells<'a>,
    /// The block of `before` in which the operands at hand are named.
    block: Option<BlockIndex>,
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
        let bundles = |lines: &'f [Line]| lines.chunk_by(|_, next| next.is_bundled);
        let mut old_bundles = bundles(old.map_or(&[], |old| self.before.block(old)));
        for bundle in bundles(self.after.block(new)) {
            if bundle[0].role != Role::Paired {
                self.transfer(Side::After, &bundle[0]);
            } else if let Some(old_bundle) = self.next_paired(&mut old_bundles) {
                self.pair(old_bundle, bundle);
            }
        }
        self.next_paired(&mut old_bundles);
    }

    /// Lowers the transfers of `before` that it passes on the way.
    fn next_paired(
        &mut self,
        bundles: &mut impl Iterator<Item = &'f [Line]>,
    ) -> Option<&'f [Line]> {
        loop {
            match bundles.next()? {
                [line] if line.role != Role::Paired => self.transfer(Side::Before, line),
                bundle => return Some(bundle),
            }
        }
    }

    fn transfer(&mut self, side: Side, line: &Line) {
        let function = if side == Side::Before { self.before } else { self.after };
        let operands = function.operands_of(line);
        self.origins.push((self.steps.len(), (side == Side::After).then_some(line.site)));
        let (to, mut from) = match line.role {
            Role::Paired | Role::Phi | Role::Debug => return,
            Role::Copy { to, from } => (Some(to), self.location(side, operands[from])),
            Role::Reload { reg, slot } => (Some(reg), self.cells.slot(side, slot)),
            Role::Spill { reg, slot } => {
                let from = self.location(side, operands[reg]);
                for nth in 0..self.cells.widths_of(side, slot).len() {
                    let (width, to) = self.cells.widths_of(side, slot)[nth];
                    self.write(to, from.filter(|_| width == slot.width));
                }
                (None, None)
            }
            // Even the flags that it sets are the same each time.
            Role::Constant { inputs } => {
                for (at, &def) in operands.iter().enumerate().rev().filter(|it| it.1.is_def()) {
                    let constant = self.cells.constant(line.opcode, inputs, at);
                    self.assign(side, def, Some(constant));
                }
                return;
            }
        };
        // Its other defs come first, since one may be a wider register that holds the result.
        for (_, &def) in operands.iter().enumerate().filter(|it| it.1.is_def() && Some(it.0) != to)
        {
            from = from.map(|from| self.set_aside(from));
            self.assign(side, def, None);
        }
        if let Some(to) = to {
            self.assign(side, operands[to], from);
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
            self.write_results(old, new);
        }
    }

    /// Each operand of `before`, with its partner in `after` and the position of that.
    fn operand_pairs(
        &self,
        old: &Line,
        new: &Line,
    ) -> impl Iterator<Item = (Operand, (usize, Operand))> + use<'f> {
        let old = self.before.paired_operands(old).map(|(_, operand)| operand);
        old.zip(self.after.paired_operands(new))
    }

    /// The flags are taken from `before`, so that an allocator cannot excuse itself with `undef`.
    fn test_reads(&mut self, old: &Line, new: &Line, internal: bool) {
        for (before, (position, after)) in self.operand_pairs(old, new) {
            let Some(reg) = after.as_phys() else { continue };
            if before.is_def() || before.is_undef() || before.is_internal() != internal {
                continue;
            }
            let column = self.cells.fixed_id(reg);
            if before.as_phys().is_some() && self.cells.fixed[column].is_reserved {
                continue;
            }
            let Some(row) = self.location(Side::Before, before) else { continue };
            let place = new.site.operand(position);
            let read = self.reads.push(Read { place, before, row, column });
            let (row, column) = (self.cells.cell(row), fixed_cell(Side::After, column));
            self.steps.push(Step::Test { row, column, read });
        }
    }

    /// Results outlast a mask. A fixed register comes last, so that a virtual one which was given
    /// that register counts as lost.
    fn write_results(&mut self, old: &Line, new: &Line) {
        let operands = self.before.operands_of(old);
        for &mask in operands.iter().filter(|operand| operand.is_mask()) {
            self.apply_mask(mask);
        }
        for (before, (_, after)) in self.operand_pairs(old, new) {
            if before.is_def() && before.as_virt().is_some() {
                let row = self.assign(Side::Before, before, None);
                self.assign(Side::After, after, row);
            }
        }
        let fixed = || operands.iter().filter(|it| it.is_def()).filter_map(|it| it.as_phys());
        // They may overlap each other, so all are cleared before any is set.
        for reg in fixed() {
            for side in [Side::Before, Side::After] {
                self.clear_neighbours(Location::Fixed(side, self.cells.fixed_id(reg)));
            }
        }
        for reg in fixed() {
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

    fn apply_mask(&mut self, mask: Operand) {
        for id in self.cells.fixed.ids() {
            if self.preserves(mask, self.cells.fixed[id].reg) {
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

    fn preserves(&self, mask: Operand, reg: PhysReg) -> bool {
        match mask.kind {
            Kind::Mask(mask) => self.cells.target.mask(mask).preserves(reg),
            #[cfg(feature = "mir")]
            Kind::CustomMask(nth) => {
                let preserved = &self.before.outline.custom_masks[nth as usize];
                preserved.as_ref().is_none_or(|regs| regs.contains(&reg))
            }
            _ => true,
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
    #[inline]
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
    fn assign(&mut self, side: Side, def: Operand, mut from: Option<Location>) -> Option<Location> {
        let to = self.location(side, def)?;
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
    #[inline]
    fn write(&mut self, to: Location, from: Option<Location>) {
        let Self { cells, steps, .. } = self;
        let step = |to, from: Option<_>| match from {
            Some(from) => Step::Copy { to, from },
            None => Step::Clear { to },
        };
        steps.push(step(cells.cell(to), from.map(|from| cells.cell(from))));
        cells.for_each_part(to, |index, part| {
            steps.push(step(part, from.and_then(|from| cells.part(from, index))));
        });
    }

    #[inline]
    fn clear_neighbours(&mut self, location: Location) {
        self.cells.for_each_neighbour(location, |to| self.steps.push(Step::Clear { to }));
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
