//! Collects what the rules find, at the level that the user or the author chose.

use alloc::{string::String, vec::Vec};

use super::{Levels, Rule, places::Locate};
use crate::{
    compiler::model::{Collector, Implicit, Mistake, SlotId, place},
    diag::{Code, Diagnostic, Severity, Span},
    lang::{Name, Record, Records, Value},
    util::hash::HashMap,
};

/// The field in which an author lists the rules that one record may break.
pub(super) const ALLOWED_RULES: &str = "AllowedRules";

pub(super) struct Findings<'a, 'l> {
    levels: &'l Levels,
    allowed_rules: Name,
    collector: Collector<'a>,
    /// By the index of a record, the rule that objected first to something of it.
    claims: HashMap<(usize, Topic<'a>), (Rule, Severity)>,
    count: usize,
}

/// Something of an instruction in which one mistake can break several rules.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Topic<'a> {
    /// A `bit` field.
    Flag(&'a str),
    /// Whether an input is tied.
    Tie(SlotId),
    /// The class of a slot.
    Class(SlotId),
    /// Whether there is an operand of a name.
    Operand(&'a str),
    /// Which operands are results.
    Results,
    /// Whether a list has the register of a name.
    Register(Implicit, &'a str),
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
        let (collector, claims) = Default::default();
        Self { levels, allowed_rules, collector, claims, count: 0 }
    }

    /// Whether a rule is switched on. Only one that is costly to check need ask.
    pub(super) fn is_wanted(&self, rule: Rule) -> bool {
        self.levels.severity(rule).is_some()
    }

    /// Notes that a rule objects to something of a record. False if it should keep quiet, because
    /// another has done so. A rule that is switched off silences none, nor a warning an error.
    #[cold]
    pub(super) fn claim(&mut self, rule: Rule, record: Record<'a>, topic: Topic<'a>) -> bool {
        self.count += 1;
        let Some(severity) = self.levels.severity(rule) else { return true };
        let (first, of_first) =
            self.claims.entry((record.index(), topic)).or_insert((rule, severity));
        if (*of_first, severity) == (Severity::Warning, Severity::Error) {
            (*first, *of_first) = (rule, severity);
        }
        first.name == rule.name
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
        place: impl Locate<'a>,
        describe: impl FnOnce(Site<'a>) -> Diagnostic,
    ) {
        self.report_with_detail(rule, record, place, "", describe);
    }

    /// As [`report`](Self::report), but records share a diagnostic only if `detail` agrees too.
    pub(super) fn report_with_detail(
        &mut self,
        rule: Rule,
        record: Record<'a>,
        place: impl Locate<'a>,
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
    fn site(&mut self, rule: Rule, record: Record<'a>, place: &dyn Locate<'a>) -> Option<Site<'a>> {
        self.count += 1;
        let severity = self.levels.severity(rule)?;
        let allows = |def: Record<'a>| {
            let allowed = def.get(self.allowed_rules).and_then(Value::as_list);
            allowed.is_some_and(|mut names| names.any(|name| name.as_str() == Some(rule.name)))
        };
        let is_allowed = allows(record) || place.owner().is_some_and(allows);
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

    /// The span of a word that an edit may replace, if the site has it just once.
    pub(super) fn word(self, text: &str) -> Option<Span> {
        place::typed_within(self.records, self.span, text)
    }

    /// The span that an edit may replace, if the site's text was typed just so.
    pub(super) fn typed_as(self, text: &str) -> Option<Span> {
        place::typed_at(self.records, self.span, text)
    }
}
