//! Collects diagnostics so that one mistake which many records inherit is reported once.

use alloc::{format, string::String, vec::Vec};

use super::memo::Sequences;
use crate::{
    diag::{Code, Diagnostic, Span},
    lang::Record,
};

/// Diagnostics, grouped by code and place.
#[derive(Default)]
pub(crate) struct Tally<'a> {
    groups: Vec<(Diagnostic, Vec<Record<'a>>)>,
    positions: Sequences,
}

impl<'a> Tally<'a> {
    /// Counts a mistake of `record`. `detail` tells apart different mistakes at one place, and
    /// `describe` is called only for the first record that has this one.
    pub(crate) fn add(
        &mut self,
        record: Record<'a>,
        (code, span, detail): (Code, Span, &str),
        describe: &dyn Fn() -> Diagnostic,
    ) {
        let mut key = Vec::from([span.start, span.end]);
        key.extend([code.name, " ", detail].concat().bytes().map(u32::from));
        let (position, is_new) = self.positions.number(&key);
        if is_new {
            self.groups.push((describe(), Vec::new()));
        }
        let records = &mut self.groups[position].1;
        if records.last() != Some(&record) {
            records.push(record);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// The diagnostics in the order of the text, each with the way to its first record and the
    /// names of the others.
    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        let describe = |(diagnostic, records): (Diagnostic, Vec<Record<'_>>)| {
            let diagnostic = records[0].with_origin(diagnostic);
            let others = name_list(records[1..].iter().map(|record| record.name()));
            match records.len() {
                1 => diagnostic,
                2 => diagnostic.note(format!("{others} has the same mistake")),
                count => diagnostic.note(format!(
                    "{count} definitions have this mistake; the others are {others}"
                )),
            }
        };
        sorted_by_place(self.groups.into_iter().map(describe).collect())
    }
}

pub(super) fn sorted_by_place(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let start = |each: &Diagnostic| each.primary.as_ref().map_or(0, |label| label.span.start);
    diagnostics.sort_by_key(start);
    diagnostics
}

/// "`a`, `b` and `c`", or the first few and how many more.
pub(crate) fn name_list(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    list(&mut names.into_iter().map(|name| String::from(name.as_ref())))
}

fn list(names: &mut dyn Iterator<Item = String>) -> String {
    const MOST: usize = 12;
    let (mut shown, mut more) = (Vec::new(), 0);
    for name in names {
        if shown.len() < MOST {
            shown.push(format!("`{name}`"));
        } else {
            more += 1;
        }
    }
    if more > 0 {
        shown.push(format!("{more} more"));
    }
    match shown.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => shown.concat(),
    }
}
