//! Whether a call says what becomes of every register that the allocator may use.

use crate::{
    desc::{PhysReg, RegDesc, facts::Facts},
    machine::{
        ir::sub_regs_inclusive,
        verify::context::{Context, Current, fault},
    },
};

pub(super) fn check(cx: &mut Context<'_>, facts: &Facts, inst: &Current<'_>) {
    let (target, desc) = (cx.target, inst.desc);
    // Nothing in this function runs after a tail call.
    if desc.is_return() || target.masks().len() == 0 || inst.own().iter().any(|it| it.is_mask()) {
        return;
    }
    let is_accounted_for = |reg: RegDesc<'_>| {
        let mut defs = inst.item.operands.iter().filter(|operand| operand.is_def());
        is_kept(cx, facts, reg.id())
            || defs.any(|def| def.as_phys().is_some_and(|it| reg.overlaps(it)))
    };
    // Of a pair, one half may be saved and the other written, so it is judged by its least parts.
    let is_left_open = |reg: &RegDesc<'_>| {
        let parts = sub_regs_inclusive(*reg).map(|part| target.reg(part));
        !is_kept(cx, facts, reg.id())
            && !parts.filter(|part| part.sub_regs().len() == 0).all(is_accounted_for)
    };
    if let Some(reg) = target.regs().filter(|reg| reg.is_allocatable()).find(is_left_open) {
        let reg = cx.name(reg.id());
        fault!(
            cx,
            CallWithoutMask,
            inst.place(),
            "`{desc:?}` has no register mask, so {reg} seems to survive the call"
        );
    }
}

/// Whether a register may be reserved or callee-saved.
fn is_kept(cx: &Context<'_>, facts: &Facts, reg: PhysReg) -> bool {
    cx.is_reserved(reg)
        || facts.reserved_somewhere.contains(reg)
        || facts.usual_masks(cx.target).any(|mask| mask.preserves(reg))
}
