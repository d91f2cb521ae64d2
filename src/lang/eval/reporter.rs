//! Errors on their way out of the evaluator.
//!
//! An operator knows what went wrong but not where. It raises a diagnostic with no place and
//! returns [`Raised`]; each caller that knows a place adds it.
//!
//! `!cond` evaluates every arm, but an error in one that is not taken must not count. So within an
//! arm an error is *deferred*: it becomes a value, an `Op::Failed`, and taking the arm raises it.

use alloc::{format, string::String, vec::Vec};

use super::Evaluator;
use crate::{
    diag::{Code, Diagnostic, Span, nearest},
    lang::{
        op::Op,
        store::{FailureId, Origin, SiteId, Store, TypeId, ValueId, flag},
    },
    util::{hash::HashSet, ids::IdVec},
};

/// Evaluation cannot go on. The reason is in [`Reporter`], or was reported earlier.
pub(in crate::lang) struct Raised;

pub(in crate::lang) type EvalResult<T> = Result<T, Raised>;

/// The field whose value went wrong. Its text is found later, when the sources are at hand.
#[derive(Clone)]
pub(in crate::lang) struct Blame {
    pub(in crate::lang) path: Vec<SiteId>,
    pub(in crate::lang) field: ValueId,
}

/// A diagnostic, and the field that it is about.
#[derive(Clone)]
pub(in crate::lang) struct Report {
    pub(in crate::lang) diagnostic: Diagnostic,
    pub(in crate::lang) blame: Option<Blame>,
    pub(in crate::lang) unknown_record: Option<UnknownRecord>,
}

/// A name that `!cast` did not find. Guessing what was meant reads the name of every record, so
/// that is left until the error is shown: one in an arm of `!cond` seldom is.
#[derive(Clone, Copy)]
pub(in crate::lang) struct UnknownRecord {
    pub(super) name: ValueId,
    /// How many records were finished at the time.
    pub(super) finished: usize,
}

impl UnknownRecord {
    pub(in crate::lang) fn add_help(self, diagnostic: Diagnostic, store: &Store) -> Diagnostic {
        let defs = store.finished[..self.finished].iter();
        let known = defs.map(|&def| store.str_of(store.def(def).name));
        diagnostic
            .suggest(None, nearest(store.str_of(self.name), known))
            .or_help("a record must be defined before the one that refers to it")
    }
}

/// What makes two errors the same, though they name different records of one loop or multiclass.
#[derive(PartialEq, Eq, Hash)]
struct Mistake {
    code: &'static str,
    place: Option<Span>,
    first_step: Option<Span>,
    field: Option<ValueId>,
}

impl Mistake {
    fn of(Report { diagnostic, blame, .. }: &Report) -> Self {
        Self {
            code: diagnostic.code.name,
            place: diagnostic.primary.as_ref().map(|label| label.span),
            first_step: diagnostic.notes.iter().find_map(|note| note.span),
            field: blame.as_ref().map(|blame| blame.field),
        }
    }
}

impl Report {
    /// Roughly what one takes, besides its message.
    pub(super) const BYTES: usize = 1024;
}

impl From<Diagnostic> for Report {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, blame: None, unknown_record: None }
    }
}

/// How many of the steps that led to an error are shown.
const MOST_NOTES: usize = 8;

#[derive(Default)]
pub(in crate::lang) struct Reporter {
    pub(in crate::lang) reported: Vec<Report>,
    pub(in crate::lang) errors: usize,
    /// Whether a limit was passed, after which nothing more is evaluated.
    pub(in crate::lang) is_fatal: bool,
    /// Whether evaluation goes on only for an editor's sake, and so reports nothing.
    pub(in crate::lang) is_muted: bool,
    /// Whether an operator that fails is in an arm of `!cond`, and so gives an `Op::Failed`.
    pub(in crate::lang) is_deferring: bool,
    /// Whether a record is being made for an arm of `!cond`, and so must report nothing itself.
    pub(super) is_speculating: bool,
    /// The errors among those that are reported.
    mistakes: HashSet<Mistake>,
    /// The error that is on its way out.
    raised: Option<Report>,
    deferred: IdVec<FailureId, Report>,
}

impl Reporter {
    #[cold]
    pub(in crate::lang) fn raise(&mut self, diagnostic: Diagnostic) -> Raised {
        self.raised = Some(diagnostic.into());
        Raised
    }

    /// Raises an error after which nothing more is evaluated.
    #[cold]
    pub(super) fn raise_fatal(&mut self, diagnostic: Diagnostic) -> Raised {
        self.is_fatal = true;
        self.raise(diagnostic)
    }

    /// Gives the raised error a place, unless it has one.
    #[cold]
    pub(in crate::lang) fn place(&mut self, span: Span) -> Raised {
        self.amend(|raised| if raised.primary.is_none() { raised.at(span) } else { raised })
    }

