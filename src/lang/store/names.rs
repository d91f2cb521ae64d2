//! What a name stands for. A string never changes, so the words in its node that other values
//! use for substitution hold its meanings, and a look-up needs no second table.

use super::{ClassId, DefId, Store, ValueId};
use crate::util::hash::mix;

impl Store {
    /// The def, `defset` or outermost `defvar` of this name.
    #[inline]
    pub(in crate::lang) fn global(&self, name: ValueId) -> Option<ValueId> {
        self.node(name).weight.checked_sub(1).map(ValueId)
    }

    pub(in crate::lang) fn set_global(&mut self, name: ValueId, value: ValueId) {
        self.nodes[name.index()].weight = value.0 + 1;
    }

    #[inline]
    pub(in crate::lang) fn def_named(&self, name: ValueId) -> Option<DefId> {
        self.as_def(self.global(name)?).filter(|&def| self.def(def).name == name)
    }

    #[inline]
    pub(in crate::lang) fn class_named(&self, name: ValueId) -> Option<ClassId> {
        self.node(name).stamp.checked_sub(1).map(ClassId)
    }

    pub(super) fn set_class(&mut self, name: ValueId, class: ClassId) {
        self.nodes[name.index()].stamp = class.0 + 1;
    }

    /// The number of the innermost local variable of this name.
    #[inline]
    pub(in crate::lang) fn local(&self, name: ValueId) -> Option<u32> {
        self.node(name).memo.0.checked_sub(1)
    }

    pub(in crate::lang) fn set_local(&mut self, name: ValueId, local: Option<u32>) {
        self.nodes[name.index()].memo = ValueId(local.map_or(0, |local| local + 1));
    }

    /// The bit that a variable of this name sets in masks. The arguments of one class share a
    /// bit, as do those of one multiclass; fields and loop variables have bits of their own.
    #[inline]
    pub(in crate::lang) fn variable_mask(&self, name: ValueId) -> u32 {
        let text = self.text_of(name);
        let Some(colon) = text.iter().position(|&byte| byte == b':') else {
            return 1 << (16 + mix(0, name.0.into()) % 16);
        };
        let owner = crate::util::hash::hash_bytes(0, &text[..colon]);
        match text.get(colon + 1) {
            Some(b':') => 1 << (12 + owner % 4),
            _ => 1 << (4 + owner % 8),
        }
    }
}
