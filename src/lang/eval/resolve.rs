//! Substitution: one pass over a value that replaces variables and folds what changed.
//!
//! A pass skips a value whose mask misses its own, and writes each result into the value's
//! node under its stamp, so that a shared part is visited once.

use super::{EvalResult, Evaluator, Owner, pass::Pass};
use crate::lang::{
    op::Op,
    store::{Node, TypeId, ValueId},
};

impl Evaluator {
    #[inline(always)]
    pub(super) fn resolve(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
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

    fn resolve_afresh(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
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
        let result = self.recurse(1, |this| resolve(this, id, pass))?;
        if self.work.taint == taint {
            let node = &mut self.store.nodes[id.index()];
            (node.stamp, node.memo) = (pass.stamp, result);
        }
        Ok(result)
    }

    #[inline(never)]
    fn resolve_bits(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
        let node = *self.store.node(id);
        let base = self.stack.len();
        self.stack.extend_from_slice(self.store.operands_of(id));
        let (mut has_changed, mut last) = (false, (ValueId::UNSET, ValueId::UNSET));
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
                bit @ (ValueId::ZERO_BIT | ValueId::ONE_BIT) => bit,
                new => self.store.bit_of(new, place),
            };
            if new != old && (new != ValueId::UNSET || !pass.keeps_unset) {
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
    fn resolve_pastes(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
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
                result = self.store.compound(Op::StrConcat, TypeId::STRING, &[part, result]);
            }
        }
        self.stack.truncate(base);
        self.spend(2 * count as u64)?;
        Ok(result)
    }

    /// A value with any number of operands.
    #[inline(never)]
    fn resolve_many(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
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
            self.deferring(self.reporter.is_deferring || node.op == Op::Cond, |this| {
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

    #[inline(never)]
    fn resolve_binder(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
        let node = *self.store.node(id);
        let mut operands = [ValueId::UNSET; 5];
        let operands = &mut operands[..node.len as usize];
        operands.copy_from_slice(self.store.operands_of(id));
        let Some((body, others)) = operands.split_last_mut() else { return Ok(id) };
        for operand in others.iter_mut() {
            *operand = self.resolve(*operand, pass)?;
        }
        let names = if node.op == Op::Foldl { &others[2..] } else { &others[..1] };
        *body = self.resolve_under(*body, names, pass)?;
        self.spend(8)?;
        if operands == self.store.operands_of(id) {
            return Ok(id);
        }
        self.apply(node.op, node.ty, operands, pass.owner, false)
    }

    fn resolve_access(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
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
    fn resolve_if(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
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
    fn resolve_operator(&mut self, id: ValueId, pass: &Pass) -> EvalResult<ValueId> {
        let &Node { op, ty, start, len, .. } = self.store.node(id);
        let mut operands = [ValueId::UNSET; 3];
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
