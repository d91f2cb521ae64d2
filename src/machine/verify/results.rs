//! Physical results that the target's facts say may not be used. `virtuals` has the virtual ones.

use alloc::vec::Vec;

use super::{
    Place,
    cfg::Cfg,
    context::{Context, Current, fault},
    flags::is_dead_among,
};
use crate::{
    desc::{Opcode, PhysReg, Target},
    machine::ir::{BlockIndex, Operand, Reg, with_ids},
};

/// The def of a result whose use is restricted, and the instruction that restricts it.
#[derive(Clone, Copy)]
pub(super) struct ResultDef {
    pub(super) place: Place,
    pub(super) opcode: Opcode,
}

pub(super) fn check_marked_dead(cx: &mut Context<'_>, inst: &Current<'_>) {
    for (place, def, reg) in forbidden_results(cx, inst) {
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

/// Watches for reads of the results that are marked dead, as they must be.
pub(super) struct DeadResults {
    /// If so, a read of what is itself marked `dead` is reported there, and need not be watched.
    is_liveness_checked: bool,
    /// The results in the block in hand that nothing has yet overwritten.
    watched: Vec<(PhysReg, ResultDef)>,
}

impl DeadResults {
    pub(super) fn new(is_liveness_checked: bool) -> Self {
        Self { is_liveness_checked, watched: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn inst(&mut self, cx: &mut Context<'_>, inst: &Current<'_>, may_have_any: bool) {
        if may_have_any || !self.is_at_rest() {
            self.watch(cx, inst);
        }
    }

    #[inline]
    pub(super) fn is_at_rest(&self) -> bool {
        self.watched.is_empty()
    }

    fn watch(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        if !self.watched.is_empty() && !inst.generic.is_debug() {
            for (place, operand) in inst.operands() {
                if let Some(reg) = operand.as_phys().filter(|_| operand.reads()) {
                    self.read(cx, place, reg);
                }
            }
            for &operand in inst.item.operands {
                self.watched.retain(|&(result, _)| !overwrites(cx.target, operand, result));
            }
        }
        for (place, def, reg) in forbidden_results(cx, inst) {
            let is_left_to_liveness = def.is_dead() && self.is_liveness_checked;
            if !is_left_to_liveness && is_dead_among(cx.target, inst.item.operands, def) {
                self.watched.push((reg, ResultDef { place, opcode: inst.desc.opcode() }));
            }
        }
    }

    /// A successor's live-in counts as a read.
    pub(super) fn end_block(&mut self, cx: &mut Context<'_>, cfg: &Cfg, block: BlockIndex) {
        if self.watched.is_empty() {
            return;
        }
        for &to in cfg.successors(block) {
            for (nth, &reg) in with_ids(cx.outline.block(to).stated_live_ins()) {
                self.read(cx, Place::LiveIn(to, nth), reg);
            }
        }
        self.watched.clear();
    }

    fn read(&mut self, cx: &mut Context<'_>, place: Place, reg: PhysReg) {
        let reg = cx.target.reg(reg);
        while let Some(at) = self.watched.iter().position(|&(result, _)| reg.overlaps(result)) {
            let (result, def) = self.watched.swap_remove(at);
            report_forbidden_read(cx, result.into(), place, def);
        }
    }
}

/// An instruction's physical results, if they may not be used. Flags and the like are not results.
fn forbidden_results<'a>(
    cx: &Context<'_>,
    inst: &Current<'a>,
) -> impl Iterator<Item = (Place, Operand, PhysReg)> + use<'a> {
    let count =
        if cx.facts.has_dead_results(inst.desc.opcode()) { inst.desc.num_defs() } else { 0 };
    let defs = inst.operands().take(count).filter(|(_, operand)| operand.is_def());
    defs.filter_map(|(place, def)| Some((place, def, def.as_phys()?)))
}

fn overwrites(target: &Target, operand: Operand, result: PhysReg) -> bool {
    if let Some(reg) = operand.as_phys() {
        return operand.is_def() && target.reg(reg).overlaps(result);
    }
    // A mask that MIR spells out may have been cut short, so it gets the benefit of the doubt.
    operand.is_mask() && !operand.as_reg_mask().is_some_and(|id| target.mask(id).preserves(result))
}

pub(super) fn report_forbidden_read(cx: &mut Context<'_>, reg: Reg, read: Place, def: ResultDef) {
    let (desc, reg, def) =
        (cx.target.instr(def.opcode), cx.name(reg), Some((def.place, "defined")));
    fault!(
        cx,
        ResultMustBeDead,
        read,
        also = def,
        "{reg} is the result of `{desc:?}`, which may not be used"
    );
}
