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
    place::Place,
    reader::{Reader, as_list_of},
};
use crate::{
    desc::Opcode,
    diag::Diagnostic,
    lang::{Name, Record, Value},
    util::{
        hash::HashMap,
        ids::{IdVec, table_ids},
        sort,
    },
};

pub(crate) struct Mapping<'a> {
    pub(crate) record: Record<'a>,
    /// The entries of `ValueCols`, each with its values joined by commas.
    pub(crate) columns: Vec<String>,
    /// The keys that map to something, rising.
    pub(crate) keys: Vec<Opcode>,
    /// What the first key maps to in each column, then the second, and so on.
    pub(crate) cells: Vec<Option<Opcode>>,
}

/// The mappings, in natural order. `opcode` is `None` for a def that is no instruction.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    opcode: impl Fn(Record<'a>) -> Option<Opcode>,
) -> Vec<Mapping<'a>> {
    let defs = reader.all("InstrMapping").into_iter();
    defs.filter_map(|def| MappingDef::read(reader, def)?.relate(reader, &opcode)).collect()
}

table_ids! {
    /// An entry of `ValueCols`.
    struct ColumnId;
    /// The instructions that agree on `RowFields`.
    struct RowId;
}

/// The fields of an `InstrMapping`.
struct MappingDef<'a> {
    record: Record<'a>,
    filter_class: &'a str,
    row_fields: FieldList<'a>,
    column_fields: FieldList<'a>,
    key_column: Vec<&'a str>,
    value_columns: IdVec<ColumnId, Vec<&'a str>>,
}

/// `RowFields` or `ColFields`.
struct FieldList<'a> {
    listed_in: &'static str,
    fields: Vec<(&'a str, Name)>,
}

/// What some values of `ColFields` make of an instruction.
struct Role {
    is_key: bool,
    columns: Vec<ColumnId>,
}

/// The instructions of one row, by column.
type Row<'a> = HashMap<ColumnId, Cell<'a>>;

struct Cell<'a> {
    instr: Record<'a>,
    /// A later instruction that wants the same cell, which is an error only if the row has a key.
    rival: Option<Record<'a>>,
}

impl<'a> MappingDef<'a> {
    /// `None` after an error.
    fn read(reader: &mut Reader<'a>, record: Record<'a>) -> Option<Self> {
        let records = reader.records;
        let [row_fields, column_fields] = ["RowFields", "ColFields"].map(|listed_in| {
            let names = reader.texts(record, listed_in).into_iter();
            FieldList { listed_in, fields: names.map(|text| (text, records.name(text))).collect() }
        });
        let key_column = reader.texts(record, "KeyCol");
        let as_columns = |value| as_list_of(value, |column| as_list_of(column, Value::as_str));
        let columns = reader.read(record, "ValueCols", "a list of lists of strings", as_columns);
        let as_class = |value: Value<'a>| value.as_str().filter(|name| records.has_class(name));
        let filter_class = reader.read(record, "FilterClass", "the name of a class", as_class);
        let (columns, filter_class) = (columns?, filter_class?);

        let width = column_fields.fields.len();
        let (field, problem) = if key_column.len() != width {
            ("KeyCol", "must have one value for each of `ColFields`")
        } else if columns.is_empty() {
            ("ValueCols", "must have at least one entry")
        } else if columns.iter().any(|column| column.len() != width) {
            ("ValueCols", "must have, in each entry, one value for each of `ColFields`")
        } else {
            let value_columns = columns.into();
            return Some(Self {
                record,
                filter_class,
                row_fields,
                column_fields,
                key_column,
                value_columns,
            });
        };
        let message = format!("`{field}` of `{}` {problem}", record.name());
        reader.reject(record, field, BAD_FIELD, message);
        None
    }

