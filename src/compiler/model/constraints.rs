//! Parses the text of `Constraints` into entries with offsets. It has never heard of operands.

use alloc::{string::String, vec::Vec};
use core::ops::Range;

use pest::{Parser, iterators::Pair};

use self::parser::{Grammar, Rule};

#[allow(dead_code, reason = "the generator lists all rules")]
mod parser {
    pub(super) struct Grammar;
    include!("../../../generated/parsers/constraints.rs");
}

/// What the grammar takes for blanks.
pub(crate) const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

/// What stands between two commas. Ranges are bytes of the whole text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// With the blanks around it.
    pub(crate) whole: Range<usize>,
    /// Without them.
    pub(crate) trimmed: Range<usize>,
    pub(crate) form: Form,
}

/// Each name's range starts at its `$`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Tie([Range<usize>; 2]),
    EarlyClobber(Range<usize>),
    /// Nothing but blanks.
    Blank,
    Malformed,
}

impl Form {
    /// The operands that it names.
    pub(crate) fn names(&self) -> &[Range<usize>] {
        match self {
            Self::Tie(names) => names,
            Self::EarlyClobber(name) => core::slice::from_ref(name),
            Self::Blank | Self::Malformed => &[],
        }
    }
}

/// The entries that are not empty.
///
/// # Errors
/// The grammar takes any text, so only a limit that another user of pest has set for the whole
/// process can stop it. The error is pest's message.
pub(crate) fn parse(text: &str) -> Result<Vec<Entry>, String> {
    let pairs = Grammar::parse(Rule::constraints, text)
        .map_err(|error| error.variant.message().into_owned())?;
    Ok(pairs.filter(|pair| !pair.as_str().is_empty()).map(entry).collect())
}

fn entry(pair: Pair<'_, Rule>) -> Entry {
    let range = |pair: &Pair<'_, Rule>| pair.as_span().start()..pair.as_span().end();
    let whole = range(&pair);
    let Some(body) = pair.into_inner().next() else {
        return Entry { trimmed: whole.clone(), whole, form: Form::Blank };
    };
    let start = body.as_span().start();
    // A malformed entry runs up to the comma, blanks and all.
    let trimmed = start..start + body.as_str().trim_end_matches(BLANKS).len();
    let mut names = body.into_inner().map(|name| range(&name));
    let form = match (names.next(), names.next()) {
        (Some(left), Some(right)) => Form::Tie([left, right]),
        (Some(name), None) => Form::EarlyClobber(name),
        _ => Form::Malformed,
    };
    Entry { whole, trimmed, form }
}

#[cfg(test)]
mod tests {
    use super::{Entry, Form, parse};

    #[test]
    fn a_malformed_entry_leaves_its_neighbours_readable() {
        assert_eq!(
            parse(",$a = $b.c, x ,@earlyclobber $d, ").unwrap(),
            [
                Entry { whole: 1..10, trimmed: 1..10, form: Form::Tie([1..3, 6..10]) },
                Entry { whole: 11..14, trimmed: 12..13, form: Form::Malformed },
                Entry { whole: 15..31, trimmed: 15..31, form: Form::EarlyClobber(29..31) },
                Entry { whole: 32..33, trimmed: 32..33, form: Form::Blank },
            ]
        );
    }
}
