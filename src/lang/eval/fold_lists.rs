//! Folding the operators on lists, and those that iterate.

use alloc::{format, vec, vec::Vec};

use super::{
    EvalResult, Evaluator, Owner,
    fold::{Folded, compare},
};
use crate::{
    lang::{
        codes::BAD_OPERATION,
        natural_order,
        op::Op,
        store::{DefId, TypeId, ValueId},
    },
    util::{
        hash::{HashMap, mix},
        numbers::sort_by,
    },
};

pub(super) const RECENT_TURNS: usize = 4096;

/// The defs of one class so far, for `!instances`.
#[derive(Default)]
pub(super) struct Instances {
    /// How much of `Store::finished` has been looked at.
    seen: usize,
    sorted: Vec<DefId>,
    /// By pattern, the list of those of `sorted` that match.
    lists: HashMap<ValueId, ValueId>,
}

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_list(&mut self, op: Op, operands: &[ValueId]) -> Folded {
        let base = self.stack.len();
        let made = match (op, operands) {
            (Op::Element, &[list, index]) => return Ok(self.element(list, index)),
            (Op::Head | Op::Tail, &[list]) => match self.store.as_list(list) {
                None => None,
                Some([]) => {
                    return Err(
                        self.fail(BAD_OPERATION, format!("`!{}` of an empty list", op.name()))
                    );
                }
                Some(&[head, ..]) if op == Op::Head => return Ok(Some(head)),
                Some([_, tail @ ..]) => {
                    self.stack.extend(tail);
                    Some(self.store.type_of(list))
                }
            },
            (Op::ListConcat, &[left, right]) => {
                match (self.store.as_list(left), self.store.as_list(right)) {
                    (Some(_), Some([])) => return Ok(Some(left)),
                    (Some(first), Some(second)) => {
                        self.stack.extend(first);
                        self.stack.extend(second);
                        Some(self.store.type_of(left))
                    }
                    _ => None,
                }
            }
            (Op::ListSplat, &[value, count]) if value != ValueId::UNSET => {
                self.splat(value, count)?
            }
            (Op::ListRemove, &[list, unwanted]) => self.remove(list, unwanted)?,
            (Op::ListFlatten, &[list]) => self.flatten(list)?,
            (Op::Slice, &[list, indices]) => self.slice(list, indices),
            (Op::Span, &[first, last]) => match (self.store.as_int(first), self.store.as_int(last))
            {
                (Some(first), Some(last)) => {
                    let step = if first <= last { 1 } else { -1 };
                    Some(self.count(first, i128::from(last) + i128::from(step), step)?)
                }
                _ => None,
            },
            (Op::Range, &[start, end, step]) => {
                match [start, end, step].map(|id| self.store.as_int(id)) {
                    [Some(_), Some(_), Some(0)] => {
                        return Err(self.fail(BAD_OPERATION, "the step of `!range` is 0".into()));
                    }
                    [Some(start), Some(end), Some(step)] => {
                        Some(self.count(start, end.into(), step)?)
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        let list = made.map(|ty| self.store.compound(Op::List, ty, &self.stack[base..]));
        self.stack.truncate(base);
        Ok(list)
    }

    fn element(&self, list: ValueId, index: ValueId) -> Option<ValueId> {
        self.store.as_list(list)?.get(usize::try_from(self.store.as_int(index)?).ok()?).copied()
    }

    // Each of the next few pushes a list's elements, and returns its type.

    fn slice(&mut self, list: ValueId, indices: ValueId) -> Option<TypeId> {
        self.store.as_list(list)?;
        for &index in self.store.as_list(indices)? {
            self.stack.push(self.element(list, index)?);
        }
        Some(self.store.type_of(list))
    }

    fn splat(&mut self, value: ValueId, count: ValueId) -> EvalResult<Option<TypeId>> {
        let Some(count) = self.store.as_int(count) else { return Ok(None) };
        if count < 0 {
            return Err(
                self.fail(BAD_OPERATION, format!("`!listsplat` cannot make {count} copies"))
            );
        }
        let count = self.checked_len(count as u128)?;
        self.stack.resize(self.stack.len() + count, value);
        Ok(Some(self.store.list_type(self.store.type_of(value))))
    }

    fn count(&mut self, start: i64, end: i128, step: i64) -> EvalResult<TypeId> {
        let distance = (end - i128::from(start)) * i128::from(step.signum());
        let len =
            self.checked_len((distance.max(0) as u128).div_ceil(step.unsigned_abs().into()))?;
        for index in 0..len as i64 {
            self.spend(1)?;
            self.stack.push(self.store.int(start.wrapping_add(index.wrapping_mul(step))));
        }
        Ok(self.store.list_type(TypeId::INT))
    }

    fn remove(&mut self, list: ValueId, unwanted: ValueId) -> EvalResult<Option<TypeId>> {
        let (Some(items), Some(unwanted)) =
            (self.store.as_list(list), self.store.as_list(unwanted))
        else {
            return Ok(None);
        };
        let (items, mut unwanted) = (items.to_vec(), unwanted.to_vec());
        self.spend((items.len() + unwanted.len()) as u64 * 4)?;
        unwanted = unwanted.into_iter().filter_map(|item| self.comparison_key(item)).collect();
        sort_by(&mut unwanted, &|key| key.0);
        for item in items {
            if self.comparison_key(item).is_none_or(|key| unwanted.binary_search(&key).is_err()) {
                self.stack.push(item);
            }
        }
        Ok(Some(self.store.type_of(list)))
    }

    /// The same for values that `!eq` finds equal, and none for one that it cannot compare.
    fn comparison_key(&mut self, item: ValueId) -> Option<ValueId> {
        compare(&self.store, Op::Eq, item, item)?;
        Some(match self.store.to_number(item) {
            Some(number) => self.store.int(number),
            None if self.store.is_text(item) => self.store.in_form(Op::Str, item),
            None => item,
        })
    }

    fn flatten(&mut self, list: ValueId) -> EvalResult<Option<TypeId>> {
        let store = &self.store;
        let Some(items) = store.as_list(list) else { return Ok(None) };
        let ty = store.type_of(list);
        let Some(inner) =
            store.element_type(ty).filter(|&inner| store.element_type(inner).is_some())
        else {
            self.stack.extend(items);
            return Ok(Some(ty));
        };
        let len: Option<u128> =
            items.iter().map(|&item| Some(store.as_list(item)?.len() as u128)).sum();
        let Some(len) = len else { return Ok(None) };
        self.checked_len(len)?;
        for &item in self.store.operands_of(list) {
            self.stack.extend(self.store.operands_of(item));
        }
        Ok(Some(inner))
    }

    /// `!foreach`, `!filter` and `!foldl`.
    #[inline(never)]
    pub(super) fn iterate(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
        owner: Owner,
    ) -> Folded {
        let list = *self.store.node(operands[1]);
        let items = list.start as usize..list.start.wrapping_add(list.len) as usize;
        match *operands {
            [mut total, _, total_name, name, step] if list.op == Op::List => {
                let names = self.store.variable_mask(total_name) | self.store.variable_mask(name);
                for at in items {
                    let bindings = [(total_name, total), (name, self.store.operands[at])];
                    total = self.turn(step, &bindings, names, owner)?;
                }
                Ok(Some(total))
            }
            [name, dag, body] if list.op == Op::Dag && op == Op::Foreach => {
                self.map_dag(name, dag, body, owner).map(Some)
            }
            [name, _, body] if list.op == Op::List => {
                let (names, mut results) =
                    (self.store.variable_mask(name), Vec::with_capacity(items.len()));
                for at in items {
                    let item = self.store.operands[at];
                    let result = self.turn(body, &[(name, item)], names, owner)?;
                    match self.store.to_number(result) {
                        _ if op == Op::Foreach => results.push(result),
                        Some(0) => {}
                        Some(_) => results.push(item),
                        None => return Ok(None),
                    }
                }
                Ok(self.store.element_type(ty).map(|_| self.store.compound(Op::List, ty, &results)))
            }
            _ => Ok(None),
        }
    }

    /// A body with its variables replaced. A concrete result is remembered, as it would never
    /// come out differently, unless it is a list of `!instances` that was made at once.
    #[inline]
    fn turn(
        &mut self,
        body: ValueId,
        bindings: &[(ValueId, ValueId)],
        names: u32,
        owner: Owner,
    ) -> EvalResult<ValueId> {
        let (first, last) = (bindings[0], bindings[bindings.len() - 1]);
        let key = [body, first.0, first.1, last.0, last.1];
        let hash = mix(body.0.into(), u64::from(first.1.0) << 32 | u64::from(last.1.0));
        let slot = hash as usize % RECENT_TURNS;
        if self.turns[slot].0 == key {
            return self.spend(2).map(|()| self.turns[slot].1);
        }
        let taint = self.work.taint;
        let result = self.substitute(body, bindings, names, owner, false)?;
        if !result.is_open() && self.work.taint == taint && owner != Owner::None {
            self.turns[slot] = (key, result);
        }
        Ok(result)
    }

    /// Maps the operator, then each argument, and goes into those that are dags.
    fn map_dag(
        &mut self,
        name: ValueId,
        dag: ValueId,
        body: ValueId,
        owner: Owner,
    ) -> EvalResult<ValueId> {
        let (names, mut operands) =
            (self.store.variable_mask(name), self.store.operands_of(dag).to_vec());
        let count = operands.len() / 2 - 1;
        for at in [count].into_iter().chain(0..count) {
            let item = operands[at];
            operands[at] = if at < count && self.store.op(item) == Op::Dag {
                self.recurse(1, |this| this.map_dag(name, item, body, owner))?
            } else {
                self.turn(body, &[(name, item)], names, owner)?
            };
        }
        Ok(self.store.compound(Op::Dag, TypeId::DAG, &operands))
    }

    /// `!instances`, whose result is of type `ty`.
    #[inline(never)]
    pub(super) fn instances(&mut self, pattern: ValueId, ty: TypeId) -> Folded {
        if !self.store.is_text(pattern) {
            return Ok(None);
        }
        let regex = self.regex(pattern)?;
        let element = self.store.element_type(ty).unwrap_or(TypeId::NONE);
        let &[class] = self.store.classes_of(element) else {
            return Ok(Some(self.store.compound(Op::List, ty, &[])));
        };
        let (store, known) = (&self.store, self.instances.entry(class).or_default());
        let (unseen, before) = (&store.finished[known.seen..], known.sorted.len());
        known.sorted.extend(
            unseen
                .iter()
                .filter(|&&def| store.type_derives(store.type_of(store.def(def).value), class)),
        );
        known.seen = store.finished.len();
        let name = |&def: &DefId| store.text_of(store.def(def).name);
        if known.sorted.len() > before {
            known.sorted.sort_by(|left, right| natural_order(name(left), name(right)));
            known.lists.clear();
        }
        if let Some(&list) = known.lists.get(&pattern) {
            return Ok(Some(list));
        }
        let (mut matching, candidates) = (vec![], known.sorted.clone());
        self.spend(unseen.len() as u64)?;
        for def in candidates {
            let def = *self.store.def(def);
            if self.matches(&regex, def.name)? {
                matching.push(def.value);
            }
        }
        let list = self.store.compound(Op::List, ty, &matching);
        self.instances.entry(class).or_default().lists.insert(pattern, list);
        Ok(Some(list))
    }
}
