//! Sub-register indices: the written ones, and the two ways in which others follow from them.
//!
//! - The *composition* `OUTER_then_INNER` picks part `INNER` of part `OUTER`.
//! - The *concatenation* `A_B` picks parts `A` and `B` together.

use alloc::{borrow::Cow, format, string::String, vec::Vec};

use super::{IndexId, claim_name};
use crate::{
    compiler::model::{
        codes::{BAD_SUB_REGISTERS, SUB_REGISTER_CYCLE},
        modes::{ByMode, Modes},
        reader::Reader,
    },
    diag::Diagnostic,
    lang::Record,
    util::{
        hash::{HashMap, HashSet},
        ids::{IdVec, TableId},
    },
};

#[derive(Default)]
pub(crate) struct Indices<'a> {
    /// The written ones in natural order, then the others as they arose.
    pub(crate) all: IdVec<IndexId, Index<'a>>,
    ids: HashMap<Record<'a>, IndexId>,
    names: HashSet<String>,
    /// By sequence of innermost parts.
    concatenations: HashMap<Vec<IndexId>, IndexId>,
}

pub(crate) struct Index<'a> {
    pub(crate) name: Cow<'a, str>,
    /// `None` if it was inferred.
    pub(crate) record: Option<Record<'a>>,
    pub(crate) ranges: ByMode<BitRange>,
    /// What it is known to compose to with each inner index. It may end early.
    pub(crate) compositions: IdVec<IndexId, Option<IndexId>>,
    /// The indices of which it is known to be the concatenation, if any.
    pub(super) parts: Vec<IndexId>,
}

/// The bits that an index picks, as far as they are known.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct BitRange {
    pub(crate) offset: Option<u32>,
    pub(crate) size: Option<u32>,
}

impl<'a> Indices<'a> {
    pub(super) fn read(reader: &mut Reader<'a>, modes: &Modes<'a>) -> Self {
        let defs = reader.all("SubRegIndex");
        let mut indices = Self::default();
        for &def in &defs {
            let by_mode = modes.select_by_field(reader, def, "SubRegRanges", "SubRegRange");
            let ranges = by_mode.iter().map(|range| BitRange::read(reader, range.unwrap_or(def)));
            let id = indices.push(def.name().into(), Some(def), ranges.collect());
            indices.ids.insert(def, id);
            indices.names.insert(def.name().into());
        }
        for def in defs {
            indices.read_relations(reader, def);
        }
        indices
    }

    /// A field that lists `SubRegIndex` defs.
    pub(super) fn read_list(
        &self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
        field: &'static str,
    ) -> Vec<IndexId> {
        reader.defs(def, field, "SubRegIndex").iter().map(|index| self.ids[index]).collect()
    }

    fn read_relations(&mut self, reader: &mut Reader<'a>, def: Record<'a>) {
        let (id, name) = (self.ids[&def], def.name());
        match self.read_list(reader, def, "ComposedOf")[..] {
            [] => {}
            [outer, inner] => {
                if let Some(other) = self.compose(outer, inner) {
                    let other = &self.all[other].name;
                    let message =
                        format!("`{name}` and `{other}` are composed of the same two indices");
                    reader.reject(def, "ComposedOf", BAD_SUB_REGISTERS, message);
                }
                self.add_composition(outer, inner, id);
            }
            _ => {
                let message = format!("`ComposedOf` of `{name}` must list exactly two indices");
                reader.reject(def, "ComposedOf", BAD_SUB_REGISTERS, message);
            }
        }
        let parts = self.read_list(reader, def, "CoveringSubRegIndices");
        if parts.len() == 1 {
            let message = format!("`{name}` must be covered by two or more indices, or by none");
            reader.reject(def, "CoveringSubRegIndices", BAD_SUB_REGISTERS, message);
        }
        self.all[id].parts = parts;
    }

    /// What two indices are known to compose to.
    #[inline]
    pub(super) fn compose(&self, outer: IndexId, inner: IndexId) -> Option<IndexId> {
        *self.all[outer].compositions.get(inner)?
    }

    /// The indices known to be composed from `outer`, by rising inner index.
    pub(super) fn composed_from(&self, outer: IndexId) -> impl Iterator<Item = IndexId> {
        self.all[outer].compositions.iter().copied().flatten()
    }

    /// Records a composition, unless one is known, and gives the result a range if it lacks one.
    #[inline]
    pub(super) fn add_composition(&mut self, outer: IndexId, inner: IndexId, result: IndexId) {
        let compositions = &mut self.all[outer].compositions;
        if compositions.get(inner).is_none() {
            compositions.as_vec_mut().resize(inner.index() + 1, None);
        }
        compositions[inner].get_or_insert(result);
        for mode in self.all[result].ranges.ids() {
            if self.all[result].ranges[mode].offset.is_none() {
                let (outer, inner) = (self.all[outer].ranges[mode], self.all[inner].ranges[mode]);
                if let offset @ Some(_) = sum(outer.offset, inner.offset) {
                    self.all[result].ranges[mode] = BitRange { offset, size: inner.size };
                }
            }
        }
    }

