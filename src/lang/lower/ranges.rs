//! Ranges: of bits, of a list's elements, and of a `foreach`.

use alloc::{format, vec::Vec};

use super::Lowerer;
use crate::lang::{
    codes::BAD_RANGE,
    eval::EvalResult,
    op::Op,
    store::{TypeId, ValueId},
    syntax::{Node, Nodes, Rule},
};

impl Lowerer {
    /// The last value of a `range` node, unless it has just one.
    fn range_end(&mut self, range: Node<'_>) -> EvalResult<Option<ValueId>> {
        if let Some(end) = range.children().nth(1) {
            return self.any_value(end).map(Some);
        } else if range.width() == range.first().width() {
            return Ok(None);
        }
        match range.token(range.width() - 1).value.checked_neg() {
            Some(end @ 0..) => Ok(Some(self.eval.store.int(end))),
            _ => Err(self.fail(
                BAD_RANGE,
                range.span(),
                "expected `...` or `,` between these numbers",
            )),
        }
    }

    /// Adds the numbers of a range that starts with `first`, in the order that it gives.
    pub(super) fn range(
        &mut self,
        range: Node<'_>,
        first: ValueId,
        numbers: &mut Vec<i64>,
    ) -> EvalResult<()> {
        let last = self.range_end(range)?.unwrap_or(first);
        let (first, last) = (self.bound(range, first)?, self.bound(range, last)?);
        let len =
            self.eval.checked_len(numbers.len() as u128 + u128::from(first.abs_diff(last)) + 1);
        let counted = len.and_then(|len| self.eval.spend((len - numbers.len()) as u64));
        self.at(range, counted)?;
        if first <= last {
            numbers.extend(first..=last)
        } else {
            numbers.extend((last..=first).rev())
        }
        Ok(())
    }

    fn bound(&mut self, range: Node<'_>, value: ValueId) -> EvalResult<i64> {
        match self.eval.store.as_int(value) {
            Some(number @ 0..) => Ok(number),
            Some(number) => Err(self.fail(
                BAD_RANGE,
                range.span(),
                format!("a range cannot hold {number}, which is negative"),
            )),
            None => Err(self.mismatch(range, "an `int` that is known here", value)),
        }
    }

    /// The numbers of the `range` nodes that come next.
    pub(super) fn ranges(&mut self, nodes: &mut Nodes<'_>) -> EvalResult<Vec<i64>> {
        let mut numbers = Vec::new();
        while let Some(range) = nodes.next_if(Rule::range) {
            let first = self.any_value(range.first())?;
            self.range(range, first, &mut numbers)?;
        }
        Ok(numbers)
    }

    /// The same as places of bits, last first, which is the order of a `bits` value.
    pub(super) fn bit_places(&mut self, nodes: &mut Nodes<'_>) -> EvalResult<Vec<u32>> {
        Ok(self
            .ranges(nodes)?
            .into_iter()
            .rev()
            .map(|place| u32::try_from(place).unwrap_or(u32::MAX))
            .collect())
    }

    pub(super) fn bit_slice(
        &mut self,
        whole: Node<'_>,
        value: ValueId,
        part: Node<'_>,
    ) -> EvalResult<ValueId> {
        let places = self.bit_places(&mut part.children())?;
        let store = &mut self.eval.store;
        let Some(width) = store.as_int(value).map(|_| 64).or(store.width(store.type_of(value)))
        else {
            return Err(self.mismatch(whole, "`bits`, or an `int` that is known here", value));
        };
        if let Some(place) = places.iter().filter(|&&place| place >= width).max() {
            let message =
                format!("`{}` has {width} bits, so it has no bit {place}", self.eval.show(value));
            return Err(self.fail(BAD_RANGE, part.span_from(-1), message));
        }
        let bits: Vec<ValueId> =
            places.into_iter().map(|place| store.bit_of(value, place)).collect();
        Ok(store.bits(&bits))
    }

    /// One `int` with no comma selects an element. Anything else makes a list of indices.
    pub(super) fn list_slice(
        &mut self,
        whole: Node<'_>,
        list: ValueId,
        part: Node<'_>,
    ) -> EvalResult<ValueId> {
        let ty = self.eval.store.type_of(list);
        let element =
            self.eval.store.element_type(ty).ok_or_else(|| self.mismatch(whole, "a list", list))?;
        let ints = self.eval.store.list_type(TypeId::INT);
        let (mut pieces, mut singles) = (Vec::new(), Vec::new());
        for range in part.children() {
            let mut index = self.any_value(range.first())?;
            if let Some(last) = self.range_end(range)? {
                if let Some(&wrong) =
                    [index, last].iter().find(|&&end| self.eval.store.type_of(end) != TypeId::INT)
                {
                    return Err(self.mismatch(range, "an `int`", wrong));
                }
                index = self.eval.apply(Op::Span, ints, &[index, last], self.owner, false)?;
            }
            match self.eval.store.type_of(index) {
                TypeId::INT if range.width() + 1 == part.width() => {
                    return self.eval.apply(
                        Op::Element,
                        element,
                        &[list, index],
                        self.owner,
                        false,
                    );
                }
                TypeId::INT => singles.push(index),
                found if found == ints => {
                    pieces.extend(self.drain_list(&mut singles));
                    pieces.push(index);
                }
                _ => return Err(self.mismatch(range, "an `int` or a `list<int>`", index)),
            }
        }
        pieces.extend(self.drain_list(&mut singles));
        let mut indices = pieces[0];
        for &piece in &pieces[1..] {
            indices =
                self.eval.apply(Op::ListConcat, ints, &[indices, piece], self.owner, false)?;
            self.eval.spend(1)?;
        }
        self.eval.apply(Op::Slice, ty, &[list, indices], self.owner, false)
    }

    fn drain_list(&mut self, ints: &mut Vec<ValueId>) -> Option<ValueId> {
        (!ints.is_empty()).then(|| self.eval.store.list(TypeId::INT, &core::mem::take(ints)))
    }
}
