//! Folding the operators on lists (op-lists.td, op-range.td, slice-lists.td).

use alloc::{format, vec::Vec};

use super::{EvalResult, Evaluator, fold::Folded};
use crate::{
    lang::{
        codes::BAD_OPERATION,
        op::Op,
        store::{TypeId, ValueId},
    },
    util::sort,
};

/// The type of a list whose elements have been pushed on the stack, or `None` if it must wait.
type Pushed = EvalResult<Option<TypeId>>;

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_list(&mut self, op: Op, operands: &[ValueId]) -> Folded {
        let base = self.stack.len();
        let ty = match (op, operands) {
            (Op::Element, &[list, index]) => return Ok(self.element(list, index)),
            (Op::ListConcat, &[left, right]) => return Ok(self.concat(left, right)),
            (Op::Head | Op::Tail, &[list]) => match self.store.as_list(list) {
                None => None,
                Some([]) => {
                    let message = format!("`!{}` of an empty list", op.name());
                    return Err(self.fail(BAD_OPERATION, message));
                }
                Some(&[head, ..]) if op == Op::Head => return Ok(Some(head)),
                Some([_, tail @ ..]) => {
                    self.stack.extend(tail);
                    Some(self.store.type_of(list))
                }
            },
            (Op::ListSplat, &[value, count]) => self.push_splat(value, count)?,
            (Op::ListRemove, &[list, unwanted]) => self.push_without(list, unwanted)?,
            (Op::ListFlatten, &[list]) => self.push_flattened(list)?,
            (Op::Slice, &[list, indices]) => self.push_slice(list, indices),
            (Op::IndexRange, &[first, last]) => self.push_index_range(first, last)?,
            (Op::Range, &[start, end, step]) => self.push_range(start, end, step)?,
            _ => None,
        };
        let list = ty.map(|ty| self.store.compound(Op::List, ty, &self.stack[base..]));
        self.stack.truncate(base);
        Ok(list)
    }

    /// An index outside the list does not fold. It is reported if it lasts into a finished record.
    #[inline]
    pub(super) fn element(&self, list: ValueId, index: ValueId) -> Option<ValueId> {
        let (list, index) = (self.store.node(list), self.store.as_int(index)?);
        let is_within = matches!(list.op, Op::List) && index >= 0 && index < list.len() as i64;
        if is_within { Some(self.store.operand(list, index as usize)) } else { None }
    }

    /// The result has the type of the left list, whatever the right one's is.
    fn concat(&mut self, left: ValueId, right: ValueId) -> Option<ValueId> {
        self.store.as_list(left)?;
        if self.store.as_list(right)?.is_empty() {
            return Some(left);
        }
        Some(self.store.concat_lists([left, right], &mut self.stack))
    }

    fn push_slice(&mut self, list: ValueId, indices: ValueId) -> Option<TypeId> {
        self.store.as_list(list)?;
        for &index in self.store.as_list(indices)? {
            self.stack.push(self.element(list, index)?);
        }
        Some(self.store.type_of(list))
    }

    fn push_splat(&mut self, value: ValueId, count: ValueId) -> Pushed {
        // `?` has no type to give the list.
        let Some(count) = self.store.as_int(count).filter(|_| value != ValueId::UNSET) else {
            return Ok(None);
        };
        let Ok(count) = u128::try_from(count) else {
            let message = format!("`!listsplat` cannot make {count} copies");
            return Err(self.fail(BAD_OPERATION, message));
        };
        let count = self.checked_len(count)?;
        self.stack.resize(self.stack.len() + count, value);
        Ok(Some(self.store.list_type(self.store.type_of(value))))
    }

    /// `first...last`, which includes both ends and may fall.
    fn push_index_range(&mut self, first: ValueId, last: ValueId) -> Pushed {
        let (Some(first), Some(last)) = (self.store.as_int(first), self.store.as_int(last)) else {
            return Ok(None);
        };
        let step = if first <= last { 1 } else { -1 };
        self.push_numbers(first, i128::from(last) + i128::from(step), step)
    }

    fn push_range(&mut self, start: ValueId, end: ValueId, step: ValueId) -> Pushed {
        match [self.store.as_int(start), self.store.as_int(end), self.store.as_int(step)] {
            [Some(_), Some(_), Some(0)] => {
                Err(self.fail(BAD_OPERATION, "the step of `!range` is 0".into()))
            }
            [Some(start), Some(end), Some(step)] => self.push_numbers(start, end.into(), step),
            _ => Ok(None),
        }
    }

    /// The numbers from `start` that fall short of `end`.
    fn push_numbers(&mut self, start: i64, end: i128, step: i64) -> Pushed {
        let distance = (end - i128::from(start)) * i128::from(step.signum());
        let count = distance.max(0).unsigned_abs().div_ceil(step.unsigned_abs().into());
        let mut number = start;
        for _ in 0..self.checked_len(count)? {
            self.spend(1)?;
            self.stack.push(self.store.int(number));
            number = number.wrapping_add(step);
        }
        Ok(Some(self.store.list_type(TypeId::INT)))
    }

    /// `!listremove` drops what `!eq` finds equal, so never a list or a dag.
    fn push_without(&mut self, list: ValueId, unwanted: ValueId) -> Pushed {
        let (items, unwanted) = (*self.store.node(list), *self.store.node(unwanted));
        if !matches!((items.op, unwanted.op), (Op::List, Op::List)) {
            return Ok(None);
        }
        self.spend((items.len() + unwanted.len()) as u64 * 4)?;
        let mut keys = Vec::with_capacity(unwanted.len());
        for index in 0..unwanted.len() {
            keys.extend(self.comparison_key(self.store.operand(&unwanted, index)).map(|key| key.0));
        }
        sort::ids(&mut keys);
        for index in 0..items.len() {
            let item = self.store.operand(&items, index);
            if self.comparison_key(item).is_none_or(|key| keys.binary_search(&key.0).is_err()) {
                self.stack.push(item);
            }
        }
        Ok(Some(items.ty))
    }

    /// The same for values that `!eq` finds equal, and none for one that it cannot compare.
    fn comparison_key(&mut self, item: ValueId) -> Option<ValueId> {
        match self.store.op(item) {
            Op::Int | Op::Str | Op::Def => Some(item),
            Op::Code => Some(self.store.in_form(Op::Str, item)),
            _ => self.store.to_number(item).map(|number| self.store.int(number)),
        }
    }

    /// One level goes. A list of anything but lists stays as it is (op-listflatten.td).
    fn push_flattened(&mut self, list: ValueId) -> Pushed {
        let store = &self.store;
        let Some(items) = store.as_list(list) else { return Ok(None) };
        let ty = store.type_of(list);
        let inner = store.element_type(ty).filter(|&inner| store.element_type(inner).is_some());
        if inner.is_none() {
            self.stack.extend(items);
            return Ok(Some(ty));
        }
        let len: Option<u128> =
            items.iter().map(|&item| Some(store.as_list(item)?.len() as u128)).sum();
        let Some(len) = len else { return Ok(None) };
        self.checked_len(len)?;
        for &item in self.store.operands_of(list) {
            self.stack.extend(self.store.operands_of(item));
        }
        Ok(inner)
    }
}
