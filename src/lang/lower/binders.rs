//! The operators that bind variables: `!foreach`, `!filter` and `!foldl`.

use alloc::format;

use super::{Lowerer, operators::Call, scope::Kind};
use crate::lang::{
    codes::{REDEFINITION, SYNTAX},
    eval::{EvalResult, Owner},
    op::Op,
    store::{TypeId, ValueId},
    syntax::{Node, kind},
};

impl Lowerer {
    pub(super) fn map_or_filter(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let name = self.new_variable(call.operands[0])?;
        let (source, source_ty) = self.typed_value(call.operands[1], TypeId::NONE)?;
        let (store, is_filter) = (&self.eval.store, call.op == Op::Filter);
        let (element, wanted) =
            match (store.element_type(source_ty), store.element_type(call.expected)) {
                (Some(element), _) if call.expected == TypeId::NONE => (element, TypeId::NONE),
                (Some(element), Some(wanted)) => {
                    (element, if is_filter { TypeId::INT } else { wanted })
                }
                (Some(_), None) => return Err(self.wrong_result(call, "a list")),
                (None, _) if is_filter || source_ty != TypeId::DAG => {
                    return Err(self.mismatch(
                        call.operands[1],
                        if is_filter { "a list" } else { "a list or a dag" },
                        source,
                    ));
                }
                (None, _) if matches!(call.expected, TypeId::NONE | TypeId::DAG) => {
                    (TypeId::DAG, TypeId::NONE)
                }
                (None, _) => return Err(self.wrong_result(call, "a dag")),
            };
        let node = call.operands[2];
        let body = self.with_variables(&[(name, element)], node, wanted)?;
        let ty = match self.eval.store.type_of(body) {
            _ if is_filter || source_ty == TypeId::DAG => source_ty,
            TypeId::NONE => return Err(self.mismatch(node, "a value that has a type", body)),
            result => self.eval.store.list_type(result),
        };
        self.finish_call(call, ty, &[name, source, body])
    }

    pub(super) fn foldl(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let (start, ty) = self.typed_value(call.operands[0], TypeId::NONE)?;
        let (list, list_ty) = self.typed_value(call.operands[1], TypeId::NONE)?;
        let element = self
            .eval
            .store
            .element_type(list_ty)
            .ok_or_else(|| self.mismatch(call.operands[1], "a list", list))?;
        let (total, item) =
            (self.new_variable(call.operands[2])?, self.new_variable(call.operands[3])?);
        let step =
            self.with_variables(&[(item, element), (total, ty)], call.operands[4], TypeId::NONE)?;
        if self.eval.store.type_of(step) != ty {
            let wanted = format!("{}, as the start is", self.a_value_of(ty));
            return Err(self.mismatch(call.operands[4], &wanted, step));
        }
        self.finish_call(call, ty, &[start, list, total, item, step])
    }

    fn new_variable(&mut self, node: Node<'_>) -> EvalResult<ValueId> {
        if node.width() != 1 || node.kind(0) != kind::IDENTIFIER {
            return Err(self.fail(SYNTAX, node.span(), "expected a name for the variable"));
        }
        let name = self.symbol(node, 0);
        if self.has_field(name) || self.is_bound(name) {
            let message = format!(
                "`{}` is a field already, or the variable of an outer operator",
                self.text(name)
            );
            return Err(self.fail(REDEFINITION, node.span(), message));
        }
        Ok(name)
    }

    fn with_variables(
        &mut self,
        variables: &[(ValueId, TypeId)],
        body: Node<'_>,
        expected: TypeId,
    ) -> EvalResult<ValueId> {
        self.scoped(|this| {
            for &(name, ty) in variables {
                let variable = this.eval.store.variable(name, ty);
                this.add_local(name, variable, Kind::Bound, body.span());
            }
            this.with_owner(Owner::Unfinished, |this| this.value(body, expected))
        })
    }
}
