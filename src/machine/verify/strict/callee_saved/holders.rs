//! Where the values that the callee-saved registers had on entry are, at one point of a function.
//!
//! A value goes by the name of the register that had it. Few places hold one at any time, so the
//! state is two short lists.

use alloc::{vec, vec::Vec};

use crate::{
    desc::{PhysReg, SubRegIndex, Target, facts::StrictFacts},
    machine::verify::{Site, transfers::SlotId},
};

/// How many cells are remembered, for each saved register. One is usual, and without a limit the
/// time could grow with the square of the function.
const MOST_CELLS_EACH: usize = 32;

#[derive(Clone)]
pub(super) struct Holders<'a> {
    target: &'a Target,
    facts: &'a StrictFacts,
    saved: &'a [PhysReg],
    in_regs: Vec<InReg>,
    in_cells: Vec<InCell>,
    /// How many pushes have not been popped.
    depth: usize,
    /// For each of `saved`, where it was last written on some path.
    last_writes: Vec<Option<Site>>,
}

/// A place in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Slot(SlotId),
    /// By how many pushes preceded it.
    Pushed(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct InReg {
    reg: PhysReg,
    value: PhysReg,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct InCell {
    cell: Cell,
    /// Of the store that wrote the cell.
    width: u32,
    part: Part,
    value: PhysReg,
}

/// A part of a register, or with `None` the whole.
type Part = Option<SubRegIndex>;

impl<'a> Holders<'a> {
    pub(super) fn on_entry(
        target: &'a Target,
        facts: &'a StrictFacts,
        saved: &'a [PhysReg],
    ) -> Self {
        let mut in_regs = Vec::new();
        for reg in saved.iter().map(|&reg| target.reg(reg)) {
            in_regs.push(InReg { reg: reg.id(), value: reg.id() });
            // One that its parts cover may be saved part by part.
            if !facts.has_own_bits(reg, target) {
                in_regs.extend(reg.sub_regs().map(|(_, reg)| InReg { reg, value: reg }));
            }
        }
        let last_writes = vec![None; saved.len()];
        Self { target, facts, saved, in_regs, in_cells: Vec::new(), depth: 0, last_writes }
    }

    pub(super) fn write(&mut self, reg: PhysReg, site: Site) {
        let written = self.target.reg(self.facts.written_by(reg));
        self.clobber(|other| written.overlaps(other), site);
    }

    pub(super) fn clobber(&mut self, is_clobbered: impl Fn(PhysReg) -> bool, site: Site) {
        self.in_regs.retain(|held| !is_clobbered(held.reg));
        for (&reg, last_write) in self.saved.iter().zip(&mut self.last_writes) {
            if is_clobbered(reg) {
                *last_write = Some(site);
            }
        }
    }

    pub(super) fn copy(&mut self, to: PhysReg, from: PhysReg, site: Site) {
        let values = self.values_in(from);
        self.fill(to, &values, site);
    }

    pub(super) fn store(&mut self, cell: Cell, reg: PhysReg, width: u32) {
        self.in_cells.retain(|held| held.cell != cell);
        if self.in_cells.len() < MOST_CELLS_EACH * self.saved.len() {
            for (part, value) in self.values_in(reg) {
                self.in_cells.push(InCell { cell, width, part, value });
            }
        }
    }

    pub(super) fn load(&mut self, cell: Cell, reg: PhysReg, width: u32, site: Site) {
        let stored = self.in_cells.iter().filter(|held| held.cell == cell && held.width == width);
        let values: Vec<_> = stored.map(|held| (held.part, held.value)).collect();
        self.fill(reg, &values, site);
    }

    pub(super) fn push(&mut self, reg: PhysReg, width: u32) {
        self.store(Cell::Pushed(self.depth), reg, width);
        self.depth += 1;
    }

    pub(super) fn pop(&mut self, reg: PhysReg, width: u32, site: Site) {
        self.depth = self.depth.saturating_sub(1);
        let top = Cell::Pushed(self.depth);
        self.load(top, reg, width, site);
        self.in_cells.retain(|held| held.cell != top);
    }

    /// The values in a register and in its parts.
    fn values_in(&self, reg: PhysReg) -> Vec<(Part, PhysReg)> {
        let whole = self.target.reg(reg);
        let within = self.in_regs.iter().filter(|held| whole.contains(held.reg));
        within.map(|held| (whole.index_of(held.reg), held.value)).collect()
    }

    /// Writes a register, so that its parts hold some values.
    fn fill(&mut self, reg: PhysReg, values: &[(Part, PhysReg)], site: Site) {
        self.write(reg, site);
        let whole = self.target.reg(reg);
        for &(part, value) in values {
            let holder = part.map_or(Some(reg), |part| whole.sub_reg(part));
            self.in_regs.extend(holder.map(|reg| InReg { reg, value }));
        }
    }

    /// Keeps what also holds on another edge. Returns whether anything was lost.
    pub(super) fn join(&mut self, other: &Self) -> bool {
        for (nth, &reg) in self.saved.iter().enumerate() {
            if self.is_restored(reg) && !other.is_restored(reg) {
                self.last_writes[nth] = other.last_writes[nth];
            }
        }
        let before = (self.in_regs.len(), self.in_cells.len(), self.depth);
        self.in_regs.retain(|held| other.in_regs.contains(held));
        // Where the depths differ, a pop could find either path's top.
        let depths_differ = self.depth != other.depth;
        self.in_cells.retain(|held| {
            other.in_cells.contains(held)
                && !(depths_differ && matches!(held.cell, Cell::Pushed(_)))
        });
        self.depth = self.depth.min(other.depth);
        before != (self.in_regs.len(), self.in_cells.len(), self.depth)
    }

    /// The saved registers that lack their own value, each with where it was last written.
    pub(super) fn lost(&self) -> impl Iterator<Item = (PhysReg, Option<Site>)> {
        let all = self.saved.iter().copied().zip(self.last_writes.iter().copied());
        all.filter(|&(reg, _)| !self.is_restored(reg))
    }

    fn is_restored(&self, reg: PhysReg) -> bool {
        let (target, whole) = (self.target, self.target.reg(reg));
        let has_own_value = |reg| self.in_regs.contains(&InReg { reg, value: reg });
        let is_made_of_parts = |reg| !self.facts.has_own_bits(target.reg(reg), target);
        has_own_value(reg)
            || is_made_of_parts(reg)
                && whole.sub_regs().all(|(_, part)| has_own_value(part) || is_made_of_parts(part))
    }
}
