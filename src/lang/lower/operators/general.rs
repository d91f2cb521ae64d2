//! The operators that take values of many types: comparisons, `!if`, and questions about types.

use super::Call;
use crate::lang::{
    eval::EvalResult,
    lower::Lowerer,
    op::Op,
    store::{TypeId, ValueId},
};

impl Lowerer {
    /// The first operand decides what is compared.
    pub(super) fn comparison(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        self.check_result(call, TypeId::BIT)?;
        let (left, ty) = if matches!(call.op, Op::Eq | Op::Ne) {
            self.operand_where(call.operands[0], "a number, a string or a record", |this, ty| {
                this.is_number_or_string(ty) || this.eval.store.is_record_type(ty)
            })?
        } else {
            self.operand_where(call.operands[0], "a number or a string", Self::is_number_or_string)?
        };
        let (right, _) = self.operand_like(call.operands[1], ty)?;
        self.apply_in_pairs(call, TypeId::BIT, &[left, right])
    }

    /// `!if` has the type that its branches share, and `!subst` that of its last operand.
    pub(super) fn if_or_subst(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let first = self.any_value(call.operands[0])?;
        let second = self.value(call.operands[1], call.expected)?;
        let third = self.value(call.operands[2], call.expected)?;
        let so_far = if call.op == Op::If { self.eval.store.type_of(second) } else { TypeId::NONE };
        match self.widen(so_far, third, call.operands[2])? {
            TypeId::NONE => Err(self.has_no_type(call.operands[2])),
            ty => self.apply(call.op, ty, &[first, second, third]),
        }
    }

    pub(super) fn cast(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        self.unary(call, call.type_argument)
    }

    pub(super) fn isa_or_exists(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let value = match call.op {
            Op::Isa => self.any_value(call.operands[0])?,
            _ => self.operand_among(call.operands[0], "a string", &[TypeId::STRING])?,
        };
        let wanted = self.eval.store.type_operand(call.type_argument);
        self.apply(call.op, TypeId::INT, &[value, wanted])
    }

    pub(super) fn instances(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let pattern = match call.operands.first() {
            Some(&written) => self.operand_among(written, "a string", &[TypeId::STRING])?,
            None => self.eval.store.string(b".*"),
        };
        let ty = self.eval.store.list_type(call.type_argument);
        self.apply(call.op, ty, &[pattern])
    }
}
