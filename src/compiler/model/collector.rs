//! Collects diagnostics, so that a mistake which many records inherit is reported once, with a
//! count, and in the user's own file.

use alloc::{format, string::String, vec::Vec};

use super::{place::is_in_prelude, wording::name_list};
use crate::{
    diag::{Code, Diagnostic, Severity, Span},
    lang::Record,
    util::{
        hash::{HashMap, HashSet},
        ids::{IdVec, table_ids},
        sort,
    },
};

/// How many errors, and how many warnings, of one record are shown. Each is traced through a whole
/// field, so showing all would take the square of the time in a long one.
const MOST_OF_A_RECORD: usize = 100;

/// What makes the mistakes of two records the same mistake.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Mistake {
    pub(crate) code: Code,
    pub(crate) span: Span,
    /// Tells apart different mistakes at one place. Often empty.
    pub(crate) detail: String,
}

/// Diagnostics, grouped by mistake.
#[derive(Default)]
pub(crate) struct Collector<'a> {
    groups: IdVec<GroupId, Group<'a>>,
    group_ids: HashMap<Mistake, GroupId>,
    /// The records of each group, so that none is counted twice.
    memberships: HashSet<(GroupId, Record<'a>)>,
    counts: HashMap<(Record<'a>, Severity), Count>,
}

table_ids! {
    struct GroupId;
}

struct Group<'a> {
    /// As it was described for the first record.
    diagnostic: Diagnostic,
    records: Vec<Record<'a>>,
    /// A record of which this is the last mistake that there was room for.
    last_of: Option<Record<'a>>,
}

/// The errors, or the warnings, of one record.
#[derive(Default)]
struct Count {
    shown: usize,
    withheld: usize,
}

impl<'a> Collector<'a> {
    /// Whether there is room for another mistake of a record. If not, it is counted as withheld.
    pub(crate) fn admits(&mut self, record: Record<'a>, severity: Severity) -> bool {
        let count = self.counts.entry((record, severity)).or_default();
        let has_room = count.shown < MOST_OF_A_RECORD;
        count.withheld += usize::from(!has_room);
        has_room
    }

    /// Adds a mistake of a record. `describe` is called only if no other record has it.
    pub(crate) fn add(
        &mut self,
        record: Record<'a>,
        mut mistake: Mistake,
        describe: impl FnOnce() -> Diagnostic,
    ) {
        // The prelude only passes on what it was given, so the def that gave it is at fault.
        let records = record.records();
        let blames_def =
            is_in_prelude(records, mistake.span) && !is_in_prelude(records, record.span());
        if blames_def {
            mistake.span = record.span();
        }
        let severity = mistake.code.severity;
        let id = *self.group_ids.entry(mistake).or_insert_with(|| {
            let diagnostic = if blames_def { moved_to_def(describe(), record) } else { describe() };
            self.groups.push(Group { diagnostic, records: Vec::new(), last_of: None })
        });
        if self.memberships.insert((id, record)) {
            let group = &mut self.groups[id];
            group.records.push(record);
            let count = self.counts.entry((record, severity)).or_default();
            count.shown += 1;
            if count.shown == MOST_OF_A_RECORD {
                group.last_of.get_or_insert(record);
            }
        }
    }

    /// The diagnostics in the order of the text, each with the way to its first record and the
    /// names of the others.
    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::with_capacity(self.groups.len());
        for Group { diagnostic, records, last_of } in self.groups {
            let severity = diagnostic.severity;
            let mut diagnostic = records[0].with_origin(diagnostic);
            diagnostic.records = records.iter().map(|record| record.name().into()).collect();
            let others = name_list(records[1..].iter().map(|record| record.name()));
            diagnostic = match records.len() {
                1 => diagnostic,
                2 => diagnostic.note(format!("{others} has the same mistake")),
                count => diagnostic.note(format!(
                    "{count} definitions have this mistake; the others are {others}"
                )),
            };
            if let Some(record) = last_of
                && let withheld @ 1.. = self.counts[&(record, severity)].withheld
            {
                let name = record.name();
                diagnostic = diagnostic
                    .note(format!("further mistakes of `{name}` are not shown: {withheld} in all"));
            }
            diagnostics.push(diagnostic);
        }
        sort_by_place(&mut diagnostics);
        diagnostics
    }
}

/// Those at one place keep their order.
pub(crate) fn sort_by_place(diagnostics: &mut [Diagnostic]) {
    let start = |each: &Diagnostic| Some(each.primary.as_ref()?.span.start);
    sort::by(diagnostics, |a, b| start(a).cmp(&start(b)));
}

/// Turns a diagnostic at a line of the prelude into one at a def, with that line as a note.
fn moved_to_def(mut diagnostic: Diagnostic, def: Record<'_>) -> Diagnostic {
    // The prelude is not the user's to edit.
    diagnostic.suggestions.clear();
    match diagnostic.primary.take() {
        Some(label) => diagnostic
            .at_saying(def.span(), label.text)
            .note_at(label.span, "it gets the value from this class"),
        None => diagnostic.at(def.span()),
    }
}
