//! Folding the operators that bind variables: `!foreach`, `!filter`, `!foldl`
//! (op-foreach-filter-foldl.td) and `!sort` (sort-keys.td).

use alloc::{boxed::Box, vec::Vec};

use super::{EvalResult, Evaluator, Owner, fold::Folded};
use crate::{
    lang::{
        op::Op,
        store::{Store, TypeId, ValueId, mask},
    },
    util::{
        hash::{hash_of, pair},
        sort,
    },
};

/// A body, and the name and value of each of its variables: twice, if it has only one.
type Iteration = [ValueId; 5];

/// Recent results of bodies. LLVM's classes run the same few over the same few items.
pub(super) struct RecentIterations(Box<[(Iteration, ValueId); Self::LEN]>);

impl RecentIterations {
    const LEN: usize = 2048;

    pub(super) fn new() -> Self {
        Self(Box::new([([ValueId::UNSET; 5], ValueId::UNSET); Self::LEN]))
    }
}

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_binder(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
        owner: Owner,
    ) -> Folded {
        let base = self.stack.len();
        let folded = self.recurse(2, move |this| this.run_binder(op, ty, operands, owner));
        // Its caller goes on even after an error, if that is deferred.
        self.stack.truncate(base);
        folded
    }

    #[inline]
    fn run_binder(&mut self, op: Op, ty: TypeId, operands: &[ValueId], owner: Owner) -> Folded {
        match (op, self.store.op(operands[1]), operands) {
            (Op::Foldl, Op::List, &[start, list, total_name, item_name, step]) => {
                self.foldl(start, list, [total_name, item_name], step, owner).map(Some)
            }
            (Op::Foreach, Op::Dag, &[name, dag, body]) => {
                self.map_dag(name, dag, body, owner).map(Some)
            }
            (Op::Sort, Op::List, &[name, list, key]) => {
                let items = self.sort(name, list, key, owner)?;
                Ok(items.map(|items| self.store.compound(Op::List, ty, &items)))
            }
            (_, Op::List, &[name, list, body]) => {
                let base = self.stack.len();
                // A `!foreach` over what was declared a dag may find a list in its place.
                let is_list = self.map_or_filter(op, name, list, body, owner)?
                    && self.store.element_type(ty).is_some();
                Ok(is_list.then(|| self.pop_compound(Op::List, ty, base)))
            }
            _ => Ok(None),
        }
    }

    fn foldl(
        &mut self,
        start: ValueId,
        list: ValueId,
        [total_name, item_name]: [ValueId; 2],
        step: ValueId,
        owner: Owner,
    ) -> EvalResult<ValueId> {
        let names = Store::plain_variable_mask(total_name) | Store::plain_variable_mask(item_name);
        let (items, mut total) = (*self.store.node(list), start);
        // Each step resolves the total against the fold's own two variables. If it holds others
        // whose masks are the same, every step would walk all of it to find nothing. It can hold
        // those two only if the start or the list does, which in a long fold is worth asking.
        const MANY: usize = 64;
        let may_capture = items.len() < MANY
            || self.may_change(start, [total_name, item_name])?
            || self.may_change(list, [total_name, item_name])?;
        for index in 0..items.len() {
            let bindings = [(total_name, total), (item_name, self.store.operand(&items, index))];
            let total_mask = self.store.node(total).mask;
            total = if may_capture || total_mask & names == 0 || total_mask & mask::EAGER != 0 {
                self.run_body(step, &bindings, names, owner)?
            } else {
                self.run_step_on_resolved_total(step, bindings, names, owner)?
            };
        }
        Ok(total)
    }

    /// Whether resolving two names could change a value.
    fn may_change(&mut self, id: ValueId, [first, second]: [ValueId; 2]) -> EvalResult<bool> {
        Ok(self.store.node(id).mask & mask::EAGER != 0
            || self.mentions(id, Some(first))?
            || self.mentions(id, Some(second))?)
    }

    fn run_step_on_resolved_total(
        &mut self,
        step: ValueId,
        [total, item]: [(ValueId, ValueId); 2],
        names: u32,
        owner: Owner,
    ) -> EvalResult<ValueId> {
        self.spend(8)?;
        let mark = self.resolvers.mark();
        self.resolvers.bind(total.0, total.1);
        self.resolvers.bind(item.0, item.1);
        let resolver = self.resolvers.since(mark, names, owner, false);
        self.resolvers.skip_first_binding(&resolver);
        let result = self.resolve(step, &resolver);
        self.resolvers.release(mark);
        result
    }

    /// Pushes the new list's items. False if a test of `!filter` cannot be decided yet.
    fn map_or_filter(
        &mut self,
        op: Op,
        name: ValueId,
        list: ValueId,
        body: ValueId,
        owner: Owner,
    ) -> EvalResult<bool> {
        let (names, items) = (Store::plain_variable_mask(name), *self.store.node(list));
        for index in 0..items.len() {
            let item = self.store.operand(&items, index);
            let result = self.run_body(body, &[(name, item)], names, owner)?;
            if matches!(op, Op::Foreach) {
                self.stack.push(result);
                continue;
            }
            match self.store.to_number(result) {
                Some(0) => {}
                Some(_) => self.stack.push(item),
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The items in the order of their keys, or `None` unless those are all numbers or all strings.
    #[inline(never)]
    fn sort(
        &mut self,
        name: ValueId,
        list: ValueId,
        key: ValueId,
        owner: Owner,
    ) -> EvalResult<Option<Vec<ValueId>>> {
        // Every key is worked out, even after one that must wait, since each may make a record.
        let base = self.stack.len();
        self.map_or_filter(Op::Foreach, name, list, key, owner)?;
        let keys = self.stack.split_off(base);
        // A failure in a key would be lost with the key, and the sort left waiting in its place.
        keys.iter().try_for_each(|&key| self.raise_deferred(key))?;
        let comparisons = keys.len() as u64 * u64::from(keys.len().max(1).ilog2());
        self.spend(comparisons)?;

        let (store, items) = (&self.store, self.store.operands_of(list));
        let numbers: Option<Vec<i64>> = keys.iter().map(|&key| store.to_number(key)).collect();
        if let Some(numbers) = numbers {
            return Ok(Some(sorted_by(numbers, items)));
        }
        let texts: Option<Vec<&[u8]>> = keys.iter().map(|&key| store.as_text(key)).collect();
        Ok(texts.map(|texts| sorted_by(texts, items)))
    }

    /// Maps the operator, then each argument, and goes into those that are dags.
    fn map_dag(
        &mut self,
        name: ValueId,
        dag: ValueId,
        body: ValueId,
        owner: Owner,
    ) -> EvalResult<ValueId> {
        let names = Store::plain_variable_mask(name);
        let mut operands = self.store.operands_of(dag).to_vec();
        let count = operands.len() / 2 - 1;
        operands[count] = self.run_body(body, &[(name, operands[count])], names, owner)?;
        for argument in &mut operands[..count] {
            let old = *argument;
            *argument = if self.store.op(old) == Op::Dag {
                self.recurse(1, |this| this.map_dag(name, old, body, owner))?
            } else {
                self.run_body(body, &[(name, old)], names, owner)?
            };
        }
        Ok(self.store.compound(Op::Dag, TypeId::DAG, &operands))
    }

    /// A body with its one or two variables replaced, whose mask is `names`.
    #[inline]
    fn run_body(
        &mut self,
        body: ValueId,
        bindings: &[(ValueId, ValueId)],
        names: u32,
        owner: Owner,
    ) -> EvalResult<ValueId> {
        let (first, last) = (bindings[0], bindings[bindings.len() - 1]);
        let iteration = [body, first.0, first.1, last.0, last.1];
        let entry =
            hash_of(pair(body.0 ^ last.1.0 << 8, first.1.0)) as usize % RecentIterations::LEN;
        let (known, result) = self.recent_iterations.0[entry];
        if known == iteration {
            self.spend(2)?;
            return Ok(result);
        }
        let unrepeatable = self.resolvers.unrepeatable;
        let result = self.substitute(body, bindings, names, owner, false)?;
        // A concrete result would never come out differently, except outside a record: there an
        // `!instances` is folded at once, and later finds more.
        if !result.is_open() && self.resolvers.unrepeatable == unrepeatable && owner != Owner::None
        {
            self.recent_iterations.0[entry] = (iteration, result);
        }
        Ok(result)
    }
}

/// Items whose keys are equal keep their order.
fn sorted_by<Key: Ord>(keys: Vec<Key>, items: &[ValueId]) -> Vec<ValueId> {
    let mut pairs: Vec<(Key, &ValueId)> = keys.into_iter().zip(items).collect();
    sort::by(&mut pairs, |(left, _), (right, _)| left.cmp(right));
    pairs.into_iter().map(|(_, &item)| item).collect()
}
