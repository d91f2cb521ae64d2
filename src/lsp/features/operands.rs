//! The `$names` of an instruction's operands, in dags and within strings.
//!
//! To the language they are only text, and one string can serve many instructions. So the records
//! that the statement under the cursor makes are traced, to see where each typed its own.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};
use core::ops::Range;

use super::Document;
use crate::{
    diag::Span,
    lang::{Dag, Record, TokenKind},
    lsp::{
        outline::{ItemId, ItemKind},
        text::{Place, find_word, is_word_char, sort_places},
    },
    util::hash::HashSet,
};

/// The fields that declare operands, results first.
const LISTS: [&str; 2] = ["OutOperandList", "InOperandList"];

/// Tracing one record takes up to a millisecond, and one class may be behind thousands.
const MOST_TRACED: usize = 400;

/// Where one operand of one instruction is named. Each place is the name without its `$`.
pub(super) struct Traced<'a> {
    pub(super) instr: Record<'a>,
    /// In `outs` or `ins`.
    pub(super) declared: Vec<Place>,
    /// Those and all others.
    pub(super) places: Vec<Place>,
}

/// An operand as its list has it.
pub(super) struct Declared<'a> {
    pub(super) name: &'a str,
    pub(super) is_result: bool,
    /// The register class or the like.
    pub(super) kind: Option<Record<'a>>,
}

/// The bytes of the name in each `$name` and `${name}` of a text. `$$` and `\$` name nothing.
pub(super) fn names_in(text: &str) -> impl Iterator<Item = Range<usize>> + '_ {
    text.match_indices('$').filter_map(|(dollar, _)| {
        let before = &text[..dollar];
        let is_second_of_pair = (dollar - before.trim_end_matches('$').len()) % 2 == 1;
        let start = dollar + 1 + usize::from(text[dollar + 1..].starts_with('{'));
        let end = text.len() - text[start..].trim_start_matches(is_word_char).len();
        (start < end && !is_second_of_pair && !before.ends_with('\\')).then_some(start..end)
    })
}

