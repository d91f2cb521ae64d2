//! The relations between instructions that `InstrMapping` defs describe.
//!
//! The instructions of `FilterClass` are grouped into rows by their `RowFields`. One whose
//! `ColFields` equal `KeyCol` is a key, and maps for each entry of `ValueCols` to the instruction
//! of its row that has those values. Columns are compared as printed, without quotes.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};

use super::{
    codes::{AMBIGUOUS_MAPPING, BAD_FIELD},
    memo::Memo,
    order,
    reader::{Reader, as_list_of},
};
use crate::{
    diag::Diagnostic,
    lang::{Name, Record, Value},
};

pub(crate) struct Mapping<'a> {
    pub(crate) record: Record<'a>,
    /// The entries of `ValueCols`, each with its values joined by commas.
    pub(crate) columns: Vec<String>,
    /// The opcodes that have a form in some column, rising.
    pub(crate) keys: Vec<u32>,
    /// For each column of each key, one more than an opcode, or 0.
    pub(crate) cells: Vec<u32>,
}

/// The mappings, in natural order.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    opcode: impl Fn(Record<'a>) -> Option<u32>,
) -> Vec<Mapping<'a>> {
    let defs = reader.all("InstrMapping").into_iter();
    defs.filter_map(|def| Spec::read(reader, def)?.relate(reader, &opcode)).collect()
}

