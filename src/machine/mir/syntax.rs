//! The generated parser of `grammar/mir.pest`, and the parts of what it parses, by name.

use alloc::string::String;

use pest::{Parser, error::ErrorVariant, iterators::Pair};

pub(super) use generated::Rule;

#[allow(clippy::all, missing_docs, dead_code, unused, unreachable_pub)]
mod generated {
    use alloc::boxed::Box;

    pub(super) struct Grammar;
    include!("../../../generated/parsers/mir.rs");
}

/// Why a rule took nothing.
pub(super) enum Failure {
    /// The text does not start as the rule asks.
    Mismatch,
    /// pest gave up, in these words. Its limits hold for the whole process, so another parser in
    /// the user's program may have set one.
    Limit(String),
}

/// As much of the start of a line as a rule takes, and the rest.
pub(super) fn parse(rule: Rule, line: &str) -> Result<(Syntax<'_>, &str), Failure> {
    let mut pairs = generated::Grammar::parse(rule, line).map_err(|error| match error.variant {
        ErrorVariant::CustomError { message } => Failure::Limit(message),
        ErrorVariant::ParsingError { .. } => Failure::Mismatch,
    })?;
    let pair = pairs.next().ok_or(Failure::Mismatch)?;
    let rest = &line[pair.as_span().end()..];
    Ok((Syntax(pair), rest))
}

/// The text that one rule took.
pub(super) struct Syntax<'t>(Pair<'t, Rule>);

impl<'t> Syntax<'t> {
    pub(super) fn rule(&self) -> Rule {
        self.0.as_rule()
    }

    pub(super) fn text(&self) -> &'t str {
        self.0.as_str()
    }

    /// What the rules inside it took, in the order of the text.
    pub(super) fn parts(&self) -> impl Iterator<Item = Self> + use<'t> {
        self.0.clone().into_inner().map(Self)
    }

    /// The text of the part that a rule took, if there is one.
    pub(super) fn optional(&self, rule: Rule) -> Option<&'t str> {
        self.parts().find(|part| part.rule() == rule).map(|part| part.text())
    }

    /// The text of a part that the grammar requires.
    pub(super) fn part(&self, rule: Rule) -> &'t str {
        let part = self.optional(rule);
        debug_assert!(part.is_some(), "a {:?} has a {rule:?}", self.rule());
        part.unwrap_or(self.text())
    }
}
