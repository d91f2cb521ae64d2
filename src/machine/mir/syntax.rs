//! The generated parser of `grammar/mir.pest`.

use pest::Parser;

pub(super) use generated::Rule;

pub(super) type Pair<'t> = pest::iterators::Pair<'t, Rule>;

#[allow(clippy::all, missing_docs, dead_code, unused, unreachable_pub)]
mod generated {
    use alloc::boxed::Box;

    pub(super) struct Grammar;
    include!("../../../generated/parsers/mir.rs");
}

/// As much of the start of a line as a rule takes, and the rest.
pub(super) fn parse(rule: Rule, line: &str) -> Option<(Pair<'_>, &str)> {
    let pair = generated::Grammar::parse(rule, line).ok()?.next()?;
    let rest = &line[pair.as_span().end()..];
    Some((pair, rest))
}

/// The text of a pair's first child, or else its own.
pub(super) fn first(pair: Pair<'_>) -> &str {
    let own = pair.as_str();
    pair.into_inner().next().map_or(own, |child| child.as_str())
}
