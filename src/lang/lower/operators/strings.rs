//! The operators on strings whose operands differ in type.

use super::Call;
use crate::lang::{
    eval::EvalResult,
    lower::Lowerer,
    store::{TypeId, ValueId},
    syntax::ast,
};

impl Lowerer {
    /// `!substr(string, start, length)`.
    pub(super) fn substr(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let string = self.string_or_unset(call.operands[0])?;
        let start = self.int_or_unset(call.operands[1])?;
        let length = self.optional_int(call.operands.get(2), i64::MAX)?;
        self.check_result(call, TypeId::STRING)?;
        self.apply(call.op, TypeId::STRING, &[string, start, length])
    }

    /// `!find(string, wanted, start)`.
    pub(super) fn find(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let string = self.string_or_unset(call.operands[0])?;
        let wanted = self.string_or_unset(call.operands[1])?;
        let start = self.optional_int(call.operands.get(2), 0)?;
        self.check_result(call, TypeId::INT)?;
        self.apply(call.op, TypeId::INT, &[string, wanted, start])
    }

    /// `!interleave(list, separator)`.
    pub(super) fn interleave(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        self.check_result(call, TypeId::STRING)?;
        let is_joinable = |this: &Self, ty| {
            let element = this.eval.store.element_type(ty);
            element.is_some_and(|element| this.is_number_or_string(element))
        };
        let (list, _) =
            self.operand_where(call.operands[0], "a list of strings or numbers", is_joinable)?;
        let (separator, _) =
            self.operand_where(call.operands[1], "a string", |_, ty| ty == TypeId::STRING)?;
        self.apply_in_pairs(call, TypeId::STRING, &[list, separator])
    }

    fn string_or_unset(&mut self, written: ast::Value<'_>) -> EvalResult<ValueId> {
        self.operand_among(written, "a string", &[TypeId::STRING, TypeId::NONE])
    }

    fn int_or_unset(&mut self, written: ast::Value<'_>) -> EvalResult<ValueId> {
        self.operand_among(written, "an `int`", &[TypeId::INT, TypeId::NONE])
    }

    /// An operand that is left out is filled in, as a printed class shows
    /// (class-unresolved-operators.td).
    fn optional_int(
        &mut self,
        written: Option<&ast::Value<'_>>,
        default: i64,
    ) -> EvalResult<ValueId> {
        match written {
            Some(&written) => self.int_or_unset(written),
            None => Ok(self.eval.store.int(default)),
        }
    }
}
