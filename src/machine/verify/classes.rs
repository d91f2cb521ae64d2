//! Whether each register suits the class of its operand.

use alloc::{format, string::String, vec::Vec};

use super::{
    Place,
    context::{Context, Current, fault},
    operands::Slot,
};
use crate::{
    desc::{OperandDesc, PhysReg, RegClass, RegClassDesc, SubRegIndex, Target},
    machine::ir::{Kind, Reg, VirtReg},
    util::keyed::KeyMap,
};

#[derive(Default)]
pub(super) struct Classes {
    /// The answers of [`Self::misfit`], each of which takes a pass over a class.
    misfits: KeyMap<(RegClass, SubRegIndex, Option<RegClass>), Option<PhysReg>>,
}

impl Classes {
    pub(super) fn check(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        let desc = inst.desc;
        for (index, (place, operand)) in inst.operands().enumerate() {
            let Kind::Reg(reg, part) = operand.kind() else { continue };
            // An implicit register in a described place is a fault already, unless a list starts.
            let has_slot = !operand.is_implicit() || desc.is_variadic() && index < inst.item.own;
            let slot =
                desc.operand(index).filter(|_| has_slot).map(|operand| Slot { desc, operand });
            match (reg, part, slot) {
                (Reg::Phys(reg), _, Some(slot)) => check_physical(cx, place, slot, reg),
                (Reg::Virt(reg), None, Some(slot)) => check_whole(cx, place, slot, reg),
                (Reg::Virt(reg), Some(part), _) => self.check_part(cx, place, slot, reg, part),
                _ => {}
            }
        }
    }

    /// Whichever member of its class a virtual register becomes, that must have a suitable part.
    fn check_part(
        &mut self,
        cx: &mut Context<'_>,
        place: Place,
        slot: Option<Slot<'_>>,
        reg: VirtReg,
        part: SubRegIndex,
    ) {
        let target = cx.target;
        let Some(class) = cx.class_of(reg) else { return };
        let mut misfit = |wanted| self.misfit(target, class, part, wanted);
        let part = target.sub_reg_index(part);
        if let Some(member) = misfit(None) {
            let (reg, member) = (cx.name(reg), cx.name(member));
            fault!(
                cx,
                SubregIndexInvalid,
                place,
                "{reg} is of `{class:?}`, whose member {member} has no part `{part:?}`"
            );
        } else if let Some(slot) = slot
            && !accepts(cx, slot.operand, |wanted| misfit(Some(wanted.id())).is_none())
            && let Some(member) = misfit(Some(wanted_classes(cx, slot.operand)[0]))
        {
            let (reg, member, wanted) = (cx.name(reg), cx.name(member), wanted_names(cx, slot));
            fault!(
                cx,
                VregClass,
                place,
                "{slot} takes {wanted}, but {reg} may become {member} of `{class:?}`, whose \
                 `{part:?}` is not in it"
            );
        }
    }

    /// A member of a class that lacks a part, or whose part is outside a wanted class.
    fn misfit(
        &mut self,
        target: &Target,
        class: RegClassDesc<'_>,
        part: SubRegIndex,
        wanted: Option<RegClass>,
    ) -> Option<PhysReg> {
        let fits = |sub_reg| wanted.is_none_or(|wanted| target.class(wanted).contains(sub_reg));
        let is_misfit = |&member: &PhysReg| !target.reg(member).sub_reg(part).is_some_and(fits);
        let key = (class.id(), part, wanted);
        match self.misfits.get(key) {
            Some(&known) => known,
            None => *self.misfits.or_insert(key, class.members().find(is_misfit)),
        }
    }
}

fn check_physical(cx: &mut Context<'_>, place: Place, slot: Slot<'_>, reg: PhysReg) {
    if !takes_physical(cx, slot.operand, reg) {
        let (reg, wanted) = (cx.name(reg), wanted_names(cx, slot));
        fault!(
            cx,
            PhysregClass,
            place,
            "{slot} takes a register of {wanted}, and {reg} is not one"
        );
    }
}

fn check_whole(cx: &mut Context<'_>, place: Place, slot: Slot<'_>, reg: VirtReg) {
    if !takes_virtual(cx, slot.operand, reg)
        && let Some(class) = cx.class_of(reg)
    {
        let (reg, wanted) = (cx.name(reg), wanted_names(cx, slot));
        fault!(
            cx,
            VregClass,
            place,
            "{slot} takes {wanted} or a sub-class, but {reg} is of `{class:?}`"
        );
    }
}

#[inline]
pub(super) fn takes_physical(cx: &Context<'_>, slot: OperandDesc<'_>, reg: PhysReg) -> bool {
    accepts(cx, slot, move |wanted| wanted.contains(reg))
}

/// True if its class is not known.
pub(super) fn takes_virtual(cx: &Context<'_>, slot: OperandDesc<'_>, reg: VirtReg) -> bool {
    let Some(class) = cx.class_of(reg) else { return true };
    let is_bank = cx.outline.classes_are_banks;
    accepts(cx, slot, |wanted| {
        wanted.includes(class.id()) || is_bank && wanted.members().any(|reg| class.contains(reg))
    })
}

/// Whether an operand takes anything, or one of the classes that it may want passes a test.
#[inline]
fn accepts(
    cx: &Context<'_>,
    operand: OperandDesc<'_>,
    mut suits: impl FnMut(RegClassDesc<'_>) -> bool,
) -> bool {
    match operand.reg_class() {
        Some(class) if !cx.facts.replaces_classes() => suits(cx.target.class(class)),
        _ => accepts_any(cx, operand, &mut { suits }),
    }
}

fn accepts_any(
    cx: &Context<'_>,
    operand: OperandDesc<'_>,
    suits: &mut dyn FnMut(RegClassDesc<'_>) -> bool,
) -> bool {
    let (mut wants_any, mut is_suited) = (false, false);
    for_each_wanted(cx, operand, &mut |class| {
        wants_any = true;
        is_suited = is_suited || suits(cx.target.class(class));
    });
    is_suited || !wants_any
}

/// Visits the classes that an operand may want. There are several where the variant of the target,
/// or the hardware mode, is not known.
fn for_each_wanted(cx: &Context<'_>, operand: OperandDesc<'_>, visit: &mut dyn FnMut(RegClass)) {
    if let Some(described) = operand.reg_class() {
        let mut is_replaced = false;
        cx.facts.operand_classes(described, &mut |class| {
            is_replaced = true;
            visit(class);
        });
        if !is_replaced {
            visit(described);
        }
    } else if let Some(kind) = operand.pointer_kind() {
        cx.facts.pointer_classes(kind, visit);
    } else if cx.hw_modes().all(|mode| operand.reg_class_in(mode).is_some()) {
        cx.hw_modes().filter_map(|mode| operand.reg_class_in(mode)).for_each(visit);
    }
}

/// The same as a list, each once.
fn wanted_classes(cx: &Context<'_>, operand: OperandDesc<'_>) -> Vec<RegClass> {
    let mut classes = Vec::new();
    for_each_wanted(cx, operand, &mut |class| {
        if !classes.contains(&class) {
            classes.push(class);
        }
    });
    classes
}

fn wanted_names(cx: &Context<'_>, slot: Slot<'_>) -> String {
    let classes = wanted_classes(cx, slot.operand).into_iter();
    let names: Vec<String> = classes.map(|id| format!("`{:?}`", cx.target.class(id))).collect();
    names.join(" or ")
}
