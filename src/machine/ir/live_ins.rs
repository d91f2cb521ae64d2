//! The live-ins that MIR must list, for a function that leaves them unsaid.

use alloc::vec::Vec;

use super::{Operand, print::Listing};
use crate::{
    desc::{PhysReg, RegDesc, Target},
    util::numbers::{Bits, Map},
};

/// Gives a block that states no live-ins the registers that it or a later block needs. One that
/// some predecessor cannot supply is left out, so that a fault in the function is one in its MIR.
/// Physical parameters, and reserved registers that are in use, are live-ins too.
pub(super) fn complete(
    target: &Target,
    blocks: &mut [Listing],
    reserves: &dyn Fn(PhysReg) -> bool,
) {
    let (mut positions, mut reserved) = (Map::default(), Bits::new(target.regs().len() + 1));
    for (position, block) in blocks.iter().enumerate() {
        positions.insert(block.id.0.into(), position);
        for inst in &block.insts {
            for reg in inst.operands.iter().filter_map(|&operand| known(target, operand)) {
                reserved.set(reg.id().index(), reserves(reg.id()));
            }
        }
    }
    let (mut edges, mut sure) = (Vec::new(), Vec::new());
    for (from, block) in blocks.iter().enumerate() {
        edges.extend(
            block.successors.iter().filter_map(|to| Some((from, *positions.get(to.0.into())?))),
        );
        let mut set = reserved.clone();
        let mut add =
            |operand| known(target, operand).inspect(|reg| set.set(reg.id().index(), true));
        block.params.iter().for_each(|&reg| _ = add(reg.into()));
        block.live_ins.iter().flatten().for_each(|&reg| _ = add(reg.into()));
        sure.push(set);
    }

    let mut sets = sure.clone();
    let is_open = |at: usize| blocks[at].live_ins.is_none();
    until_stable(&mut sets, &|sets| {
        for at in (0..blocks.len()).rev().filter(|&at| is_open(at)) {
            let mut live = reserved.clone();
            let first = edges.partition_point(|&(from, _)| from < at);
            for &(_, to) in edges[first..].iter().take_while(|&&(from, _)| from == at) {
                live.combine(&sets[to], |a, b| a | b);
            }
            walk_back(target, &blocks[at], &mut live);
            sets[at].combine(&live, |a, b| a | b);
        }
    });
    until_stable(&mut sets, &|sets| {
        for &(from, to) in edges.iter().filter(|&&(_, to)| is_open(to)) {
            for reg in members(target, &sets[to]) {
                let stays = sure[to].contains(reg.id().index())
                    || supplies(target, &blocks[from], &sets[from], reg);
                sets[to].set(reg.id().index(), stays);
            }
        }
    });
    for (block, set) in blocks.iter_mut().zip(&sets) {
        block.live_ins = Some(members(target, set).iter().map(|reg| reg.id()).collect());
    }
}

fn until_stable(sets: &mut Vec<Bits>, step: &dyn Fn(&mut [Bits])) {
    let mut before = Vec::new();
    while before != *sets {
        before.clone_from(sets);
        step(sets);
    }
}

fn known(target: &Target, operand: Operand) -> Option<RegDesc<'_>> {
    target.reg_at(operand.as_phys()?.index())
}

fn members<'a>(target: &'a Target, set: &Bits) -> Vec<RegDesc<'a>> {
    set.iter().filter_map(|number| target.reg_at(number)).collect()
}

/// Turns what is needed at the end of a block into what is needed at its start.
fn walk_back(target: &Target, block: &Listing, live: &mut Bits) {
    for inst in block.insts.iter().rev() {
        for is_def in [true, false] {
            for &operand in &inst.operands {
                let Some(reg) = known(target, operand) else { continue };
                if is_def && operand.is_def() {
                    live.set(reg.id().index(), false);
                    reg.sub_regs().for_each(|(_, part)| live.set(part.index(), false));
                } else if !is_def && operand.reads() {
                    live.set(reg.id().index(), true);
                }
            }
        }
    }
}

/// Whether any of a register is live at the end of a block.
fn supplies(target: &Target, block: &Listing, live_ins: &Bits, reg: RegDesc<'_>) -> bool {
    for inst in block.insts.iter().rev() {
        let mut ends_it = false;
        for &operand in &inst.operands {
            if let Some(other) = known(target, operand) {
                if operand.is_def() && !operand.is_dead() && other.overlaps(reg.id()) {
                    return true;
                }
                ends_it |= (operand.is_dead() || operand.is_killed()) && other.contains(reg.id());
            } else if let Some(mask) =
                operand.as_reg_mask().and_then(|id| target.mask_at(id.index()))
            {
                ends_it |= !mask.preserves(reg.id());
            }
        }
        if ends_it {
            return false;
        }
    }
    members(target, live_ins).iter().any(|other| other.overlaps(reg.id()))
}
