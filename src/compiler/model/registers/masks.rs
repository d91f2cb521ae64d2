//! The registers that survive a call.

use alloc::vec::Vec;

use super::{RegId, Register, SubRegs, sets::Sets};
use crate::{
    compiler::model::reader::Reader,
    lang::Record,
    util::{ids::IdVec, sort},
};

/// One `CalleeSavedRegs`.
pub(crate) struct Mask<'a> {
    pub(crate) record: Record<'a>,
    pub(crate) saved: Vec<RegId>,
    other_preserved: Vec<RegId>,
    /// Rising. [`find_preserved`] fills it.
    pub(crate) preserved: Vec<RegId>,
}

/// The masks, in natural order.
pub(super) fn read<'a>(reader: &mut Reader<'a>, sets: &mut Sets<'a, '_>) -> Vec<Mask<'a>> {
    let mut masks = Vec::new();
    for record in reader.all("CalleeSavedRegs") {
        let saved = sets.elements(reader, record).unwrap_or_default().to_vec();
        let mut other_preserved = Vec::new();
        if reader.is_set(record, "OtherPreserved") {
            other_preserved =
                sets.field(reader, record, "OtherPreserved").unwrap_or_default().to_vec();
        }
        masks.push(Mask { record, saved, other_preserved, preserved: Vec::new() });
    }
    masks
}

/// Finds what each mask preserves. As in LLVM, the saved, the other and the constant registers are
/// closed separately, so a register that only two of these cover together is not preserved.
pub(super) fn find_preserved(
    masks: &mut [Mask<'_>],
    regs: &IdVec<RegId, Register<'_>>,
    sub_regs: &SubRegs,
) {
    let mut closure = Closure::new(regs, sub_regs);
    let constants: Vec<RegId> = regs.ids().filter(|&reg| regs[reg].is_constant).collect();
    let constants = closure.of(&constants);
    for mask in masks {
        let (saved, other) = (closure.of(&mask.saved), closure.of(&mask.other_preserved));
        mask.preserved = [&saved[..], &other, &constants].concat();
        sort::ids(&mut mask.preserved);
        mask.preserved.dedup();
    }
}

/// Finds all that survives if some registers do, without looking at unrelated registers.
struct Closure<'a, 'r> {
    regs: &'r IdVec<RegId, Register<'a>>,
    sub_regs: &'r SubRegs,
    /// The covered registers of which each register is a part.
    wholes: IdVec<RegId, Vec<RegId>>,
    /// Both are cleared after each use.
    is_inside: IdVec<RegId, bool>,
    parts_inside: IdVec<RegId, usize>,
}

impl<'a, 'r> Closure<'a, 'r> {
    fn new(regs: &'r IdVec<RegId, Register<'a>>, sub_regs: &'r SubRegs) -> Self {
        let mut wholes = IdVec::filled(Vec::new(), regs.len());
        for (id, reg) in regs.entries().filter(|(_, reg)| reg.is_covered_by_sub_regs) {
            for part in &reg.parts {
                wholes[part.reg].push(id);
            }
        }
        let (is_inside, parts_inside) =
            (IdVec::filled(false, regs.len()), IdVec::filled(0, regs.len()));
        Self { regs, sub_regs, wholes, is_inside, parts_inside }
    }

    /// Some registers, their sub-registers, and each register that is covered by such ones.
    fn of(&mut self, given: &[RegId]) -> Vec<RegId> {
        let mut inside = Vec::new();
        let mut add = |inside: &mut Vec<RegId>, reg: RegId| {
            if !core::mem::replace(&mut self.is_inside[reg], true) {
                inside.push(reg);
            }
        };
        for &reg in given {
            add(&mut inside, reg);
            for sub in self.sub_regs.of(reg) {
                add(&mut inside, sub.reg);
            }
        }
        let mut next = 0;
        while let Some(&part) = inside.get(next) {
            next += 1;
            for &whole in &self.wholes[part] {
                self.parts_inside[whole] += 1;
                if self.parts_inside[whole] == self.regs[whole].parts.len() {
                    add(&mut inside, whole);
                }
            }
        }
        for &reg in &inside {
            self.is_inside[reg] = false;
            for &whole in &self.wholes[reg] {
                self.parts_inside[whole] = 0;
            }
        }
        inside
    }
}