/// The named operands of a record, which has none unless it is an instruction.
pub(super) fn declared_by(record: Record<'_>) -> Vec<Declared<'_>> {
    let mut operands = Vec::new();
    for (list, is_result) in LISTS.into_iter().zip([true, false]) {
        let dag = record.get(record.records().name(list)).and_then(|value| value.as_dag());
        for (value, name) in dag.into_iter().flat_map(Dag::args) {
            // `(addr $base, $offset):$where` also names the parts of an operand.
            let kind = value.as_dag().map_or(value, Dag::operator).as_def();
            let parts = value.as_dag().into_iter().flat_map(Dag::args).map(|(_, part)| part);
            let names = [name].into_iter().chain(parts).flatten();
            operands.extend(names.map(|name| Declared { name, is_result, kind }));
        }
    }
    operands
}

impl<'a> Document<'a> {
    /// The `$name` at an offset, without its `$`.
    pub(super) fn operand_at(&self, offset: usize) -> Option<Place> {
        let position = self.outline.token_at(offset)?;
        let token = &self.outline.tokens[position];
        if !matches!(token.kind, TokenKind::DagName | TokenKind::String | TokenKind::Code) {
            return None;
        }
        let start = token.bytes.start;
        let mut names =
            names_in(self.word(position)).map(|name| start + name.start..start + name.end);
        let name = names.find(|name| (name.start - 1..=name.end).contains(&offset))?;
        Some(Place::new(self.file, name))
    }

    /// The instructions for which a `$name` of this file names an operand.
    pub(super) fn trace(&self, name: &Place) -> impl Iterator<Item = Traced<'a>> {
        let has_operand =
            |&instr: &Record<'a>| declared_by(instr).iter().any(|it| it.name == name.text());
        let instrs = self.records_using(name.bytes.start).into_iter().filter(has_operand);
        let traced = instrs.take(MOST_TRACED).map(|instr| self.trace_in(instr, name.text()));
        traced.filter(|traced| traced.places.contains(name))
    }

    /// The operands that a `$name` stands for, in every instruction that shares their
    /// declarations. With `is_closed`, every other place that they share leads on too.
    pub(super) fn trace_all(&self, name: &Place, is_closed: bool) -> Vec<Traced<'a>> {
        let (mut all, mut instrs) = (Vec::new(), HashSet::default());
        let (mut pending, mut seen) = (vec![name.clone()], HashSet::default());
        while let Some(place) = pending.pop().filter(|_| all.len() < 4 * MOST_TRACED) {
            let document = Document::new(self.analysis, &place.file.path);
            for traced in document.iter().flat_map(|document| document.trace(&place)) {
                if instrs.insert(traced.instr.index()) {
                    let leads = if is_closed { &traced.places } else { &traced.declared };
                    pending.extend(leads.iter().filter(|&it| seen.insert(it.clone())).cloned());
                    all.push(traced);
                }
            }
        }
        all
    }

    /// The same `$name` throughout its statement, for one that is no operand, as in a pattern, or
    /// whose instruction could not be made. Those in dags come first.
    pub(super) fn namesakes(&self, name: &Place) -> Vec<Place> {
        let (mut in_dags, mut in_strings) = (Vec::new(), Vec::new());
        let statement = self.statement_at(name.bytes.start);
        for position in statement.map_or(0..0, |id| self.outline.items[id].tokens.clone()) {
            let token = &self.outline.tokens[position];
            let places = match token.kind {
                TokenKind::DagName => &mut in_dags,
                TokenKind::String => &mut in_strings,
                _ => continue,
            };
            let start = token.bytes.start;
            let found = names_in(self.word(position))
                .map(|it| Place::new(self.file, start + it.start..start + it.end));
            places.extend(found.filter(|place| place.text() == name.text()));
        }
        if !in_dags.is_empty() {
            in_dags.append(&mut in_strings);
        }
        in_dags
    }

    /// The innermost statement around an offset whose text goes into records.
    pub(super) fn statement_at(&self, offset: usize) -> Option<ItemId> {
        let outline = &self.outline;
        let position = outline.token_at(offset)?;
        let is_statement = |&id: &ItemId| match outline.items[id].kind {
            ItemKind::Field | ItemKind::Assignment | ItemKind::Parameter | ItemKind::Check => false,
            ItemKind::Defvar => outline.items[id].parent.is_none(),
            _ => true,
        };
        let id = outline.items_around(position).find(is_statement)?;
        // A `let` that has no `in` yet is meant for the statement after it.
        let item = &outline.items[id];
        let is_loose = item.kind == ItemKind::Let && item.body_opener.is_none();
        outline.items_around(item.tokens.end).next().filter(|_| is_loose).or(Some(id))
    }

    /// The records that the text at an offset may have gone into.
    pub(super) fn records_using(&self, offset: usize) -> Vec<Record<'a>> {
        let Some(id) = self.statement_at(offset) else { return Vec::new() };
        let (outline, records) = (&self.outline, self.records);
        if outline.items[id].kind == ItemKind::Defvar {
            return records.defs_as_defined(records.class("Instruction"));
        }
        let span = self.span(&outline.place(outline.items[id].tokens.clone()));
        let mut found = records.made_in(span.start..span.end);
        for item in [&outline.items[id]].into_iter().chain(outline.descendants(id)) {
            if item.kind == ItemKind::Class && !item.name.is_empty() {
                found.extend(records.defs_as_defined(records.class(self.word(item.name.start))));
            }
        }
        found
    }

    fn trace_in(&self, instr: Record<'a>, name: &str) -> Traced<'a> {
        let mut traced = Traced { instr, declared: Vec::new(), places: Vec::new() };
        let with_dollar = format!("${name}");
        for (field_name, value) in instr.fields() {
            let field = self.records.name(field_name);
            let mut spans = Vec::new();
            if let Some(text) = value.as_str() {
                let uses = names_in(text).filter(|bytes| text[bytes.clone()] == *name);
                spans.extend(uses.map(|bytes| instr.locate_text(field, bytes)));
            } else if value.as_dag().is_some() || value.as_list().is_some() {
                let printed: String = value.to_string();
                let count = find_word(&printed, &with_dollar).count();
                // Arms of an `!if` that were not taken count too, so there may be more.
                let nth = (0..).map(|nth| instr.locate_dag_name(field, name, nth));
                for span in nth.take(if count == 0 { 0 } else { count + 8 }) {
                    if spans.len() >= count && spans.last() == Some(&span) {
                        break;
                    }
                    spans.push(span);
                }
            }
            let places: Vec<Place> =
                spans.iter().filter_map(|&span| self.exactly(span, name)).collect();
            if LISTS.contains(&field_name) {
                traced.declared.extend(places.iter().cloned());
            }
            traced.places.extend(places);
        }
        sort_places(&mut traced.declared);
        sort_places(&mut traced.places);
        traced
    }

    /// The place of a name within a span that holds no more than its `$` or its quotes. Tracing
    /// gives a wider one where the name was computed.
    fn exactly(&self, span: Span, name: &str) -> Option<Place> {
        let place = self.analysis.place(span)?;
        let start = place.bytes.start + place.text().find(name)?;
        let is_exact = place.text().trim_matches(['$', '"']) == name;
        is_exact.then(|| Place::new(&place.file, start..start + name.len()))
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::names_in;

    #[test]
    fn finds_each_spelling_and_skips_the_escapes() {
        let text = r"op {$d|${a}}, $$x $$$y ${k:hex} ${:comment} \$pc é$ $";
        assert_eq!(names_in(text).map(|it| &text[it]).collect::<Vec<_>>(), ["d", "a", "y", "k"]);
    }
}
