//! The live-ins that MIR must list, for a function that leaves them unsaid.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    vec::Vec,
};

use super::{Operand, print::Listing};
use crate::desc::{PhysReg, RegDesc, Target};

type Regs = BTreeSet<PhysReg>;

/// Each block's stated live-ins, or else the registers that it or a later block needs. One that
/// some predecessor cannot supply is left out, so that a fault in the function is one in its MIR.
pub(super) fn of(target: &Target, blocks: &[Listing]) -> Vec<Regs> {
    let positions: BTreeMap<_, usize> = blocks.iter().map(|block| block.id).zip(0..).collect();
    let successors =
        |from: usize| blocks[from].successors.iter().filter_map(|to| positions.get(to));
    let params =
        |from: usize| blocks[from].params.iter().filter_map(|&it| Operand::reg(it).as_phys());
    let stated = |from: usize| blocks[from].live_ins.iter().flatten().copied();
    let mut sets: Vec<Regs> = (0..blocks.len()).map(|at| stated(at).collect()).collect();
    let own: Vec<Regs> = (0..blocks.len()).map(|at| params(at).collect()).collect();

    until_stable(|| {
        let mut grew = false;
        for at in (0..blocks.len()).rev().filter(|&at| blocks[at].live_ins.is_none()) {
            let after = successors(at).flat_map(|&to| &sets[to]).copied().collect();
            for reg in needed(target, &blocks[at], after).difference(&own[at]) {
                grew |= sets[at].insert(*reg);
            }
        }
        grew
    });
    sets.iter_mut().zip(&own).for_each(|(set, own)| set.extend(own));
    until_stable(|| {
        let mut shrank = false;
        for from in 0..blocks.len() {
            for &to in successors(from).filter(|&&to| blocks[to].live_ins.is_none()) {
                let lacks = |reg: &PhysReg| {
                    let reg = target.reg_at(reg.index()).filter(|_| !own[to].contains(reg));
                    reg.is_some_and(|reg| !supplies(target, &blocks[from], &sets[from], reg))
                };
                let lost: Vec<PhysReg> = sets[to].iter().copied().filter(lacks).collect();
                lost.iter().for_each(|reg| shrank |= sets[to].remove(reg));
            }
        }
        shrank
    });
    sets
}

fn until_stable(mut step: impl FnMut() -> bool) {
    while step() {}
}

fn known(target: &Target, operand: Operand) -> Option<RegDesc<'_>> {
    target.reg_at(operand.as_phys()?.index())
}

/// What a block reads before writing it, together with what passes through it.
fn needed(target: &Target, block: &Listing, mut live: Regs) -> Regs {
    live.retain(|reg| target.reg_at(reg.index()).is_some());
    for operands in block.insts.iter().rev().map(|inst| inst.operands.iter().copied()) {
        for def in operands.clone().filter(|it| it.is_def()).filter_map(|it| known(target, it)) {
            live.retain(|&reg| !def.contains(reg));
        }
        live.extend(
            operands.filter(|it| it.reads()).filter_map(|it| Some(known(target, it)?.id())),
        );
    }
    live
}

/// Whether any of a register is live at the end of a block.
fn supplies(target: &Target, block: &Listing, live_ins: &Regs, reg: RegDesc<'_>) -> bool {
    for operands in block.insts.iter().rev().map(|inst| inst.operands.iter().copied()) {
        let mut defs = operands.clone().filter(|it| it.is_def() && !it.is_dead());
        if defs.any(|def| known(target, def).is_some_and(|def| def.overlaps(reg.id()))) {
            return true;
        }
        let ends_it = |operand: Operand| match operand.as_reg_mask() {
            Some(mask) => target.mask_at(mask.index()).is_some_and(|it| !it.preserves(reg.id())),
            None => {
                (operand.is_dead() || operand.is_killed())
                    && known(target, operand).is_some_and(|wide| wide.contains(reg.id()))
            }
        };
        if operands.into_iter().any(ends_it) {
            return false;
        }
    }
    live_ins.iter().filter_map(|it| target.reg_at(it.index())).any(|it| it.overlaps(reg.id()))
}
