//! Adds the classes that a register allocator needs besides the written ones.
//!
//! The list of classes is walked as it grows. Each class `C` proposes:
//!
//! 1. `C_with_I`, the members that have the index `I`;
//! 2. `C_and_D`, the members that are also in `D`;
//! 3. `C_with_I_in_D`, the members whose sub-register `I` is in `D`, for each `I` that all have.
//!
//! A proposal is kept unless it is empty or a class has the same members and sizes, so the order
//! of the loops decides the names, and is LLVM's. After each generation of classes, step 3 is
//! repeated for the classes walked so far against those not yet walked.
//!
//! Nearly every proposal exists already, so none is built to find that out: the [`ClassTree`] gives
//! the [`Fingerprint`] of each, for every `D` at once. Until [`hierarchy`] numbers them, a class's
//! id is its place in the list.

use alloc::{borrow::Cow, format, string::String, vec::Vec};
use core::cmp::Reverse;

use super::{
    Class, ClassId, IndexId, RegId, Registers, claim_name,
    classes::Sizes,
    hierarchy::{self, Lineage},
    limits::{
        LONGEST_INFERRED_NAME, MOST_CLASSES_OF_A_REGISTER, MOST_INFERRED_CLASSES, MOST_MEMBERS,
    },
    overlaps::{ClassTree, Fingerprint, Sums},
    sub_regs::IndexSetId,
};
use crate::{
    compiler::model::{codes::TOO_MANY_REGISTERS, instrs::Release, order, reader::Reader},
    diag::Diagnostic,
    util::{
        hash::HashSet,
        ids::{IdVec, TableId, table_ids},
        sort,
    },
};

/// The written and the inferred classes, by their final ids. `None` after an error.
pub(super) fn complete<'a>(
    reader: &mut Reader<'a>,
    registers: &Registers<'a>,
    release: Release,
) -> Option<IdVec<ClassId, Class<'a>>> {
    let mut inference = Inference::new(registers, release);
    let Err(Excess { mut class, message }) = inference.run() else {
        return Some(hierarchy::number(
            inference.classes,
            &inference.lineages,
            &mut inference.tree,
        ));
    };
    while let Some(parent) = inference.lineages[class].parent {
        class = parent;
    }
    let record = inference.classes[class].record.expect("a class without a parent is written");
    reader.report(record, || {
        Diagnostic::new(TOO_MANY_REGISTERS, message)
            .at_saying(record.span(), "the limit was passed among the subsets of this class")
            .help("each different intersection of classes becomes a class: let fewer overlap")
    });
    None
}

/// A limit that was passed, and the class at which it was.
struct Excess {
    class: ClassId,
    message: String,
}

table_ids! {
    /// The place of an index in the order of step 3.
    struct IndexRank;
}

struct Inference<'a, 'r> {
    registers: &'r Registers<'a>,
    release: Release,
    index_ranks: IdVec<IndexId, IndexRank>,
    picks_a_real_register: IdVec<IndexId, bool>,

    classes: IdVec<ClassId, Class<'a>>,
    lineages: IdVec<ClassId, Lineage>,
    /// `I` and `D` of a class that is called `C_with_I_in_D`.
    with_in: IdVec<ClassId, Option<(IndexId, ClassId)>>,
    /// The indices that all members have, in the order of step 3. Step 1 finds them.
    common_indices: IdVec<ClassId, Vec<IndexId>>,
    tree: ClassTree,
    /// The members and the sizes of each class.
    existing: HashSet<(Fingerprint, Sizes)>,
    names: HashSet<String>,
    /// Of all classes.
    member_count: usize,
    by_index_set: Sums<IndexSetId>,
    by_index: Sums<IndexId>,
}

impl<'a, 'r> Inference<'a, 'r> {
    /// Starts with the written classes.
    fn new(registers: &'r Registers<'a>, release: Release) -> Self {
        let index_order = match release {
            Release::Before21 => registers.indices.all.ids().collect(),
            Release::Since21 => registers.indices.outer_first(),
        };
        let written = &registers.classes;
        let mut inference = Self {
            registers,
            release,
            index_ranks: order::new_ids(&index_order),
            picks_a_real_register: picks_a_real_register(registers),
            classes: IdVec::default(),
            lineages: IdVec::default(),
            with_in: IdVec::default(),
            common_indices: IdVec::default(),
            tree: ClassTree::new(registers.regs.len()),
            existing: HashSet::default(),
            names: written.iter().map(|class| String::from(&*class.name)).collect(),
            member_count: 0,
            by_index_set: Sums::new(),
            by_index: Sums::new(),
        };
        for class in written {
            inference.push(class.clone(), None, None);
        }
        // Largest first, nested classes make a tree with a node for each, and not for each pair.
        let mut by_size: Vec<ClassId> = written.ids().collect();
        sort::by_key(&mut by_size, |&class| Reverse(written[class].members.len()));
        for class in by_size {
            inference.make_known(class);
        }
        inference
    }

