//! The operators that make dags and take them apart.

use super::Call;
use crate::lang::{
    eval::EvalResult,
    lower::Lowerer,
    op::Op,
    store::{TypeId, ValueId},
};

impl Lowerer {
    /// `!dag(operator, arguments, names)`. One list may be `?`, as the other gives the length
    /// (op-dag-build.td).
    pub(super) fn make_dag(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let operator = self.any_value(call.operands[0])?;
        let arguments = self.any_value(call.operands[1])?;
        if arguments != ValueId::UNSET && !self.is_list(self.eval.store.type_of(arguments)) {
            return Err(self.mismatch(call.operands[1].span(), "a list or `?`", arguments));
        }
        let strings = self.eval.store.list_type(TypeId::STRING);
        let allowed: &[TypeId] =
            if arguments == ValueId::UNSET { &[strings] } else { &[strings, TypeId::NONE] };
        let names = self.operand_among(call.operands[2], "a `list<string>`", allowed)?;
        self.apply(call.op, TypeId::DAG, &[operator, arguments, names])
    }

    pub(super) fn get_dag_operator(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        match call.type_argument {
            TypeId::NONE => self.unary(call, TypeId::ANY_RECORD),
            class => self.unary(call, class),
        }
    }

    /// `!getdagarg<type>(dag, key)`, where the key is an index or a name.
    pub(super) fn get_dag_arg(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        self.check_result(call, call.type_argument)?;
        let (dag, _) = self.operand_like(call.operands[0], TypeId::DAG)?;
        let (key, _) = self.operand_where(
            call.operands[1],
            "a number or a string",
            Self::is_number_or_string,
        )?;
        self.apply_in_pairs(call, call.type_argument, &[dag, key])
    }

    /// `!setdagarg(dag, key, value)` and `!setdagname(dag, key, name)`.
    pub(super) fn set_dag_arg_or_name(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let dag = self.any_value(call.operands[0])?;
        let key_types = [TypeId::INT, TypeId::STRING];
        let key = self.operand_among(call.operands[1], "an `int` or a string", &key_types)?;
        let new = if call.op == Op::SetDagArg {
            self.any_value(call.operands[2])?
        } else {
            self.operand_among(
                call.operands[2],
                "a string or `?`",
                &[TypeId::STRING, TypeId::NONE],
            )?
        };
        self.apply(call.op, TypeId::DAG, &[dag, key, new])
    }
}
