//! Numbers the classes, and finds the sub-classes of each.
//!
//! Ids go by rising sizes, then by falling number of members, then by name, so a class comes before
//! its sub-classes. `B` is a sub-class of `A` if `A` has all its members, and a slot that can hold
//! a spill of `B` can hold one of `A`.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Class, ClassId, classes::Sizes, overlaps::ClassTree};
use crate::{
    compiler::model::order,
    util::{
        ids::{IdVec, TableId},
        sort,
    },
};

/// What inference knows of a class.
pub(super) struct Lineage {
    /// The class that it was made from, unless it was written.
    pub(super) parent: Option<ClassId>,
    /// It holds nothing but artificial registers, and so has no sub-classes.
    pub(super) is_artificial: bool,
}

/// The classes by their final ids. The arguments have the ids of inference.
pub(super) fn number<'a>(
    mut classes: IdVec<ClassId, Class<'a>>,
    lineages: &IdVec<ClassId, Lineage>,
    tree: &mut ClassTree,
) -> IdVec<ClassId, Class<'a>> {
    let mut order: Vec<ClassId> = classes.ids().collect();
    sort::by_key(&mut order, |&id| {
        let class = &classes[id];
        (class.default_sizes(), Reverse(class.members.len()), &class.name)
    });
    let final_ids: IdVec<ClassId, ClassId> = order::new_ids(&order);
    let real_classes: Vec<ClassId> =
        classes.ids().filter(|&id| !lineages[id].is_artificial).collect();

    for &id in &order {
        let class = &classes[id];
        // An empty class overlaps nothing, yet every class has all its members.
        let mut super_classes =
            if class.members.is_empty() { real_classes.clone() } else { Vec::new() };
        for (other, shared) in tree.intersections(&class.members) {
            if shared.count == class.members.len() && other != id && !lineages[other].is_artificial
            {
                super_classes.push(other);
            }
        }
        super_classes
            .retain(|&other| can_spill(class.default_sizes(), classes[other].default_sizes()));

        if let Some(parent) = lineages[id].parent {
            // Those that come earlier have had their turn, and so have an order to pass on.
            let earlier =
                super_classes.iter().copied().filter(|&other| final_ids[other] < final_ids[id]);
            let nearest =
                earlier.max_by_key(|&other| (classes[other].is_allocatable, final_ids[other]));
            inherit(&mut classes, id, nearest.unwrap_or(parent));
        }
        for other in super_classes.into_iter().chain([id]) {
            classes[other].sub_classes.push(final_ids[id]);
        }
    }

    for id in classes.ids() {
        drop_distant_equals(&mut classes[id].sub_classes, final_ids[id]);
    }
    order::reordered(classes, &order)
}

/// Whether a spill slot of a class with the sizes `sub` also suits one with the sizes `sup`.
fn can_spill(sub: Sizes, sup: Sizes) -> bool {
    sub.register >= sup.register
        && sub.spill >= sup.spill
        && sub.spill_alignment.checked_rem(sup.spill_alignment) == Some(0)
}

/// Gives an inferred class the order of a super-class, and lets it be allocatable if that is.
fn inherit(classes: &mut IdVec<ClassId, Class<'_>>, id: ClassId, from: ClassId) {
    let Class { allocation_order, members, is_allocatable, .. } = &classes[from];
    // A parent that is no super-class may be inferred too, and not have had its turn.
    let order = if allocation_order.is_empty() { members } else { allocation_order };
    let order = order.iter().copied().filter(|&reg| classes[id].contains(reg)).collect();
    classes[id].is_allocatable = *is_allocatable;
    classes[id].allocation_order = order;
    debug_assert_eq!(classes[id].allocation_order.len(), classes[id].members.len());
}

/// Equal classes are sub-classes of each other, except that LLVM looks back for them only as far
/// as the first class that differs. `equal_classes_include_each_other_if_adjacent` pins this.
fn drop_distant_equals(sub_classes: &mut Vec<ClassId>, id: ClassId) {
    debug_assert!(sub_classes.is_sorted());
    let earlier = sub_classes.partition_point(|&other| other < id);
    let going_back = sub_classes[..earlier].iter().rev().zip((0..id.index()).rev());
    let adjacent = going_back.take_while(|&(other, expected)| other.index() == expected).count();
    sub_classes.drain(..earlier - adjacent);
}
