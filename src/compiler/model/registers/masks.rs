//! The registers that survive a call.

use alloc::{vec, vec::Vec};

use super::{
    Reg, SubRegs,
    sets::{Set, Sets},
};
use crate::lang::Record;

/// One `CalleeSavedRegs`.
pub(crate) struct Mask<'a> {
    pub(crate) record: Record<'a>,
    pub(crate) saved: Set,
    other: Set,
    /// Rising.
    pub(crate) preserved: Vec<u32>,
}

/// The masks in natural order, not yet [closed](close).
pub(super) fn read<'a>(sets: &mut Sets<'a, '_>) -> Vec<Mask<'a>> {
    let defs = sets.reader.all("CalleeSavedRegs");
    let mask = |record| {
        let has_other = sets.reader.is_set(record, "OtherPreserved");
        let other = if has_other { sets.field(record, "OtherPreserved") } else { Set::default() };
        Mask { record, saved: sets.elements(record), other, preserved: Vec::new() }
    };
    defs.into_iter().map(mask).collect()
}

/// Finds what each mask preserves. The saved, the other and the constant registers are closed
/// separately, so a register that only two of these cover together is not preserved.
pub(super) fn close(masks: &mut [Mask<'_>], regs: &[Reg<'_>], subs: &SubRegs) {
    let all = 0..regs.len() as u32;
    let constants: Vec<u32> = all.clone().filter(|&reg| regs[reg as usize].is_constant).collect();
    let constants = closure(&constants, regs, subs);
    for mask in masks {
        let (saved, other) = (closure(&mask.saved, regs, subs), closure(&mask.other, regs, subs));
        let survives = |reg: usize| saved[reg] || other[reg] || constants[reg];
        mask.preserved = all.clone().filter(|&reg| survives(reg as usize)).collect();
    }
}

/// By register, whether it is one of `given`, a part of one, or covered by such registers.
fn closure(given: &[u32], regs: &[Reg<'_>], subs: &SubRegs) -> Vec<bool> {
    let mut inside = vec![false; regs.len()];
    for &reg in given {
        inside[reg as usize] = true;
        subs.of(reg).iter().for_each(|&(_, sub)| inside[sub as usize] = true);
    }
    if !given.is_empty() {
        for &number in subs.parts_first() {
            let reg = &regs[number as usize];
            inside[number as usize] |= reg.is_covered
                && !reg.parts.is_empty()
                && reg.parts.iter().all(|&(_, part)| inside[part as usize]);
        }
    }
    inside
}
