//! The rules that a description must keep, over the model.
//!
//! Each file that [`FAMILIES`] lists is a *family*: it declares its rules with
//! [`rules!`](rule::rules), and has one function `check`, which walks whatever those are about and
//! reports to [`Findings`]. A family whose rules are all allowed is not run.
//!
//! # Adding a rule
//!
//! 1. Declare it in the family that it belongs to, or in a new file that [`FAMILIES`] lists.
//!    `addresses.rs` is a whole family with one small rule, to copy.
//! 2. Say what is wrong from the model alone, and [report](Findings::report) it. Only then is the
//!    offending text traced, so a sound description costs no tracing. The diagnostic says what goes
//!    wrong in the machine code, in a note, and how to repair it, in the help.
//! 3. If one mistake can break this rule and another, let both [claim](Findings::claim) its topic.
//!    One mistake gets one diagnostic.
//! 4. Give it a section on one of the pages of rules in `docs/diagnostics`, and a failing and a
//!    passing case in `tests/cases/lints`. `cargo test rule` tells if either is missing.
//!
//! | To find | Use |
//! |---|---|
//! | The instructions, with their flags and operands | [`subject::target_subjects`] |
//! | Their `Defs` and `Uses`, and overlaps | [`Model::implicit`], [`Model::overlaps_any`] |
//! | Their patterns | [`subject::Subject::selected_for`], `model.patterns` |
//! | Any other field | `record.get(model.records.name("Field"))` |
//! | Their bits | A family in [`encodings`], which has its own list |
//! | The text to underline | `Place` in the instruction itself, and [`places`] for all else |

use alloc::vec::Vec;

use crate::{compiler::model::Model, diag::Diagnostic};

mod findings;
mod levels;
mod places;
mod rule;
mod subject;

mod addresses;
mod allowed_rules;
mod asm;
mod commuting;
mod control_flow;
mod declarations;
mod early_clobbers;
pub(crate) mod encodings;
mod expansions;
mod facts;
mod hidden_inputs;
mod implicit;
mod lets;
mod mappings;
mod memory;
mod names;
mod not_encoded;
mod operands;
mod patterns;
mod registers;
mod selections;
mod siblings;
mod spelling;
mod syntax;
mod ties;

pub(crate) use self::levels::{Level, Levels};
use self::{
    findings::Findings,
    rule::{Family, Rule},
};

/// Of two rules that [claim](Findings::claim) one topic, the earlier speaks. Diagnostics at one
/// place are shown in this order too.
const FAMILIES: &[Family] = &[
    allowed_rules::FAMILY,
    names::FAMILY,
    early_clobbers::FAMILY,
    ties::FAMILY,
    syntax::FAMILY,
    not_encoded::FAMILY,
    operands::FAMILY,
    asm::FAMILY,
    declarations::FAMILY,
    patterns::FAMILY,
    memory::FAMILY,
    selections::FAMILY,
    implicit::FAMILY,
    control_flow::FAMILY,
    expansions::FAMILY,
    commuting::FAMILY,
    hidden_inputs::FAMILY,
    lets::FAMILY,
    spelling::FAMILY,
    addresses::FAMILY,
    siblings::FAMILY,
    mappings::FAMILY,
    facts::FAMILY,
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
    FAMILIES.iter().flat_map(|family| family.rules).copied().chain(encodings::all_rules())
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::{Level, all_rules};

    #[test]
    fn the_manual_has_just_these_rules_at_their_levels() {
        let pages = [
            include_str!("../../../docs/diagnostics/operands.md"),
            include_str!("../../../docs/diagnostics/flags.md"),
            include_str!("../../../docs/diagnostics/patterns.md"),
            include_str!("../../../docs/diagnostics/other-defs.md"),
            include_str!("../../../docs/diagnostics/encodings.md"),
        ];
        let sections = pages.iter().flat_map(|page| page.split("\n## ").skip(1));
        let mut documented: Vec<(&str, &str)> = sections
            .filter_map(|section| section.split_once("\n\n"))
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