    fn run(&mut self) -> Result<(), Excess> {
        self.limit_classes_of_a_register()?;
        let mut generation_end = self.classes.next_id();
        let mut next = ClassId(0);
        while next < self.classes.next_id() {
            let class = next;
            next = ClassId::from_index(class.index() + 1);
            // As in LLVM, this also skips the end of a generation.
            if self.lineages[class].is_artificial {
                continue;
            }
            self.split_by_index(class)?;
            self.intersect(class)?;
            self.split_by_sub_register(class, ClassId(0))?;
            if next == generation_end {
                generation_end = self.classes.next_id();
                for walked in self.classes.ids().take(next.index()) {
                    self.split_by_sub_register(walked, next)?;
                }
            }
        }
        Ok(())
    }

    fn limit_classes_of_a_register(&self) -> Result<(), Excess> {
        let mut counts = IdVec::filled(0, self.registers.regs.len());
        for (class, Class { members, .. }) in self.classes.entries() {
            for &reg in members {
                counts[reg] += 1;
                if counts[reg] > MOST_CLASSES_OF_A_REGISTER {
                    let name = &self.registers.regs[reg].name;
                    let message =
                        format!("more than {MOST_CLASSES_OF_A_REGISTER} classes hold `{name}`");
                    return Err(Excess { class, message });
                }
            }
        }
        Ok(())
    }

    /// Step 1. It passes over artificial registers, and over indices that lead only to such.
    fn split_by_index(&mut self, class: ClassId) -> Result<(), Excess> {
        let Registers { regs, sub_regs, indices, .. } = self.registers;
        for &reg in self.classes[class].members.iter().filter(|&&reg| !regs[reg].is_artificial) {
            self.by_index_set.add(sub_regs.index_set_of[reg], self.tree.fingerprints[reg]);
        }
        for (set, members) in self.by_index_set.take() {
            for &index in &sub_regs.index_sets[set] {
                self.by_index.add(index, members);
            }
        }
        let mut common = Vec::new();
        for (index, subset) in self.by_index.take() {
            if subset.count == self.classes[class].members.len() {
                common.push(index);
            } else if self.picks_a_real_register[index] && self.is_new(subset, class) {
                let name = format!("{}_with_{}", self.classes[class].name, indices.all[index].name);
                let members = self.subset(class, |reg| {
                    !regs[reg].is_artificial && sub_regs.has_index(reg, index)
                });
                self.propose(class, &name, members, None)?;
            }
        }
        sort::by_id(&mut common, |&index| self.index_ranks[index]);
        self.common_indices[class] = common;
        Ok(())
    }

    /// Step 2.
    fn intersect(&mut self, class: ClassId) -> Result<(), Excess> {
        for (other, subset) in self.tree.intersections(&self.classes[class].members) {
            // The one that is spilt to the larger slot gives its sizes, and is named first.
            let [own_slot, other_slot] = [class, other].map(|class| {
                let sizes = self.classes[class].default_sizes();
                (sizes.spill, sizes.spill_alignment)
            });
            let (first, second) =
                if other_slot > own_slot { (other, class) } else { (class, other) };
            if self.is_new(subset, first) {
                let name =
                    format!("{}_and_{}", self.classes[first].name, self.classes[second].name);
                let members = self.subset(class, |reg| self.classes[other].contains(reg));
                self.propose(first, &name, members, None)?;
            }
        }
        Ok(())
    }

    /// Step 3, against the classes from `first` on.
    fn split_by_sub_register(&mut self, class: ClassId, first: ClassId) -> Result<(), Excess> {
        if first == self.classes.next_id() || self.common_indices[class].is_empty() {
            return Ok(());
        }
        let Registers { sub_regs, indices, .. } = self.registers;
        let mut is_implied = IdVec::filled(false, indices.all.len());
        for index in self.common_indices[class].clone() {
            if is_implied[index] {
                continue;
            }
            let images = sub_regs.pick_each(&self.classes[class].members, index);
            let mut some_class_holds_all = false;
            for (other, subset) in self.tree.preimages(&self.classes[class].members, &images, first)
            {
                if self.lineages[other].is_artificial {
                    continue;
                }
                if subset.count == images.len() {
                    some_class_holds_all = true;
                } else if self.is_new(subset, class) {
                    self.propose_with_in(class, index, other, &images)?;
                }
            }
            // That class is split by its own sub-registers, and this one by the results, so LLVM 21
            // leaves out the deeper indices. The sets are the same, but not their names.
            if some_class_holds_all && self.release == Release::Since21 {
                for deeper in indices.composed_from(index) {
                    is_implied[deeper] = true;
                }
            }
        }
        Ok(())
    }

