//! The names and types of a record's fields, which many records share.

use alloc::{sync::Arc, vec, vec::Vec};

use super::{TypeId, ValueId};
use crate::util::hash::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lang) struct FieldDecl {
    pub(in crate::lang) name: ValueId,
    pub(in crate::lang) ty: TypeId,
    /// Declared with `field`, so it may stay unresolved.
    pub(in crate::lang) is_loose: bool,
}

/// The first `len` fields of a shape. Adding a field to the end of a shape copies nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::lang) struct Layout {
    shape: u32,
    pub(in crate::lang) len: u32,
}

impl Layout {
    pub(super) const EMPTY: Self = Self { shape: 0, len: 0 };

    pub(in crate::lang) fn id(self) -> u64 {
        u64::from(self.shape) << 32 | u64::from(self.len)
    }
}

#[derive(Clone)]
struct Shape {
    fields: Vec<FieldDecl>,
    /// Open addressing from a name to its slot. No field is named `?`.
    slots: Vec<(ValueId, u32)>,
}

/// The layout after inheriting a parent's fields, and the slot in it of each of them.
type Merge = (Layout, Arc<[u32]>);

pub(in crate::lang) struct Layouts {
    shapes: Vec<Shape>,
    branches: HashMap<(Layout, FieldDecl), Layout>,
    merges: HashMap<(Layout, Layout), Merge>,
    bytes: usize,
}

impl Shape {
    fn of(fields: &[FieldDecl]) -> Self {
        let slots = vec![(ValueId::UNSET, 0); (fields.len() * 2 + 8).next_power_of_two()];
        let mut shape = Self { fields: Vec::with_capacity(fields.len() + 1), slots };
        fields.iter().for_each(|&field| shape.push(field));
        shape
    }

    /// Where a name is, or would go.
    #[inline(always)]
    fn probe(&self, name: ValueId) -> usize {
        let last = self.slots.len() - 1;
        let mut at = (u64::from(name.0).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize & last;
        while self.slots[at].0 != name && self.slots[at].0 != ValueId::UNSET {
            at = (at + 1) & last;
        }
        at
    }

    fn push(&mut self, field: FieldDecl) {
        if self.fields.len() * 3 > self.slots.len() * 2 {
            *self = Self::of(&self.fields);
        }
        let at = self.probe(field.name);
        self.slots[at] = (field.name, self.fields.len() as u32);
        self.fields.push(field);
    }
}

impl Layouts {
    const FIELD_BYTES: usize = 40;

    pub(super) fn new() -> Self {
        Self {
            shapes: vec![Shape::of(&[])],
            branches: HashMap::default(),
            merges: HashMap::default(),
            bytes: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub(in crate::lang) fn fields(&self, layout: Layout) -> &[FieldDecl] {
        &self.shapes[layout.shape as usize].fields[..layout.len as usize]
    }

    #[inline(always)]
    pub(in crate::lang) fn field(&self, layout: Layout, slot: usize) -> FieldDecl {
        self.shapes[layout.shape as usize].fields[slot]
    }

    #[inline]
    pub(in crate::lang) fn slot(&self, layout: Layout, name: ValueId) -> Option<usize> {
        let shape = &self.shapes[layout.shape as usize];
        let (found, slot) = shape.slots[shape.probe(name)];
        (found != ValueId::UNSET && slot < layout.len).then_some(slot as usize)
    }

    /// The layout with one more field, whose name it lacks.
    pub(in crate::lang) fn with(&mut self, layout: Layout, field: FieldDecl) -> Layout {
        let shape = &mut self.shapes[layout.shape as usize];
        match shape.fields.get(layout.len as usize) {
            None => {
                shape.push(field);
                self.bytes += Self::FIELD_BYTES;
            }
            Some(&next) if next == field => {}
            Some(_) => {
                return *self.branches.entry((layout, field)).or_insert_with(|| {
                    let mut branch = Shape::of(
                        &self.shapes[layout.shape as usize].fields[..layout.len as usize],
                    );
                    branch.push(field);
                    self.bytes += (branch.fields.len() + 4) * Self::FIELD_BYTES;
                    self.shapes.push(branch);
                    Layout { shape: self.shapes.len() as u32 - 1, len: layout.len + 1 }
                });
            }
        }
        Layout { len: layout.len + 1, ..layout }
    }

    pub(in crate::lang) fn merge(&mut self, own: Layout, parent: Layout) -> Merge {
        if let Some(known) = self.merges.get(&(own, parent)) {
            return known.clone();
        }
        let (mut merged, mut slots) = (own, Vec::new());
        for index in 0..parent.len as usize {
            let field = self.field(parent, index);
            let slot = self.slot(own, field.name).unwrap_or_else(|| {
                merged = self.with(merged, field);
                merged.len as usize - 1
            });
            slots.push(slot as u32);
        }
        self.bytes += 64 + 4 * slots.len();
        self.merges.entry((own, parent)).or_insert((merged, slots.into())).clone()
    }
}
