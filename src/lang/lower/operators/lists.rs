//! The operators on lists, whose type follows from that of an operand.

use alloc::vec::Vec;

use super::Call;
use crate::lang::{
    codes::BAD_OPERATION,
    eval::EvalResult,
    lower::Lowerer,
    op::Op,
    store::{TypeId, ValueId},
};

impl Lowerer {
    pub(super) fn size_or_empty(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let written = call.operands[0];
        let value = self.any_value(written)?;
        let ty = self.eval.store.type_of(value);
        if !(self.is_list(ty) || ty == TypeId::STRING || ty == TypeId::DAG) {
            return Err(self.mismatch(written.span(), "a list, a string or a dag", value));
        }
        self.apply(call.op, TypeId::INT, &[value])
    }

    pub(super) fn head_tail_or_flatten(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let written = call.operands[0];
        let list = self.any_value(written)?;
        let store = &self.eval.store;
        let element = match store.as_list(list) {
            // Of a list that is known, llvm-tblgen takes the first element's type for all.
            Some(&[first, ..]) => Some(store.type_of(first)).filter(|&ty| ty != TypeId::NONE),
            Some([]) if call.op == Op::ListFlatten => {
                let message = "`!listflatten` of an empty list";
                return Err(self.fail(BAD_OPERATION, written.span(), message));
            }
            // The head of an empty list fails only when it is folded, since in an arm of `!cond`
            // that is not taken it is no mistake.
            Some([]) | None => store.element_type(store.type_of(list)),
        };
        let Some(element) = element else {
            let wanted = "a list whose first element has a type";
            return Err(self.mismatch(written.span(), wanted, list));
        };
        let ty = match call.op {
            Op::Head => element,
            Op::ListFlatten if self.is_list(element) => element,
            // A list that is flat already stays as it is (op-listflatten.td).
            _ => self.eval.store.list_type(element),
        };
        self.apply(call.op, ty, &[list])
    }

    /// Each list is expected to be like those before it, and the first like the result. So an
    /// empty one needs no type of its own.
    pub(super) fn concat_or_remove(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let mut ty = call.expected;
        let mut lists = Vec::with_capacity(call.operands.len());
        for &written in &call.operands {
            let (list, widened) = match ty {
                TypeId::NONE => self.operand_where(written, "a list", Self::is_list)?,
                _ => self.operand_like(written, ty)?,
            };
            lists.push(list);
            ty = widened;
        }
        self.apply_in_pairs(call, ty, &lists)
    }

    /// `!listsplat(element, count)`.
    pub(super) fn list_splat(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let (element, element_type) = self.typed_value(call.operands[0], TypeId::NONE)?;
        let ty = self.eval.store.list_type(element_type);
        self.check_result(call, ty)?;
        let (count, _) =
            self.operand_where(call.operands[1], "an `int`", |_, ty| ty == TypeId::INT)?;
        self.apply_in_pairs(call, ty, &[element, count])
    }

    /// Every form becomes `!range(start, end, step)` (op-range.td).
    pub(super) fn range_operator(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let (first, first_type) = self.typed_value(call.operands[0], TypeId::NONE)?;
        let (zero, one) = (self.eval.store.int(0), self.eval.store.int(1));
        let int =
            |this: &mut Self, written| this.operand_among(written, "an `int`", &[TypeId::INT]);
        let operands = match call.operands[1..] {
            [] if self.is_list(first_type) => {
                [zero, self.apply(Op::Size, TypeId::INT, &[first])?, one]
            }
            _ if first_type != TypeId::INT => {
                let wanted = "an `int`, or a list alone";
                return Err(self.mismatch(call.operands[0].span(), wanted, first));
            }
            [] => [zero, first, one],
            [end] => [first, int(self, end)?, one],
            [end, step, ..] => [first, int(self, end)?, int(self, step)?],
        };
        let ty = self.eval.store.list_type(TypeId::INT);
        self.apply(call.op, ty, &operands)
    }
}
