//! Sub-register indices: the written ones, those inferred from them, and how they compose.

use alloc::{borrow::Cow, format, vec, vec::Vec};

use crate::{
    compiler::model::{
        codes::{BAD_SUB_REGISTERS, SUB_REGISTER_CYCLE},
        memo::{Memo, Sequences},
        modes::Modes,
        reader::Reader,
    },
    diag::Diagnostic,
    lang::Record,
};

pub(crate) struct Indices<'a> {
    /// The written ones in natural order, then the others as they arose.
    pub(crate) all: Vec<Index<'a>>,
    numbers: Memo<u32>,
    /// Sequences of innermost parts, and the index that each makes up.
    sequences: Sequences,
    joined: Vec<u32>,
}

pub(crate) struct Index<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) record: Option<Record<'a>>,
    /// By hardware mode.
    pub(crate) ranges: Vec<Range>,
    /// By inner index, one more than the index that the two compose to, or 0. It may end early.
    pub(crate) composed: Vec<u32>,
    /// The indices that together make up this one, if any are known.
    pub(super) parts: Vec<u32>,
}

/// The bits that an index picks, as far as they are known.
#[derive(Clone, Copy, Default)]
pub(crate) struct Range {
    pub(crate) offset: Option<u32>,
    pub(crate) size: Option<u32>,
}

fn sum(left: Option<u32>, right: Option<u32>) -> Option<u32> {
    left?.checked_add(right?).filter(|&sum| sum < u32::MAX)
}

impl<'a> Indices<'a> {
    pub(super) fn read(reader: &mut Reader<'a>, modes: &Modes<'a>) -> Self {
        let defs = reader.all("SubRegIndex");
        let mut indices = Self {
            all: Vec::new(),
            numbers: Memo::default(),
            sequences: Sequences::default(),
            joined: Vec::new(),
        };
        for &def in &defs {
            indices.numbers.set(def, indices.all.len() as u32);
            let by_mode = modes.select_by_field(reader, def, "SubRegRanges", "SubRegRange");
            let ranges = by_mode.iter().map(|range| read_range(reader, range.unwrap_or(def)));
            let ranges = ranges.collect();
            indices.push(Cow::Borrowed(def.name()), Some(def), ranges);
        }
        for (&def, number) in defs.iter().zip(0..) {
            indices.read_relations(reader, def, number);
        }
        indices
    }

    fn read_relations(&mut self, reader: &mut Reader<'a>, def: Record<'a>, number: u32) {
        let mut numbers = |field| -> Vec<u32> {
            reader.defs(def, field, "SubRegIndex").iter().map(|&index| self.number(index)).collect()
        };
        let (path, parts) = (numbers("ComposedOf"), numbers("CoveringSubRegIndices"));
        let name = def.name();
        let complaint = match path[..] {
            [] => None,
            [outer, inner] => {
                let other = self.compose(outer, inner).map(|other| self.name(other));
                let complaint = other.map(|other| {
                    format!("`{name}` and `{other}` are composed of the same two indices")
                });
                self.learn(outer, inner, number);
                complaint
            }
            _ => Some(format!("`ComposedOf` of `{name}` must list exactly two indices")),
        };
        if let Some(message) = complaint {
            reader.reject(def, "ComposedOf", BAD_SUB_REGISTERS, message);
        }
        if parts.len() == 1 {
            let message = format!("`{name}` must be covered by two or more indices, or by none");
            reader.reject(def, "CoveringSubRegIndices", BAD_SUB_REGISTERS, message);
        }
        self.all[number as usize].parts = parts;
    }

    /// The number of a `SubRegIndex` def.
    pub(super) fn number(&self, def: Record<'a>) -> u32 {
        *self.numbers.at(def)
    }

    pub(crate) fn name(&self, index: u32) -> &str {
        &self.all[index as usize].name
    }

    /// What two indices are known to compose to.
    #[inline]
    pub(super) fn compose(&self, outer: u32, inner: u32) -> Option<u32> {
        self.all[outer as usize].composed.get(inner as usize)?.checked_sub(1)
    }

    /// The indices known to be composed from `outer`, by rising inner index.
    pub(super) fn compositions(&self, outer: u32) -> impl DoubleEndedIterator<Item = u32> {
        self.all[outer as usize].composed.iter().filter_map(|composed| composed.checked_sub(1))
    }

