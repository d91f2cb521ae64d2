//! Resolving a value: one walk over it that replaces variables, and folds what changed.
//!
//! The walk skips a value whose mask misses the resolver's, and memoises each result in the
//! value's node under the resolver's key, so that a shared part is visited once.

use super::{EvalResult, Evaluator, Owner, resolver::Resolver};
use crate::lang::{
    op::Op,
    store::{TypeId, ValueId, next_open},
};

impl Evaluator {
    #[inline(always)]
    pub(super) fn resolve(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        if !id.is_open() {
            return Ok(id);
        }
        let node = self.store.node(id);
        if node.mask & resolver.mask == 0 {
            Ok(id)
        } else if let Some(known) = node.memo(resolver.key) {
            Ok(known)
        } else if node.op == Op::Var {
            self.resolve_variable_and_memoise(id, resolver)
        } else {
            self.resolve_and_memoise(id, resolver)
        }
    }

    /// A variable recurses only if what it stands for must be resolved, and counts its level there.
    fn resolve_variable_and_memoise(
        &mut self,
        id: ValueId,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        self.memoising(id, resolver, |this| this.resolve_variable(id, resolver))
    }

    fn resolve_and_memoise(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        // Called through a pointer, so that a level of recursion has the frame of one kind only.
        let resolve = match self.store.op(id) {
            Op::Field => Self::resolve_field_access,
            Op::If => Self::resolve_if,
            Op::Bits => Self::resolve_bits,
            Op::StrConcat => Self::resolve_str_concat,
            Op::List | Op::Dag | Op::Cond | Op::Instance => Self::resolve_variadic,
            Op::Foreach | Op::Filter | Op::Sort | Op::Foldl => Self::resolve_binder,
            Op::Anonymous => Self::resolve_anonymous,
            _ => Self::resolve_operator,
        };
        self.memoising(id, resolver, |this| {
            this.recurse(1, move |this| resolve(this, id, resolver))
        })
    }

    #[inline(always)]
    fn memoising(
        &mut self,
        id: ValueId,
        resolver: &Resolver,
        resolve: impl FnOnce(&mut Self) -> EvalResult<ValueId>,
    ) -> EvalResult<ValueId> {
        let unrepeatable = self.resolvers.unrepeatable;
        self.store.steps += 4;
        let result = resolve(self)?;
        if self.resolvers.unrepeatable == unrepeatable {
            self.store.set_memo(id, resolver.key, result);
        }
        Ok(result)
    }

    /// `a # b # c` is `!strconcat(a, !strconcat(b, c))`. This takes the whole chain at once, so as
    /// not to make the strings between its parts and the whole.
    #[inline(never)]
    fn resolve_str_concat(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let (base, mut rest, mut has_changed) = (self.stack.len(), Some(id), false);
        while let Some(mut part) = rest.take() {
            let node = self.store.node(part);
            let is_link = node.op == Op::StrConcat
                && node.mask & resolver.mask != 0
                && node.memo(resolver.key).is_none();
            if is_link {
                (part, rest) = (self.store.operand(node, 0), Some(self.store.operand(node, 1)));
            }
            let new = self.resolve(part, resolver)?;
            has_changed |= new != part;
            self.stack.push(new);
        }
        let parts = &self.stack[base..];
        let (count, mut result) = (parts.len(), id);
        if has_changed {
            // Only the strings at the end fold: any others are joined to something unknown.
            let known = parts.iter().rev().take_while(|&&part| self.store.is_text(part)).count();
            let (waiting, last) = parts.split_at(count - known.max(1));
            result = if known > 1 { self.store.concat_texts(last) } else { last[0] };
            for &part in waiting.iter().rev() {
                result = self.store.compound(Op::StrConcat, TypeId::STRING, &[part, result]);
            }
        }
        self.stack.truncate(base);
        self.spend(2 * count as u64)?;
        Ok(result)
    }

