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
    util::numbers::{Map, pair},
};

#[derive(Default)]
pub(super) struct Classes {
    /// The classes of which the operand in hand takes any one. None if it takes anything.
    wanted: Vec<RegClass>,
    /// For a class, an index and perhaps a wanted class: a member whose part is absent or unfit.
    misfits: Map<Map<Option<PhysReg>>>,
}

impl Classes {
    pub(super) fn check(&mut self, cx: &mut Context<'_>, inst: &Current<'_>) {
        for (index, (place, operand)) in inst.operands().enumerate() {
            let Kind::Reg(reg, part) = operand.kind else { continue };
            // An implicit register in a described place is a fault already, unless a list starts.
            let slot = inst.desc.operand(index).filter(|_| {
                !operand.is_implicit() || inst.desc.is_variadic() && index < inst.item.own
            });
            let slot = slot.map(|slot| Slot(inst.desc, slot));
            self.wanted.clear();
            if let Some(slot) = slot {
                self.find_wanted(cx, slot.1);
            }
            let slot = slot.filter(|_| !self.wanted.is_empty());
            match reg {
                Reg::Virt(reg) => self.check_virtual(cx, place, slot, reg, part),
                Reg::Phys(reg) => {
                    let fits = |&class: &RegClass| cx.target.class(class).contains(reg);
                    if let Some(slot) = slot.filter(|_| !self.wanted.iter().any(fits)) {
                        let (reg, wanted) = (cx.name(reg), self.wanted_names(cx.target));
                        fault!(
                            cx,
                            PhysregClass,
                            place,
                            "{slot} takes a register of {wanted}, and {reg} is not one"
                        );
                    }
                }
            }
        }
    }

    fn find_wanted(&mut self, cx: &Context<'_>, slot: OperandDesc<'_>) {
        fn all_for<K: PartialEq>(
            pairs: &[(K, RegClass)],
            key: K,
        ) -> impl Iterator<Item = RegClass> {
            pairs.iter().filter(move |(other, _)| *other == key).map(|&(_, class)| class)
        }
        if let Some(class) = slot.reg_class() {
            self.wanted.extend(all_for(&cx.facts.operand_classes, class));
            if self.wanted.is_empty() {
                self.wanted.push(class);
            }
        } else if let Some(kind) = slot.pointer_kind() {
            self.wanted.extend(all_for(&cx.facts.pointer_classes, kind));
        } else if cx.hw_modes().all(|mode| slot.reg_class_in(mode).is_some()) {
            self.wanted.extend(cx.hw_modes().filter_map(|mode| slot.reg_class_in(mode)));
        }
    }

    fn check_virtual(
        &mut self,
        cx: &mut Context<'_>,
        place: Place,
        slot: Option<Slot<'_>>,
        reg: VirtReg,
        part: Option<SubRegIndex>,
    ) {
        let target = cx.target;
        let Some(class) = cx.body.class(reg).and_then(|id| target.class_at(id.index())) else {
            return;
        };
        let Some(part) = part else {
            let is_bank = cx.outline.classes_are_banks;
            let fits = |&wanted: &RegClass| {
                let wanted = target.class(wanted);
                wanted.includes(class.id())
                    || is_bank && wanted.members().any(|reg| class.contains(reg))
            };
            if let Some(slot) = slot.filter(|_| !self.wanted.iter().any(fits)) {
                let (reg, wanted) = (cx.name(reg), self.wanted_names(target));
                fault!(
                    cx,
                    VregClass,
                    place,
                    "{slot} takes {wanted} or a sub-class, but {reg} is of `{class:?}`"
                );
            }
            return;
        };
        let known = self.misfits.entry(pair(class.id().0, part.0), Map::default);
        let mut misfit = |wanted: Option<RegClass>| {
            let key = wanted.map_or(u64::MAX, |wanted| wanted.0.into());
            *known.entry(key, || find_misfit(target, class, part, wanted))
        };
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
            && self.wanted.iter().all(|&wanted| misfit(Some(wanted)).is_some())
            && let Some(member) = misfit(Some(self.wanted[0]))
        {
            let (reg, member, wanted) = (cx.name(reg), cx.name(member), self.wanted_names(target));
            fault!(
                cx,
                VregClass,
                place,
                "{slot} takes {wanted}, but {reg} may become {member} of `{class:?}`, whose \
                 `{part:?}` is not in it"
            );
        }
    }

    fn wanted_names(&self, target: &Target) -> String {
        let mut names = String::new();
        for (nth, class) in self.wanted.iter().enumerate() {
            if !self.wanted[..nth].contains(class) {
                let before = if nth == 0 { "" } else { " or " };
                names += &format!("{before}`{}`", target.class(*class).name());
            }
        }
        names
    }
}

fn find_misfit(
    target: &Target,
    class: RegClassDesc<'_>,
    part: SubRegIndex,
    wanted: Option<RegClass>,
) -> Option<PhysReg> {
    let fits = |sub| wanted.is_none_or(|wanted| target.class(wanted).contains(sub));
    class.members().find(|&member| !target.reg(member).sub_reg(part).is_some_and(fits))
}
