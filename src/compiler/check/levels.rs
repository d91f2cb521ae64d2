//! What the user asked to have done about each rule.

use alloc::vec::Vec;

use super::codes::RULES;
use crate::diag::{Code, Severity};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Allow,
    Warn,
    Deny,
}

/// The levels that differ from the rules' own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Levels(Vec<(Code, Level)>);

impl Levels {
    /// Sets a rule's level; the last word wins. False if `code` is not one of [`RULES`].
    #[must_use]
    pub(crate) fn set(&mut self, code: &str, level: Level) -> bool {
        let rule = RULES.iter().find(|rule| rule.name == code);
        self.0.extend(rule.map(|&rule| (rule, level)));
        rule.is_some()
    }

    /// `None` for a rule that is allowed.
    pub(super) fn severity(&self, code: Code) -> Option<Severity> {
        match self.0.iter().rfind(|(rule, _)| *rule == code) {
            None => Some(code.severity),
            Some((_, Level::Allow)) => None,
            Some((_, Level::Warn)) => Some(Severity::Warning),
            Some((_, Level::Deny)) => Some(Severity::Error),
        }
    }
}
