//! Ranges: of bits, of a list's elements, and of a `foreach`.

use alloc::{format, vec::Vec};

use super::Lowerer;
use crate::lang::{
    codes::BAD_RANGE,
    eval::{EvalResult, Raised},
    op::Op,
    store::{TypeId, ValueId},
    syntax::ast::{self, RangeEnd},
};

impl Lowerer {
    /// The numbers of some ranges, whose bounds must be known here.
    pub(super) fn ranges<'t>(
        &mut self,
        ranges: impl Iterator<Item = ast::Range<'t>>,
    ) -> EvalResult<Vec<i64>> {
        let mut numbers = Vec::new();
        for range in ranges {
            let start = self.any_value(range.start())?;
            self.push_range(range, start, &mut numbers)?;
        }
        Ok(numbers)
    }

    /// The same as indices of bits. The last comes first, as a `bits` value starts at its lowest.
    pub(super) fn bit_indices<'t>(
        &mut self,
        ranges: impl Iterator<Item = ast::Range<'t>>,
    ) -> EvalResult<Vec<u32>> {
        let numbers = self.ranges(ranges)?;
        // No `bits` is that wide, so an index that does not fit is still refused.
        Ok(numbers.iter().rev().map(|&number| u32::try_from(number).unwrap_or(u32::MAX)).collect())
    }

    /// Adds the numbers of a range, rising or falling. Its start has been lowered already.
    pub(super) fn push_range(
        &mut self,
        range: ast::Range<'_>,
        start: ValueId,
        numbers: &mut Vec<i64>,
    ) -> EvalResult<()> {
        let end = self.range_end(range)?.unwrap_or(start);
        let (start, end) = (self.known_bound(range, start)?, self.known_bound(range, end)?);
        // The limits are asked first, as `0...9999999999` would take all memory.
        let count = start.abs_diff(end) + 1;
        let total = self.eval.checked_len(numbers.len() as u128 + u128::from(count));
        total.and_then(|_| self.eval.spend(count)).map_err(|Raised| self.place(range.span()))?;
        if start <= end {
            numbers.extend(start..=end);
        } else {
            numbers.extend((end..=start).rev());
        }
        Ok(())
    }

    fn range_end(&mut self, range: ast::Range<'_>) -> EvalResult<Option<ValueId>> {
        match range.end() {
            None => Ok(None),
            Some(RangeEnd::Value(end)) => self.any_value(end).map(Some),
            Some(RangeEnd::Signed(signed)) => match signed.checked_neg() {
                Some(end @ 0..) => Ok(Some(self.eval.store.int(end))),
                _ => {
                    let message = "expected `...` or `,` between these numbers";
                    Err(self.fail(BAD_RANGE, range.span(), message))
                }
            },
        }
    }

    fn known_bound(&mut self, range: ast::Range<'_>, bound: ValueId) -> EvalResult<i64> {
        match self.eval.store.as_int(bound) {
            Some(number @ 0..) => Ok(number),
            Some(number) => {
                let message = format!("a range cannot hold {number}, which is negative");
                Err(self.fail(BAD_RANGE, range.span(), message))
            }
            None => Err(self.mismatch(range.span(), "an `int` that is known here", bound)),
        }
    }

    /// `value{ranges}` (slice-bits.td).
    pub(super) fn bit_slice(
        &mut self,
        whole: ast::Value<'_>,
        value: ValueId,
        slice: ast::BitSlice<'_>,
    ) -> EvalResult<ValueId> {
        let indices = self.bit_indices(slice.ranges())?;
        let store = &mut self.eval.store;
        let width = match store.as_int(value) {
            Some(_) => Some(i64::BITS),
            None => store.width(store.type_of(value)),
        };
        let Some(width) = width else {
            let wanted = "`bits`, or an `int` that is known here";
            return Err(self.mismatch(whole.span(), wanted, value));
        };
        if let Some(highest) = indices.iter().max().filter(|&&highest| highest >= width) {
            let shown = self.eval.show(value);
            let message = format!("`{shown}` has {width} bits, so it has no bit {highest}");
            return Err(self.fail(BAD_RANGE, slice.span(), message));
        }
        let bits: Vec<ValueId> = indices.iter().map(|&index| store.bit_of(value, index)).collect();
        Ok(store.bits(&bits))
    }

    /// `list[ranges]`, whose bounds need not be known yet. One `int` with no comma selects an
    /// element, and anything else makes a list (slice-lists.td).
    pub(super) fn list_slice(
        &mut self,
        whole: ast::Value<'_>,
        list: ValueId,
        slice: ast::ListSlice<'_>,
    ) -> EvalResult<ValueId> {
        let ty = self.eval.store.type_of(list);
        let Some(element) = self.eval.store.element_type(ty) else {
            return Err(self.mismatch(whole.span(), "a list", list));
        };
        let int_list = self.eval.store.list_type(TypeId::INT);
        // The indices are a concatenation of lists, in which neighbouring `int`s make one list.
        // A class with unknown indices is printed in that form.
        let (mut lists, mut ints) = (Vec::new(), Vec::new());
        for range in slice.ranges() {
            let index = self.index_or_indices(range, int_list)?;
            match self.eval.store.type_of(index) {
                TypeId::INT if !slice.has_comma() => {
                    return self.apply(Op::Element, element, &[list, index]);
                }
                TypeId::INT => ints.push(index),
                found if found == int_list => {
                    self.move_into_list(&mut ints, &mut lists);
                    lists.push(index);
                }
                _ => return Err(self.mismatch(range.span(), "an `int` or a `list<int>`", index)),
            }
        }
        self.move_into_list(&mut ints, &mut lists);
        let mut indices = lists[0];
        for &more in &lists[1..] {
            indices = self.apply(Op::ListConcat, int_list, &[indices, more])?;
            self.eval.spend(1)?;
        }
        self.apply(Op::Slice, ty, &[list, indices])
    }

    fn index_or_indices(&mut self, range: ast::Range<'_>, int_list: TypeId) -> EvalResult<ValueId> {
        let start = self.any_value(range.start())?;
        let Some(end) = self.range_end(range)? else { return Ok(start) };
        for bound in [start, end] {
            if self.eval.store.type_of(bound) != TypeId::INT {
                return Err(self.mismatch(range.span(), "an `int`", bound));
            }
        }
        self.apply(Op::IndexRange, int_list, &[start, end])
    }

    /// Empties `ints` into a new last one of `lists`, unless there are none.
    fn move_into_list(&mut self, ints: &mut Vec<ValueId>, lists: &mut Vec<ValueId>) {
        if !ints.is_empty() {
            lists.push(self.eval.store.list(TypeId::INT, ints));
            ints.clear();
        }
    }
}
