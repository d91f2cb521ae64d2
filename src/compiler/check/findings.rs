//! Collects what the rules find, at the level that the user or the author chose.

use alloc::{string::String, vec::Vec};

use super::{Levels, Rule};
use crate::{
    compiler::model::{
        Collector, Mistake,
        place::{self, Place},
    },
    diag::{Code, Diagnostic, Span},
    lang::{Name, Record, Records, Value},
};

/// The field in which an author lists the rules that one record may break.
pub(super) const ALLOWED_RULES: &str = "AllowedRules";

pub(super) struct Findings<'a, 'l> {
    levels: &'l Levels,
    allowed_rules: Name,
    collector: Collector<'a>,
    count: usize,
}

/// Where a rule was broken. It starts the diagnostic.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    records: &'a Records,
    code: Code,
    pub(super) span: Span,
}

impl<'a, 'l> Findings<'a, 'l> {
    pub(super) fn new(records: &Records, levels: &'l Levels) -> Self {
        let allowed_rules = records.name(ALLOWED_RULES);
        Self { levels, allowed_rules, collector: Collector::default(), count: 0 }
    }

    /// How many times a rule has fired, allowed or not.
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// Reports that `record` breaks a rule at a place. Records that do so at one place in the
    /// source share a diagnostic, which `describe` gives for the first.
    pub(super) fn report(
        &mut self,
        rule: Rule,
        record: Record<'a>,
        place: Place<'_>,
        describe: impl FnOnce(Site<'a>) -> Diagnostic,
    ) {
        self.report_with_detail(rule, record, place, "", describe);
    }

    /// As [`report`](Self::report), but records share a diagnostic only if `detail` agrees too.
    pub(super) fn report_with_detail(
        &mut self,
        rule: Rule,
        record: Record<'a>,
        place: Place<'_>,
        detail: &str,
        describe: impl FnOnce(Site<'a>) -> Diagnostic,
    ) {
        if let Some(site) = self.site(rule, record, &place) {
            let mistake = Mistake { code: site.code, span: site.span, detail: detail.into() };
            self.collector.add(record, mistake, || describe(site));
        }
    }

    /// `None` if the finding is not to be shown.
    #[cold]
    fn site(&mut self, rule: Rule, record: Record<'a>, place: &Place<'_>) -> Option<Site<'a>> {
        self.count += 1;
        let severity = self.levels.severity(rule)?;
        let allowed = record.get(self.allowed_rules).and_then(Value::as_list);
        let is_allowed =
            allowed.is_some_and(|mut names| names.any(|name| name.as_str() == Some(rule.name)));
        if is_allowed || !self.collector.admits(record, severity) {
            return None;
        }
        let code = Code { name: rule.name, severity };
        Some(Site { records: record.records(), code, span: place.locate(record) })
    }

    pub(super) fn finish(self) -> Vec<Diagnostic> {
        self.collector.finish()
    }
}

impl Site<'_> {
    /// A diagnostic that underlines the site.
    pub(super) fn diagnostic(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self.code, message).at(self.span)
    }

    /// The same, with words beside the underlining.
    pub(super) fn labelled(
        self,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(self.code, message).at_saying(self.span, label)
    }

    /// The span that an edit may replace, if the site's text was typed just so.
    pub(super) fn typed_as(self, text: &str) -> Option<Span> {
        place::typed_at(self.records, self.span, text)
    }
}
