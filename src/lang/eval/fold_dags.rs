//! Folding the operators on dags.

use alloc::{format, vec, vec::Vec};

use super::{EvalResult, Evaluator, fold::Folded};
use crate::lang::{
    codes::{BAD_OPERATION, TYPE_MISMATCH},
    op::Op,
    store::{TypeId, ValueId},
};

impl Evaluator {
    #[inline(never)]
    pub(super) fn fold_dag(&mut self, op: Op, ty: TypeId, operands: &[ValueId]) -> Folded {
        if let (Op::MakeDag, &[operator, arguments, names]) = (op, operands) {
            return Ok(self.make_dag(operator, arguments, names));
        }
        let (whole, store) = (operands[0], &self.store);
        let Some(dag) = store.as_dag(whole) else { return Ok(None) };
        let count = dag.arguments.len();
        let name = |id| if store.is_text(id) { id } else { ValueId::UNSET };
        match (op, &operands[1..]) {
            (Op::Con, &[other]) => self.con(whole, other),
            (Op::GetDagOperator, _) if store.is_a(store.type_of(dag.operator), ty) => {
                Ok(Some(dag.operator))
            }
            (Op::GetDagOperator, _) => {
                let (found, wanted) = (self.show_typed(dag.operator), store.type_name(ty));
                Err(self.fail(
                    TYPE_MISMATCH,
                    format!("`!getdagop` expected a record of type `{wanted}`, found {found}"),
                ))
            }
            (Op::GetDagOpName, _) => Ok(Some(dag.name)),
            (Op::SetDagOperator, &[operator]) if store.op(operator) == Op::Def => {
                Ok(Some(self.changed(whole, &[(count, operator), (2 * count + 1, ValueId::UNSET)])))
            }
            (Op::SetDagOpName, &[new]) if store.is_text(new) => {
                Ok(Some(self.changed(whole, &[(2 * count + 1, new)])))
            }
            (Op::GetDagName, &[key]) if store.op(key) == Op::Int => {
                let index = self.argument_index(op, whole, key)?;
                Ok(index.map(|index| self.store.operands_of(whole)[count + 1 + index]))
            }
            (Op::GetDagArg, &[key]) => Ok(self.argument_index(op, whole, key)?.map(|index| {
                let argument = self.store.operands_of(whole)[index];
                if self.store.converts(self.store.type_of(argument), ty) {
                    argument
                } else {
                    ValueId::UNSET
                }
            })),
            (Op::SetDagArg | Op::SetDagName, &[key, new]) => {
                let (offset, new) =
                    if op == Op::SetDagArg { (0, new) } else { (count + 1, name(new)) };
                Ok(self
                    .argument_index(op, whole, key)?
                    .map(|index| self.changed(whole, &[(offset + index, new)])))
            }
            _ => Ok(None),
        }
    }

    fn changed(&mut self, dag: ValueId, changes: &[(usize, ValueId)]) -> ValueId {
        let mut operands = self.store.operands_of(dag).to_vec();
        for &(index, new) in changes {
            operands[index] = new;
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
        self.spend(names.len() as u64)?;
        found.map(Some).ok_or_else(|| {
            let message = format!(
                "`!{}` finds no argument {} in `{}`",
                op.name(),
                self.show(key),
                self.show(dag)
            );
            self.fail(BAD_OPERATION, message)
        })
    }

    fn con(&mut self, left: ValueId, right: ValueId) -> Folded {
        let store = &self.store;
        let (Some(first), Some(second)) = (store.as_dag(left), store.as_dag(right)) else {
            return Ok(None);
        };
        let either =
            |first: ValueId, second: ValueId| if first == ValueId::UNSET { second } else { first };
        match (store.op(first.operator), store.op(second.operator)) {
            (Op::Def, Op::Def) if first.operator != second.operator => {
                let (left, right) = (self.show(left), self.show(right));
                Err(self.fail(
                    BAD_OPERATION,
                    format!("`!con` cannot join `{left}` and `{right}`, whose operators differ"),
                ))
            }
            (Op::Def | Op::Unset, Op::Def | Op::Unset) => {
                let (operator, name) =
                    (either(first.operator, second.operator), either(first.name, second.name));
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

    /// Either list may be `?`, for as many `?` as the other has elements.
    fn make_dag(
        &mut self,
        operator: ValueId,
        arguments: ValueId,
        names: ValueId,
    ) -> Option<ValueId> {
        let store = &self.store;
        let count = store.as_list(arguments).or(store.as_list(names))?.len();
        let items = |list: ValueId| -> Option<Vec<ValueId>> {
            let items = if list == ValueId::UNSET {
                vec![ValueId::UNSET; count]
            } else {
                store.as_list(list)?.to_vec()
            };
            (items.len() == count).then_some(items)
        };
        let (arguments, names) = (items(arguments)?, items(names)?);
        if !names.iter().all(|&name| name == ValueId::UNSET || store.is_text(name)) {
            return None;
        }
        let operands = [&arguments[..], &[operator], &names[..], &[ValueId::UNSET]].concat();
        Some(self.store.compound(Op::Dag, TypeId::DAG, &operands))
    }
}
