//! How a rule is declared.

use super::{Findings, Level};
use crate::compiler::model::Model;

/// Something that a description should keep to, at a level that the user can change.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    /// Its code, which never changes.
    pub(super) name: &'static str,
    /// Unless the user sets another.
    pub(super) level: Level,
    /// Breaking it leaves a constraint out of the tables, so even a command that applies no rules
    /// must say so.
    pub(super) drops_a_constraint: bool,
}

impl Rule {
    pub(super) const fn new(name: &'static str, level: Level) -> Self {
        Self { name, level, drops_a_constraint: false }
    }

    pub(super) const fn dropping_a_constraint(self) -> Self {
        Self { drops_a_constraint: true, ..self }
    }
}

/// Some rules, and the one pass over the model that checks them.
pub(super) struct Family {
    pub(super) rules: &'static [Rule],
    pub(super) check: for<'a> fn(&Model<'a>, &mut Findings<'a, '_>),
}

/// Declares a constant for each rule of a file, and `FAMILY`, which joins them to that file's
/// function `check`. A new rule is `Warn`, or `Allow` if it is off unless asked for.
macro_rules! rules {
    ($($constant:ident = $level:ident($name:literal) $(.$option:ident())*;)*) => {
        $(const $constant: super::Rule =
            super::Rule::new($name, super::Level::$level) $(.$option())*;)*

        pub(super) const FAMILY: super::Family = super::Family { rules: &[$($constant),*], check };
    };
}
pub(super) use rules;
