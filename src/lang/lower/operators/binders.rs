//! The operators that bind variables: `!foreach`, `!filter`, `!sort` and `!foldl`.

use alloc::format;

use super::Call;
use crate::lang::{
    codes::{REDEFINITION, SYNTAX},
    eval::{EvalResult, Owner},
    index::SymbolKind,
    lower::{Lowerer, scope::LocalKind},
    op::Op,
    store::{TypeId, ValueId},
    syntax::ast,
};

impl Lowerer {
    /// `!foreach(variable, list or dag, body)`, `!filter(variable, list, test)` and
    /// `!sort(variable, list, key)`.
    pub(super) fn for_each_element(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let is_foreach = call.op == Op::Foreach;
        self.eval.store.follows_23 |= call.op == Op::Sort;
        let name = self.new_variable(call.operands[0])?;
        let (source, source_type) = self.typed_value(call.operands[1], TypeId::NONE)?;
        let (variable_type, body_expected) = match self.eval.store.element_type(source_type) {
            Some(element) if call.expected == TypeId::NONE => (element, TypeId::NONE),
            Some(element) => match self.eval.store.element_type(call.expected) {
                Some(_) if call.op == Op::Filter => (element, TypeId::INT),
                Some(_) if call.op == Op::Sort => (element, TypeId::NONE),
                Some(wanted) => (element, wanted),
                None => return Err(self.wrong_result(call, "a list")),
            },
            // As in llvm-tblgen, the variable counts as a dag, whatever the dag's parts are.
            None if source_type == TypeId::DAG && is_foreach => match call.expected {
                TypeId::NONE | TypeId::DAG => (TypeId::DAG, TypeId::NONE),
                _ => return Err(self.wrong_result(call, "a dag")),
            },
            None => {
                let wanted = if is_foreach { "a list or a dag" } else { "a list" };
                return Err(self.mismatch(call.operands[1].span(), wanted, source));
            }
        };
        let body =
            self.with_variables(&[(name, variable_type)], call.operands[2], body_expected)?;
        let ty = match self.eval.store.type_of(body) {
            _ if !is_foreach || source_type == TypeId::DAG => source_type,
            TypeId::NONE => return Err(self.has_no_type(call.operands[2])),
            element => self.eval.store.list_type(element),
        };
        self.apply(call.op, ty, &[self.name(name), source, body])
    }

    /// `!foldl(start, list, accumulator, variable, body)`.
    pub(super) fn foldl(&mut self, call: &Call<'_>) -> EvalResult<ValueId> {
        let (start, ty) = self.typed_value(call.operands[0], TypeId::NONE)?;
        let (list, list_type) = self.typed_value(call.operands[1], TypeId::NONE)?;
        let Some(element) = self.eval.store.element_type(list_type) else {
            return Err(self.mismatch(call.operands[1].span(), "a list", list));
        };
        let accumulator = self.new_variable(call.operands[2])?;
        let variable = self.new_variable(call.operands[3])?;
        let variables = [(variable, element), (accumulator, ty)];
        let body = self.with_variables(&variables, call.operands[4], TypeId::NONE)?;
        if self.eval.store.type_of(body) != ty {
            let wanted = format!("{}, as the start is", self.a_value_of(ty));
            return Err(self.mismatch(call.operands[4].span(), &wanted, body));
        }
        self.apply(call.op, ty, &[start, list, self.name(accumulator), self.name(variable), body])
    }

    /// Variables are replaced by name, so one must not be named as a field or an outer variable.
    fn new_variable(&mut self, written: ast::Value<'_>) -> EvalResult<ast::Name> {
        let Some(variable) = written.as_name() else {
            return Err(self.fail(SYNTAX, written.span(), "expected a name for the variable"));
        };
        let name = self.name(variable);
        if self.has_field(name) || self.is_operator_variable(name) {
            let name = self.text(name);
            let message =
                format!("`{name}` is a field already, or the variable of an outer operator");
            return Err(self.fail(REDEFINITION, written.span(), message));
        }
        Ok(variable)
    }

    /// Lowers a body that sees some variables, given by name and type.
    fn with_variables(
        &mut self,
        variables: &[(ast::Name, TypeId)],
        body: ast::Value<'_>,
        expected: TypeId,
    ) -> EvalResult<ValueId> {
        self.scoped(|this| {
            for &(written, ty) in variables {
                let name = this.name(written);
                let variable = this.eval.store.variable(name, ty);
                this.add_local(name, variable, LocalKind::OperatorVariable, written.span);
                this.index_declaration(written, SymbolKind::Variable, variable);
            }
            // llvm-tblgen reads the body within a record, and makes one up if there is none.
            this.with_owner(Owner::Unfinished, |this| this.value(body, expected))
        })
    }
}
