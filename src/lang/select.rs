//! Views of many records at once: the defs of a class, one field of some defs, and a table by def.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::{
    Class, Name, Record, Records, Value, natural_order,
    store::{ClassId, Parents, Store, ValueId},
};
use crate::util::{hash::HashSet, ids::IdVec, sort};

/// The parents of the finished defs, packed for searching.
pub(super) struct ParentIndex {
    of_defs: Vec<Parents>,
    list_count: usize,
    /// The positions there from the first def that derives from a class to the last.
    extents: IdVec<ClassId, Range<usize>>,
}

impl ParentIndex {
    fn new(store: &Store) -> Self {
        let none = Range { start: usize::MAX, end: 0 };
        let mut of_lists: IdVec<Parents, _> = store.parent_lists().map(|_| none.clone()).collect();
        let mut of_defs = Vec::with_capacity(store.finished.len());
        for &def in &store.finished {
            let parents = store.def(def).parents;
            widen(&mut of_lists[parents], &(of_defs.len()..of_defs.len() + 1));
            of_defs.push(parents);
        }
        let mut extents = IdVec::filled(none, store.classes.len());
        for (parents, extent) in of_lists.entries() {
            for &class in store.parent_classes(parents) {
                widen(&mut extents[class], extent);
            }
        }
        for class in store.classes.ids() {
            let extent = extents[class].clone();
            for &ancestor in store.ancestors(class) {
                widen(&mut extents[ancestor], &extent);
            }
        }
        Self { of_defs, list_count: of_lists.len(), extents }
    }
}

#[inline(always)]
fn widen(extent: &mut Range<usize>, other: &Range<usize>) {
    if other.start < extent.start {
        extent.start = other.start;
    }
    if other.end > extent.end {
        extent.end = other.end;
    }
}

/// One field of each of some defs.
pub(crate) struct Column<'a> {
    records: &'a Records,
    values: Vec<Option<ValueId>>,
}

impl<'a> Column<'a> {
    /// `None` if the def at that position has no such field.
    #[inline(always)]
    pub(crate) fn get(&self, position: usize) -> Option<Value<'a>> {
        Some(Value(self.records, self.values.as_slice()[position]?))
    }

    /// Each value once, in the order of the defs. Thousands of those often have a few between them.
    pub(crate) fn distinct(mut self) -> impl Iterator<Item = Value<'a>> {
        let mut seen = HashSet::default();
        self.values.dedup();
        self.values.retain(|&value| value.is_some_and(|value| seen.insert(value.0)));
        self.values.into_iter().flatten().map(|value| Value(self.records, value))
    }
}

/// A value for each of some defs. Defs that are used together were mostly made together, so this is
/// kinder to the cache than a hash map.
pub(crate) struct ByDef<T> {
    /// By the index of a def, one more than the position of its value, or 0.
    positions: Vec<u32>,
    values: Vec<T>,
}

impl<T> ByDef<T> {
    pub(crate) fn new(records: &Records) -> Self {
        Self { positions: vec![0; records.store.defs.len()], values: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn get(&self, def: Record<'_>) -> Option<&T> {
        self.values.as_slice().get(self.position(def))
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, def: Record<'_>) -> Option<&mut T> {
        let position = self.position(def);
        self.values.as_mut_slice().get_mut(position)
    }

    /// Hides the value that the def had, if any.
    #[inline]
    pub(crate) fn insert(&mut self, def: Record<'_>, value: T) {
        self.values.push(value);
        self.positions.as_mut_slice()[def.index()] = self.values.len() as u32;
    }

    /// Past the end for a def without a value.
    #[inline(always)]
    fn position(&self, def: Record<'_>) -> usize {
        (self.positions.as_slice()[def.index()] as usize).wrapping_sub(1)
    }
}

impl Records {
    /// The defs that derive from a class, in natural order.
    pub(crate) fn defs_of(&self, class: Class) -> Vec<Record<'_>> {
        let mut named: Vec<_> = self
            .defs_as_defined(class)
            .into_iter()
            .map(|def| (self.store.text_of(def.def().name), def))
            .collect();
        sort::by(&mut named, |(left, _), (right, _)| natural_order(left, right));
        named.into_iter().map(|(_, def)| def).collect()
    }

    /// The defs that derive from a class, in order of definition, which is cheaper.
    pub(crate) fn defs_as_defined(&self, class: Class) -> Vec<Record<'_>> {
        let (store, Class(Some(class))) = (&self.store, class) else { return Vec::new() };
        let ParentIndex { of_defs, list_count, extents } =
            self.parents.get_or_init(|| ParentIndex::new(store));
        let Range { start, end } = extents[class];
        // Defs far outnumber the lists of parents, so each list is judged once.
        let mut verdicts: IdVec<Parents, Option<bool>> = IdVec::filled(None, *list_count);
        let (mut wanted, mut rest) = (Vec::new(), &of_defs[start.min(end)..end]);
        while let [own, after @ ..] = rest {
            let verdict = &mut verdicts[*own];
            if verdict.is_none() {
                *verdict = Some(store.type_derives(store.parents_type(*own), class));
            }
            if let Some(true) = verdict {
                wanted.push(self.record(store.finished[end - rest.len()]));
            }
            rest = after;
        }
        wanted
    }

    /// A field of many defs. Each value is likely to be in no cache, and a loop that does nothing
    /// else waits for a dozen at once, so this is several times as fast as asking each def in turn.
    pub(crate) fn column(&self, defs: &[Record<'_>], field: Name) -> Column<'_> {
        let (mut values, mut rest) = (Vec::with_capacity(defs.len()), defs);
        while let [def, after @ ..] = rest {
            let fields = def.own_fields();
            values.push(self.slot(fields.layout, field).map(|it| self.store.value_at(fields, it)));
            rest = after;
        }
        Column { records: self, values }
    }
}
