//! Collects what the rules find, at the level that the user or the author chose.

use alloc::{format, vec::Vec};

use super::{
    Levels,
    codes::{RULES, UNKNOWN_RULE},
};
use crate::{
    compiler::model::{Tally, as_list_of, brief},
    diag::{Code, Diagnostic, Span, nearest},
    lang::{Name, Record, Records, Value},
};

pub(super) struct Findings<'a, 'l> {
    levels: &'l Levels,
    /// The field in which an author lists the rules that one record may break.
    allowed_rules: Name,
    tally: Tally<'a>,
    count: usize,
}

impl<'a, 'l> Findings<'a, 'l> {
    pub(super) fn new(records: &Records, levels: &'l Levels) -> Self {
        let allowed_rules = records.name("AllowedRules");
        Self { levels, allowed_rules, tally: Tally::default(), count: 0 }
    }

    /// How many times a rule has fired, allowed or not.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Records that `record` breaks a rule at the place that `locate` gives. Records that do so at
    /// one place share a diagnostic, which `describe` gives for the first.
    pub(super) fn add(
        &mut self,
        record: Record<'a>,
        code: Code,
        locate: impl Fn() -> Span,
        describe: impl Fn(Span) -> Diagnostic,
    ) {
        self.record(record, code, "", &locate, &describe);
    }

    /// As [`add`](Self::add), where one place can hold different mistakes for different records.
    pub(super) fn add_with_detail(
        &mut self,
        record: Record<'a>,
        code: Code,
        detail: &str,
        locate: impl Fn() -> Span,
        describe: impl Fn(Span) -> Diagnostic,
    ) {
        self.record(record, code, detail, &locate, &describe);
    }

    #[cold]
    fn record(
        &mut self,
        record: Record<'a>,
        code: Code,
        detail: &str,
        locate: &dyn Fn() -> Span,
        describe: &dyn Fn(Span) -> Diagnostic,
    ) {
        self.count += 1;
        let allowed = record.get(self.allowed_rules).and_then(Value::as_list);
        if let Some(severity) = self.levels.severity(code)
            && !allowed.is_some_and(|mut rules| rules.any(|rule| rule.as_str() == Some(code.name)))
        {
            let span = locate();
            self.tally
                .add(record, (code, span, detail), &|| Diagnostic { severity, ..describe(span) });
        }
    }

    /// Objects to anything in `AllowedRules` that is not the code of a rule.
    pub(super) fn check_allowed_rules(&mut self, record: Record<'a>) {
        let field = self.allowed_rules;
        let Some(value) = record.get(field).filter(|value| !value.is_unset()) else { return };
        let locate = || record.locate_field(field);
        let Some(names) = as_list_of(value, Value::as_str) else {
            return self.add(record, UNKNOWN_RULE, locate, |span| {
                Diagnostic::new(UNKNOWN_RULE, "`AllowedRules` must be a list of strings")
                    .at_saying(span, format!("it is `{}`", brief(value)))
            });
        };
        let codes = RULES.iter().map(|rule| rule.name);
        for name in names.into_iter().filter(|name| !codes.clone().any(|code| code == *name)) {
            self.add_with_detail(record, UNKNOWN_RULE, name, locate, |span| {
                let message = format!("`{}` is not a rule that can be allowed", brief(name));
                let help = match nearest(name, codes.clone()) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => "use the code that a diagnostic shows in square brackets".into(),
                };
                Diagnostic::new(UNKNOWN_RULE, message).at(span).help(help)
            });
        }
    }

    pub(super) fn finish(self) -> Vec<Diagnostic> {
        self.tally.finish()
    }
}
