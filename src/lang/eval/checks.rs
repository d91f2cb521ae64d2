//! What a finished record must satisfy: every field has a value, and every `assert` holds.

use alloc::{format, string::String};
use core::iter;

use super::{Draft, EvalResult, Evaluator, Raised, Report, resolver::Resolver};
use crate::{
    diag::Diagnostic,
    lang::{
        codes::{ASSERTION_FAILED, DUMP, TYPE_MISMATCH, UNRESOLVED_VALUE},
        op::Op,
        store::{Check, Def, DefId, Layout, Run, Slot, ValueId, flag, next_open},
    },
    util::ids::TableId,
};

/// What a diagnostic counts as, here and when it is shown.
const STEPS_PER_REPORT: u64 = 10_000;

impl Evaluator {
    /// Outside `field` fields, only a bit may still refer to another field.
    pub(super) fn check_concrete(&mut self, def: DefId) -> EvalResult<()> {
        let store = &self.store;
        let (Def { origin, name, .. }, fields) = (*store.def(def), store.fields_of(def));
        let layout = fields.layout;
        let is_allowed = |index, value: ValueId| {
            store.has(value, flag::CONCRETE)
                || store.layouts.field(layout, Slot::from_index(index)).has_field_keyword
                || self.is_encoding(value, layout)
        };
        let (values, mut next) = (store.values_of(fields), 0);
        let mut open = iter::from_fn(|| next_open(values, &mut next));
        let Some((index, value)) = open.find(|&(index, value)| !is_allowed(index, value)) else {
            return Ok(());
        };
        let field = store.layouts.field(layout, Slot::from_index(index)).name;
        let message = format!(
            "`{}` of `{}` has no value: {}",
            store.str_of(field),
            store.str_of(name),
            self.why_unresolved(def, value)
        );
        // The record is still made, so that its users bring no further errors.
        self.fail(UNRESOLVED_VALUE, message);
        self.blame_field(origin, field);
        self.in_record(name, origin);
        self.reporter.report();
        self.spend(STEPS_PER_REPORT)
    }

    /// Whether it is `bits` whose every bit is concrete, a variable, or a bit of one of the
    /// record's fields (bits-references.td).
    fn is_encoding(&self, value: ValueId, layout: Layout) -> bool {
        let store = &self.store;
        if store.op(value) != Op::Bits {
            return false;
        }
        let bits = store.node(value);
        store.runs[store.runs_of(bits)].iter().all(|&Run { whole, start, .. }| {
            let name = store.as_variable(whole);
            if store.operand(bits, start as usize) == whole {
                name.is_some() || store.has(whole, flag::CONCRETE)
            } else {
                name.is_some_and(|name| store.layouts.slot(layout, name).is_some())
            }
        })
    }

    /// Why a value is not concrete, from its innermost part that is not.
    #[cold]
    fn why_unresolved(&self, def: DefId, mut value: ValueId) -> String {
        let store = &self.store;
        let operands_of = |value| match store.op(value) {
            op if op.has_operands() => store.operands_of(value),
            _ => &[],
        };
        loop {
            // The body of a `!foreach` is never concrete, and never the reason.
            let count = if store.op(value).is_binder() { 2 } else { usize::MAX };
            let mut operands = operands_of(value).iter().take(count);
            match operands.find(|&&operand| !store.has(operand, flag::CONCRETE)) {
                Some(&inner) => value = inner,
                None => break,
            }
        }
        let shown = self.show(value);
        if let Some(name) = store.as_variable(value) {
            return match store.field_of(def, name) {
                Some(ValueId::UNSET) => format!("it needs `{shown}`, which is unset"),
                Some(bits)
                    if store.op(bits) == Op::Bits
                        && operands_of(bits).contains(&ValueId::UNSET) =>
                {
                    format!("it needs `{shown}`, which has bits that are unset")
                }
                Some(_) => format!("it needs `{shown}`, which depends on itself"),
                None => format!("it needs `{shown}`, which is not known here"),
            };
        }
        match (store.op(value), operands_of(value)) {
            (Op::Cast, &[inner]) => {
                let ty = store.type_name(store.type_of(value));
                format!("`{}` does not fit in `{ty}`", self.show(inner))
            }
            (_, operands) if operands.contains(&ValueId::UNSET) => {
                format!("`{shown}` has an operand that is unset")
            }
            (Op::Sort, _) => {
                format!("the keys of `{shown}` are not all known numbers, or all known strings")
            }
            (Op::Element | Op::Slice, &[list, index]) => {
                let len = store.node(list).len();
                format!("the index `{}` is outside a list of {len} elements", self.show(index))
            }
            _ => format!("`{shown}` cannot be worked out"),
        }
    }

    #[inline]
    pub(super) fn resolve_check(
        &mut self,
        mut check: Check,
        resolver: &Resolver,
    ) -> EvalResult<Check> {
        if let Some(condition) = &mut check.condition {
            *condition = self.resolve(*condition, resolver)?;
        }
        Ok(Check { message: self.resolve(check.message, resolver)?, ..check })
    }

    /// The assertions, then the dumps, whichever was written first.
    pub(super) fn run_checks(&mut self, draft: &Draft) -> EvalResult<()> {
        if draft.body.checks.is_empty() {
            return Ok(());
        }
        for is_assertion in [true, false] {
            for check in &draft.body.checks {
                if check.condition.is_some() == is_assertion {
                    self.run_check(check, Some(draft))?;
                }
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
        let Some(diagnostic) = self.outcome(check) else { return Ok(()) };
        let is_error = diagnostic.is_error();
        self.store.loose_bytes += Report::BYTES + diagnostic.message.len();
        self.reporter.raise(diagnostic.at(check.span));
        if is_error && self.reporter.is_speculating {
            return Err(Raised);
        } else if is_error && let Some(record) = record {
            self.in_record(record.name, record.origin);
        }
        self.reporter.report();
        self.spend(STEPS_PER_REPORT)
    }

    /// `None` for an assertion that holds.
    #[inline]
    fn outcome(&self, check: &Check) -> Option<Diagnostic> {
        let (code, message) = match check.condition {
            Some(condition) => match self.store.to_number(condition) {
                Some(0) => {
                    let message = self.show_name(check.message);
                    (ASSERTION_FAILED, format!("assertion failed: {message}"))
                }
                Some(_) => return None,
                None => {
                    let found = self.show_typed(condition);
                    (
                        TYPE_MISMATCH,
                        format!("an assertion needs a known bit or number, not {found}"),
                    )
                }
            },
            None if self.store.is_text(check.message) => (DUMP, self.show_name(check.message)),
            None => {
                let found = self.show_typed(check.message);
                (TYPE_MISMATCH, format!("`dump` needs a string, not {found}; `!repr` makes one"))
            }
        };
        Some(Diagnostic::new(code, message))
    }
}
