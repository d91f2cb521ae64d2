//! Substitution: one pass over a value that replaces variables and folds what changed.
//!
//! A pass skips a value whose mask misses its own, and writes each result into the value's
//! node under its stamp, so that a shared part is visited once.

use alloc::vec::Vec;

use super::{Evaluator, Owner, Res};
use crate::lang::{
    op::Op,
    store::{DefId, Id, Node, Store, Ty, mask},
};

/// One substitution.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) mask: u32,
    stamp: u32,
    source: Source,
    pub(super) owner: Owner,
    /// Whether what waits for the end of its record is decided now.
    pub(super) is_final: bool,
    /// Whether a bit that refers to an unset one stays as it is.
    keeps_unset: bool,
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
    Fields { def: DefId, start: u32, rename: (Id, Id) },
}

#[derive(Clone, Copy)]
struct Bound {
    name: Id,
    value: Id,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Fresh,
    Busy,
    Done,
}

const FRESH_FIELD: Id = Id(u32::MAX);
const BUSY_FIELD: Id = Id(u32::MAX - 1);

#[derive(Default)]
pub(super) struct Workspace {
    bound: Vec<Bound>,
    fields: Vec<Id>,
    shadows: Vec<Id>,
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
    pub(super) fn bind(&mut self, name: Id, value: Id) {
        self.bound.push(Bound {
            name,
            value,
            state: if value.is_open() { State::Fresh } else { State::Done },
        });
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
        rename: (Id, Id),
        run: impl FnOnce(&mut Self, &Pass) -> T,
    ) -> T {
        let start = self.work.fields.len();
        self.work.fields.resize(start + self.store.def(def).layout.len as usize, FRESH_FIELD);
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
        id: Id,
        bindings: &[(Id, Id)],
        names: u32,
        owner: Owner,
        is_final: bool,
    ) -> Res<Id> {
        self.spend(8)?;
        let mark = self.work.mark();
        bindings.iter().for_each(|&(name, value)| self.work.bind(name, value));
        let pass = self.work.pass(mark, names, owner, is_final);
        let result = self.resolve(id, &pass);
        self.work.release(mark);
        result
    }

    #[inline(always)]
    pub(super) fn resolve(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        if !id.is_open() {
            return Ok(id);
        }
        let node = self.store.node(id);
        if node.mask & pass.mask == 0 {
            Ok(id)
        } else if node.stamp == pass.stamp {
            Ok(node.memo)
        } else {
            self.resolve_afresh(id, pass)
        }
    }

    fn resolve_afresh(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        let resolve = match self.store.op(id) {
            Op::Var => Self::resolve_variable,
            Op::Field => Self::resolve_access,
            Op::If => Self::resolve_if,
            Op::Bits => Self::resolve_bits,
            Op::StrConcat => Self::resolve_pastes,
            Op::List | Op::Dag | Op::Cond | Op::Instance => Self::resolve_many,
            Op::Foreach | Op::Filter | Op::Foldl => Self::resolve_binder,
            Op::Anonymous => Self::resolve_anonymous,
            _ => Self::resolve_operator,
        };
        let taint = self.work.taint;
        self.store.steps += 4;
        let result = self.deeper(1, |this| resolve(this, id, pass))?;
        if self.work.taint == taint {
            let node = &mut self.store.nodes[id.index()];
            (node.stamp, node.memo) = (pass.stamp, result);
        }
        Ok(result)
    }

    #[inline(always)]
    fn resolve_variable(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        Ok(self.look_up(Id(self.store.node(id).start), pass)?.unwrap_or(id))
    }

    /// A variable's value is itself resolved first, but never against that variable. That
    /// result is kept whatever it met, so it taints nothing further out.
    #[inline(always)]
    fn look_up(&mut self, name: Id, pass: &Pass) -> Res<Option<Id>> {
        let (first, end) = (pass.shadows.0 as usize, pass.shadows.1 as usize);
        if first < end && self.work.shadows[first..end].contains(&name) {
            return Ok(None);
        }
        match pass.source {
            Source::Bindings { start, end } => {
                let bound = &self.work.bound[start as usize..end as usize];
                self.store.steps += 1 + bound.len() as u64 / 8;
                match bound.iter().rposition(|bound| bound.name == name) {
                    None => Ok(None),
                    Some(index) if bound[index].state == State::Done => {
                        Ok(Some(bound[index].value))
                    }
                    Some(index) => {
                        self.look_up_bound(start as usize + index, end - start == 1, pass)
                    }
                }
            }
            Source::Fields { def, start, .. } => {
                let def = self.store.def(def);
                let Some(slot) = self.store.layouts.slot(def.layout, name) else { return Ok(None) };
                let (value, cached) =
                    (self.store.fields[def.start as usize + slot], start as usize + slot);
                match self.work.fields[cached] {
                    FRESH_FIELD if value == Id::UNSET => Ok(None),
                    FRESH_FIELD if !value.is_open() => Ok(Some(value)),
                    FRESH_FIELD => self.look_up_field(cached, value, pass).map(Some),
                    BUSY_FIELD => {
                        self.work.taint += 1;
                        Ok(None)
                    }
                    known => Ok(Some(known)),
                }
            }
        }
    }