    /// Proposes the members of `class` whose image, under `index`, is in `other`.
    fn propose_with_in(
        &mut self,
        class: ClassId,
        index: IndexId,
        other: ClassId,
        images: &[RegId],
    ) -> Result<(), Excess> {
        let indices = &self.registers.indices;
        let (mut with, mut within) = (index, other);
        // LLVM 21 shortens `C_with_I_in_X_with_J_in_E` to `C_with_K_in_E`, if `I` then `J` is `K`.
        if self.release == Release::Since21
            && let Some((inner, innermost_class)) = self.with_in[other]
            && let Some(composed) = indices.compose(index, inner)
        {
            (with, within) = (composed, innermost_class);
        }
        let [whole, part] = [class, within].map(|class| &self.classes[class].name);
        let name = format!("{whole}_with_{}_in_{part}", indices.all[with].name);
        let pairs = self.classes[class].members.iter().zip(images);
        let inside = pairs.filter(|&(_, &image)| self.classes[other].contains(image));
        let members = inside.map(|(&reg, _)| reg).collect();
        self.propose(class, &name, members, Some((with, within)))
    }

    fn is_new(&self, members: Fingerprint, sized_as: ClassId) -> bool {
        !self.existing.contains(&(members, self.classes[sized_as].default_sizes()))
    }

    fn subset(&self, class: ClassId, keeps: impl Fn(RegId) -> bool) -> Vec<RegId> {
        self.classes[class].members.iter().copied().filter(|&reg| keeps(reg)).collect()
    }

    /// Appends a new subset of `parent`, with its sizes.
    fn propose(
        &mut self,
        parent: ClassId,
        name: &str,
        members: Vec<RegId>,
        with_in: Option<(IndexId, ClassId)>,
    ) -> Result<(), Excess> {
        debug_assert!(!members.is_empty() && members.is_sorted());
        if self.classes.len() == self.registers.classes.len() + MOST_INFERRED_CLASSES {
            let message =
                format!("the register classes imply more than {MOST_INFERRED_CLASSES} others");
            return Err(Excess { class: parent, message });
        }
        if self.member_count > MOST_MEMBERS || name.len() > LONGEST_INFERRED_NAME {
            let message =
                "the register classes imply others with too many members or too long names";
            return Err(Excess { class: parent, message: message.into() });
        }
        let class = Class {
            name: Cow::Owned(claim_name(&mut self.names, name)),
            record: None,
            members,
            sizes: self.classes[parent].sizes.clone(),
            // These three follow from the hierarchy.
            allocation_order: Vec::new(),
            is_allocatable: false,
            sub_classes: Vec::new(),
        };
        let id = self.push(class, Some(parent), with_in);
        self.make_known(id);
        Ok(())
    }

    fn push(
        &mut self,
        class: Class<'a>,
        parent: Option<ClassId>,
        with_in: Option<(IndexId, ClassId)>,
    ) -> ClassId {
        let is_artificial = class.members.iter().all(|&reg| self.registers.regs[reg].is_artificial);
        self.member_count += class.members.len();
        self.lineages.push(Lineage { parent, is_artificial });
        self.with_in.push(with_in);
        self.common_indices.push(Vec::new());
        self.classes.push(class)
    }

    /// Lets later proposals overlap a class, and be dropped in its favour.
    fn make_known(&mut self, id: ClassId) {
        let class = &self.classes[id];
        let members = self.tree.add_class(id, &class.members);
        // LLVM does not look among the written classes that are artificial.
        if class.record.is_none() || !self.lineages[id].is_artificial {
            self.existing.insert((members, class.default_sizes()));
        }
    }
}

/// By index, whether it leads to a register that is not artificial. Of an artificial register,
/// LLVM looks only at the parts.
fn picks_a_real_register(registers: &Registers<'_>) -> IdVec<IndexId, bool> {
    let Registers { regs, sub_regs, indices, .. } = registers;
    let mut picks = IdVec::filled(false, indices.all.len());
    for (id, reg) in regs.entries() {
        for sub in if reg.is_artificial { &reg.parts } else { sub_regs.of(id) } {
            picks[sub.index] = picks[sub.index] || !regs[sub.reg].is_artificial;
        }
    }
    picks
}
