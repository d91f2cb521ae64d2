//! Physical results that the target's facts say may not be used. `virtuals` has the virtual ones.

use alloc::vec::Vec;

use super::{
    Place,
    cfg::Cfg,
    context::{Context, Current, fault},
    flags::is_dead_among,
    physical,
};
use crate::{
    desc::{Opcode, PhysReg},
    machine::ir::{Kind, Operand, Reg},
};

/// The results in the block in hand that nothing has yet overwritten.
#[derive(Default)]
pub(super) struct Unusable(Vec<(PhysReg, Place, Opcode)>);

/// An instruction's physical results, if they may not be used. Flags and the like are not results.
fn results<'a>(
    cx: &Context<'_>,
    inst: &Current<'a>,
) -> impl Iterator<Item = (Place, Operand, PhysReg)> + use<'a> {
    let is_listed = cx.facts.dead_results.contains(inst.desc.opcode());
    let results = inst.operands().take(if is_listed { inst.desc.num_defs() } else { 0 });
    results.filter_map(|(at, def)| Some((at, def, def.as_phys().filter(|_| def.is_def())?)))
}

pub(super) fn check_marked(cx: &mut Context<'_>, inst: &Current<'_>) {
    for (place, def, reg) in results(cx, inst) {
        if !is_dead_among(cx.target, inst.item.operands, def) {
            let (desc, reg) = (inst.desc, cx.name(reg));
            fault!(
                cx,
                ResultMustBeDead,
                place,
                "the result of `{desc:?}` may not be used, but {reg} is not marked `dead`"
            );
        }
    }
}

impl Unusable {
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        if !self.0.is_empty() && !inst.generic.is_debug() {
            for (place, operand) in inst.operands().filter(|(_, operand)| operand.reads()) {
                operand.as_phys().into_iter().for_each(|reg| self.read(cx, place, reg));
            }
            for operand in inst.item.operands {
                self.0.retain(|&(result, ..)| match operand.kind {
                    Kind::Reg(Reg::Phys(reg), _) => {
                        !operand.is_def() || !cx.target.reg(reg).overlaps(result)
                    }
                    Kind::Mask(mask) => cx.target.mask(mask).preserves(result),
                    kind => !matches!(kind, Kind::CustomMask(_)),
                });
            }
        }
        for (place, def, reg) in results(cx, inst) {
            // Reading what is itself marked dead is a fault of liveness already.
            let is_watched = def.is_dead() && physical::can_check(cx).is_ok();
            if !is_watched && is_dead_among(cx.target, inst.item.operands, def) {
                self.0.push((reg, place, inst.desc.opcode()));
            }
        }
    }

    pub(super) fn end_block(&mut self, cx: &mut Context<'_>, cfg: &Cfg, block: u32) {
        let successors = if self.0.is_empty() { &[] } else { cfg.successors(block) };
        for &to in successors {
            for (nth, &reg) in (0..).zip(cx.outline.blocks[to as usize].live_ins.iter().flatten()) {
                self.read(cx, Place::LiveIn(to, nth), reg);
            }
        }
        self.0.clear();
    }

    fn read(&mut self, cx: &mut Context<'_>, place: Place, reg: PhysReg) {
        while let Some(at) = self.0.iter().position(|it| cx.target.reg(it.0).overlaps(reg)) {
            let (result, def, opcode) = self.0.swap_remove(at);
            forbidden_read(cx, result.into(), place, def, opcode);
        }
    }
}

pub(super) fn forbidden_read(cx: &mut Context<'_>, reg: Reg, read: Place, def: Place, by: Opcode) {
    let (desc, reg, def) = (cx.target.instr(by), cx.name(reg), Some((def, "defined")));
    fault!(
        cx,
        ResultMustBeDead,
        read,
        also = def,
        "{reg} is the result of `{desc:?}`, which may not be used"
    );
}