    /// `None` after an error.
    fn relate(
        &self,
        reader: &mut Reader<'a>,
        opcode: impl Fn(Record<'a>) -> Option<Opcode>,
    ) -> Option<Mapping<'a>> {
        let mut columns_by_text: HashMap<&[&str], Vec<ColumnId>> = HashMap::default();
        for (column, texts) in self.value_columns.entries() {
            columns_by_text.entry(texts).or_default().push(column);
        }
        // Both are keyed by the ids of values, so that each value is printed only once.
        let mut roles: HashMap<Vec<u32>, Role> = HashMap::default();
        let mut row_ids: HashMap<Vec<u32>, RowId> = HashMap::default();
        let mut rows: IdVec<RowId, Row<'a>> = IdVec::default();
        let mut keys = Vec::new();
        for instr in reader.all_as_defined(self.filter_class) {
            let Some(opcode) = opcode(instr) else { continue };
            let column_values = self.value_ids(reader, &self.column_fields, instr)?;
            let role =
                roles.entry(column_values).or_insert_with(|| self.role(instr, &columns_by_text));
            if !role.is_key && role.columns.is_empty() {
                continue;
            }
            let row_values = self.value_ids(reader, &self.row_fields, instr)?;
            let row = *row_ids.entry(row_values).or_insert_with(|| rows.push(Row::default()));
            for &column in &role.columns {
                let cell = rows[row].entry(column);
                cell.and_modify(|cell| cell.rival = Some(instr))
                    .or_insert(Cell { instr, rival: None });
            }
            if role.is_key {
                keys.push((opcode, row, instr));
            }
        }

        keys.retain(|&(_, row, _)| !rows[row].is_empty());
        sort::by_id(&mut keys, |&(opcode, ..)| opcode);
        let mut cells = Vec::new();
        for &(_, row, key) in &keys {
            for column in self.value_columns.ids() {
                let cell = rows[row].get_mut(&column);
                cells.push(cell.as_ref().and_then(|cell| opcode(cell.instr)));
                // Taking the rival spares the other keys of the row a repeat of the error.
                if let Some(Cell { instr, rival }) = cell
                    && let Some(rival) = rival.take()
                {
                    reader.report(rival, || self.ambiguity(key, column, *instr, rival));
                }
            }
        }
        Some(Mapping {
            record: self.record,
            columns: self.value_columns.iter().map(|column| column.join(",")).collect(),
            keys: keys.iter().map(|&(opcode, ..)| opcode).collect(),
            cells,
        })
    }

    /// The id of the value of each field. `None`, after an error, if the instruction lacks one.
    fn value_ids(
        &self,
        reader: &mut Reader<'a>,
        list: &FieldList<'a>,
        instr: Record<'a>,
    ) -> Option<Vec<u32>> {
        let mut ids = Vec::with_capacity(list.fields.len());
        for &(text, name) in &list.fields {
            let Some(value) = instr.get(name) else {
                reader.report(self.record, || {
                    let (name, mapping) = (instr.name(), self.record.name());
                    let message =
                        format!("`{name}` has no field `{text}`, which `{mapping}` compares");
                    Diagnostic::new(BAD_FIELD, message)
                        .at(Place::Field(list.listed_in).locate(self.record))
                        .label(instr.span(), format!("this is a `{}`", self.filter_class))
                });
                return None;
            };
            ids.push(value.id());
        }
        Some(ids)
    }

    fn role(&self, instr: Record<'a>, columns_by_text: &HashMap<&[&str], Vec<ColumnId>>) -> Role {
        let print =
            |value: Value<'_>| value.as_str().map_or_else(|| value.to_string(), String::from);
        let values = self.column_fields.fields.iter().filter_map(|&(_, name)| instr.get(name));
        let printed: Vec<String> = values.map(print).collect();
        let texts: Vec<&str> = printed.iter().map(String::as_str).collect();
        let columns = columns_by_text.get(&texts[..]).cloned().unwrap_or_default();
        Role { is_key: texts == self.key_column, columns }
    }

    fn ambiguity(
        &self,
        key: Record<'_>,
        column: ColumnId,
        first: Record<'_>,
        second: Record<'_>,
    ) -> Diagnostic {
        let [mapping, key, one, other] = [self.record, key, first, second].map(Record::name);
        let column = self.value_columns[column].join(",");
        let message = format!("`{mapping}` maps `{key}` to both `{one}` and `{other}`");
        Diagnostic::new(AMBIGUOUS_MAPPING, message)
            .at_saying(second.span(), format!("this is in the column `{column}`"))
            .label(first.span(), "and so is this, in the same row")
            .note_at(self.record.span(), "the mapping is defined here")
            .help("let the two differ in one of the mapping's `RowFields` or `ColFields`")
    }
}