/// The fields of an `InstrMapping`.
struct Spec<'a> {
    record: Record<'a>,
    filter: &'a str,
    row_fields: Vec<(&'a str, Name)>,
    column_fields: Vec<(&'a str, Name)>,
    key: Vec<&'a str>,
    columns: Vec<Vec<&'a str>>,
}

/// What an instruction's `ColFields` make it.
#[derive(Default)]
struct Place {
    is_key: bool,
    columns: Vec<usize>,
}

/// An instruction in one cell of one row, and a second one if there is.
type Cell<'a> = Option<(Record<'a>, Option<Record<'a>>)>;

impl<'a> Spec<'a> {
    fn read(reader: &mut Reader<'a>, record: Record<'a>) -> Option<Self> {
        let records = reader.records;
        let mut fields = |field| -> Vec<_> {
            reader.texts(record, field).into_iter().map(|name| (name, records.name(name))).collect()
        };
        let (row_fields, column_fields) = (fields("RowFields"), fields("ColFields"));
        let key = reader.texts(record, "KeyCol");
        let lists = |value| as_list_of(value, |column| as_list_of(column, Value::as_str));
        let columns = reader.read(record, "ValueCols", "a list of lists of strings", lists)?;
        let is_class = |value: Value<'a>| value.as_str().filter(|name| records.has_class(name));
        let filter = reader.read(record, "FilterClass", "the name of a class", is_class)?;

        let width = column_fields.len();
        let (field, problem) = if key.len() != width {
            ("KeyCol", "must have one value for each of `ColFields`")
        } else if columns.is_empty() {
            ("ValueCols", "must have at least one entry")
        } else if columns.iter().any(|column| column.len() != width) {
            ("ValueCols", "must have, in each entry, one value for each of `ColFields`")
        } else {
            return Some(Self { record, filter, row_fields, column_fields, key, columns });
        };
        reader.reject(
            record,
            field,
            BAD_FIELD,
            format!("`{field}` of `{}` {problem}", record.name()),
        );
        None
    }

    fn relate(
        &self,
        reader: &mut Reader<'a>,
        opcode: impl Fn(Record<'a>) -> Option<u32>,
    ) -> Option<Mapping<'a>> {
        let width = self.columns.len();
        let mut column_groups = Groups::new("ColFields", &self.column_fields);
        let mut row_groups = Groups::new("RowFields", &self.row_fields);
        let mut places: Vec<Place> = Vec::new();
        let mut table: Vec<Cell<'a>> = Vec::new();
        let mut keys = Vec::new();
        for def in reader.records.defs_as_defined(reader.records.class(self.filter)) {
            let Some(opcode) = opcode(def) else { continue };
            let group = column_groups.number(reader, self, def)?;
            if group == places.len() {
                places.push(self.place(def));
            }
            let place = &places[group];
            if !place.is_key && place.columns.is_empty() {
                continue;
            }
            let row = row_groups.number(reader, self, def)? * width;
            table.resize(table.len().max(row + width), None);
            for &column in &place.columns {
                let cell = &mut table[row + column];
                *cell = Some(cell.map_or((def, None), |(first, _)| (first, Some(def))));
            }
            if place.is_key {
                keys.push((opcode, row, def));
            }
        }

        let positions = order::of_numbers(keys.iter().map(|&(opcode, ..)| opcode));
        let mut keys = order::apply(keys, &positions);
        keys.retain(|&(_, row, _)| table[row..row + width].iter().any(Option::is_some));
        let mut cells = Vec::with_capacity(keys.len() * width);
        for &(_, row, key) in &keys {
            for (column, &cell) in table[row..row + width].iter().enumerate() {
                if let Some((first, Some(second))) = cell {
                    reader.report(second, || self.ambiguity(key, column, first, second));
                }
                cells.push(cell.and_then(|(def, _)| opcode(def)).map_or(0, |op| op + 1));
            }
        }
        let columns = self.columns.iter().map(|column| column.join(",")).collect();
        let keys = keys.into_iter().map(|(opcode, ..)| opcode).collect();
        Some(Mapping { record: self.record, columns, keys, cells })
    }

    fn place(&self, def: Record<'a>) -> Place {
        let print =
            |value: Value<'_>| value.as_str().map_or_else(|| value.to_string(), String::from);
        let values = self.column_fields.iter().filter_map(|&(_, name)| def.get(name));
        let values: Vec<String> = values.map(print).collect();
        let columns = (0..self.columns.len()).filter(|&column| self.columns[column] == values);
        Place { is_key: self.key == values, columns: columns.collect() }
    }

    fn ambiguity(
        &self,
        key: Record<'_>,
        column: usize,
        first: Record<'_>,
        second: Record<'_>,
    ) -> Diagnostic {
        let [mapping, key, one, other] = [self.record, key, first, second].map(Record::name);
        let column = self.columns[column].join(",");
        let message = format!("`{mapping}` maps `{key}` to both `{one}` and `{other}`");
        Diagnostic::new(AMBIGUOUS_MAPPING, message)
            .at_saying(second.span(), format!("this is in the column `{column}`"))
            .label(first.span(), "and so is this, in the same row")
            .note_at(self.record.span(), "the mapping is defined here")
            .help("let the two differ in one of the mapping's `RowFields` or `ColFields`")
    }
}

/// Numbers the different values of some fields taken together, from 0 as they are met.
struct Groups<'s> {
    listed_in: &'static str,
    /// For each field, the number of the values so far, by that before it and its own value's id.
    fields: Vec<(&'s str, Name, Memo<u32>)>,
}

impl<'s> Groups<'s> {
    fn new(listed_in: &'static str, fields: &[(&'s str, Name)]) -> Self {
        let fields = fields.iter().map(|&(text, name)| (text, name, Memo::default())).collect();
        Self { listed_in, fields }
    }

    /// `None`, after an error, if the instruction lacks a field.
    fn number<'a>(
        &mut self,
        reader: &mut Reader<'a>,
        spec: &Spec<'a>,
        def: Record<'a>,
    ) -> Option<usize> {
        let mut number = 0;
        for (text, name, numbers) in &mut self.fields {
            let Some(value) = def.get(*name) else {
                reader.report(spec.record, || {
                    let (instr, mapping) = (def.name(), spec.record.name());
                    let message =
                        format!("`{instr}` has no field `{text}`, which `{mapping}` compares");
                    Diagnostic::new(BAD_FIELD, message)
                        .at(spec.record.locate_field(def.records().name(self.listed_in)))
                        .label(def.span(), format!("this is a `{}`", spec.filter))
                });
                return None;
            };
            let next = numbers.len() as u32;
            number = *numbers.get_or_make((number, value.id()), || next);
        }
        Some(number as usize)
    }
}
