//! Finds the sub-registers of each register at every depth, and an index for each.
//!
//! Registers are taken by number, each after its *parts*, the sub-registers that it lists itself.
//!
//! 1. A register has its parts, and inherits their sub-registers under the same indices. Where two
//!    want one index the earlier wins, and the other is an *orphan*.
//! 2. Each orphan gets the index already known as the composition of its path, if that is free, or
//!    else a new `OUTER_then_INNER`.
//! 3. When all have done so, each covered register adopts, as *secondary* sub-registers, the other
//!    covered registers whose parts it holds. The index is the concatenation of those of the parts.
//!
//! The order of every loop decides which of two names an index gets, and is LLVM's.

mod builder;
mod inherited;
mod secondary;

use alloc::{format, vec::Vec};

use self::builder::Builder;
use super::{IndexId, Indices, RegId, Register};
use crate::{
    compiler::model::{codes::SUB_REGISTER_CYCLE, reader::Reader, wording::name_list},
    util::{
        hash::HashSet,
        ids::{IdVec, table_ids},
    },
};

table_ids! {
    /// The indices that a register has. Most registers share theirs with many others.
    pub(crate) struct IndexSetId;
}

/// A sub-register, and the index that picks it.
#[derive(Clone, Copy)]
pub(crate) struct SubReg {
    pub(crate) index: IndexId,
    pub(crate) reg: RegId,
}

/// The sub-registers of every register.
#[derive(Default)]
pub(crate) struct SubRegs {
    /// By rising index.
    of_reg: IdVec<RegId, Vec<SubReg>>,
    pub(crate) index_set_of: IdVec<RegId, IndexSetId>,
    /// Each is rising.
    pub(crate) index_sets: IdVec<IndexSetId, Vec<IndexId>>,
    post_order: Vec<RegId>,
}

impl SubRegs {
    /// `None` after an error.
    pub(super) fn infer<'a>(
        reader: &mut Reader<'a>,
        regs: &IdVec<RegId, Register<'a>>,
        indices: &mut Indices<'a>,
    ) -> Option<Self> {
        let post_order = post_order(reader, regs)?;
        let mut builder = Builder::new(regs, indices);
        inherited::add_all(reader, &mut builder, &post_order)?;
        builder.indices.flatten_parts(reader)?;
        secondary::add_all(reader, &mut builder)?;
        Some(Self { post_order, ..builder.done })
    }

    /// By rising index.
    #[inline]
    pub(crate) fn of(&self, reg: RegId) -> &[SubReg] {
        &self.of_reg[reg]
    }

    pub(super) fn has_index(&self, reg: RegId, index: IndexId) -> bool {
        self.index_sets[self.index_set_of[reg]].binary_search(&index).is_ok()
    }

    /// The sub-register of each of some registers, all of which have the index.
    pub(super) fn pick_each(&self, regs: &[RegId], index: IndexId) -> Vec<RegId> {
        let mut picked = Vec::with_capacity(regs.len());
        // Neighbours mostly have the same indices, and so have this one at the same position.
        let (mut current, mut position) = (None, 0);
        picked.extend(regs.iter().map(|&reg| {
            let set = self.index_set_of[reg];
            if current != Some(set) {
                current = Some(set);
                position = self.index_sets[set].binary_search(&index).expect("each has the index");
            }
            self.of(reg)[position].reg
        }));
        picked
    }

    /// All registers, each after its parts.
    pub(super) fn post_order(&self) -> &[RegId] {
        &self.post_order
    }

    /// Teaches the indices every composition that some register shows.
    pub(super) fn complete_compositions(&self, indices: &mut Indices<'_>) {
        let mut index_of: IdVec<RegId, Option<IndexId>> = IdVec::filled(None, self.of_reg.len());
        let mut structures: HashSet<Vec<IndexSetId>> = HashSet::default();
        let mut structure = Vec::new();
        // For each outer index, some inner indices with all of which it has been composed.
        let mut composed_with: IdVec<IndexId, Option<IndexSetId>> =
            IdVec::filled(None, indices.all.len());
        for (reg, subs) in self.of_reg.entries() {
            // Registers show the same compositions if they and their sub-registers have the same
            // indices.
            structure.clear();
            structure.push(self.index_set_of[reg]);
            structure.extend(subs.iter().map(|sub| self.index_set_of[sub.reg]));
            if structures.contains(&structure) {
                continue;
            }
            structures.insert(structure.clone());

            let ranges = |sub: &SubReg| indices.all[sub.index].ranges.iter();
            let offsets = || subs.iter().flat_map(ranges).map(|range| range.offset.is_some());
            let may_gain_offsets =
                offsets().any(|is_known| is_known) && offsets().any(|is_known| !is_known);
            subs.iter().for_each(|sub| index_of[sub.reg] = Some(sub.index));
            for outer in subs {
                // Without this, a long chain of registers would take the cube of its length.
                let inner_set = Some(self.index_set_of[outer.reg]);
                if composed_with[outer.index] == inner_set && !may_gain_offsets {
                    continue;
                }
                composed_with[outer.index] = inner_set;
                for inner in self.of(outer.reg) {
                    match index_of[inner.reg] {
                        Some(result) => indices.add_composition(outer.index, inner.index, result),
                        // A register that is not covered lacks what its parts adopted.
                        None => composed_with[outer.index] = None,
                    }
                }
            }
            subs.iter().for_each(|sub| index_of[sub.reg] = None);
        }
    }
}

/// Orders the registers so that each follows its parts. `None` after reporting each cycle.
fn post_order<'a>(
    reader: &mut Reader<'a>,
    regs: &IdVec<RegId, Register<'a>>,
) -> Option<Vec<RegId>> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        /// At this depth of the path.
        Open(usize),
        Done,
    }
    let errors = reader.error_count();
    let mut states = IdVec::filled(State::New, regs.len());
    let mut order = Vec::with_capacity(regs.len());
    // Each register on the way down, with the parts that remain to be visited.
    let mut path = Vec::new();
    for root in regs.ids() {
        if states[root] == State::New {
            states[root] = State::Open(0);
            path.push((root, regs[root].parts.iter()));
        }
        while let Some(&mut (reg, ref mut parts)) = path.last_mut() {
            let Some(&SubReg { reg: part, .. }) = parts.next() else {
                states[reg] = State::Done;
                order.push(reg);
                path.pop();
                continue;
            };
            match states[part] {
                State::New => {
                    states[part] = State::Open(path.len());
                    path.push((part, regs[part].parts.iter()));
                }
                State::Open(depth) => {
                    let others = &path[depth..path.len() - 1];
                    let by_way_of = if others.is_empty() { "" } else { ", by way of " };
                    let others = name_list(others.iter().map(|&(other, _)| &regs[other].name));
                    let name = &regs[reg].name;
                    let message =
                        format!("`{name}` is a sub-register of itself{by_way_of}{others}");
                    reader.reject(regs[reg].origin, "SubRegs", SUB_REGISTER_CYCLE, message);
                }
                State::Done => {}
            }
        }
    }
    (reader.error_count() == errors).then_some(order)
}
