//! Expanding loops and multiclasses, which copy the defs within them.

use alloc::{format, vec::Vec};

use super::{Draft, EvalResult, Evaluator, Owner, Raised, pass::Pass};
use crate::{
    diag::Span,
    lang::{
        codes::UNRESOLVED_VALUE,
        limits::Limit,
        op::Op,
        store::{Check, SiteId, ValueId},
    },
};

/// What a loop or a multiclass holds.
pub(in crate::lang) enum Entry {
    Record(Draft),
    Loop(Loop),
    Check(Check),
}

/// A `foreach`, or without a variable one side of an `if`: a loop that runs once or never.
pub(in crate::lang) struct Loop {
    pub(in crate::lang) variable: Option<ValueId>,
    pub(in crate::lang) list: ValueId,
    pub(in crate::lang) entries: Vec<Entry>,
    pub(in crate::lang) span: Span,
}

/// One use of a multiclass, or one run of an outermost loop.
#[derive(Clone, Copy, Default)]
pub(in crate::lang) struct Expansion {
    /// The mask of the names that are bound.
    pub(in crate::lang) names: u32,
    /// Whether every loop must be unrolled, as nothing further out will bind a variable.
    pub(in crate::lang) is_final: bool,
    /// The parent of the `defm` or `multiclass`.
    pub(in crate::lang) site: Option<SiteId>,
    /// Whether `--dump-json` lists that site.
    pub(in crate::lang) is_listed: bool,
}

const STEPS_IN_TURN: u64 = 32;

/// Where the copies go. Without a list they are finished.
type Sink<'a> = Option<&'a mut Vec<Entry>>;

impl Entry {
    /// Calls `change` on each record, within loops too.
    pub(in crate::lang) fn each_record(
        &mut self,
        change: &mut dyn FnMut(&mut Draft) -> EvalResult<()>,
    ) -> EvalResult<()> {
        match self {
            Self::Record(draft) => change(draft),
            Self::Loop(inner) => {
                inner.entries.iter_mut().try_for_each(|entry| entry.each_record(change))
            }
            Self::Check(_) => Ok(()),
        }
    }
}

impl Evaluator {
    /// Copies the entries of a multiclass, with its arguments bound. Nothing else is ever bound
    /// while a statement runs, so each pass of an expansion covers all bindings.
    pub(in crate::lang) fn expand_with(
        &mut self,
        entries: &[Entry],
        bindings: impl Iterator<Item = (ValueId, ValueId)>,
        expansion: Expansion,
        sink: &mut Vec<Entry>,
    ) -> EvalResult<()> {
        bindings.for_each(|(name, value)| self.work.bind(name, value));
        let expanded = self.expand(entries, expansion, Some(sink));
        self.work.release(0);
        expanded
    }

    /// Runs a loop that is in no other. Outside a multiclass there is no sink.
    pub(in crate::lang) fn run_loop(&mut self, looped: &Loop, sink: Sink<'_>) -> EvalResult<()> {
        self.foresee(looped)?;
        let ran = self.unroll(
            looped,
            Expansion { is_final: sink.is_none(), ..Expansion::default() },
            sink,
        );
        self.work.release(0);
        ran
    }

    fn expand(
        &mut self,
        entries: &[Entry],
        expansion: Expansion,
        mut sink: Sink<'_>,
    ) -> EvalResult<()> {
        // Until a def is finished nothing can fold differently, so records share one pass.
        let mut shared = None;
        entries.iter().try_for_each(|entry| match entry {
            Entry::Record(draft) => {
                let pass = shared.unwrap_or_else(|| {
                    self.work.pass(0, expansion.names, Owner::Unfinished, false)
                });
                shared = sink.is_some().then_some(pass);
                let mut copy = self.copy(draft, &pass, expansion)?;
                match &mut sink {
                    Some(sink) => self.keep(Entry::Record(copy), sink),
                    None => self.finish(&mut copy),
                }
            }
            Entry::Loop(inner) => {
                self.recurse(2, |this| this.unroll(inner, expansion, sink.as_deref_mut()))
            }
            Entry::Check(check) => {
                let pass = self.work.pass(0, expansion.names, Owner::None, false);
                let check = self
                    .spend(16)
                    .and_then(|()| self.resolve_check(*check, &pass))
                    .map_err(|Raised| self.reporter.place(check.span))?;
                match &mut sink {
                    Some(sink) => self.keep(Entry::Check(check), sink),
                    None => self.run_check(&check, None),
                }
            }
        })
    }

