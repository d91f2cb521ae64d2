//! What the user asked to have done about each rule.

use super::{Rule, all_rules};
use crate::{diag::Severity, util::hash::HashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Allow,
    Warn,
    Deny,
}

/// The levels that were set, by the code of the rule. The other rules have their own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Levels(HashMap<&'static str, Level>);

impl Levels {
    /// The rules whose breach drops a constraint are warnings, and the others are allowed.
    pub(super) fn of_dropped_constraints() -> Self {
        let level = |rule: Rule| if rule.drops_a_constraint { Level::Warn } else { Level::Allow };
        Self(all_rules().map(|rule| (rule.name, level(rule))).collect())
    }

    /// Sets a rule's level; the last word wins. False if `code` is not that of a rule.
    #[must_use]
    pub(crate) fn set(&mut self, code: &str, level: Level) -> bool {
        let Some(rule) = all_rules().find(|rule| rule.name == code) else { return false };
        self.0.insert(rule.name, level);
        true
    }

    /// `None` for a rule that is allowed.
    pub(super) fn severity(&self, rule: Rule) -> Option<Severity> {
        match self.0.get(rule.name).unwrap_or(&rule.level) {
            Level::Allow => None,
            Level::Warn => Some(Severity::Warning),
            Level::Deny => Some(Severity::Error),
        }
    }
}