    /// A list, a dag, a `!cond` or a `Class<...>`.
    #[inline(never)]
    fn resolve_variadic(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let node = *self.store.node(id);
        let varied;
        let mut resolver = resolver;
        if node.op == Op::Instance && resolver.is_final {
            // The arguments are finished by the record that they go into.
            varied = self.resolvers.vary(resolver, node.mask, false);
            resolver = &varied;
        }
        let base = self.stack.len();
        self.stack.extend_from_slice(self.store.operands_of(id));
        // Every arm of a `!cond` is resolved, since even one that is not taken numbers its records.
        let is_deferring = self.reporter.is_deferring || node.op == Op::Cond;
        let has_changed = self.deferring(is_deferring, |this| {
            let (mut has_changed, mut next) = (false, base);
            while let Some((at, old)) = next_open(&this.stack, &mut next) {
                let new = this.resolve(old, resolver)?;
                if new != old {
                    (this.stack.as_mut_slice()[at], has_changed) = (new, true);
                }
            }
            Ok(has_changed)
        })?;
        self.spend(node.len() as u64)?;
        if !has_changed {
            self.stack.truncate(base);
            return Ok(id);
        }
        if node.op == Op::Cond {
            return self.choose(node.ty, base);
        }
        let new = self.store.compound(node.op, node.ty, &self.stack[base..]);
        self.stack.truncate(base);
        if node.op == Op::Instance { self.resolved_instance(new, id, resolver) } else { Ok(new) }
    }

    #[inline(never)]
    fn resolve_binder(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let node = *self.store.node(id);
        let mut operands = [ValueId::UNSET; 5];
        let operands = &mut operands[..node.len()];
        operands.copy_from_slice(self.store.operands_of(id));
        let Some((body, others)) = operands.split_last_mut() else { return Ok(id) };
        for operand in others.iter_mut() {
            *operand = self.resolve(*operand, resolver)?;
        }
        if let Some(value) = self.run_compiled((node.op, node.ty), others, *body, resolver)? {
            return Ok(value);
        }
        let (old, names) = (*body, &others[node.op.bound_names()]);
        *body = self.within_body(old, names, resolver, |this, inner| this.resolve(old, inner))?;
        self.spend(8)?;
        if operands == self.store.operands_of(id) {
            return Ok(id);
        }
        self.apply(node.op, node.ty, operands, resolver.owner, false)
    }

    fn resolve_field_access(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let &[old, name] = self.store.operands_of(id) else { return Ok(id) };
        let record = self.resolve(old, resolver)?;
        if record == old {
            return Ok(id);
        }
        // A short cut for the usual case, which `apply` would come to as well.
        if let Some(def) = self.store.as_def(record)
            && resolver.owner != Owner::Finishing(def)
            && let Some(value) = self.store.recall_field(def, name)
            && !value.is_open()
        {
            return Ok(value);
        }
        self.apply(Op::Field, self.store.type_of(id), &[record, name], resolver.owner, false)
    }

    /// Once the condition is decided, the other arm is left alone. That is what lets a class use
    /// itself (recursive-class.td).
    fn resolve_if(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let &[test, yes, no] = self.store.operands_of(id) else { return Ok(id) };
        let new_test = self.resolve(test, resolver)?;
        if let Some(test) = self.store.to_number(new_test) {
            return self.resolve(if test != 0 { yes } else { no }, resolver);
        }
        let new = [new_test, self.resolve(yes, resolver)?, self.resolve(no, resolver)?];
        self.spend(1)?;
        if new == [test, yes, no] {
            return Ok(id);
        }
        Ok(self.store.compound(Op::If, self.store.type_of(id), &new))
    }

    /// An operator of at most three operands.
    fn resolve_operator(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let node = *self.store.node(id);
        let (mut operands, count) = ([ValueId::UNSET; 3], node.len());
        // These may have waited only for the end of the record, with their operands known.
        let mut must_fold =
            resolver.is_final && matches!(node.op, Op::Cast | Op::Exists | Op::Instances);
        let mut index = 0;
        while index < count {
            let old = self.store.operand(&node, index);
            let new = self.resolve(old, resolver)?;
            (operands[index], must_fold) = (new, must_fold || new.0 != old.0);
            // `!and(0, x)` and `!or(-1, x)` never look at `x` (op-short-circuit.td).
            if index == 0 && matches!(node.op, Op::And | Op::Or) {
                let decisive = if node.op == Op::Or { -1 } else { 0 };
                if self.store.to_number(new) == Some(decisive) {
                    return Ok(self.store.int(decisive));
                }
            }
            index += 1;
        }
        self.spend(1)?;
        if !must_fold {
            return Ok(id);
        }
        self.apply(node.op, node.ty, &operands[..count], resolver.owner, resolver.is_final)
    }
}
