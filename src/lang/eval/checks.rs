//! What a finished record must satisfy: every field has a value, and every `assert` holds.

use alloc::{format, string::String};

use super::{Draft, EvalResult, Evaluator, Raised, pass::Pass};
use crate::{
    diag::Diagnostic,
    lang::{
        codes::{ASSERTION_FAILED, DUMP, TYPE_MISMATCH, UNRESOLVED_VALUE},
        op::Op,
        store::{Check, Def, DefId, ValueId, flag},
    },
};

impl Evaluator {
    /// Outside `field` fields, only a bit may still refer to another field.
    pub(super) fn check_concrete(&mut self, def: DefId) -> EvalResult<()> {
        let Def { layout, origin, name, .. } = *self.store.def(def);
        let store = &self.store;
        let values = store.values_of(store.def(def)).iter().copied().enumerate();
        for (slot, value) in values.filter(|(_, value)| value.is_open()) {
            if store.has(value, flag::CONCRETE) || store.layouts.field(layout, slot).is_loose {
                continue;
            }
            let is_fine = |&bit: &ValueId| match store.op(bit) {
                Op::BitOf => store
                    .as_variable(store.operands_of(bit)[0])
                    .is_some_and(|field| store.layouts.slot(layout, field).is_some()),
                op => op == Op::Var || store.has(bit, flag::CONCRETE),
            };
            if store.op(value) == Op::Bits && store.operands_of(value).iter().all(is_fine) {
                continue;
            }
            let field = store.layouts.field(layout, slot).name;
            let message = format!(
                "`{}` of `{}` has no value: {}",
                store.str_of(field),
                store.str_of(name),
                self.obstacle(def, value)
            );
            self.fail(UNRESOLVED_VALUE, message);
            self.blame_field(origin, field);
            self.in_record(name, origin);
            self.reporter.report();
            return self.spend(10_000);
        }
        Ok(())
    }

    /// Why a value is not concrete, from its innermost part that is not.
    #[cold]
    fn obstacle(&self, def: DefId, mut value: ValueId) -> String {
        let store = &self.store;
        while store.op(value) >= Op::Bits {
            let mut operands = store.operands_of(value).iter().copied();
            let unfinished = |&operand: &ValueId| !store.has(operand, flag::CONCRETE);
            let is_binder = matches!(store.op(value), Op::Foreach | Op::Filter | Op::Foldl);
            let Some(inner) =
                operands.by_ref().take(if is_binder { 2 } else { usize::MAX }).find(unfinished)
            else {
                break;
            };
            value = inner;
        }
        let shown = self.show(value);
        if let Some(name) = store.as_variable(value) {
            return match store.field_of(def, name) {
                Some(ValueId::UNSET) => format!("it needs `{shown}`, which is unset"),
                Some(_) => format!("it needs `{shown}`, which depends on itself"),
                None => format!("it needs `{shown}`, which is not known here"),
            };
        }
        match (
            store.op(value),
            if store.op(value) >= Op::Bits { store.operands_of(value) } else { &[] },
        ) {
            (Op::Cast, &[inner]) => format!(
                "`{}` does not fit in `{}`",
                self.show(inner),
                store.type_name(store.type_of(value))
            ),
            (Op::Element | Op::Slice, &[list, index])
                if list != ValueId::UNSET && index != ValueId::UNSET =>
            {
                format!(
                    "the index `{}` is outside a list of {} elements",
                    self.show(index),
                    store.node(list).len
                )
            }
            (_, operands) if operands.contains(&ValueId::UNSET) => {
                format!("`{shown}` has an operand that is unset")
            }
            _ => format!("`{shown}` cannot be worked out"),
        }
    }

    #[inline]
    pub(super) fn resolve_check(&mut self, mut check: Check, pass: &Pass) -> EvalResult<Check> {
        if let Some(condition) = &mut check.condition {
            *condition = self.resolve(*condition, pass)?;
        }
        Ok(Check { message: self.resolve(check.message, pass)?, ..check })
    }

    /// The assertions, then the dumps.
    pub(super) fn run_checks(&mut self, draft: &Draft) -> EvalResult<()> {
        for is_assertion in [true, false] {
            for check in
                draft.body.checks.iter().filter(|check| check.condition.is_some() == is_assertion)
            {
                self.run_check(check, Some(draft))?;
            }
        }
        Ok(())
    }

    /// Reports what a check has to say. Evaluation goes on after a failed assertion.
    pub(in crate::lang) fn run_check(
        &mut self,
        check: &Check,
        record: Option<&Draft>,
    ) -> EvalResult<()> {
        let (code, message) =
            match check.condition.map(|condition| (condition, self.store.to_number(condition))) {
                Some((_, Some(0))) => (
                    ASSERTION_FAILED,
                    format!("assertion failed: {}", self.show_name(check.message)),
                ),
                Some((_, Some(_))) => return Ok(()),
                Some((condition, None)) => (
                    TYPE_MISMATCH,
                    format!(
                        "an assertion needs a known bit or number, not {}",
                        self.show_typed(condition)
                    ),
                ),
                None if self.store.is_text(check.message) => (DUMP, self.show_name(check.message)),
                None => (
                    TYPE_MISMATCH,
                    format!(
                        "`dump` needs a string, not {}; `!repr` makes one",
                        self.show_typed(check.message)
                    ),
                ),
            };
        self.store.loose_bytes += 1024 + message.len();
        self.reporter.raise(Diagnostic::new(code, message).at(check.span));
        if code != DUMP {
            if self.reporter.is_guarded {
                return Err(Raised);
            } else if let Some(record) = record {
                self.in_record(record.name, record.origin);
            }
        }
        self.reporter.report();
        self.spend(10_000)
    }
}