    #[inline(never)]
    fn look_up_field(&mut self, cached: usize, value: Id, pass: &Pass) -> Res<Id> {
        let taint = self.work.taint;
        self.work.fields[cached] = BUSY_FIELD;
        let value = self.deferring(false, |this| this.resolve(value, &pass.root()))?;
        (self.work.fields[cached], self.work.taint) = (value, taint);
        Ok(value)
    }

    #[inline(never)]
    fn look_up_bound(&mut self, index: usize, is_alone: bool, pass: &Pass) -> Res<Option<Id>> {
        let Bound { name, mut value, state } = self.work.bound[index];
        if state == State::Busy {
            self.work.taint += 1;
            return Ok(None);
        }
        if !is_alone && self.store.node(value).mask & pass.mask != 0 {
            let taint = self.work.taint;
            self.work.bound[index].state = State::Busy;
            value = self.deferring(false, |this| this.resolve(value, &pass.root()))?;
            self.work.taint = taint;
        }
        self.work.bound[index] = Bound { name, value, state: State::Done };
        Ok(Some(value))
    }

    fn resolve_anonymous(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        Ok(match pass.source {
            Source::Fields { rename: (old, new), .. } if old == id => new,
            _ if pass.is_final => anonymous_text(&mut self.store, id),
            _ => id,
        })
    }

    #[inline(never)]
    fn resolve_bits(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        let node = *self.store.node(id);
        let base = self.stack.len();
        self.stack.extend_from_slice(self.store.operands_of(id));
        let (mut has_changed, mut last) = (false, (Id::UNSET, Id::UNSET));
        for at in base..base + node.len as usize {
            let old = self.stack[at];
            if !old.is_open() {
                continue;
            }
            let &Node { op, start, .. } = self.store.node(old);
            let (whole, place) = match op {
                Op::BitOf => (
                    self.store.operands[start as usize],
                    self.store.node(self.store.operands[start as usize + 1]).start,
                ),
                _ => (old, 0),
            };
            // Neighbours are mostly bits of one value.
            if whole != last.0 {
                let is_field = self.store.op(whole) == Op::Var && pass.keeps_unset;
                last = (
                    whole,
                    if is_field {
                        self.resolve_variable(whole, pass)?
                    } else {
                        self.resolve(whole, pass)?
                    },
                );
            }
            let new = match last.1 {
                same if same == whole && op == Op::BitOf => continue,
                bit @ (Id::ZERO_BIT | Id::ONE_BIT) => bit,
                new => self.store.bit_of(new, place),
            };
            if new != old && (new != Id::UNSET || !pass.keeps_unset) {
                (self.stack[at], has_changed) = (new, true);
            }
        }
        let result = if has_changed {
            self.store.compound(Op::Bits, node.ty, &self.stack[base..])
        } else {
            id
        };
        self.stack.truncate(base);
        self.spend(node.len.into())?;
        Ok(result)
    }

    /// A chain of `!strconcat`s, without making the strings between its parts and the whole.
    #[inline(never)]
    fn resolve_pastes(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        let (base, mut rest, mut has_changed) = (self.stack.len(), id, false);
        loop {
            let node = self.store.node(rest);
            let is_link =
                node.op == Op::StrConcat && node.mask & pass.mask != 0 && node.stamp != pass.stamp;
            let part = if is_link { self.store.operands[node.start as usize] } else { rest };
            rest = if is_link { self.store.operands[node.start as usize + 1] } else { rest };
            let new = self.resolve(part, pass)?;
            has_changed |= new != part;
            self.stack.push(new);
            if !is_link {
                break;
            }
        }
        let parts = &self.stack[base..];
        let (count, mut result) = (parts.len(), id);
        if has_changed {
            let known = parts.iter().rev().take_while(|&&part| self.store.is_text(part)).count();
            let (open, last) = parts.split_at(count - known.max(1));
            result = if known > 1 { self.store.joined(last) } else { last[0] };
            for &part in open.iter().rev() {
                result = self.store.compound(Op::StrConcat, Ty::STRING, &[part, result]);
            }
        }
        self.stack.truncate(base);
        self.spend(2 * count as u64)?;
        Ok(result)
    }

    /// A value with any number of operands.
    #[inline(never)]
    fn resolve_many(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        let node = *self.store.node(id);
        let varied;
        let mut inner = pass;
        if node.op == Op::Instance && pass.is_final {
            // The arguments are finished by the record that they go into.
            varied = self.vary(pass, node.mask, false);
            inner = &varied;
        }
        let base = self.stack.len();
        self.stack.extend_from_slice(self.store.operands_of(id));
        let has_changed =
            self.deferring(self.faults.is_deferring || node.op == Op::Cond, |this| {
                let mut has_changed = false;
                for at in base..base + node.len as usize {
                    let old = this.stack[at];
                    let new = this.resolve(old, inner)?;
                    this.stack[at] = new;
                    has_changed |= new != old;
                }
                Ok(has_changed)
            })?;
        self.spend(node.len.into())?;
        if !has_changed {
            self.stack.truncate(base);
            return Ok(id);
        }
        if node.op == Op::Cond {
            return self.choose(node.ty, base);
        }
        let new = self.store.compound(node.op, node.ty, &self.stack[base..]);
        self.stack.truncate(base);
        if node.op != Op::Instance {
            return Ok(new);
        }
        let site = self.store.operands[self.store.instance_notes(id) + 1];
        self.settle_instance(new, site, Some((id, inner)))
    }

