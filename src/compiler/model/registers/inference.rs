//! Adds the classes that a register allocator needs besides the written ones, numbers all of
//! them, and finds their sub-classes.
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
//! Nearly every proposal exists already, so none is built to find that out. A set is known by its
//! [`Digest`], a sum over its members. The registers are kept partitioned into [`Atoms`] that no
//! class tells apart, so one pass over the members of `C` gives the digests for every `D` at once.

use alloc::{borrow::Cow, format, string::String, vec, vec::Vec};

use super::{
    Class, Indices, MOST_MEMBERS, Reg, SubRegs,
    atoms::{Atoms, Digest, Sums},
};
use crate::{
    compiler::model::{Naming, codes::TOO_MANY_REGISTERS, memo::Sequences, order, reader::Reader},
    diag::Diagnostic,
};

/// Classes that overlap freely have exponentially many intersections. AMDGPU infers under 1,000.
const MOST_INFERRED: usize = 8000;
const LONGEST_NAME: usize = 16 * 1024;

/// All classes, by id. `None` after an error.
pub(super) fn complete<'a>(
    reader: &mut Reader<'a>,
    written: Vec<Class<'a>>,
    regs: &[Reg<'a>],
    indices: &Indices<'a>,
    subs: &SubRegs,
    naming: Naming,
) -> Option<Vec<Class<'a>>> {
    let order = match naming {
        Naming::Before21 => (0..indices.all.len() as u32).collect(),
        Naming::Since21 => indices.outer_first(),
    };
    let mut inference = Inference {
        regs,
        indices,
        subs,
        naming,
        order,
        real_indices: real_indices(regs, indices, subs),
        most: written.len() + MOST_INFERRED,
        members: 0,
        classes: Vec::new(),
        states: Vec::new(),
        known: Sequences::default(),
        atoms: Atoms::new(regs.len()),
    };
    for class in written {
        inference.push(class, State::default());
    }
    if let Err(mut class) = inference.run() {
        while inference.classes[class].record.is_none() {
            class = inference.states[class].parent;
        }
        let record = inference.classes[class].record?;
        reader.report(record, || {
            let message = match inference.classes.len() == inference.most {
                true => format!("the register classes imply more than {MOST_INFERRED} others"),
                false => {
                    "the register classes imply others with too many members or too long names"
                        .into()
                }
            };
            Diagnostic::new(TOO_MANY_REGISTERS, message)
                .at_saying(record.span(), "the limit was passed among the subsets of this class")
                .help("each different intersection of classes becomes a class: let fewer overlap")
        });
        return None;
    }
    Some(inference.finish())
}

/// By index, whether it picks a real register from a real register.
fn real_indices(regs: &[Reg<'_>], indices: &Indices<'_>, subs: &SubRegs) -> Vec<bool> {
    let mut real = vec![false; indices.all.len()];
    for (reg, number) in regs.iter().zip(0..) {
        for &(index, sub) in if reg.is_artificial { &reg.parts } else { subs.of(number) } {
            if !real[index as usize] {
                real[index as usize] = !regs[sub as usize].is_artificial;
            }
        }
    }
    real
}

/// What is known of a class only while inferring.
#[derive(Default)]
struct State {
    /// It holds nothing but artificial registers.
    is_artificial: bool,
    /// The class that proposed it.
    parent: usize,
    /// `I` and `D`, if it is called `C_with_I_in_D`.
    with_in: Option<(u32, usize)>,
    /// The indices that all its members have, in the order of step 3. Step 1 finds them.
    common_indices: Vec<u32>,
}

struct Inference<'a, 'r> {
    regs: &'r [Reg<'a>],
    indices: &'r Indices<'a>,
    subs: &'r SubRegs,
    naming: Naming,
    order: Vec<u32>,
    real_indices: Vec<bool>,
    most: usize,
    /// Of all classes.
    members: usize,
    classes: Vec<Class<'a>>,
    states: Vec<State>,
    /// The digest and the sizes of each class.
    known: Sequences,
    atoms: Atoms,
}

/// The error is the class whose proposal passed a limit.
type Step = Result<(), usize>;

