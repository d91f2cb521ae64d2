//! From statements to the records that they made, and back.

use alloc::vec::Vec;
use core::ops::Range;

use super::Symbol;
use crate::{
    diag::Span,
    lang::{Record, Records},
};

impl Records {
    /// Every def, in the order in which they were made.
    pub(crate) fn all_defs(&self) -> impl Iterator<Item = Record<'_>> {
        self.store.finished.iter().map(|&def| self.record(def))
    }

    /// The defs that were written, or copied, by a statement that starts within some offsets.
    /// Those that `Class<...>` makes as a value are left out.
    pub(crate) fn made_in(&self, offsets: Range<u32>) -> Vec<Record<'_>> {
        let history = &self.store.history;
        let is_within = |site| {
            let site = history.site(site);
            offsets.contains(&site.span.start) && site.span != site.focus
        };
        self.all_defs().filter(|def| history.sites_of(def.def().origin).any(is_within)).collect()
    }
}

impl<'a> Record<'a> {
    pub(crate) fn symbol(self) -> Symbol<'a> {
        self.0.def_symbol(self.1)
    }

    /// The name in its `def`, then the parent in each `defm` or multiclass that copied it.
    pub(crate) fn origins(self) -> Vec<Span> {
        let history = &self.0.store.history;
        self.0.path(self.1).into_iter().map(|site| history.site(site).focus).collect()
    }

    /// The classes from which it derives directly.
    pub(crate) fn parent_names(self) -> impl Iterator<Item = &'a str> {
        let store = &self.0.store;
        let parents = store.parent_classes(self.def().parents).iter();
        parents.map(|&class| store.str_of(store.class(class).name))
    }

    /// The name in the last statement that had a hand in it.
    pub(super) fn outermost_name(self) -> Span {
        let history = &self.0.store.history;
        let mut sites = history.sites_of(self.def().origin).map(|site| history.site(site));
        let last = sites.next().expect("a record has a site");
        if sites.next().is_none() {
            return last.focus;
        }
        // The site of a `defm` is one of its parents, which its name precedes.
        let stem = self.0.index.stems.get(&last.span.start);
        stem.copied().unwrap_or(last.focus)
    }
}