    /// Gives the raised error a place or, if it has another, a note of a step that led there.
    #[cold]
    pub(in crate::lang) fn step(&mut self, span: Span, text: String) -> Raised {
        self.amend(|raised| match &raised.primary {
            None => raised.at(span),
            // A step that merely encloses the error adds nothing.
            Some(primary) if span.start <= primary.span.start && primary.span.end <= span.end => {
                raised
            }
            Some(_) if raised.notes.len() >= MOST_NOTES => raised,
            Some(_) if raised.notes.iter().any(|note| note.span == Some(span)) => raised,
            Some(_) => raised.note_at(span, text),
        })
    }

    /// Whether a further [step](Self::step) would be kept.
    pub(super) fn wants_notes(&self) -> bool {
        self.raised.as_ref().is_some_and(|raised| raised.diagnostic.notes.len() < MOST_NOTES)
    }

    fn amend(&mut self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Raised {
        self.raised = self
            .raised
            .take()
            .map(|raised| Report { diagnostic: change(raised.diagnostic), ..raised });
        Raised
    }

    /// Names the field in which the raised error arose, unless an inner record has placed it.
    #[cold]
    pub(super) fn blame(&mut self, path: Vec<SiteId>, field: ValueId) -> Raised {
        if let Some(Report { diagnostic: raised, blame: blame @ None, .. }) = &mut self.raised {
            *blame = raised.primary.is_none().then_some(Blame { path, field });
        }
        Raised
    }

    /// Has the raised error end in a guess at a record's name.
    #[cold]
    pub(super) fn guess_record(&mut self, unknown: UnknownRecord) -> Raised {
        if let Some(raised) = &mut self.raised {
            raised.unknown_record = Some(unknown);
        }
        Raised
    }

    /// Reports the raised diagnostic, unless it is an error that the same text has made before.
    pub(in crate::lang) fn report(&mut self) {
        let Some(raised) = self.raised.take().filter(|_| !self.is_muted) else { return };
        if raised.diagnostic.is_error() {
            if !self.mistakes.insert(Mistake::of(&raised)) {
                return;
            }
            self.errors += 1;
        }
        self.reported.push(raised);
    }
}

impl Evaluator {
    #[cold]
    pub(in crate::lang) fn fail(&mut self, code: Code, message: String) -> Raised {
        self.reporter.raise(Diagnostic::new(code, message))
    }

    /// Places the raised error at a record, and adds each `defm` that led to it.
    #[cold]
    pub(in crate::lang) fn in_record(&mut self, name: ValueId, origin: Origin) -> Raised {
        let name = self.show_name(name);
        for (index, (site, _)) in self.store.history.path(origin).into_iter().enumerate() {
            let text = if index == 0 {
                format!("in the record `{name}`")
            } else {
                "instantiated here".into()
            };
            self.reporter.step(self.store.history.site(site).focus, text);
        }
        Raised
    }

    #[cold]
    pub(super) fn blame_field(&mut self, origin: Origin, field: ValueId) -> Raised {
        let path = self.store.history.path(origin).into_iter().map(|(site, _)| site).collect();
        self.reporter.blame(path, field)
    }

    /// In an arm of `!cond`, turns the raised error into a value of type `ty`.
    #[cold]
    pub(super) fn defer(&mut self, ty: TypeId) -> EvalResult<ValueId> {
        if !self.reporter.is_deferring || self.reporter.is_fatal {
            return Err(Raised);
        }
        let failure = self.reporter.deferred.push(self.reporter.raised.take().ok_or(Raised)?);
        self.store.loose_bytes += Report::BYTES;
        // The same value outside an arm must fail in earnest.
        self.resolvers.unrepeatable += 1;
        self.spend(1000)?;
        Ok(self.store.failed(failure, ty))
    }

    /// Raises the deferred error within a value, if there is one.
    #[inline]
    pub(super) fn raise_deferred(&mut self, mut id: ValueId) -> EvalResult<()> {
        if !self.store.has(id, flag::FAILED) {
            return Ok(());
        }
        while self.store.op(id) != Op::Failed {
            let mut operands = self.store.operands_of(id).iter().copied();
            id = operands.find(|&operand| self.store.has(operand, flag::FAILED)).ok_or(Raised)?;
        }
        self.reporter.raised = Some(self.reporter.deferred[self.store.node(id).failure()].clone());
        Err(Raised)
    }

    /// Runs something with errors deferred, or not.
    #[inline(always)]
    pub(super) fn deferring<T>(
        &mut self,
        is_deferring: bool,
        run: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let before = core::mem::replace(&mut self.reporter.is_deferring, is_deferring);
        let result = run(self);
        self.reporter.is_deferring = before;
        result
    }
}
