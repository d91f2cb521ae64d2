//! Resolving a value: one walk over it that replaces variables, and folds what changed.
//!
//! The walk skips a value whose mask misses the resolver's, and memoises each result in the
//! value's node under the resolver's key, so that a shared part is visited once.

use super::{EvalResult, Evaluator, resolver::Resolver};
use crate::lang::{
    op::Op,
    store::{Node, TypeId, ValueId},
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
        } else if matches!(node.op, Op::Var) {
            self.resolve_variable_anew(id, node.variable_name(), resolver)
        } else {
            self.resolve_anew(id, resolver)
        }
    }

    /// A variable recurses only if what it stands for must be resolved, and counts its level there.
    fn resolve_variable_anew(
        &mut self,
        id: ValueId,
        name: ValueId,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let unrepeatable = self.resolvers.unrepeatable;
        let result = self.resolve_variable(id, name, resolver);
        self.memoise(id, resolver, unrepeatable, result)
    }

    fn resolve_anew(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        if !self.has_room_for(1) {
            return self.make_room(1, &mut |this| this.resolve_anew(id, resolver));
        }
        // This is `recurse` without its closures, each of which is a call in a build script.
        self.levels_left -= 1;
        let (copy, unrepeatable) = (*self.store.node(id), self.resolvers.unrepeatable);
        let node = &copy;
        let result = match node.op {
            Op::Field => self.resolve_field_access(id, node, resolver),
            Op::If => self.resolve_if(id, node, resolver),
            Op::Bits => self.resolve_bits(id, node, resolver),
            Op::StrConcat => self.resolve_str_concat(id, resolver),
            Op::List | Op::Dag | Op::Cond | Op::Instance => {
                self.resolve_variadic(id, node, resolver)
            }
            Op::Foreach | Op::Filter | Op::Sort | Op::Foldl => {
                self.resolve_binder(id, node, resolver)
            }
            Op::Anonymous => Ok(self.resolve_anonymous(id, resolver)),
            // These may have waited only for the end of the record, with their operands known.
            Op::Cast | Op::Exists | Op::Instances => {
                self.resolve_operator(id, node, resolver, resolver.is_final)
            }
            _ if node.len() == 2 => self.resolve_binary(id, node, resolver),
            _ => self.resolve_operator(id, node, resolver, false),
        };
        self.levels_left += 1;
        self.memoise(id, resolver, unrepeatable, result)
    }

    /// `unrepeatable` is what that count was before the result was worked out.
    #[inline(always)]
    fn memoise(
        &mut self,
        id: ValueId,
        resolver: &Resolver,
        unrepeatable: u32,
        result: EvalResult<ValueId>,
    ) -> EvalResult<ValueId> {
        self.store.steps += 4;
        if let Ok(result) = result
            && self.resolvers.unrepeatable == unrepeatable
        {
            self.store.set_memo(id, resolver.key, result);
        }
        result
    }

    /// `a # b # c` is `!strconcat(a, !strconcat(b, c))`. This takes the whole chain at once, so as
    /// not to make the strings between its parts and the whole.
    #[inline(never)]
    fn resolve_str_concat(&mut self, id: ValueId, resolver: &Resolver) -> EvalResult<ValueId> {
        let (base, mut rest, mut has_changed) = (self.stack.len(), Some(id), false);
        // Only the strings at the end fold: any others are joined to something unknown.
        let mut known = 0;
        while let Some(mut part) = rest.take() {
            let node = self.store.node(part);
            let is_link = matches!(node.op, Op::StrConcat)
                && node.mask & resolver.mask != 0
                && node.memo(resolver.key).is_none();
            if is_link {
                (part, rest) = (self.store.operand(node, 0), Some(self.store.operand(node, 1)));
            }
            let new = self.resolve(part, resolver)?;
            has_changed |= new.0 != part.0;
            known = if self.store.is_text(new) { known + 1 } else { 0 };
            self.stack.push(new);
        }
        let parts = &self.stack[base..];
        let (count, mut result) = (parts.len(), id);
        if has_changed {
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
    fn resolve_variadic(
        &mut self,
        id: ValueId,
        node: &Node,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let varied;
        let mut resolver = resolver;
        if matches!(node.op, Op::Instance) && resolver.is_final {
            // The arguments are finished by the record that they go into.
            varied = self.resolvers.vary(resolver, node.mask, false);
            resolver = &varied;
        }
        let base = self.stack.len();
        let has_changed = match node.op {
            // Every arm is resolved, since even one that is not taken numbers its records.
            Op::Cond => self.deferring(true, |this| this.push_resolved_operands(node, resolver)),
            _ => self.push_resolved_operands(node, resolver),
        }?;
        self.spend(node.len() as u64)?;
        if !has_changed {
            self.stack.truncate(base);
            return Ok(id);
        } else if matches!(node.op, Op::Cond) {
            return self.choose(node.ty, base);
        }
        let new = self.pop_compound(node.op, node.ty, base);
        match node.op {
            Op::Instance => self.resolved_instance(new, id, resolver),
            _ => Ok(new),
        }
    }

    /// Returns whether any has changed.
    #[inline(always)]
    fn push_resolved_operands(&mut self, node: &Node, resolver: &Resolver) -> EvalResult<bool> {
        let (mut index, mut has_changed) = (0, false);
        while index < node.len() {
            let old = self.store.operand(node, index);
            let new = if old.is_open() { self.resolve(old, resolver)? } else { old };
            self.stack.push(new);
            (index, has_changed) = (index + 1, has_changed || new.0 != old.0);
        }
        Ok(has_changed)
    }

    #[inline(never)]
    fn resolve_binder(
        &mut self,
        id: ValueId,
        node: &Node,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let (mut operands, last) = ([ValueId::UNSET; 5], node.len() - 1);
        let (mut index, mut has_changed) = (0, false);
        while index < last {
            let old = self.store.operand(node, index);
            operands[index] = self.resolve(old, resolver)?;
            (has_changed, index) = (has_changed || operands[index].0 != old.0, index + 1);
        }
        let (others, body) = (&operands[..last], self.store.operand(node, last));
        if let Some(value) = self.run_compiled((node.op, node.ty), others, body, resolver)? {
            return Ok(value);
        }
        let names = &others[node.op.bound_names()];
        operands[last] =
            self.within_body(body, names, resolver, |this, inner| this.resolve(body, inner))?;
        self.spend(8)?;
        if !has_changed && operands[last] == body {
            return Ok(id);
        }
        self.apply(node.op, node.ty, &operands[..=last], resolver.owner, false)
    }

    #[inline]
    fn resolve_field_access(
        &mut self,
        id: ValueId,
        node: &Node,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let (old, name) = (self.store.operand(node, 0), self.store.operand(node, 1));
        let record = self.resolve(old, resolver)?;
        if record.0 == old.0 {
            return Ok(id);
        }
        match self.closed_field(record, name, resolver.owner) {
            Some(value) => Ok(value),
            None => self.apply(Op::Field, node.ty, &[record, name], resolver.owner, false),
        }
    }

    /// Once the condition is decided, the other arm is left alone. That is what lets a class use
    /// itself (recursive-class.td).
    #[inline]
    fn resolve_if(&mut self, id: ValueId, node: &Node, resolver: &Resolver) -> EvalResult<ValueId> {
        let test = self.store.operand(node, 0);
        let new_test = self.resolve(test, resolver)?;
        if let Some(test) = self.store.to_number(new_test) {
            return self.resolve(self.store.operand(node, if test != 0 { 1 } else { 2 }), resolver);
        }
        let (yes, no) = (self.store.operand(node, 1), self.store.operand(node, 2));
        let new = [new_test, self.resolve(yes, resolver)?, self.resolve(no, resolver)?];
        self.spend(1)?;
        if new == [test, yes, no] {
            return Ok(id);
        }
        Ok(self.store.compound(Op::If, node.ty, &new))
    }

    #[inline]
    fn resolve_binary(
        &mut self,
        id: ValueId,
        node: &Node,
        resolver: &Resolver,
    ) -> EvalResult<ValueId> {
        let (old_left, old_right) = (self.store.operand(node, 0), self.store.operand(node, 1));
        let left = self.resolve(old_left, resolver)?;
        if let Some(result) = self.short_circuit(node.op, left) {
            return Ok(result);
        }
        let right = self.resolve(old_right, resolver)?;
        self.spend(1)?;
        if left.0 == old_left.0 && right.0 == old_right.0 {
            return Ok(id);
        }
        let folded = self.fold_binary(node.op, node.ty, [left, right], resolver.owner);
        self.or_waiting(folded, node.op, node.ty, &[left, right])
    }

    /// Any other operator, of at most three operands.
    #[inline(never)]
    fn resolve_operator(
        &mut self,
        id: ValueId,
        node: &Node,
        resolver: &Resolver,
        mut must_fold: bool,
    ) -> EvalResult<ValueId> {
        let (mut operands, mut index) = ([ValueId::UNSET; 3], 0);
        while index < node.len() {
            let old = self.store.operand(node, index);
            operands[index] = self.resolve(old, resolver)?;
            (must_fold, index) = (must_fold || operands[index].0 != old.0, index + 1);
        }
        self.spend(1)?;
        if !must_fold {
            return Ok(id);
        }
        self.apply(node.op, node.ty, &operands[..index], resolver.owner, resolver.is_final)
    }
}
