//! Expanding loops and multiclasses, which copy the defs within them.

use alloc::{format, vec, vec::Vec};

use super::{Draft, EvalResult, Evaluator, Owner, Raised, resolver::Resolver};
use crate::{
    diag::{Diagnostic, Span},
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
    pub(in crate::lang) mask: u32,
    /// Whether every loop must be unrolled, as nothing further out will bind a variable.
    pub(in crate::lang) is_final: bool,
    /// The parent of the `defm` or `multiclass`.
    pub(in crate::lang) site: Option<SiteId>,
    /// Whether `--dump-json` lists that site.
    pub(in crate::lang) is_listed: bool,
}

const STEPS_PER_ITERATION: u64 = 32;

/// Where the copies go. Without a list they are finished.
type Sink<'a> = Option<&'a mut Vec<Entry>>;

// Multiclasses that use one another nest their loops more deeply than any text, so the walks over
// entries keep their own stacks.

impl Entry {
    /// Calls `change` on each record, within loops too, in order.
    pub(in crate::lang) fn each_record(
        &mut self,
        change: &mut dyn FnMut(&mut Draft) -> EvalResult<()>,
    ) -> EvalResult<()> {
        let (mut next, mut pending) = (Some(self), Vec::new());
        while let Some(entry) = next {
            match entry {
                Self::Record(draft) => change(draft)?,
                Self::Loop(inner) => pending.extend(inner.entries.iter_mut().rev()),
                Self::Check(_) => {}
            }
            next = pending.pop();
        }
        Ok(())
    }
}

impl Drop for Loop {
    fn drop(&mut self) {
        while let Some(entry) = self.entries.pop() {
            if let Entry::Loop(mut inner) = entry {
                self.entries.append(&mut inner.entries);
            }
        }
    }
}

impl Evaluator {
    /// Copies the entries of a multiclass, with some names bound to what it takes off the stack
    /// from `base` on. Nothing else is ever bound while a statement runs, so each resolver of an
    /// expansion covers all bindings.
    pub(in crate::lang) fn expand_with(
        &mut self,
        entries: &[Entry],
        names: impl Iterator<Item = ValueId>,
        base: usize,
        expansion: Expansion,
        sink: &mut Vec<Entry>,
    ) -> EvalResult<()> {
        debug_assert_eq!(self.resolvers.mark(), 0);
        for (name, &value) in names.zip(&self.stack[base..]) {
            self.resolvers.bind(name, value);
        }
        self.stack.truncate(base);
        let expanded = self.expand(entries, expansion, Some(sink));
        self.resolvers.release(0);
        expanded
    }

    /// Runs a loop that is in no other. Outside a multiclass there is no sink.
    pub(in crate::lang) fn run_loop(&mut self, looped: &Loop, sink: Sink<'_>) -> EvalResult<()> {
        self.refuse_if_too_long(looped)?;
        let ran = self.unroll(
            looped,
            Expansion { is_final: sink.is_none(), ..Expansion::default() },
            sink,
        );
        self.resolvers.release(0);
        ran
    }

    fn expand(
        &mut self,
        entries: &[Entry],
        expansion: Expansion,
        mut sink: Sink<'_>,
    ) -> EvalResult<()> {
        // Until a def is finished nothing can fold differently, so the records that are only copied
        // share one resolver, and its memoised results.
        let mut shared = None;
        for entry in entries {
            match entry {
                Entry::Record(draft) => {
                    let resolver = shared.unwrap_or_else(|| {
                        self.resolvers.since(0, expansion.mask, Owner::Unfinished, false)
                    });
                    shared = sink.is_some().then_some(resolver);
                    let copy = self.copy(draft, &resolver, expansion)?;
                    match &mut sink {
                        Some(sink) => self.keep(Entry::Record(copy), sink)?,
                        None => self.finish(copy)?,
                    }
                }
                Entry::Loop(inner) => {
                    self.recurse(2, |this| this.unroll(inner, expansion, sink.as_deref_mut()))?;
                }
                Entry::Check(check) => {
                    let resolver = self.resolvers.since(0, expansion.mask, Owner::None, false);
                    let check = self
                        .spend(16)
                        .and_then(|()| self.resolve_check(*check, &resolver))
                        .map_err(|Raised| self.reporter.place(check.span))?;
                    match &mut sink {
                        Some(sink) => self.keep(Entry::Check(check), sink)?,
                        None => self.run_check(&check, None)?,
                    }
                }
            }
        }
        Ok(())
    }

