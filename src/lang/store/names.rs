//! What a name stands for. A name is a string, and never code.

use super::{ClassId, DefId, FieldDecl, Layout, Slot, Store, ValueId, flag};
use crate::util::hash::hash_of;

impl Store {
    /// The def, `defset` or outermost `defvar` of this name.
    #[inline]
    pub(in crate::lang) fn global(&self, name: ValueId) -> Option<ValueId> {
        self.node(name).global()
    }

    #[inline]
    pub(in crate::lang) fn set_global(&mut self, name: ValueId, value: ValueId) {
        self.node_mut(name).set_global(value);
    }

    #[inline]
    pub(in crate::lang) fn def_named(&self, name: ValueId) -> Option<DefId> {
        // A `defvar` may hold a def of another name.
        self.as_def(self.global(name)?).filter(|&def| self.def(def).name == name)
    }

    #[inline]
    pub(in crate::lang) fn class_named(&self, name: ValueId) -> Option<ClassId> {
        self.node(name).class()
    }

    /// The number of the innermost local variable of this name.
    #[inline]
    pub(in crate::lang) fn local(&self, name: ValueId) -> Option<u32> {
        self.node(name).local()
    }

    pub(in crate::lang) fn set_local(&mut self, name: ValueId, local: Option<u32>) {
        self.node_mut(name).set_local(local);
    }

    /// The slot of a name that is likely to be no field at all, which then takes no search.
    #[inline(always)]
    pub(in crate::lang) fn slot_if_field(&self, layout: Layout, name: ValueId) -> Option<Slot> {
        if self.has(name, flag::NAMES_FIELD) { self.layouts.slot(layout, name) } else { None }
    }

    /// A layout with one more field, whose name it lacks.
    pub(in crate::lang) fn with_field(&mut self, layout: Layout, field: FieldDecl) -> Layout {
        self.node_mut(field.name).flags |= flag::NAMES_FIELD;
        self.layouts.with(layout, field)
    }

    /// `owner` and `name` with a separator between them, as in `Class:argument`.
    pub(in crate::lang) fn qualified(
        &mut self,
        owner: ValueId,
        separator: &[u8],
        name: &[u8],
    ) -> ValueId {
        let text = [self.text_of(owner), separator, name].concat();
        self.trusted_string(&text, self.lossy.is_empty())
    }

    /// The bit that a variable of this name sets in [masks](super::mask).
    ///
    /// The arguments of one class are replaced together, so they share a bit, as do those of one
    /// multiclass. Each kind of variable has bits of its own, so that inheriting, say, never enters
    /// a value that only refers to fields. Names that share a bit cost time, and change no result.
    #[inline]
    pub(in crate::lang) fn variable_mask(&self, name: ValueId) -> u32 {
        let text = self.text_of(name);
        let (bits, hash) = match text.iter().position(|&byte| byte == b':') {
            // `Multiclass::argument`
            Some(colon) if text.get(colon + 1) == Some(&b':') => (12..16, hash_of(&text[..colon])),
            // `Class:argument`
            Some(colon) => (4..12, hash_of(&text[..colon])),
            None => return Self::plain_variable_mask(name),
        };
        1 << (bits.start + (hash & (bits.end - bits.start - 1)))
    }

    /// The same for a field, or the variable of a loop or an operator.
    #[inline(always)]
    pub(in crate::lang) fn plain_variable_mask(name: ValueId) -> u32 {
        1 << (16 + name.index() % 16)
    }
}