impl<'a> Inference<'a, '_> {
    fn run(&mut self) -> Step {
        let mut generation_end = self.classes.len();
        let mut walked = 0;
        while walked < self.classes.len() {
            let class = walked;
            walked += 1;
            if self.states[class].is_artificial {
                continue;
            }
            self.split_by_index(class)?;
            self.intersect(class)?;
            self.split_by_sub_register(class, 0)?;
            if walked == generation_end {
                generation_end = self.classes.len();
                (0..walked).try_for_each(|class| self.split_by_sub_register(class, walked))?;
            }
        }
        Ok(())
    }

    fn split_by_index(&mut self, class: usize) -> Step {
        let (regs, subs) = (self.regs, self.subs);
        let (mut by_shape, mut by_index) = (Sums::default(), Sums::default());
        let is_real = |reg: u32| !regs[reg as usize].is_artificial;
        for &reg in self.classes[class].sorted.iter().filter(|&&reg| is_real(reg)) {
            by_shape.add(subs.shape_number(reg) as u32, self.atoms.digests[reg as usize]);
        }
        for (shape, digest) in by_shape.take() {
            subs.shapes[shape].indices.iter().for_each(|&index| by_index.add(index, digest));
        }
        let mut is_common = vec![false; self.order.len()];
        for (index, digest) in by_index.take() {
            is_common[index] = digest.count == self.classes[class].sorted.len();
            if !is_common[index] && self.real_indices[index] && self.is_new(digest, class) {
                let index = index as u32;
                let name =
                    format!("{}_with_{}", self.classes[class].name, self.indices.name(index));
                let members =
                    self.subset(class, |reg| is_real(reg) && subs.get(reg, index).is_some());
                self.propose(class, name, members, None)?;
            }
        }
        let common = self.order.iter().copied().filter(|&index| is_common[index as usize]);
        self.states[class].common_indices = common.collect();
        Ok(())
    }

    fn intersect(&mut self, class: usize) -> Step {
        let members = &self.classes[class].sorted;
        for (other, digest) in self.atoms.overlaps(members, members, 0) {
            let spill = |class: usize| {
                let sizes = self.classes[class].sizes[0];
                (sizes.spill, sizes.alignment)
            };
            let (first, second) =
                if spill(other) > spill(class) { (other, class) } else { (class, other) };
            if self.is_new(digest, first) {
                let name =
                    format!("{}_and_{}", self.classes[first].name, self.classes[second].name);
                let members = self.subset(class, |reg| self.classes[other].contains(reg));
                self.propose(first, name, members, None)?;
            }
        }
        Ok(())
    }

    /// Step 3, against the classes from `first` on.
    fn split_by_sub_register(&mut self, class: usize, first: usize) -> Step {
        if first == self.classes.len() || self.states[class].common_indices.is_empty() {
            return Ok(());
        }
        let (subs, indices) = (self.subs, self.indices);
        let shortens = self.naming == Naming::Since21;
        let mut images = Vec::new();
        let mut is_implied = vec![false; self.order.len()];
        for at in 0..self.states[class].common_indices.len() {
            let index = self.states[class].common_indices[at];
            if is_implied[index as usize] {
                continue;
            }
            images.clear();
            subs.get_each(&self.classes[class].sorted, index, &mut images);
            if self.atoms.are_outside(&images, first) {
                continue;
            }
            let mut some_class_holds_all = false;
            for (other, digest) in self.atoms.overlaps(&self.classes[class].sorted, &images, first)
            {
                if self.states[other].is_artificial {
                    continue;
                }
                if digest.count == self.classes[class].sorted.len() {
                    some_class_holds_all = true;
                } else if self.is_new(digest, class) {
                    let shorter = self.states[other].with_in.filter(|_| shortens).and_then(
                        |(inner, innermost)| Some((indices.compose(index, inner)?, innermost)),
                    );
                    let (with, within) = shorter.unwrap_or((index, other));
                    let (whole, part) = (&self.classes[class].name, &self.classes[within].name);
                    let name = format!("{whole}_with_{}_in_{part}", indices.name(with));
                    let pairs = self.classes[class].sorted.iter().zip(&images);
                    let inside = pairs.filter(|&(_, &image)| self.classes[other].contains(image));
                    let members = inside.map(|(&reg, _)| reg).collect();
                    self.propose(class, name, members, Some((with, within)))?;
                }
            }
            if some_class_holds_all && shortens {
                indices.compositions(index).for_each(|deeper| is_implied[deeper as usize] = true);
            }
        }
        Ok(())
    }

    fn is_new(&self, digest: Digest, sized_as: usize) -> bool {
        self.known.find(&digest.with(self.classes[sized_as].sizes[0])).is_none()
    }

    fn subset(&self, class: usize, keep: impl Fn(u32) -> bool) -> Vec<u32> {
        self.classes[class].sorted.iter().copied().filter(|&reg| keep(reg)).collect()
    }

    fn propose(
        &mut self,
        parent: usize,
        name: String,
        sorted: Vec<u32>,
        with_in: Option<(u32, usize)>,
    ) -> Step {
        if self.classes.len() == self.most
            || self.members > MOST_MEMBERS
            || name.len() > LONGEST_NAME
        {
            return Err(parent);
        }
        let class = Class {
            name: Cow::Owned(name),
            record: None,
            members: Vec::new(),
            sorted,
            sizes: self.classes[parent].sizes.clone(),
            is_allocatable: false,
            sub_classes: Vec::new(),
        };
        self.push(class, State { parent, with_in, ..State::default() });
        Ok(())
    }

    fn push(&mut self, class: Class<'a>, state: State) {
        let is_artificial = class.sorted.iter().all(|&reg| self.regs[reg as usize].is_artificial);
        let digest = self.atoms.add_class(self.classes.len() as u32, &class.sorted);
        if !is_artificial || class.record.is_none() {
            self.known.number(&digest.with(class.sizes[0]));
        }
        self.members += class.sorted.len();
        self.states.push(State { is_artificial, ..state });
        self.classes.push(class);
    }

    /// Numbers the classes and relates them. An inferred class takes its order, and whether it is
    /// allocatable, from its last allocatable super-class, or else from its last super-class.
    fn finish(mut self) -> Vec<Class<'a>> {
        let keys: Vec<Vec<u8>> = self.classes.iter().map(Class::sort_key).collect();
        let by_id = order::of_bytes(&keys.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let ids = order::ranks(&by_id);
        for (at, id) in by_id.iter().map(|&at| at as usize).zip(0..) {
            let class = &self.classes[at];
            let overlaps = self.atoms.overlaps(&class.sorted, &class.sorted, 0).into_iter();
            let holders = overlaps.filter(|(_, digest)| digest.count == class.sorted.len());
            let mut supers: Vec<usize> = holders.map(|(other, _)| other).collect();
            if class.sorted.is_empty() {
                supers.extend(0..by_id.len());
            }
            supers.retain(|&other| {
                other != at
                    && !self.states[other].is_artificial
                    && class.sizes[0].suit(self.classes[other].sizes[0])
            });
            if class.record.is_none() {
                let rank = |other: &&usize| (self.classes[**other].is_allocatable, ids[**other]);
                let nearest = supers.iter().filter(|&&other| ids[other] < id).max_by_key(rank);
                let model = &self.classes[*nearest.unwrap_or(&self.states[at].parent)];
                let ordered = if model.members.is_empty() { &model.sorted } else { &model.members };
                let members = ordered.iter().copied().filter(|&reg| class.contains(reg)).collect();
                self.classes[at].is_allocatable = model.is_allocatable;
                self.classes[at].members = members;
            }
            supers.push(at);
            supers.iter().for_each(|&other| self.classes[other].sub_classes.push(id));
        }

        for (class, &id) in self.classes.iter_mut().zip(&ids) {
            drop_distant_equals(&mut class.sub_classes, id);
        }
        order::apply(self.classes, &by_id)
    }
}

/// Equal classes are sub-classes of each other, except that LLVM looks back for them only as far
/// as the first class that differs. `equal_classes_include_each_other_if_adjacent` pins this.
fn drop_distant_equals(sub_classes: &mut Vec<u32>, id: u32) {
    let earlier = sub_classes.partition_point(|&other| other < id);
    let adjacent = sub_classes[..earlier].iter().rev().zip((0..id).rev());
    let kept = adjacent.take_while(|&(&other, expected)| other == expected).count();
    sub_classes.drain(..earlier - kept);
}
