//! A pass: what one substitution puts in place of each variable.

use alloc::vec::Vec;

use super::{EvalResult, Evaluator, Owner};
use crate::lang::store::{DefId, Store, ValueId, mask};

/// One substitution.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) mask: u32,
    pub(super) stamp: u32,
    source: Source,
    pub(super) owner: Owner,
    /// Whether what waits for the end of its record is decided now.
    pub(super) is_final: bool,
    /// Whether a bit that refers to an unset one stays as it is.
    pub(super) keeps_unset: bool,
    /// The part of `Workspace::shadows` that holds the names that are bound further in.
    shadows: (u32, u32),
    /// The stamp and finality of the pass before any shadow or other variation.
    root: (u32, bool),
}

#[derive(Clone, Copy)]
enum Source {
    /// A part of `Workspace::bound`.
    Bindings { start: u32, end: u32 },
    /// A def's fields, whose results are in `Workspace::fields` from `start`. An anonymous name
    /// that collided is renamed.
    Fields { def: DefId, start: u32, rename: (ValueId, ValueId) },
}

#[derive(Clone, Copy)]
struct Bound {
    name: ValueId,
    value: ValueId,
    /// The last pass that resolved the value, and the result.
    stamp: u32,
    resolved: ValueId,
}

/// In place of a result that has not been asked for, and one that is being worked out.
const FRESH: ValueId = ValueId(u32::MAX);
const BUSY: ValueId = ValueId(u32::MAX - 1);

#[derive(Default)]
pub(super) struct Workspace {
    bound: Vec<Bound>,
    fields: Vec<ValueId>,
    shadows: Vec<ValueId>,
    last_stamp: u32,
    /// Grows when a result depends on more than the value and the pass, and must not be kept.
    pub(super) taint: u32,
}

impl Workspace {
    pub(super) fn mark(&self) -> usize {
        self.bound.len()
    }

    /// Binds a name for the next pass. A later binding hides an earlier one.
    #[inline]
    pub(super) fn bind(&mut self, name: ValueId, value: ValueId) {
        self.bound.push(Bound { name, value, stamp: 0, resolved: value });
    }

    /// A pass over the bindings since `mark`, whose names have the mask `names`.
    #[inline]
    pub(super) fn pass(&mut self, mark: usize, names: u32, owner: Owner, is_final: bool) -> Pass {
        self.last_stamp += 1;
        Pass {
            mask: names | mask::EAGER | if is_final { mask::FINAL | mask::ANONYMOUS } else { 0 },
            stamp: self.last_stamp,
            source: Source::Bindings { start: mark as u32, end: self.bound.len() as u32 },
            owner,
            is_final,
            keeps_unset: false,
            shadows: (0, 0),
            root: (self.last_stamp, is_final),
        }
    }

    #[inline]
    pub(super) fn release(&mut self, mark: usize) {
        self.bound.truncate(mark);
    }
}

impl Pass {
    fn root(&self) -> Self {
        let keeps_unset = matches!(self.source, Source::Fields { .. });
        Self { stamp: self.root.0, is_final: self.root.1, keeps_unset, shadows: (0, 0), ..*self }
    }
}

impl Evaluator {
    /// Runs `run` with the pass that finishes a def.
    #[inline]
    pub(super) fn with_fields<T>(
        &mut self,
        def: DefId,
        rename: (ValueId, ValueId),
        run: impl FnOnce(&mut Self, &Pass) -> T,
    ) -> T {
        let start = self.work.fields.len();
        self.work.fields.resize(start + self.store.def(def).layout.len as usize, FRESH);
        let source = Source::Fields { def, start: start as u32, rename };
        let pass = Pass {
            source,
            keeps_unset: true,
            ..self.work.pass(0, !0, Owner::Finishing(def), true)
        };
        // The two stamps after its own are for its variations.
        self.work.last_stamp += 2;
        let result = run(self, &pass);
        self.work.fields.truncate(start);
        result
    }

    /// A value with some names replaced, whose mask is `names`.
    #[inline]
    pub(in crate::lang) fn substitute(
        &mut self,
        id: ValueId,
        bindings: &[(ValueId, ValueId)],
        names: u32,
        owner: Owner,
        is_final: bool,
    ) -> EvalResult<ValueId> {
        self.spend(8)?;
        let mark = self.work.mark();
        bindings.iter().for_each(|&(name, value)| self.work.bind(name, value));
        let pass = self.work.pass(mark, names, owner, is_final);
        let result = self.resolve(id, &pass);
        self.work.release(mark);
        result
    }

    #[inline(always)]
    pub(super) fn resolve_variable(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
        Ok(self.look_up(ValueId(self.store.node(id).start), pass)?.unwrap_or(id))
    }

