//! The operators that bind variables: `!foreach`, `!filter` and `!foldl`.

use alloc::format;

use super::{Lowerer, operators::Call, scope::Kind};
use crate::lang::{
    codes::{REDEFINITION, SYNTAX},
    eval::{Owner, Res},
    op::Op,
    store::{Id, Ty},
    syntax::{Node, kind},
};

impl Lowerer {
    pub(super) fn map_or_filter(&mut self, call: &Call<'_, '_>) -> Res<Id> {
        let name = self.new_variable(call.operands[0])?;
        let (source, source_ty) = self.typed_value(call.operands[1], Ty::NONE)?;
        let (store, is_filter) = (&self.ev.store, call.op == Op::Filter);
        let (element, wanted) =
            match (store.element_type(source_ty), store.element_type(call.expected)) {
                (Some(element), _) if call.expected == Ty::NONE => (element, Ty::NONE),
                (Some(element), Some(wanted)) => {
                    (element, if is_filter { Ty::INT } else { wanted })
                }
                (Some(_), None) => return Err(self.wrong_result(call, "a list")),
                (None, _) if is_filter || source_ty != Ty::DAG => {
                    return Err(self.mismatch(
                        call.operands[1],
                        if is_filter { "a list" } else { "a list or a dag" },
                        source,
                    ));
                }
                (None, _) if matches!(call.expected, Ty::NONE | Ty::DAG) => (Ty::DAG, Ty::NONE),
                (None, _) => return Err(self.wrong_result(call, "a dag")),
            };
        let node = call.operands[2];
        let body = self.with_variables(&[(name, element)], node, wanted)?;
        let ty = match self.ev.store.type_of(body) {
            _ if is_filter || source_ty == Ty::DAG => source_ty,
            Ty::NONE => return Err(self.mismatch(node, "a value that has a type", body)),
            result => self.ev.store.list_type(result),
        };
        self.finish_call(call, ty, &[name, source, body])
    }

    pub(super) fn foldl(&mut self, call: &Call<'_, '_>) -> Res<Id> {
        let (start, ty) = self.typed_value(call.operands[0], Ty::NONE)?;
        let (list, list_ty) = self.typed_value(call.operands[1], Ty::NONE)?;
        let element = self
            .ev
            .store
            .element_type(list_ty)
            .ok_or_else(|| self.mismatch(call.operands[1], "a list", list))?;
        let (total, item) =
            (self.new_variable(call.operands[2])?, self.new_variable(call.operands[3])?);
        let step =
            self.with_variables(&[(item, element), (total, ty)], call.operands[4], Ty::NONE)?;
        if self.ev.store.type_of(step) != ty {
            let wanted = format!("{}, as the start is", self.a_value_of(ty));
            return Err(self.mismatch(call.operands[4], &wanted, step));
        }
        self.finish_call(call, ty, &[start, list, total, item, step])
    }

    fn new_variable(&mut self, node: Node<'_>) -> Res<Id> {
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

    fn with_variables(&mut self, variables: &[(Id, Ty)], body: Node<'_>, expected: Ty) -> Res<Id> {
        self.scoped(|this| {
            for &(name, ty) in variables {
                let variable = this.ev.store.variable(name, ty);
                this.add_local(name, variable, Kind::Bound, body.span());
            }
            this.with_owner(Owner::Unfinished, |this| this.value(body, expected))
        })
    }
}
