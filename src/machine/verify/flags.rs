//! The flags of an instruction and of its registers.

use super::{
    Place,
    context::{Context, Current, fault},
};
use crate::{
    desc::{InstrDesc, PhysReg, Target},
    machine::ir::{Flag, Generic, Operand, Reg},
};

pub(super) fn check(cx: &mut Context<'_>, inst: &Current<'_>) {
    for (place, operand) in inst.operands().filter(|(_, operand)| operand.is_reg()) {
        if operand.is_def() && operand.is_killed() {
            fault!(
                cx,
                BadRegisterFlag,
                place,
                "a def cannot be `killed`; one that nothing reads is `dead`"
            );
        } else if operand.is_use() && operand.is_dead() {
            fault!(cx, BadRegisterFlag, place, "a use cannot be `dead`; the last one is `killed`");
        }
        if operand.has(Flag::Debug) && !(inst.generic.is_debug() && operand.is_use()) {
            fault!(
                cx,
                DebugFlag,
                place,
                "`debug-use` belongs only on a use in a debug instruction"
            );
        }
        match operand.as_reg() {
            Some(Reg::Phys(reg)) => check_physical(cx, inst, place, operand, reg),
            Some(Reg::Virt(reg))
                if operand.is_def() && operand.is_undef() && operand.sub_reg().is_none() =>
            {
                let reg = cx.name(reg);
                fault!(
                    cx,
                    UndefDefWithoutSubreg,
                    place,
                    "this writes all of {reg}, which leaves nothing to be `undef`"
                );
            }
            _ => {}
        }
    }
}

/// What only text says of an instruction.
pub(super) fn check_marks(cx: &mut Context<'_>, inst: &Current<'_>) {
    let (marks, place, desc) = (inst.item.marks, inst.place(), inst.desc);
    if marks.no_convergent && !desc.is_convergent() {
        fault!(
            cx,
            NoconvergentFlag,
            place,
            "`{desc:?}` is not `isConvergent`, so it cannot be `noconvergent`"
        );
    }
    // llc asks this only of a `DBG_VALUE` that has exactly its usual four operands.
    if marks.lacks_location && inst.generic == Generic::DebugValue && inst.item.own == 4 {
        fault!(cx, DebugLocationMissing, place, "`{desc:?}` needs a `debug-location`");
    }
    if marks.debug_number != 0 && desc.is_meta() {
        fault!(
            cx,
            DebugInstrNumber,
            place,
            "`{desc:?}` produces no code, so it cannot have a number"
        );
    }
}

fn check_physical(
    cx: &mut Context<'_>,
    inst: &Current<'_>,
    place: Place,
    operand: Operand,
    reg: PhysReg,
) {
    let desc = inst.desc;
    if operand.sub_reg().is_some() {
        let reg = cx.name(reg);
        fault!(
            cx,
            SubregOnPhysreg,
            place,
            "{reg} is physical, so name its part instead of an index"
        );
    }
    if operand.is_renamable() {
        if !can_rename(desc, operand) {
            let role = if operand.is_def() { "results" } else { "inputs" };
            fault!(
                cx,
                RenamableExtraRequirement,
                place,
                "the {role} of `{desc:?}` have extra allocation requirements, so none is \
                 `renamable`"
            );
        } else if cx.is_reserved(reg) {
            let reg = cx.name(reg);
            fault!(cx, RenamableReserved, place, "{reg} is reserved, so it cannot be `renamable`");
        }
    }
}

/// Whether `renamable` has any force on an operand.
pub(crate) fn can_rename(desc: InstrDesc<'_>, operand: Operand) -> bool {
    if operand.is_def() {
        !desc.has_extra_def_reg_alloc_req()
    } else {
        !desc.has_extra_src_reg_alloc_req()
    }
}

/// Whether a def is dead, or a dead def among the same instruction's operands covers it.
pub(crate) fn is_dead_among(target: &Target, operands: &[Operand], def: Operand) -> bool {
    let covers = |wide: &Operand| match (wide.as_reg(), def.as_reg()) {
        (Some(Reg::Phys(wide)), Some(Reg::Phys(part))) => {
            let part = target.reg_at(part.index());
            part.is_some_and(|part| part.id() == wide || part.super_regs().any(|reg| reg == wide))
        }
        (a, b) => a == b && wide.sub_reg().is_none_or(|index| Some(index) == def.sub_reg()),
    };
    def.is_dead() || operands.iter().filter(|other| other.is_def() && other.is_dead()).any(covers)
}