    /// A record of a loop or a multiclass, with the variables of those replaced.
    fn copy(
        &mut self,
        draft: &Draft,
        resolver: &Resolver,
        expansion: Expansion,
    ) -> EvalResult<Draft> {
        self.count_record(draft.body.values.len())?;
        // A copy that is to be kept takes no more room than it needs.
        let room = if expansion.is_final { self.room_for_values() } else { Vec::new() };
        let mut copy = Draft { body: draft.body.copy_into(room), ..*draft };
        if let Some(site) = expansion.site {
            copy.origin = self.store.history.extend(copy.origin, site, expansion.is_listed);
        }
        copy.name = self
            .resolve(copy.name, resolver)
            .map_err(|Raised| self.in_record(copy.name, copy.origin))?;
        if let Err(field) = self.resolve_body(&mut copy.body, resolver) {
            if let Some(field) = field {
                self.blame_field(copy.origin, field);
            }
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
    fn refuse_if_too_long(&mut self, looped: &Loop) -> EvalResult<()> {
        let (records, iterations) = self.least_cost(looped);
        let passed = if records > self.limits.get(Limit::Records) as u64 {
            Limit::Records
        } else if iterations.saturating_mul(STEPS_PER_ITERATION) > self.limits.steps() {
            Limit::Work
        } else {
            return Ok(());
        };
        self.exceed(passed);
        Err(self.reporter.place(looped.span))
    }

    /// The fewest records that a loop makes, and the fewest iterations of it and the loops within.
    fn least_cost(&self, looped: &Loop) -> (u64, u64) {
        let (mut records, mut iterations) = (0_u64, 0_u64);
        // Each loop, with how often it is run.
        let mut pending = vec![(looped, 1_u64)];
        while let Some((looped, runs)) = pending.pop() {
            let len = self.store.as_list(looped.list).map_or(0, <[_]>::len);
            let own_iterations = runs.saturating_mul(len as u64);
            iterations = iterations.saturating_add(own_iterations);
            for entry in &looped.entries {
                match entry {
                    Entry::Record(_) => records = records.saturating_add(own_iterations),
                    Entry::Loop(inner) => pending.push((inner, own_iterations)),
                    Entry::Check(_) => {}
                }
            }
        }
        (records, iterations)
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
        let items = *self.store.node(list);
        if items.op != Op::List {
            let Some(sink) = sink.filter(|_| !expansion.is_final) else {
                return Err(self.unknown_list(looped, list));
            };
            let mut entries = Vec::new();
            self.expand(&looped.entries, expansion, Some(&mut entries))?;
            return self.keep(Entry::Loop(Loop { list, entries, ..*looped }), sink);
        }
        let mark = self.resolvers.mark();
        for index in 0..items.len() {
            if let Some(variable) = looped.variable {
                let variable = self.store.node(variable);
                self.resolvers.bind(variable.variable_name(), self.store.operand(&items, index));
                expansion.mask |= variable.mask;
            }
            self.spend(STEPS_PER_ITERATION)
                .and_then(|()| self.expand(&looped.entries, expansion, sink.as_deref_mut()))
                .map_err(|Raised| self.reporter.place(looped.span))?;
            self.resolvers.release(mark);
        }
        Ok(())
    }

    #[cold]
    fn unknown_list(&mut self, looped: &Loop, list: ValueId) -> Raised {
        let (what, value) = match (looped.variable, self.store.op(list)) {
            (None, Op::If) => ("condition of this `if`", self.store.operands_of(list)[0]),
            _ => ("list of this `foreach`", list),
        };
        let message = format!("the {what} cannot be worked out: `{}`", self.show(value));
        self.reporter.raise(Diagnostic::new(UNRESOLVED_VALUE, message).at(looped.span))
    }

    /// A loop's list, resolved. That of an `if` is `!if(condition, [1], [])`, and at the outermost
    /// level its condition is decided for good (if-exists-deferred.td).
    fn list_of(&mut self, looped: &Loop, expansion: Expansion) -> EvalResult<ValueId> {
        self.spend(16)?;
        let resolver = self.resolvers.since(0, expansion.mask, Owner::None, false);
        let list = self.resolve(looped.list, &resolver)?;
        if !expansion.is_final || self.store.op(list) != Op::If {
            return Ok(list);
        }
        let &[test, yes, no] = self.store.operands_of(list) else { return Ok(list) };
        let resolver = self.resolvers.since(0, expansion.mask, Owner::None, true);
        let test = self.resolve(test, &resolver)?;
        self.apply(Op::If, self.store.type_of(list), &[test, yes, no], Owner::None, false)
    }
}