    /// The composition of two indices, made if none is known.
    pub(super) fn composition(&mut self, outer: IndexId, inner: IndexId) -> IndexId {
        if let Some(known) = self.compose(outer, inner) {
            return known;
        }
        let name = format!("{}_then_{}", self.all[outer].name, self.all[inner].name);
        let unknown = ByMode::filled(BitRange::default(), self.all[outer].ranges.len());
        let result = self.push_inferred(&name, unknown);
        self.add_composition(outer, inner, result);
        result
    }

    /// Replaces the parts of each index by its innermost parts, which is how a
    /// [concatenation](Self::concatenation) is known. `None` after an error.
    pub(super) fn flatten_parts(&mut self, reader: &mut Reader<'a>) -> Option<()> {
        for id in self.all.ids() {
            let Some(innermost) = self.innermost_parts(id) else {
                let record = self.all[id].record.expect("only written indices have parts so far");
                reader.report(record, || {
                    let message =
                        format!("the indices that make up `{}` form a cycle", record.name());
                    Diagnostic::new(SUB_REGISTER_CYCLE, message).at(record.span())
                });
                return None;
            };
            if !innermost.is_empty() {
                self.concatenations.entry(innermost.clone()).or_insert(id);
            }
            self.all[id].parts = innermost;
        }
        Some(())
    }

    /// `None` if there is no end to them.
    fn innermost_parts(&self, index: IndexId) -> Option<Vec<IndexId>> {
        /// This also stops parts that double at each level, which looking for a cycle would not.
        const MOST_STEPS: usize = 10_000;
        let mut pending: Vec<IndexId> = self.all[index].parts.iter().rev().copied().collect();
        let mut innermost = Vec::new();
        for _ in 0..=MOST_STEPS {
            let Some(part) = pending.pop() else { return Some(innermost) };
            match &self.all[part].parts[..] {
                [] => innermost.push(part),
                parts => pending.extend(parts.iter().rev()),
            }
        }
        None
    }

    /// The index for some innermost parts side by side, made if none is known.
    pub(super) fn concatenation(&mut self, parts: &[IndexId]) -> IndexId {
        if let Some(&known) = self.concatenations.get(parts) {
            return known;
        }
        let names: Vec<&str> = parts.iter().map(|&part| &*self.all[part].name).collect();
        let mut ranges = self.all[parts[0]].ranges.clone();
        for &part in &parts[1..] {
            for (whole, &next) in ranges.iter_mut().zip(&self.all[part].ranges) {
                *whole = whole.followed_by(next);
            }
        }
        let id = self.push_inferred(&names.join("_"), ranges);
        self.all[id].parts = parts.to_vec();
        self.concatenations.insert(parts.to_vec(), id);
        id
    }

    /// All indices, each before those known to be composed from it, and otherwise by number: the
    /// reverse post-order of the compositions.
    pub(super) fn outer_first(&self) -> Vec<IndexId> {
        enum Step {
            Enter(IndexId),
            Leave(IndexId),
        }
        let mut is_seen = IdVec::filled(false, self.all.len());
        let mut order = Vec::with_capacity(self.all.len());
        // The lowest of the indices to visit is at the bottom, so it is left last.
        let mut steps: Vec<Step> = self.all.ids().map(Step::Enter).collect();
        while let Some(step) = steps.pop() {
            match step {
                Step::Leave(index) => order.push(index),
                Step::Enter(index) if is_seen[index] => {}
                Step::Enter(index) => {
                    is_seen[index] = true;
                    steps.push(Step::Leave(index));
                    steps.extend(
                        self.composed_from(index).filter(|&next| !is_seen[next]).map(Step::Enter),
                    );
                }
            }
        }
        order.reverse();
        order
    }

    fn push_inferred(&mut self, name: &str, ranges: ByMode<BitRange>) -> IndexId {
        let name = claim_name(&mut self.names, name);
        self.push(name.into(), None, ranges)
    }

    fn push(
        &mut self,
        name: Cow<'a, str>,
        record: Option<Record<'a>>,
        ranges: ByMode<BitRange>,
    ) -> IndexId {
        self.all.push(Index {
            name,
            record,
            ranges,
            compositions: IdVec::default(),
            parts: Vec::new(),
        })
    }
}

impl BitRange {
    fn read<'a>(reader: &mut Reader<'a>, record: Record<'a>) -> Self {
        let [size, offset] = ["Size", "Offset"].map(|field| {
            let bits = reader.read(record, field, "a number of bits, or -1", |value| {
                i32::try_from(value.as_int()?).ok().filter(|&bits| bits >= -1)
            });
            // -1 stands for unknown.
            u32::try_from(bits?).ok()
        });
        Self { offset, size }
    }

    /// The two together. They have an offset only if they are adjacent.
    fn followed_by(self, next: Self) -> Self {
        let is_adjacent = next.offset.is_some() && sum(self.offset, self.size) == next.offset;
        Self { offset: self.offset.filter(|_| is_adjacent), size: sum(self.size, next.size) }
    }
}

/// Unknown if it is too large for the tables, which store one more.
fn sum(left: Option<u32>, right: Option<u32>) -> Option<u32> {
    left?.checked_add(right?).filter(|&sum| sum < u32::MAX)
}