    fn copy(&mut self, draft: &Draft, pass: &Pass, expansion: Expansion) -> EvalResult<Draft> {
        self.count_record(draft.body.values.len())?;
        let mut copy = draft.clone();
        if let Some(site) = expansion.site {
            copy.origin = self.store.history.extend(copy.origin, site, expansion.is_listed);
        }
        copy.name = self
            .resolve(copy.name, pass)
            .map_err(|Raised| self.in_record(copy.name, copy.origin))?;
        if let Err(field) = self.resolve_body(&mut copy.body, pass) {
            field.map(|field| self.blame_field(copy.origin, field));
            return Err(self.in_record(copy.name, copy.origin));
        }
        Ok(copy)
    }

    /// Adds an entry to a list, and counts its memory.
    pub(in crate::lang) fn keep(&mut self, entry: Entry, sink: &mut Vec<Entry>) -> EvalResult<()> {
        self.held_bytes += size_of::<Entry>();
        if let Entry::Record(Draft { body, .. }) = &entry {
            self.held_bytes += size_of_val(&body.values[..]) + size_of_val(&body.checks[..]);
        }
        sink.push(entry);
        self.spend(16)
    }

    /// Refuses at once a loop whose known lists are sure to take it past a limit.
    fn foresee(&mut self, looped: &Loop) -> EvalResult<()> {
        let (records, turns) = self.least_cost(looped);
        let passed = if records > self.limits.get(Limit::Records) as u64 {
            Limit::Records
        } else if turns.saturating_mul(STEPS_IN_TURN) / 1_000_000
            > self.limits.get(Limit::Work) as u64
        {
            Limit::Work
        } else {
            return Ok(());
        };
        self.exceed(passed);
        Err(self.reporter.place(looped.span))
    }

    /// The fewest records that a loop makes, and the fewest turns of it and the loops within.
    fn least_cost(&self, looped: &Loop) -> (u64, u64) {
        let Some(list) = self.store.as_list(looped.list) else { return (0, 0) };
        let (records, turns) =
            looped.entries.iter().fold((0_u64, 1_u64), |(records, turns), entry| {
                let (more_records, more_turns) = match entry {
                    Entry::Record(_) => (1, 0),
                    Entry::Loop(inner) => self.least_cost(inner),
                    Entry::Check(_) => (0, 0),
                };
                (records.saturating_add(more_records), turns.saturating_add(more_turns))
            });
        (records.saturating_mul(list.len() as u64), turns.saturating_mul(list.len() as u64))
    }

    /// Runs a loop, or copies it if its list is not yet known.
    fn unroll(
        &mut self,
        looped: &Loop,
        mut expansion: Expansion,
        mut sink: Sink<'_>,
    ) -> EvalResult<()> {
        expansion.is_listed = false;
        let list =
            self.list_of(looped, expansion).map_err(|Raised| self.reporter.place(looped.span))?;
        let node = *self.store.node(list);
        if node.op != Op::List {
            let Some(sink) = sink.filter(|_| !expansion.is_final) else {
                let (what, value) = match looped.variable {
                    None if node.op == Op::If => {
                        ("condition of this `if`", self.store.operands_of(list)[0])
                    }
                    _ => ("list of this `foreach`", list),
                };
                self.fail(
                    UNRESOLVED_VALUE,
                    format!("the {what} cannot be worked out: `{}`", self.show(value)),
                );
                return Err(self.reporter.place(looped.span));
            };
            let mut entries = Vec::new();
            self.expand(&looped.entries, expansion, Some(&mut entries))?;
            return self.keep(Entry::Loop(Loop { list, entries, ..*looped }), sink);
        }
        let mark = self.work.mark();
        for at in node.start..node.start + node.len {
            if let Some(variable) = looped.variable.map(|variable| self.store.node(variable)) {
                self.work.bind(ValueId(variable.start), self.store.operands[at as usize]);
                expansion.names |= variable.mask;
            }
            let expanded = self
                .spend(STEPS_IN_TURN)
                .and_then(|()| self.expand(&looped.entries, expansion, sink.as_deref_mut()));
            expanded.map_err(|Raised| self.reporter.place(looped.span))?;
            self.work.release(mark);
        }
        Ok(())
    }

    /// At the outermost level a condition is decided for good (if-exists-deferred.td).
    fn list_of(&mut self, looped: &Loop, expansion: Expansion) -> EvalResult<ValueId> {
        self.spend(16)?;
        let pass = self.work.pass(0, expansion.names, Owner::None, false);
        let list = self.resolve(looped.list, &pass)?;
        if !expansion.is_final || self.store.op(list) != Op::If {
            return Ok(list);
        }
        let &[test, yes, no] = self.store.operands_of(list) else { return Ok(list) };
        let pass = self.work.pass(0, expansion.names, Owner::None, true);
        let test = self.resolve(test, &pass)?;
        self.apply(Op::If, self.store.type_of(list), &[test, yes, no], Owner::None, false)
    }
}
