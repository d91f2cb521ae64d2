//! `!cond` and `!switch`, whose operands are arms and so have no signature.

use alloc::{format, vec::Vec};
use core::mem;

use crate::{
    diag::{Diagnostic, Span},
    lang::{
        codes::{BAD_ARGUMENTS, TYPE_MISMATCH},
        eval::EvalResult,
        lower::Lowerer,
        op::Op,
        store::{TypeId, ValueId},
        syntax::ast,
    },
};

impl Lowerer {
    #[inline(never)]
    pub(in crate::lang::lower) fn cond(
        &mut self,
        cond: ast::Cond<'_>,
        expected: TypeId,
    ) -> EvalResult<ValueId> {
        self.choice(Op::Cond, cond.span(), |this| {
            let mut ty = TypeId::NONE;
            for arm in cond.arms() {
                let condition = this.any_value(arm.condition)?;
                let value = this.value(arm.value, expected)?;
                this.eval.stack.extend([condition, value]);
                ty = this.widen(ty, value, arm.value)?;
            }
            Ok(ty)
        })
    }

    /// It becomes `!cond(!eq(key, label) : value, ..., 1 : default)`, and a class is printed so
    /// (printed-forms.td).
    #[inline(never)]
    pub(in crate::lang::lower) fn switch(
        &mut self,
        switch: ast::Switch<'_>,
        expected: TypeId,
    ) -> EvalResult<ValueId> {
        self.eval.store.follows_23 = true;
        self.check_cases(switch)?;
        let key = self.any_value(switch.key())?;
        self.choice(Op::Switch, switch.span(), |this| {
            let (mut key_type, mut ty) = (this.eval.store.type_of(key), TypeId::NONE);
            for case in switch.cases() {
                let [condition, value] = match case.label() {
                    Some(written) => {
                        // Unlike `!eq`, llvm-tblgen asks only for a common type, even one that
                        // cannot be compared, and expects none of the label.
                        let label = this.any_value(written)?;
                        key_type = this.widen(key_type, label, written)?;
                        let condition = this.apply(Op::Eq, TypeId::BIT, &[key, label])?;
                        [condition, this.value(case.value(), expected)?]
                    }
                    None => [this.eval.store.int(1), this.default_case(case.value(), expected)?],
                };
                this.eval.stack.extend([condition, value]);
                ty = this.widen(ty, value, case.value())?;
            }
            Ok(ty)
        })
    }

    /// llvm-tblgen reads the default as it would a label, so no type is expected of it. It is then
    /// converted if it can be at once (switch-default-type.td).
    fn default_case(&mut self, written: ast::Value<'_>, expected: TypeId) -> EvalResult<ValueId> {
        let value = self.any_value(written)?;
        if expected == TypeId::NONE {
            return Ok(value);
        }
        Ok(self.eval.store.convert(value, expected).unwrap_or(value))
    }

    /// Checks that there are cases with labels, and then the default.
    fn check_cases(&mut self, switch: ast::Switch<'_>) -> EvalResult<()> {
        let cases: Vec<_> = switch.cases().collect();
        let default = cases.iter().position(|case| case.label().is_none());
        let (span, complaint) = match default {
            Some(position) if position + 1 < cases.len() => (
                cases[position].value().span(),
                "takes `case : value` here, as only its last operand is the default",
            ),
            _ if cases.is_empty() || default == Some(0) => {
                (switch.span(), "needs at least one case")
            }
            None => (switch.span(), "needs a default"),
            Some(_) => return Ok(()),
        };
        let error = Diagnostic::new(BAD_ARGUMENTS, format!("`!switch` {complaint}")).at(span);
        Err(self.raise(error.help("write `!switch(key, case : value, ..., default)`")))
    }

    /// Chooses among the arms that `push_arms` puts on the stack, and whose type it gives. Every
    /// arm is evaluated, but a failure in one counts only if it is taken.
    fn choice(
        &mut self,
        op: Op,
        span: Span,
        push_arms: impl FnOnce(&mut Self) -> EvalResult<TypeId>,
    ) -> EvalResult<ValueId> {
        let start = self.eval.stack.len();
        let was_deferring = mem::replace(&mut self.eval.reporter.is_deferring, true);
        let ty = push_arms(self);
        self.eval.reporter.is_deferring = was_deferring;
        match ty? {
            TypeId::NONE => {
                let message = format!("every arm is `?`, so this `!{}` has no type", op.name());
                Err(self.fail(TYPE_MISMATCH, span, message))
            }
            ty => self.eval.choose(ty, start),
        }
    }
}