    /// Records a composition, unless one is known, and gives the result a range if it lacks one.
    #[inline]
    pub(super) fn learn(&mut self, outer: u32, inner: u32, result: u32) {
        let (outer, inner, result) = (outer as usize, inner as usize, result as usize);
        let composed = &mut self.all[outer].composed;
        if composed.len() <= inner {
            composed.resize(inner + 1, 0);
        }
        if composed[inner] == 0 {
            composed[inner] = result as u32 + 1;
        }
        for mode in 0..self.all[result].ranges.len() {
            if self.all[result].ranges[mode].offset.is_none() {
                let (outer, inner) = (self.all[outer].ranges[mode], self.all[inner].ranges[mode]);
                if let offset @ Some(_) = sum(outer.offset, inner.offset) {
                    self.all[result].ranges[mode] = Range { offset, size: inner.size };
                }
            }
        }
    }

    /// The composition of two indices, made if none is known.
    pub(super) fn composition(&mut self, outer: u32, inner: u32) -> u32 {
        self.compose(outer, inner).unwrap_or_else(|| {
            let name = format!("{}_then_{}", self.name(outer), self.name(inner));
            let ranges = vec![Range::default(); self.all[0].ranges.len()];
            let result = self.push(Cow::Owned(name), None, ranges);
            self.learn(outer, inner, result);
            result
        })
    }

    /// Replaces the parts of each index by its innermost parts, after which indices can be
    /// [joined](Self::join). `None` after an error.
    pub(super) fn flatten_parts(&mut self, reader: &mut Reader<'a>) -> Option<()> {
        const MOST_STEPS: usize = 10_000;
        for index in 0..self.all.len() {
            let mut pending: Vec<u32> = self.all[index].parts.iter().rev().copied().collect();
            let mut innermost = Vec::new();
            for _ in 0..MOST_STEPS {
                let Some(part) = pending.pop() else { break };
                match &self.all[part as usize].parts[..] {
                    [] => innermost.push(part),
                    parts => pending.extend(parts.iter().rev()),
                }
            }
            if !pending.is_empty() {
                // Only written indices have parts so far.
                let record = self.all[index].record?;
                reader.report(record, || {
                    let message =
                        format!("the indices that make up `{}` form a cycle", record.name());
                    Diagnostic::new(SUB_REGISTER_CYCLE, message).at(record.span())
                });
                return None;
            }
            if !innermost.is_empty() && self.sequences.number(&innermost).1 {
                self.joined.push(index as u32);
            }
            self.all[index].parts = innermost;
        }
        Some(())
    }

    /// The index for some innermost parts side by side, made if none is known.
    pub(super) fn join(&mut self, parts: &[u32]) -> u32 {
        if let (number, false) = self.sequences.number(parts) {
            return self.joined[number];
        }
        let name = parts.iter().map(|&part| self.name(part)).collect::<Vec<_>>().join("_");
        let range = |mode: usize| {
            let ranges = parts.iter().map(|&part| self.all[part as usize].ranges[mode]);
            let joined = ranges.reduce(|whole, next| {
                let adjacent =
                    next.offset.is_some() && sum(whole.offset, whole.size) == next.offset;
                Range {
                    offset: whole.offset.filter(|_| adjacent),
                    size: sum(whole.size, next.size),
                }
            });
            joined.unwrap_or_default()
        };
        let ranges = (0..self.all[0].ranges.len()).map(range).collect();
        let index = self.push(Cow::Owned(name), None, ranges);
        self.all[index as usize].parts = parts.to_vec();
        self.joined.push(index);
        index
    }

    /// All indices, each before those known to be composed from it, and otherwise by number.
    pub(super) fn outer_first(&self) -> Vec<u32> {
        let mut seen = vec![false; self.all.len()];
        let mut order = Vec::new();
        // The lowest of the indices to visit is at the bottom, so it is finished last.
        let mut pending: Vec<(u32, bool)> = (0..seen.len() as u32).map(|at| (at, false)).collect();
        while let Some((index, is_finished)) = pending.pop() {
            if is_finished {
                order.push(index);
            } else if !core::mem::replace(&mut seen[index as usize], true) {
                pending.push((index, true));
                let unseen = self.compositions(index).filter(|&next| !seen[next as usize]);
                pending.extend(unseen.map(|next| (next, false)));
            }
        }
        order.reverse();
        order
    }

    fn push(&mut self, name: Cow<'a, str>, record: Option<Record<'a>>, ranges: Vec<Range>) -> u32 {
        self.all.push(Index { name, record, ranges, composed: Vec::new(), parts: Vec::new() });
        self.all.len() as u32 - 1
    }
}

/// -1 stands for an unknown size or offset.
fn read_range<'a>(reader: &mut Reader<'a>, record: Record<'a>) -> Range {
    let mut bits = |field| {
        let known = reader.read(record, field, "a number of bits, or -1", |value| {
            i32::try_from(value.as_int()?).ok().filter(|&bits| bits >= -1)
        });
        u32::try_from(known?).ok()
    };
    Range { size: bits("Size"), offset: bits("Offset") }
}