    /// The pass without `keeps_unset`, and perhaps not final. It keeps its stamp, and so its
    /// results, where the difference cannot matter to a value with the mask `contents`.
    fn vary(&mut self, pass: &Pass, contents: u32, is_final: bool) -> Pass {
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

    #[inline(never)]
    fn resolve_binder(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        let node = *self.store.node(id);
        let mut operands = [Id::UNSET; 5];
        let operands = &mut operands[..node.len as usize];
        operands.copy_from_slice(self.store.operands_of(id));
        let Some((body, others)) = operands.split_last_mut() else { return Ok(id) };
        for operand in others.iter_mut() {
            *operand = self.resolve(*operand, pass)?;
        }
        let mut inner = *pass;
        if pass.keeps_unset {
            inner = self.vary(pass, self.store.node(*body).mask, pass.is_final);
        }
        let mark = self.work.shadows.len();
        let names = if node.op == Op::Foldl { &others[2..] } else { &others[..1] };
        if names.iter().any(|&name| self.binds(pass, name)) {
            self.work.shadows.extend_from_within(pass.shadows.0 as usize..pass.shadows.1 as usize);
            self.work.shadows.extend(names);
            self.work.last_stamp += 1;
            inner.stamp = self.work.last_stamp;
            inner.shadows = (mark as u32, self.work.shadows.len() as u32);
        }
        *body = self.resolve(*body, &inner)?;
        self.work.shadows.truncate(mark);
        self.spend(8)?;
        if operands == self.store.operands_of(id) {
            return Ok(id);
        }
        self.apply(node.op, node.ty, operands, pass.owner, false)
    }

    fn binds(&self, pass: &Pass, name: Id) -> bool {
        match pass.source {
            Source::Bindings { start, end } => {
                self.work.bound[start as usize..end as usize].iter().any(|bound| bound.name == name)
            }
            Source::Fields { def, .. } => {
                self.store.layouts.slot(self.store.def(def).layout, name).is_some()
            }
        }
    }

    fn resolve_access(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        let &Node { start, ty, .. } = self.store.node(id);
        let old = self.store.operands[start as usize];
        let (record, name) = (self.resolve(old, pass)?, self.store.operands[start as usize + 1]);
        if record == old {
            return Ok(id);
        }
        let known = self.store.as_def(record).filter(|&def| pass.owner != Owner::Finishing(def));
        match known.and_then(|def| self.store.field_of(def, name)) {
            Some(value) if !value.is_open() => Ok(value),
            _ => self.apply(Op::Field, ty, &[record, name], pass.owner, false),
        }
    }

    /// Once the condition is decided, the other arm is left alone.
    fn resolve_if(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        let &[test, yes, no] = self.store.operands_of(id) else { return Ok(id) };
        let new_test = self.resolve(test, pass)?;
        if let Some(test) = self.store.to_number(new_test) {
            return self.resolve(if test != 0 { yes } else { no }, pass);
        }
        let new = [new_test, self.resolve(yes, pass)?, self.resolve(no, pass)?];
        self.spend(1)?;
        Ok(if new == [test, yes, no] {
            id
        } else {
            self.store.compound(Op::If, self.store.type_of(id), &new)
        })
    }

    /// An operator of at most three operands.
    fn resolve_operator(&mut self, id: Id, pass: &Pass) -> Res<Id> {
        let &Node { op, ty, start, len, .. } = self.store.node(id);
        let mut operands = [Id::UNSET; 3];
        let mut has_changed = pass.is_final && matches!(op, Op::Cast | Op::Exists | Op::Instances);
        for (at, operand) in (start..start + len).zip(&mut operands) {
            let old = self.store.operands[at as usize];
            *operand = self.resolve(old, pass)?;
            has_changed |= *operand != old;
            if matches!(op, Op::And | Op::Or) && at == start {
                let decisive = -i64::from(op == Op::Or);
                if self.store.to_number(*operand) == Some(decisive) {
                    return Ok(self.store.int(decisive));
                }
            }
        }
        self.spend(1)?;
        if has_changed {
            self.apply(op, ty, &operands[..len as usize], pass.owner, pass.is_final)
        } else {
            Ok(id)
        }
    }
}

/// The string that an anonymous name becomes.
pub(super) fn anonymous_text(store: &mut Store, name: Id) -> Id {
    let (mut text, number) = (*b"anonymous_0000000000", store.node(name).start);
    let end = "anonymous_0".len() + number.checked_ilog10().unwrap_or(0) as usize;
    text["anonymous_".len()..end].iter_mut().rfold(number, |rest, digit| {
        *digit += (rest % 10) as u8;
        rest / 10
    });
    store.string(&text[..end])
}
