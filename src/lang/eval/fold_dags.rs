//! Folding the operators on dags (op-dag-build.td, op-dag-arguments.td, op-dag-operator-name.td).

use alloc::{format, vec, vec::Vec};

use super::{EvalResult, Evaluator, fold::Folded};
use crate::lang::{
    codes::{BAD_OPERATION, TYPE_MISMATCH},
    op::Op,
    store::{DagParts, TypeId, ValueId},
};

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_dag(&mut self, op: Op, ty: TypeId, operands: &[ValueId]) -> Folded {
        if let (Op::MakeDag, &[operator, arguments, names]) = (op, operands) {
            return Ok(self.make_dag(operator, arguments, names));
        }
        let (whole, store) = (operands[0], &self.store);
        let Some(dag) = store.as_dag(whole) else { return Ok(None) };
        // Positions among the dag's operands.
        let operator_at = dag.arguments.len();
        let (names_at, operator_name_at) = (operator_at + 1, 2 * operator_at + 1);
        match (op, &operands[1..]) {
            (Op::Con, &[other]) => self.con(whole, other),
            (Op::GetDagOperator, _) if store.is_a(store.type_of(dag.operator), ty) => {
                Ok(Some(dag.operator))
            }
            (Op::GetDagOperator, _) => {
                let (found, wanted) = (self.show_typed(dag.operator), store.type_name(ty));
                let message =
                    format!("`!getdagop` expected a record of type `{wanted}`, found {found}");
                Err(self.fail(TYPE_MISMATCH, message))
            }
            (Op::GetDagOpName, _) => Ok(Some(dag.name)),
            // The old operator's name goes with it.
            (Op::SetDagOperator, &[operator]) if store.op(operator) == Op::Def => {
                let changes = [(operator_at, operator), (operator_name_at, ValueId::UNSET)];
                Ok(Some(self.changed(whole, &changes)))
            }
            (Op::SetDagOpName, &[name]) if store.is_text(name) => {
                Ok(Some(self.changed(whole, &[(operator_name_at, name)])))
            }
            (Op::GetDagName, &[key]) if store.op(key) == Op::Int => {
                let index = self.argument_index(op, whole, key)?;
                Ok(index.map(|index| self.store.operands_of(whole)[names_at + index]))
            }
            (Op::GetDagArg, &[key]) => {
                let Some(index) = self.argument_index(op, whole, key)? else { return Ok(None) };
                // An argument of another type is no error.
                let argument = self.store.operands_of(whole)[index];
                let fits = self.store.converts(self.store.type_of(argument), ty);
                Ok(Some(if fits { argument } else { ValueId::UNSET }))
            }
            (Op::SetDagArg, &[key, argument]) => {
                let index = self.argument_index(op, whole, key)?;
                Ok(index.map(|index| self.changed(whole, &[(index, argument)])))
            }
            (Op::SetDagName, &[key, name]) => {
                // llvm-tblgen does not wait for the name: one that is not yet known is lost.
                let name = if store.is_text(name) { name } else { ValueId::UNSET };
                let index = self.argument_index(op, whole, key)?;
                Ok(index.map(|index| self.changed(whole, &[(names_at + index, name)])))
            }
            _ => Ok(None),
        }
    }

    /// A dag with the operands at some positions replaced.
    fn changed(&mut self, dag: ValueId, changes: &[(usize, ValueId)]) -> ValueId {
        let mut operands = self.store.operands_of(dag).to_vec();
        for &(position, new) in changes {
            operands[position] = new;
        }
        self.store.compound(Op::Dag, TypeId::DAG, &operands)
    }

    /// The argument that a number or a name selects, once that is known.
    fn argument_index(&mut self, op: Op, dag: ValueId, key: ValueId) -> EvalResult<Option<usize>> {
        let store = &self.store;
        let names = store.as_dag(dag).map_or(&[][..], |dag| dag.names);
        let found = match (store.as_int(key), store.as_text(key)) {
            (Some(index), _) => usize::try_from(index).ok().filter(|&index| index < names.len()),
            (_, Some(text)) => names.iter().position(|&name| store.as_text(name) == Some(text)),
            _ => return Ok(None),
        };
        let names_read = if store.is_text(key) { found.unwrap_or(names.len()) } else { 0 };
        self.spend(1 + names_read as u64)?;
        if found.is_none() {
            let (op, key, dag) = (op.name(), self.show(key), self.show(dag));
            let message = format!("`!{op}` finds no argument {key} in `{dag}`");
            return Err(self.fail(BAD_OPERATION, message));
        }
        Ok(found)
    }

    /// An unset operator, or name of one, gives way to the other's (op-con-operator-name.td).
    fn con(&mut self, left: ValueId, right: ValueId) -> Folded {
        let store = &self.store;
        let (Some(first), Some(second)) = (store.as_dag(left), store.as_dag(right)) else {
            return Ok(None);
        };
        let either = |first, second| if first == ValueId::UNSET { second } else { first };
        match (store.op(first.operator), store.op(second.operator)) {
            (Op::Def, Op::Def) if first.operator != second.operator => {
                let (left, right) = (self.show(left), self.show(right));
                let message =
                    format!("`!con` cannot join `{left}` and `{right}`, whose operators differ");
                Err(self.fail(BAD_OPERATION, message))
            }
            (Op::Def | Op::Unset, Op::Def | Op::Unset) => {
                let operator = either(first.operator, second.operator);
                let name = either(first.name, second.name);
                let operands = [
                    first.arguments,
                    second.arguments,
                    &[operator],
                    first.names,
                    second.names,
                    &[name],
                ]
                .concat();
                Ok(Some(self.store.compound(Op::Dag, TypeId::DAG, &operands)))
            }
            _ => Ok(None),
        }
    }

    /// `!dag`. Either list may be `?`, for as many `?` as the other has elements.
    fn make_dag(
        &mut self,
        operator: ValueId,
        arguments: ValueId,
        names: ValueId,
    ) -> Option<ValueId> {
        let store = &self.store;
        let count = store.as_list(arguments).or(store.as_list(names))?.len();
        let items = |list: ValueId| -> Option<Vec<ValueId>> {
            let items = match list {
                ValueId::UNSET => vec![ValueId::UNSET; count],
                _ => store.as_list(list)?.to_vec(),
            };
            (items.len() == count).then_some(items)
        };
        let (arguments, names) = (&items(arguments)?, &items(names)?);
        if !names.iter().all(|&name| name == ValueId::UNSET || store.is_text(name)) {
            return None;
        }
        Some(self.store.dag(DagParts { operator, name: ValueId::UNSET, arguments, names }))
    }
}
