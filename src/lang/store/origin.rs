//! Where records came from. Values are shared, so they have no place of their own: this keeps
//! just enough to find the statements again, and read them once more for a diagnostic.

use alloc::vec::Vec;

use super::{ValueId, roomy};
use crate::{diag::Span, util::hash::HashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::lang) struct SiteId(pub(in crate::lang) u32);

/// The innermost of some bindings, each of which leads to the next. The default is none.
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
    /// From the name to the end of the value.
    pub(in crate::lang) span: Span,
    pub(in crate::lang) value: Span,
    /// What was bound before it, and so is what the value sees.
    pub(in crate::lang) scope: Scope,
}

/// The last step in making a record.
#[derive(Clone, Copy, Debug)]
pub(in crate::lang) struct Origin(u32);

#[derive(Clone, Copy)]
struct Step {
    site: SiteId,
    /// Itself, for the first step.
    earlier: Origin,
    /// Whether `--dump-json` lists it, as it does not a step through a loop or a parent.
    is_listed: bool,
}

pub(in crate::lang) struct History {
    sites: Vec<Site>,
    steps: Vec<Step>,
    bindings: Vec<Binding>,
    /// The outermost `defvar`s.
    pub(in crate::lang) globals: HashMap<ValueId, Binding>,
}

impl History {
    pub(super) fn new() -> Self {
        Self { sites: roomy(), steps: roomy(), bindings: Vec::new(), globals: HashMap::default() }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.sites[..])
            + size_of_val(&self.steps[..])
            + size_of_val(&self.bindings[..])
    }

    pub(in crate::lang) fn add_site(&mut self, site: Site) -> SiteId {
        self.sites.push(site);
        SiteId(self.sites.len() as u32 - 1)
    }

    pub(in crate::lang) fn site(&self, site: SiteId) -> &Site {
        &self.sites[site.0 as usize]
    }

    pub(in crate::lang) fn bind(&mut self, binding: Binding) -> Chain {
        self.bindings.push(binding);
        Chain(self.bindings.len() as u32)
    }

    pub(in crate::lang) fn binding(&self, chain: Chain) -> Option<&Binding> {
        self.bindings.get((chain.0 as usize).checked_sub(1)?)
    }

    pub(in crate::lang) fn begin(&mut self, site: SiteId) -> Origin {
        self.extend(Origin(self.steps.len() as u32), site, true)
    }

    pub(in crate::lang) fn extend(
        &mut self,
        earlier: Origin,
        site: SiteId,
        is_listed: bool,
    ) -> Origin {
        self.steps.push(Step { site, earlier, is_listed });
        Origin(self.steps.len() as u32 - 1)
    }

    /// The record's own site, then each that copied it, with whether `--dump-json` lists it.
    pub(in crate::lang) fn path(&self, mut origin: Origin) -> Vec<(SiteId, bool)> {
        let mut path = Vec::new();
        loop {
            let step = self.steps[origin.0 as usize];
            path.push((step.site, step.is_listed));
            if step.earlier.0 == origin.0 {
                path.reverse();
                return path;
            }
            origin = step.earlier;
        }
    }

    /// The name in the record's `def`.
    pub(in crate::lang) fn place(&self, mut origin: Origin) -> Span {
        while self.steps[origin.0 as usize].earlier.0 != origin.0 {
            origin = self.steps[origin.0 as usize].earlier;
        }
        self.site(self.steps[origin.0 as usize].site).focus
    }
}
