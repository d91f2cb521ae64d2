//! The facts of `StrictFacts`, which the strict checks, the allocation checker and typed
//! instructions consult. Each of them allows something, so variants are merged by union.

use alloc::vec::Vec;

use super::{Fact, IdSet, Variants, table::FactTable};
use crate::desc::{Opcode, PhysReg, RegDesc, Target};

#[derive(Clone, Debug, Default)]
pub(crate) struct StrictFacts {
    no_reg_slots: Slots,
    frame_index_slots: Slots,
    pub(crate) spills: IdSet<Opcode>,
    pub(crate) reloads: IdSet<Opcode>,
    /// By register number, the widest register that a def writes. Empty without `ZeroExtends`.
    written: Vec<PhysReg>,
    /// The registers that have parts, and are not `CoveredBySubRegs`. Only the tables of a target
    /// with `StrictFacts` record that.
    uncovered: Option<IdSet<PhysReg>>,
}

impl StrictFacts {
    /// The facts of the variants that a triple chooses, or else of all.
    pub(crate) fn of(target: &Target, triple: Option<&str>) -> Self {
        let entries = FactTable::of(target).entries().filter(|entry| entry.is(Fact::Strict));
        let variants = entries.map(|entry| FactTable::within(entry).entries().collect());
        let mut variants = Variants(variants.collect());
        if variants.0.is_empty() {
            return Self::default();
        }
        variants.choose(Fact::Triple, triple);
        Self {
            no_reg_slots: Slots::of(&variants, Fact::TakesNoReg),
            frame_index_slots: Slots::of(&variants, Fact::TakesFrameIndex),
            spills: variants.union(Fact::Spills),
            reloads: variants.union(Fact::Reloads),
            written: widest_written(target, &variants),
            uncovered: Some(variants.union(Fact::Uncovered)),
        }
    }

    /// Whether `TakesNoReg` lists the operand at a position.
    #[inline]
    pub(crate) fn takes_no_reg(&self, opcode: Opcode, slot: usize) -> bool {
        self.no_reg_slots.contains(opcode, slot)
    }

    /// Whether `TakesFrameIndex` lists the operand at a position.
    #[inline]
    pub(crate) fn takes_frame_index(&self, opcode: Opcode, slot: usize) -> bool {
        self.frame_index_slots.contains(opcode, slot)
    }

    /// The register that a def writes: the one that it names, or by `ZeroExtends` a wider one.
    #[inline]
    pub(crate) fn written_by(&self, def: PhysReg) -> PhysReg {
        self.written.get(def.index()).copied().unwrap_or(def)
    }

    /// Whether some bits of a register lie in none of its parts.
    #[inline]
    pub(crate) fn has_own_bits(&self, reg: RegDesc<'_>, target: &Target) -> bool {
        reg.sub_reg_ids().len() == 0
            || match &self.uncovered {
                Some(uncovered) => uncovered.contains(reg.id()),
                None => is_larger_than_its_parts(reg, target),
            }
    }
}

/// For each position in an instruction, the opcodes that have a listed slot there.
#[derive(Clone, Debug, Default)]
struct Slots(Vec<IdSet<Opcode>>);

impl Slots {
    fn of(variants: &Variants<'_>, fact: Fact) -> Self {
        let mut opcodes: Vec<Vec<u32>> = Vec::new();
        for list in variants.lists(fact) {
            let slot = list.at(0) as usize;
            opcodes.resize(opcodes.len().max(slot + 1), Vec::new());
            opcodes[slot].extend(list.skip(1).iter());
        }
        Self(opcodes.iter().map(|numbers| IdSet::of(numbers)).collect())
    }

    #[inline]
    fn contains(&self, opcode: Opcode, slot: usize) -> bool {
        self.0.get(slot).is_some_and(|opcodes| opcodes.contains(opcode))
    }
}

fn widest_written(target: &Target, variants: &Variants<'_>) -> Vec<PhysReg> {
    if !variants.any(Fact::ZeroExtends) {
        return Vec::new();
    }
    let mut written: Vec<PhysReg> = (0..target.regs().len() as u32 + 1).map(PhysReg).collect();
    for list in variants.lists(Fact::ZeroExtends) {
        for pair in 0..list.len() / 2 {
            let [narrow, wide] = list.row(pair).map(PhysReg);
            if target.reg(wide).contains(written[narrow.index()]) {
                written[narrow.index()] = wide;
            }
        }
    }
    // The wider register may be extended in its turn. Each step leads to a super-register, so
    // there is no cycle.
    for number in 0..written.len() {
        while written[written[number].index()] != written[number] {
            written[number] = written[written[number].index()];
        }
    }
    written
}

/// What sizes show, where `CoveredBySubRegs` is not recorded. A size that is unknown shows nothing.
fn is_larger_than_its_parts(reg: RegDesc<'_>, target: &Target) -> bool {
    let mut filled = 0;
    for (index, part) in reg.sub_regs() {
        let is_within = |(_, other)| other != part && target.reg(other).contains(part);
        match target.sub_reg_index(index).size() {
            _ if reg.sub_regs().any(is_within) => {}
            Some(size) => filled += u64::from(size),
            None => return false,
        }
    }
    let classes = target.classes().filter(|class| class.contains(reg.id()));
    classes.map(|class| class.size()).min().is_some_and(|size| u64::from(size) > filled)
}
