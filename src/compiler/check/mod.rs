//! The rules that a description must keep, over the model.
//!
//! Each file that [`FAMILIES`] lists is a *family*: it declares its rules with
//! [`rules!`](rule::rules), and has one function `check`, which walks whatever those are about and
//! reports to [`Findings`]. A family whose rules are all allowed is not run.
//!
//! To add a rule, declare it in the family that it belongs to, or in a new file that
//! [`FAMILIES`] lists. Give it a section in `docs/diagnostics/descriptions.md`, and a case under
//! `tests/cases`. Tests notice if either is missing.
//!
//! A rule says what is wrong from the model alone. Only then is the offending text traced, so a
//! sound description costs no tracing. One mistake gets one diagnostic, so a rule keeps quiet where
//! what it sees is another's doing.

use alloc::vec::Vec;

use crate::{compiler::model::Model, diag::Diagnostic};

mod findings;
mod levels;
mod mentions;
mod rule;
mod subject;

mod allowed_rules;
mod asm;
mod early_clobbers;
mod flags;
mod names;
mod not_encoded;
mod operands;
mod patterns;
mod registers;
mod syntax;
mod ties;

pub(crate) use self::levels::{Level, Levels};
use self::{
    findings::Findings,
    rule::{Family, Rule},
};

/// Diagnostics at one place are shown in this order.
const FAMILIES: &[Family] = &[
    allowed_rules::FAMILY,
    names::FAMILY,
    early_clobbers::FAMILY,
    ties::FAMILY,
    syntax::FAMILY,
    not_encoded::FAMILY,
    operands::FAMILY,
    asm::FAMILY,
    patterns::FAMILY,
    flags::FAMILY,
    registers::FAMILY,
];

/// Every mistake, in the order of the text. The model may be one that was read with errors.
pub(crate) fn run(model: &Model<'_>, levels: &Levels) -> Vec<Diagnostic> {
    let mut findings = Findings::new(model.records, levels);
    for family in FAMILIES {
        if family.rules.iter().any(|&rule| levels.severity(rule).is_some()) {
            (family.check)(model, &mut findings);
        }
    }
    findings.finish()
}

/// A warning for each constraint that the tables leave out, for a command that applies no rules.
pub(crate) fn dropped_constraints(model: &Model<'_>) -> Vec<Diagnostic> {
    let warnings = run(model, &Levels::of_dropped_constraints()).into_iter();
    warnings
        .map(|it| it.note("this command goes on without the constraints that it cannot apply"))
        .collect()
}

/// The code of each rule.
pub(crate) fn rule_names() -> impl Iterator<Item = &'static str> {
    all_rules().map(|rule| rule.name)
}

fn all_rules() -> impl Iterator<Item = Rule> {
    FAMILIES.iter().flat_map(|family| family.rules).copied()
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Level, all_rules};

    #[test]
    fn the_manual_has_just_these_rules_at_their_levels() {
        let page = include_str!("../../../docs/diagnostics/descriptions.md");
        let (rules, _) = page.split_once("\n## missing-target\n").unwrap();
        let sections = rules.split("\n## ").skip(1).filter_map(|it| it.split_once("\n\n"));
        let mut documented: Vec<(&str, &str)> = sections
            .filter(|(title, _)| !title.starts_with(char::is_uppercase))
            .map(|(title, text)| (title, text.split_once('.').unwrap().0))
            .collect();
        let first_sentence = |level| match level {
            Level::Allow => "Off unless asked for",
            Level::Warn => "Warning",
            Level::Deny => "Error",
        };
        let mut registered: Vec<_> =
            all_rules().map(|rule| (rule.name, first_sentence(rule.level))).collect();
        documented.sort_unstable();
        registered.sort_unstable();
        assert_eq!(documented, registered);
    }
}
