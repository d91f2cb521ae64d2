//! Literals: strings, binary numbers, dags, lists and `bits`.
//!
//! The parts of a dag or a list are gathered on the evaluator's stack, which spares each literal
//! a vector of its own.

use alloc::{format, vec::Vec};

use super::Lowerer;
use crate::{
    diag::Diagnostic,
    lang::{
        codes::{SYNTAX, TYPE_MISMATCH},
        eval::EvalResult,
        op::Op,
        store::{TypeId, ValueId},
        syntax::ast::{self, SimpleValue},
    },
};

impl Lowerer {
    #[inline(always)]
    pub(super) fn string_literal(&mut self, strings: ast::Strings<'_>) -> ValueId {
        if strings.is_single() {
            self.strings[strings.first().symbol]
        } else {
            self.joined(strings)
        }
    }

    #[inline(never)]
    fn joined(&mut self, strings: ast::Strings<'_>) -> ValueId {
        let mut text = Vec::new();
        for piece in strings.pieces() {
            text.extend_from_slice(self.eval.store.text_of(self.strings[piece.symbol]));
        }
        self.eval.store.string(&text)
    }

    /// It is as wide as it is written (token-binary-literals.td).
    #[inline(never)]
    pub(super) fn binary_literal(&mut self, number: i64, digits: u32) -> ValueId {
        // Leading zeros can make it wider than the number. llvm-tblgen's shift then wraps, so the
        // low bits repeat.
        let bit = |index| ValueId::bit(number.wrapping_shr(index) & 1 != 0);
        let bits: Vec<ValueId> = (0..digits).map(bit).collect();
        self.eval.store.bits(&bits)
    }

    #[inline(never)]
    pub(super) fn dag(&mut self, dag: ast::Dag<'_>) -> EvalResult<ValueId> {
        // llvm-tblgen judges an operator by its first token alone (dag-list-operator.td).
        let is_operator = match dag.operator().simple() {
            SimpleValue::Identifier(_)
            | SimpleValue::Instance(_)
            | SimpleValue::Unset
            | SimpleValue::List(_) => true,
            SimpleValue::Operation(call) => matches!(call.op(), Op::Cast | Op::GetDagOperator),
            _ => false,
        };
        if !is_operator {
            let error = Diagnostic::new(SYNTAX, "expected a name as the operator of this dag")
                .at(dag.operator().span())
                .note("parentheses always make a dag; they do not group");
            return Err(self.raise(error));
        }
        // The store keeps the operator after the arguments, and its name after theirs.
        let (base, mut parts) = (self.eval.stack.len(), dag.parts());
        let (operator, operator_name) = (self.any_value(dag.operator())?, parts.next());
        for part in parts {
            let value = match part.value() {
                Some(written) => self.any_value(written)?,
                None => ValueId::UNSET,
            };
            self.eval.stack.push(value);
        }
        self.eval.stack.push(operator);
        for part in dag.parts().skip(1).chain(operator_name) {
            let name = part.name().map_or(ValueId::UNSET, |name| self.name(name));
            self.eval.stack.push(name);
        }
        Ok(self.eval.pop_compound(Op::Dag, TypeId::DAG, base))
    }

    /// The elements' type is the one written after the list, or else the one that they have in
    /// common, or else the one expected.
    #[inline(never)]
    pub(super) fn list(&mut self, list: ast::List<'_>, expected: TypeId) -> EvalResult<ValueId> {
        let wanted = match self.eval.store.element_type(expected) {
            Some(element) => element,
            None if expected == TypeId::NONE => TypeId::NONE,
            None => {
                let message = format!("expected {}, found a list", self.a_value_of(expected));
                return Err(self.fail(TYPE_MISMATCH, list.span(), message));
            }
        };
        let start = self.eval.stack.len();
        let mut element = TypeId::NONE;
        for written in list.elements() {
            let value = self.value(written, wanted)?;
            element = self.widen(element, value, written)?;
            self.eval.stack.push(value);
        }
        if let Some(written) = list.element_type() {
            let declared = self.ty(written)?;
            self.check_elements(list, start, element, declared)?;
            element = declared;
        }
        self.check_elements(list, start, element, wanted)?;
        if element == TypeId::NONE {
            element = wanted;
        }
        if element == TypeId::NONE {
            let error = Diagnostic::new(TYPE_MISMATCH, "the type of this list is not known")
                .at(list.span())
                .help("write the elements' type after it: `[]<int>`");
            return Err(self.raise(error));
        }
        let ty = self.eval.store.list_type(element);
        Ok(self.eval.pop_compound(Op::List, ty, start))
    }

    /// Checks that elements of type `found` suit `wanted`, if both are known. The elements are on
    /// the stack from `start`, so that the error can name one of them.
    #[inline]
    fn check_elements(
        &mut self,
        list: ast::List<'_>,
        start: usize,
        found: TypeId,
        wanted: TypeId,
    ) -> EvalResult<()> {
        let store = &self.eval.store;
        if found == TypeId::NONE || wanted == TypeId::NONE || store.converts(found, wanted) {
            return Ok(());
        }
        for (written, &value) in list.elements().zip(&self.eval.stack[start..]) {
            if value != ValueId::UNSET && !store.converts(store.type_of(value), wanted) {
                return Err(self.mismatch(written.span(), &self.a_value_of(wanted), value));
            }
        }
        let (wanted, found) = (store.type_name(wanted), store.type_name(found));
        let message = format!("expected a list of `{wanted}`, found one of `{found}`");
        Err(self.fail(TYPE_MISMATCH, list.span(), message))
    }

    /// `{a, b}`, highest bit first.
    #[inline(never)]
    pub(super) fn bits(&mut self, literal: ast::Bits<'_>) -> EvalResult<ValueId> {
        let mut bits = Vec::new();
        for written in literal.elements() {
            let value = self.any_value(written)?;
            let store = &mut self.eval.store;
            match (store.op(value), store.width(store.type_of(value))) {
                // As in llvm-tblgen, only a literal or a variable gives all of its bits. Any other
                // value of type `bits` must be one bit.
                (Op::Bits | Op::Var, Some(width)) => {
                    bits.extend((0..width).rev().map(|index| store.bit_of(value, index)));
                }
                _ => match store.cast(value, TypeId::BIT) {
                    Some(bit) => bits.push(bit),
                    None => return Err(self.mismatch(written.span(), "a bit", value)),
                },
            }
            self.eval.checked_len(bits.len() as u128)?;
        }
        // The store keeps the lowest bit first.
        bits.reverse();
        Ok(self.eval.store.bits(&bits))
    }
}
