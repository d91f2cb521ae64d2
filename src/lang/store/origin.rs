//! Where records came from. Values are shared, so they have no place of their own: this keeps
//! just enough to find the statements again, and read them once more for a diagnostic.

use alloc::vec::Vec;
use core::iter;

use super::{ValueId, large_vec};
use crate::{
    diag::Span,
    lang::op::LetMode,
    util::{
        hash::HashMap,
        ids::{IdVec, table_ids},
    },
};

table_ids! {
    pub(in crate::lang) struct SiteId;
    struct StepId;
}

/// How a record came to be: the site that wrote it, or the last step that copied it. The lowest bit
/// tells which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::lang) struct Origin(u32);

impl Origin {
    #[inline(always)]
    pub(in crate::lang) fn written_at(site: SiteId) -> Self {
        Self(site.0 << 1)
    }
}

/// Some bindings, each of which leads to the one around it: one more than the innermost's
/// position. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::lang) struct Chain(u32);

/// The bindings around some text.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::lang) struct Scope {
    /// Each `defvar` and `foreach`.
    pub(in crate::lang) variables: Chain,
    pub(in crate::lang) lets: Chain,
    pub(in crate::lang) multiclass: Option<SiteId>,
}

/// A `def`, `class` or `multiclass`, one parent of a `defm` or `multiclass`, or `Class<...>`.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Site {
    /// The whole statement, from its keyword, or the whole `Class<...>`.
    pub(in crate::lang) span: Span,
    /// The name, or the parent.
    pub(in crate::lang) focus: Span,
    pub(in crate::lang) scope: Scope,
}

/// `name = value`.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Binding {
    pub(in crate::lang) name: ValueId,
    /// Only a `let` has any but `Replace`.
    pub(in crate::lang) mode: LetMode,
    /// From the name to the end of the value.
    pub(in crate::lang) span: Span,
    pub(in crate::lang) value: Span,
    /// What was bound before it, and so is what the value sees.
    pub(in crate::lang) scope: Scope,
}

/// A record was copied by a site.
#[derive(Clone, Copy)]
struct Step {
    site: SiteId,
    earlier: Origin,
    /// Whether `--dump-json` lists it. llvm-tblgen omits a step through a loop, or through a
    /// multiclass's parent.
    is_listed: bool,
}

pub(in crate::lang) struct History {
    sites: IdVec<SiteId, Site>,
    steps: IdVec<StepId, Step>,
    bindings: Vec<Binding>,
    /// The outermost `defvar`s.
    pub(in crate::lang) globals: HashMap<ValueId, Binding>,
}

impl History {
    pub(super) fn new() -> Self {
        Self {
            sites: large_vec().into(),
            steps: large_vec().into(),
            bindings: Vec::new(),
            globals: HashMap::default(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.sites) + size_of_val(&*self.steps) + size_of_val(&self.bindings[..])
    }

    pub(in crate::lang) fn add_site(&mut self, site: Site) -> SiteId {
        self.sites.push(site)
    }

    pub(in crate::lang) fn site_count(&self) -> usize {
        self.sites.len()
    }

    pub(in crate::lang) fn site(&self, site: SiteId) -> &Site {
        &self.sites[site]
    }

    /// The chain that starts with a new binding.
    pub(in crate::lang) fn bind(&mut self, binding: Binding) -> Chain {
        self.bindings.push(binding);
        Chain(self.bindings.len() as u32)
    }

    /// The innermost binding of a chain.
    pub(in crate::lang) fn binding(&self, chain: Chain) -> Option<&Binding> {
        self.bindings.get((chain.0 as usize).checked_sub(1)?)
    }

    /// The origin of a copy that a site makes of a record.
    pub(in crate::lang) fn extend(
        &mut self,
        earlier: Origin,
        site: SiteId,
        is_listed: bool,
    ) -> Origin {
        Origin(self.steps.push(Step { site, earlier, is_listed }).0 << 1 | 1)
    }

    /// The record's own site, then each that copied it, with whether `--dump-json` lists it.
    pub(in crate::lang) fn path(&self, origin: Origin) -> Vec<(SiteId, bool)> {
        let mut path: Vec<_> = self.path_backwards(origin).collect();
        path.reverse();
        path
    }

    /// The last site that copied the record, then each before it, and last its own.
    pub(in crate::lang) fn sites_of(&self, origin: Origin) -> impl Iterator<Item = SiteId> {
        self.path_backwards(origin).map(|(site, _)| site)
    }

    fn path_backwards(&self, origin: Origin) -> impl Iterator<Item = (SiteId, bool)> {
        let mut next = Some(origin);
        iter::from_fn(move || {
            let Origin(word) = next.take()?;
            if word & 1 == 0 {
                return Some((SiteId(word >> 1), true));
            }
            let Step { site, earlier, is_listed } = self.steps[StepId(word >> 1)];
            next = Some(earlier);
            Some((site, is_listed))
        })
    }

    /// The name in the record's `def`.
    pub(in crate::lang) fn place(&self, origin: Origin) -> Span {
        self.site(self.sites_of(origin).last().expect("a record has a site")).focus
    }
}
