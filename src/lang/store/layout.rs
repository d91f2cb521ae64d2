//! The names and types of a record's fields, which many records share.
//!
//! Records mostly gain the same fields in the same order. So a layout is a prefix of a *shape*, a
//! list of fields that grows at its end, and a shape is copied only where two layouts part ways.

use alloc::{boxed::Box, sync::Arc, vec, vec::Vec};

use super::{TypeId, ValueId};
use crate::util::{
    hash::HashMap,
    ids::{IdVec, TableId, table_ids},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lang) struct FieldDecl {
    pub(in crate::lang) name: ValueId,
    pub(in crate::lang) ty: TypeId,
    /// If so, it may stay unresolved.
    pub(in crate::lang) has_field_keyword: bool,
}

table_ids! {
    struct ShapeId;
    /// A field's position in its layout, and so among its record's values.
    pub(in crate::lang) struct Slot;
}

/// The first `len` fields of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lang) struct Layout {
    shape: ShapeId,
    pub(in crate::lang) len: u32,
}

impl Layout {
    pub(super) const EMPTY: Self = Self { shape: ShapeId(0), len: 0 };

    pub(in crate::lang) fn id(self) -> u64 {
        u64::from(self.shape.0) << 32 | u64::from(self.len)
    }

    #[inline(always)]
    pub(super) fn to_words(self) -> [u32; 2] {
        [self.shape.0, self.len]
    }

    #[inline(always)]
    pub(super) fn from_words([shape, len]: [u32; 2]) -> Self {
        Self { shape: ShapeId(shape), len }
    }

    #[inline(always)]
    pub(in crate::lang) fn field_count(self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub(in crate::lang) fn has(self, slot: Slot) -> bool {
        slot.0 < self.len
    }

    /// The slot that one more field would take.
    #[inline(always)]
    pub(in crate::lang) fn next_slot(self) -> Slot {
        Slot(self.len)
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::EMPTY
    }
}

#[derive(Default)]
struct Shape {
    fields: Vec<FieldDecl>,
    /// By name.
    slots: HashMap<ValueId, Slot>,
}

impl Shape {
    fn push(&mut self, field: FieldDecl) {
        let earlier = self.slots.insert(field.name, Slot::from_index(self.fields.len()));
        debug_assert!(earlier.is_none(), "a record has each field once");
        self.fields.push(field);
    }
}

/// The layout after inheriting a parent's fields, and the slot in it of each of them.
type Merge = (Layout, Arc<[Slot]>);

pub(in crate::lang) struct Layouts {
    shapes: IdVec<ShapeId, Shape>,
    /// What a layout becomes with a field that is not the next of its shape.
    branches: HashMap<(Layout, FieldDecl), Layout>,
    /// By a record's layout and its new parent's.
    merges: HashMap<(Layout, Layout), Merge>,
    /// Fields that were lately looked for. Each shape has a map of its own, which is mostly cold.
    recent: Box<[(ShapeId, ValueId, Slot); Self::RECENT]>,
    bytes: usize,
}

impl Layouts {
    /// Roughly what a field takes in a shape.
    const FIELD_BYTES: usize = 40;
    const RECENT: usize = 2048;

    pub(super) fn new() -> Self {
        Self {
            shapes: vec![Shape::default()].into(),
            branches: HashMap::default(),
            merges: HashMap::default(),
            recent: Box::new([(ShapeId(0), ValueId::UNSET, Slot(0)); Self::RECENT]),
            bytes: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub(in crate::lang) fn fields(&self, layout: Layout) -> &[FieldDecl] {
        &self.shapes[layout.shape].fields[..layout.field_count()]
    }

    #[inline(always)]
    pub(in crate::lang) fn field(&self, layout: Layout, slot: Slot) -> FieldDecl {
        debug_assert!(layout.has(slot));
        self.shapes[layout.shape].fields[slot.index()]
    }

    #[inline]
    pub(in crate::lang) fn slot(&self, layout: Layout, name: ValueId) -> Option<Slot> {
        let slot = *self.shapes[layout.shape].slots.get(&name)?;
        layout.has(slot).then_some(slot)
    }

    /// The same, and faster if it is asked again soon.
    #[inline(always)]
    pub(in crate::lang) fn recall_slot(&mut self, layout: Layout, name: ValueId) -> Option<Slot> {
        let entry = (name.index() + 97 * layout.shape.index()) % Self::RECENT;
        let (shape, known, mut slot) = self.recent[entry];
        if shape.0 != layout.shape.0 || known.0 != name.0 {
            slot = self.find_and_note(layout.shape, name, entry)?;
        }
        if layout.has(slot) { Some(slot) } else { None }
    }

    #[inline(never)]
    fn find_and_note(&mut self, shape: ShapeId, name: ValueId, entry: usize) -> Option<Slot> {
        let slot = *self.shapes[shape].slots.get(&name)?;
        self.recent[entry] = (shape, name, slot);
        Some(slot)
    }

    /// The layout with one more field, whose name it lacks.
    pub(super) fn with(&mut self, layout: Layout, field: FieldDecl) -> Layout {
        let shape = &mut self.shapes[layout.shape];
        match shape.fields.get(layout.field_count()) {
            None => {
                shape.push(field);
                self.bytes += Self::FIELD_BYTES;
            }
            Some(&next) if next == field => {}
            Some(_) => return self.branch(layout, field),
        }
        Layout { len: layout.len + 1, ..layout }
    }

    fn branch(&mut self, layout: Layout, field: FieldDecl) -> Layout {
        if let Some(&known) = self.branches.get(&(layout, field)) {
            return known;
        }
        let mut shape = Shape::default();
        shape.fields.reserve_exact(layout.field_count() + 1);
        shape.slots.reserve(layout.field_count() + 1);
        for &field in self.fields(layout).iter().chain([&field]) {
            shape.push(field);
        }
        self.bytes += size_of::<Shape>() + shape.fields.len() * Self::FIELD_BYTES;
        let branch = Layout { shape: self.shapes.push(shape), len: layout.len + 1 };
        self.branches.insert((layout, field), branch);
        branch
    }

    /// A field that both have keeps its type and slot. The parent's others follow in order.
    pub(in crate::lang) fn merge(&mut self, own: Layout, parent: Layout) -> Merge {
        if let Some(known) = self.merges.get(&(own, parent)) {
            return known.clone();
        }
        let (mut merged, mut slots) = (own, Vec::with_capacity(parent.field_count()));
        for inherited in (0..parent.len).map(Slot) {
            let field = self.field(parent, inherited);
            slots.push(self.slot(own, field.name).unwrap_or_else(|| {
                let slot = merged.next_slot();
                merged = self.with(merged, field);
                slot
            }));
        }
        self.bytes += 64 + size_of_val(&slots[..]);
        let merge = (merged, Arc::from(slots));
        self.merges.insert((own, parent), merge.clone());
        merge
    }
}
