//! Where some text stands, and so what the names in it mean.

use alloc::{rc::Rc, sync::Arc, vec::Vec};
use core::ops::Deref;

use super::outline::{Expr, Statement, TemplateRef};
use crate::lang::store::{Layout, Scope, SiteId, ValueId};

/// The record whose fields are being traced.
pub(super) enum Subject {
    /// The site of its own statement, then that of each parent of a `defm` or a multiclass that
    /// copied it.
    Def(Vec<SiteId>),
    /// `Class<...>`, as a value.
    Instance(Use),
}

/// An expression, and where it stands.
#[derive(Clone)]
pub(super) struct Located {
    pub(super) expr: Arc<Expr>,
    pub(super) context: Context,
}

/// A class or a multiclass with its arguments, and where those stand.
#[derive(Clone)]
pub(super) struct Use {
    pub(super) template: Arc<TemplateRef>,
    pub(super) context: Context,
}

/// Shared, since each step of a search hands it on.
#[derive(Clone)]
pub(super) struct Context(Rc<Surroundings>);

#[derive(Clone)]
pub(super) struct Surroundings {
    pub(super) subject: Rc<Subject>,
    /// Which of the subject's sites the text belongs to.
    pub(super) level: usize,
    pub(super) scope: Scope,
    /// The class or def around the text, and a class's fields.
    pub(super) record: Option<(Arc<Statement>, Layout)>,
    /// What gave that class its arguments. A def has none.
    pub(super) class_use: Option<Use>,
    /// The variable of each `!foreach` around the text, with its list. The innermost is last.
    pub(super) variables: Vec<(ValueId, Arc<Expr>)>,
}

impl Context {
    /// The context of text that is in no record.
    pub(super) fn new(subject: &Rc<Subject>, level: usize, scope: Scope) -> Self {
        Self(Rc::new(Surroundings {
            subject: Rc::clone(subject),
            level,
            scope,
            record: None,
            class_use: None,
            variables: Vec::new(),
        }))
    }

    /// The same, for this subject and level.
    pub(super) fn outside_record(&self, scope: Scope) -> Self {
        Self::new(&self.subject, self.level, scope)
    }

    /// A changed copy.
    pub(super) fn with(&self, change: impl FnOnce(&mut Surroundings)) -> Self {
        let mut copy = Surroundings::clone(self);
        change(&mut copy);
        Self(Rc::new(copy))
    }

    pub(super) fn locate(&self, expr: &Arc<Expr>) -> Located {
        Located { expr: Arc::clone(expr), context: self.clone() }
    }

    pub(super) fn use_of(&self, template: &Arc<TemplateRef>) -> Use {
        Use { template: Arc::clone(template), context: self.clone() }
    }
}

impl Deref for Context {
    type Target = Surroundings;

    fn deref(&self) -> &Surroundings {
        &self.0
    }
}
