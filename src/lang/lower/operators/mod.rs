//! The bang operators: their operands are counted, lowered and checked, and their type is found.
//!
//! How strict each is, and which operands learn the expected type, follows llvm-tblgen, since
//! real descriptions lean on both. `signature.rs` has the table, and says how to add an operator.

use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;

use self::signature::{MANY, Signature, TypeArgument, Typing};
use super::Lowerer;
use crate::{
    diag::Span,
    lang::{
        codes::{BAD_ARGUMENTS, TYPE_MISMATCH},
        eval::{EvalResult, Raised},
        op::Op,
        store::{TypeId, ValueId},
        syntax::ast::{self, TypeKind},
    },
};

mod binders;
mod choices;
mod dags;
mod general;
mod lists;
mod signature;
mod strings;

/// One use of an operator.
struct Call<'t> {
    op: Op,
    syntax: ast::Operation<'t>,
    /// As many as the signature allows. They have yet to be lowered.
    operands: Vec<ast::Value<'t>>,
    /// The type between `<` and `>`, or [`TypeId::NONE`].
    type_argument: TypeId,
    /// The type that the text around it wants, or [`TypeId::NONE`].
    expected: TypeId,
}

impl Lowerer {
    #[inline(never)]
    pub(super) fn operation(
        &mut self,
        syntax: ast::Operation<'_>,
        expected: TypeId,
    ) -> EvalResult<ValueId> {
        let op = syntax.op();
        let signature = Signature::of(op);
        let type_argument = self.type_argument(syntax, signature.type_argument)?;
        let call =
            Call { op, syntax, operands: syntax.operands().collect(), type_argument, expected };
        if !signature.arity.contains(&call.operands.len()) {
            return Err(self.wrong_arity(&call, &signature.arity));
        }
        match signature.typing {
            Typing::Unary { result } => self.unary(&call, result),
            Typing::Binary { first, rest, result } => self.binary(&call, first, rest, result),
            Typing::Custom(method) => method(self, &call),
        }
    }

    fn type_argument(
        &mut self,
        call: ast::Operation<'_>,
        allowed: TypeArgument,
    ) -> EvalResult<TypeId> {
        let Some(written) = call.type_argument() else {
            if allowed != TypeArgument::Required {
                return Ok(TypeId::NONE);
            }
            let complaint = format!("needs a type: `!{}<Type>(...)`", call.op().name());
            return Err(self.misused(call.op(), call.operator_span(), &complaint));
        };
        let complaint = if allowed == TypeArgument::Never {
            "takes no type"
        } else if matches!(written.kind(), TypeKind::Code) {
            "takes `string`, not `code`"
        } else {
            let ty = self.ty(written)?;
            if allowed == TypeArgument::Required || self.eval.store.is_record_type(ty) {
                return Ok(ty);
            }
            "needs a class"
        };
        Err(self.misused(call.op(), written.span(), complaint))
    }

    fn unary(&mut self, call: &Call<'_>, result: TypeId) -> EvalResult<ValueId> {
        let operand = self.any_value(call.operands[0])?;
        self.apply(call.op, result, &[operand])
    }

    fn binary(
        &mut self,
        call: &Call<'_>,
        first: TypeId,
        rest: TypeId,
        result: TypeId,
    ) -> EvalResult<ValueId> {
        self.check_result(call, result)?;
        let mut values = Vec::with_capacity(call.operands.len());
        values.push(self.operand_like(call.operands[0], first)?.0);
        for &written in &call.operands[1..] {
            values.push(self.operand_like(written, rest)?.0);
        }
        self.apply_in_pairs(call, result, &values)
    }

    /// Applies an operator to two or more values. They nest to the right, as a printed class
    /// shows: `!add(a, b, c)` is `!add(a, !add(b, c))`.
    fn apply_in_pairs(
        &mut self,
        call: &Call<'_>,
        ty: TypeId,
        values: &[ValueId],
    ) -> EvalResult<ValueId> {
        let (&last, others) = values.split_last().expect("the arity has been checked");
        let mut right = last;
        for &left in others.iter().rev() {
            self.eval.spend(1)?;
            right = self.apply(call.op, ty, &[left, right])?;
        }
        Ok(right)
    }

    /// An operand that is not `?`, and the type that holds both it and values of type `like`.
    fn operand_like(
        &mut self,
        written: ast::Value<'_>,
        like: TypeId,
    ) -> EvalResult<(ValueId, TypeId)> {
        let (value, _) = self.typed_value(written, like)?;
        Ok((value, self.widen(like, value, written)?))
    }

    /// An operand that is not `?` and whose type passes a test, and that type. `wanted` puts the
    /// test into words.
    fn operand_where(
        &mut self,
        written: ast::Value<'_>,
        wanted: &str,
        test: impl FnOnce(&Self, TypeId) -> bool,
    ) -> EvalResult<(ValueId, TypeId)> {
        let (value, ty) = self.typed_value(written, TypeId::NONE)?;
        if test(self, ty) {
            Ok((value, ty))
        } else {
            Err(self.mismatch(written.span(), wanted, value))
        }
    }

    /// An operand of exactly one of some types, among which [`TypeId::NONE`] allows `?`.
    fn operand_among(
        &mut self,
        written: ast::Value<'_>,
        wanted: &str,
        types: &[TypeId],
    ) -> EvalResult<ValueId> {
        let value = self.any_value(written)?;
        if types.contains(&self.eval.store.type_of(value)) {
            Ok(value)
        } else {
            Err(self.mismatch(written.span(), wanted, value))
        }
    }

    fn is_list(&self, ty: TypeId) -> bool {
        self.eval.store.element_type(ty).is_some()
    }

    fn is_number_or_string(&self, ty: TypeId) -> bool {
        ty == TypeId::STRING || self.eval.store.converts(ty, TypeId::INT)
    }

    /// Checks that an operator's type could become the expected one.
    fn check_result(&mut self, call: &Call<'_>, ty: TypeId) -> EvalResult<()> {
        if call.expected == TypeId::NONE || self.eval.store.converts(ty, call.expected) {
            return Ok(());
        }
        Err(self.wrong_result(call, &self.a_value_of(ty)))
    }

    #[cold]
    fn wrong_result(&mut self, call: &Call<'_>, gives: &str) -> Raised {
        let (wanted, name) = (self.a_value_of(call.expected), call.op.name());
        let message = format!("expected {wanted}, but `!{name}` gives {gives}");
        self.fail(TYPE_MISMATCH, call.syntax.span(), message)
    }

    #[cold]
    fn wrong_arity(&mut self, call: &Call<'_>, arity: &RangeInclusive<usize>) -> Raised {
        let wanted = match (*arity.start(), *arity.end()) {
            (least, MANY) => format!("at least {least} operands"),
            (_, 1) => "1 operand".into(),
            (least, most) if least == most => format!("{most} operands"),
            (least, most) => format!("from {least} to {most} operands"),
        };
        let complaint = format!("takes {wanted}, not {}", call.operands.len());
        self.misused(call.op, call.syntax.span(), &complaint)
    }

    #[cold]
    fn misused(&mut self, op: Op, span: Span, complaint: &str) -> Raised {
        self.fail(BAD_ARGUMENTS, span, format!("`!{}` {complaint}", op.name()))
    }
}
