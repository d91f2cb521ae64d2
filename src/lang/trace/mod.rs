//! Finding where a value was typed, after something has turned out to be wrong with it.
//!
//! Values are shared, so they have no places. Instead, the statements that made the record are
//! parsed again (`outline`), and the one field is followed to the text that set it (`follow`) and
//! on to the literals that it may have come from (`leaves`). Those are then lined up with its
//! final value (`text` and `dags`).
//!
//! Any step may give up. The caller then underlines something wider, such as the record's name.

use alloc::{rc::Rc, sync::Arc, vec::Vec};
use std::sync::{Mutex, PoisonError};

use self::{
    context::Subject,
    follow::Tracer,
    leaves::Leaf,
    outline::{Expr, ExprKind, Outliner, Statement},
};
use super::{
    Records,
    store::{DefId, SiteId, ValueId},
    syntax::{self, Batch, Fragment},
};
use crate::{
    diag::Span,
    util::{hash::HashMap, threads},
};

mod context;
mod dags;
mod declarations;
mod follow;
mod leaves;
mod outline;
pub(super) mod overrides;
mod text;

/// `None` stands for text that could not be parsed alone.
type Cache<T> = Mutex<HashMap<Span, Option<Arc<T>>>>;

/// What has been parsed again so far. One class is behind the mistakes of many records.
#[derive(Default)]
pub(super) struct Outlines {
    statements: Cache<Statement>,
    expressions: Cache<Expr>,
}

impl Records {
    /// The `field = value` that set a field last, in the record that these sites made. If
    /// `follows_names` and the value is just the name of a template argument or a variable, it is
    /// where that was given its value.
    pub(super) fn trace_field(
        &self,
        path: Vec<SiteId>,
        field: ValueId,
        follows_names: bool,
    ) -> Option<Span> {
        self.with_tracer(|mut tracer| {
            let assignment = tracer.assignment(&Rc::new(Subject::Def(path)), field)?;
            let (mut span, mut parts) = (assignment.span, assignment.parts);
            // Two fields can name each other, so the chain needs a bound.
            let most_names = if follows_names { 64 } else { 0 };
            for _ in 0..most_names {
                let [current] = &parts[..] else { break };
                let ExprKind::Name(name) = current.expr.kind else { break };
                parts = tracer.meaning(name, &current.context).unwrap_or_default();
                if let [meaning] = &parts[..] {
                    span = meaning.expr.span;
                }
            }
            Some(span)
        })
    }

    /// The site of a record's own statement, then that of each parent of a `defm` or a multiclass
    /// that copied it.
    pub(super) fn path(&self, def: DefId) -> Vec<SiteId> {
        let steps = self.store.history.path(self.store.def(def).origin);
        steps.into_iter().map(|(site, _)| site).collect()
    }

    /// The pieces of text that a field's value may have come from, in the order of the value.
    fn leaves(&self, def: DefId, field: ValueId) -> Vec<Leaf> {
        self.with_tracer(|tracer| Some(tracer.leaves_of(def, field))).unwrap_or_default()
    }

    /// Tracing recurses, and the caller may have little stack.
    fn with_tracer<T: Send>(&self, run: impl FnOnce(Tracer<'_>) -> Option<T> + Send) -> Option<T> {
        threads::on_deep_stack(|| run(Tracer::new(self))).ok()?
    }

    /// The statement at a site. `Class<...>` counts as a def with that one parent.
    fn statement(&self, site: SiteId) -> Option<Arc<Statement>> {
        let site = self.store.history.site(site);
        // Only the site of a `Class<...>` has no keyword before its focus.
        let fragment = if site.span == site.focus { Fragment::Value } else { Fragment::Statement };
        self.cached(
            &self.outlines.statements,
            site.span,
            fragment,
            |outliner, batch| match fragment {
                Fragment::Statement => outliner.statement(batch.statements().next()?),
                Fragment::Value => outliner.instance_as_statement(batch.value()?),
            },
        )
    }

    fn expression(&self, span: Span) -> Option<Arc<Expr>> {
        self.cached(&self.outlines.expressions, span, Fragment::Value, |outliner, batch| {
            Some(outliner.value(batch.value()?))
        })
    }

    fn cached<T>(
        &self,
        cache: &Cache<T>,
        span: Span,
        fragment: Fragment,
        outline: impl FnOnce(&Outliner, &Batch) -> Option<Arc<T>>,
    ) -> Option<Arc<T>> {
        // An entry is inserted whole or not at all, so a panic leaves the cache sound.
        let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = cache.entry(span).or_insert_with(|| {
            let file = self.sources.shared_file(span)?;
            let batch = syntax::reparse(file, span, fragment, &self.macros)?;
            outline(&Outliner::new(&self.store, &batch), &batch)
        });
        entry.clone()
    }
}