    /// A variable's value is itself resolved first, but never against that variable. That
    /// result is kept whatever it met, so it taints nothing further out.
    #[inline(always)]
    fn look_up(&mut self, name: ValueId, pass: &Pass) -> EvalResult<Option<ValueId>> {
        let (first, end) = (pass.shadows.0 as usize, pass.shadows.1 as usize);
        if first < end && self.work.shadows[first..end].contains(&name) {
            return Ok(None);
        }
        match pass.source {
            Source::Bindings { start, end } => {
                let bound = &self.work.bound[start as usize..end as usize];
                let found = bound.iter().rposition(|bound| bound.name == name);
                self.store.steps += (bound.len() - found.unwrap_or(0)) as u64 / 4;
                match found {
                    None => Ok(None),
                    Some(index) if !bound[index].value.is_open() || bound.len() == 1 => {
                        Ok(Some(bound[index].value))
                    }
                    Some(index) => self.look_up_bound(start as usize + index, pass),
                }
            }
            Source::Fields { def, start, .. } => {
                let def = self.store.def(def);
                let Some(slot) = self.store.layouts.slot(def.layout, name) else { return Ok(None) };
                let (value, cached) =
                    (self.store.fields[def.start as usize + slot], start as usize + slot);
                match self.work.fields[cached] {
                    FRESH if value == ValueId::UNSET => Ok(None),
                    FRESH if !value.is_open() => Ok(Some(value)),
                    FRESH => self.look_up_field(cached, value, pass).map(Some),
                    BUSY => {
                        self.work.taint += 1;
                        Ok(None)
                    }
                    known => Ok(Some(known)),
                }
            }
        }
    }

    #[inline(never)]
    fn look_up_field(&mut self, cached: usize, value: ValueId, pass: &Pass) -> EvalResult<ValueId> {
        let taint = self.work.taint;
        self.work.fields[cached] = BUSY;
        let value = self.deferring(false, |this| this.resolve(value, &pass.root()))?;
        (self.work.fields[cached], self.work.taint) = (value, taint);
        Ok(value)
    }

    #[inline(never)]
    fn look_up_bound(&mut self, index: usize, pass: &Pass) -> EvalResult<Option<ValueId>> {
        let (bound, stamp, taint) = (self.work.bound[index], pass.root.0, self.work.taint);
        if bound.stamp == stamp {
            self.work.taint += u32::from(bound.resolved == BUSY);
            return Ok(Some(bound.resolved).filter(|&resolved| resolved != BUSY));
        }
        self.work.bound[index] = Bound { stamp, resolved: BUSY, ..bound };
        let resolved = self.deferring(false, |this| this.resolve(bound.value, &pass.root()))?;
        (self.work.bound[index].resolved, self.work.taint) = (resolved, taint);
        Ok(Some(resolved))
    }

    pub(super) fn resolve_anonymous(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
        Ok(match pass.source {
            Source::Fields { rename: (old, new), .. } if old == id => new,
            _ if pass.is_final => anonymous_text(&mut self.store, id),
            _ => id,
        })
    }

    /// The pass without `keeps_unset`, and perhaps not final. It keeps its stamp, and so its
    /// results, where the difference cannot matter to a value with the mask `contents`.
    pub(super) fn vary(&mut self, pass: &Pass, contents: u32, is_final: bool) -> Pass {
        let stamp = if contents & (mask::FINAL | mask::ANONYMOUS | mask::BITS) == 0 {
            pass.stamp
        } else if matches!(pass.source, Source::Fields { .. }) && pass.shadows.0 == pass.shadows.1 {
            pass.root.0 + if is_final { 1 } else { 2 }
        } else {
            self.work.last_stamp += 1;
            self.work.last_stamp
        };
        Pass { stamp, is_final, keeps_unset: false, ..*pass }
    }

    /// Resolves a body in which some names are bound, and so hidden from the pass.
    pub(super) fn resolve_under(
        &mut self,
        body: ValueId,
        names: &[ValueId],
        pass: &Pass,
    ) -> EvalResult<ValueId> {
        let mut inner = *pass;
        if pass.keeps_unset {
            inner = self.vary(pass, self.store.node(body).mask, pass.is_final);
        }
        let mark = self.work.shadows.len();
        if names.iter().any(|&name| self.binds(pass, name)) {
            self.work.shadows.extend_from_within(pass.shadows.0 as usize..pass.shadows.1 as usize);
            self.work.shadows.extend(names);
            self.work.last_stamp += 1;
            inner.stamp = self.work.last_stamp;
            inner.shadows = (mark as u32, self.work.shadows.len() as u32);
        }
        let resolved = self.resolve(body, &inner);
        self.work.shadows.truncate(mark);
        resolved
    }

    fn binds(&self, pass: &Pass, name: ValueId) -> bool {
        match pass.source {
            Source::Bindings { start, end } => {
                self.work.bound[start as usize..end as usize].iter().any(|bound| bound.name == name)
            }
            Source::Fields { def, .. } => {
                self.store.layouts.slot(self.store.def(def).layout, name).is_some()
            }
        }
    }
}

/// The string that an anonymous name becomes.
pub(super) fn anonymous_text(store: &mut Store, name: ValueId) -> ValueId {
    let (mut text, number) = (*b"anonymous_0000000000", store.node(name).start);
    let end = "anonymous_0".len() + number.checked_ilog10().unwrap_or(0) as usize;
    text["anonymous_".len()..end].iter_mut().rfold(number, |rest, digit| {
        *digit += (rest % 10) as u8;
        rest / 10
    });
    store.string(&text[..end])
}
