//! Typed reads of fields. A field of the wrong type gets a located error, and reading goes on.
//!
//! A prelude may leave out the fields that it has no use for, so a missing field is no error
//! unless the caller [requires](Reader::require) it.

use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Write};

use super::{codes::BAD_FIELD, tally::Tally};
use crate::{
    diag::{Code, Diagnostic, Span},
    lang::{Dag, Name, Record, Records, Value},
};

/// Locating a mistake means tracing a field again, so a flood of them is cut short.
const MOST_LOCATED: usize = 5000;

/// A field's name, looked up ahead of a loop. Elsewhere its text will do.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(crate) name: Name,
    pub(crate) text: &'static str,
}

pub(crate) trait FieldName: Copy {
    fn resolve(self, records: &Records) -> Field;
}

impl FieldName for Field {
    #[inline]
    fn resolve(self, _: &Records) -> Field {
        self
    }
}

impl FieldName for &'static str {
    fn resolve(self, records: &Records) -> Field {
        Field { name: records.name(self), text: self }
    }
}

pub(crate) struct Reader<'a> {
    pub(crate) records: &'a Records,
    errors: Tally<'a>,
    /// The record of each error.
    pub(super) faulty: Vec<Record<'a>>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(records: &'a Records) -> Self {
        Self { records, errors: Tally::default(), faulty: Vec::new() }
    }

    /// The result of a job that has a reader to itself, and that reader.
    pub(crate) fn run<T>(records: &'a Records, job: impl FnOnce(&mut Self) -> T) -> (T, Self) {
        let mut reader = Self::new(records);
        (job(&mut reader), reader)
    }

    pub(crate) fn field(&self, text: &'static str) -> Field {
        text.resolve(self.records)
    }

    /// The defs of a class, in natural order.
    pub(crate) fn all(&self, class: &str) -> Vec<Record<'a>> {
        self.records.defs_of(self.records.class(class))
    }

    pub(crate) fn has_failed(&self) -> bool {
        !self.errors.is_empty()
    }

    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        self.errors.finish()
    }

    /// Reports a mistake of a record. `describe` must give the diagnostic a place.
    #[cold]
    pub(crate) fn report(&mut self, record: Record<'a>, describe: impl FnOnce() -> Diagnostic) {
        self.faulty.push(record);
        if self.faulty.len() <= MOST_LOCATED {
            self.add(record, &describe());
        }
    }

    fn add(&mut self, record: Record<'a>, diagnostic: &Diagnostic) {
        let span = diagnostic.primary.as_ref().map_or(Span::default(), |label| label.span);
        self.errors.add(record, (diagnostic.code, span, ""), &|| diagnostic.clone());
    }

    /// Reports a mistake where a field got its value.
    #[cold]
    pub(crate) fn reject(
        &mut self,
        record: Record<'a>,
        field: &str,
        code: Code,
        message: impl Into<String>,
    ) {
        let field = self.records.name(field);
        self.report(record, || Diagnostic::new(code, message).at(record.locate_field(field)));
    }

    /// Whether a record has a field, which it must.
    pub(crate) fn require(&mut self, record: Record<'a>, field: impl FieldName) -> bool {
        let field = field.resolve(self.records);
        let present = record.get(field.name).is_some();
        if !present {
            self.report(record, || {
                let message = format!("`{}` has no field `{}`", record.name(), field.text);
                Diagnostic::new(BAD_FIELD, message).at(record.span())
            });
        }
        present
    }

    /// Whether a field is there and is not `?`.
    #[inline]
    pub(crate) fn is_set(&self, record: Record<'a>, field: impl FieldName) -> bool {
        record.get(field.resolve(self.records).name).is_some_and(|value| !value.is_unset())
    }

    /// A field's value, if it is there and `convert` takes it. `wanted` says what that takes.
    #[inline]
    pub(crate) fn read<T>(
        &mut self,
        record: Record<'a>,
        field: impl FieldName,
        wanted: impl fmt::Display,
        convert: impl FnOnce(Value<'a>) -> Option<T>,
    ) -> Option<T> {
        let field = field.resolve(self.records);
        let value = record.get(field.name)?;
        let converted = convert(value);
        if converted.is_none() {
            self.mismatch(record, field, value, &wanted);
        }
        converted
    }

    #[inline]
    pub(crate) fn bit(&mut self, record: Record<'a>, field: impl FieldName) -> bool {
        self.read(record, field, "0 or 1", Value::as_bit).unwrap_or(false)
    }

    pub(crate) fn int(&mut self, record: Record<'a>, field: impl FieldName) -> i64 {
        self.read(record, field, "an integer", Value::as_int).unwrap_or(0)
    }

    /// A size or the like, which is neither negative nor huge.
    #[inline]
    pub(crate) fn amount(&mut self, record: Record<'a>, field: impl FieldName) -> u32 {
        self.read(record, field, "an integer from 0 to 2147483647", as_amount).unwrap_or(0)
    }

    #[inline]
    pub(crate) fn text(&mut self, record: Record<'a>, field: impl FieldName) -> &'a str {
        self.read(record, field, "a string", Value::as_str).unwrap_or("")
    }

    pub(crate) fn texts(&mut self, record: Record<'a>, field: impl FieldName) -> Vec<&'a str> {
        let convert = |value| as_list_of(value, Value::as_str);
        self.read(record, field, "a list of strings", convert).unwrap_or_default()
    }

    /// A dag whose operator is the def of a name.
    pub(crate) fn dag(
        &mut self,
        record: Record<'a>,
        field: impl FieldName,
        operator: &str,
    ) -> Option<Dag<'a>> {
        self.read(record, field, format_args!("a dag of the form `({operator} ...)`"), |value| {
            value.as_dag().filter(|&dag| operator_of(dag).is_some_and(|op| op.name() == operator))
        })
    }

    pub(crate) fn def(
        &mut self,
        record: Record<'a>,
        field: impl FieldName,
        class: &str,
    ) -> Option<Record<'a>> {
        let wanted = self.records.class(class);
        self.read(record, field, format_args!("a def of the class `{class}`"), |value| {
            value.as_def().filter(|def| def.is_a(wanted))
        })
    }

    pub(crate) fn defs(
        &mut self,
        record: Record<'a>,
        field: impl FieldName,
        class: &str,
    ) -> Vec<Record<'a>> {
        let (records, mut wanted) = (self.records, None);
        let item = |item: Value<'a>| {
            item.as_def()
                .filter(|def| def.is_a(*wanted.get_or_insert_with(|| records.class(class))))
        };
        let convert = |value| as_list_of(value, item);
        self.read(record, field, format_args!("a list of defs of the class `{class}`"), convert)
            .unwrap_or_default()
    }

    #[cold]
    fn mismatch(
        &mut self,
        record: Record<'a>,
        field: Field,
        value: Value<'a>,
        wanted: &dyn fmt::Display,
    ) {
        self.report(record, || {
            let subject = format!("`{}` of `{}`", field.text, record.name());
            if value.is_unset() {
                // The prelude, where an unset field is mostly last written, is not at fault.
                let (written, own) = (record.locate_field(field.name), record.span());
                let base = |span| record.records().sources().file(span).map(|file| file.base);
                return Diagnostic::new(BAD_FIELD, format!("{subject} is not set"))
                    .at(if base(written) == base(own) && written > own { written } else { own })
                    .help(format!("set it to {wanted}: `let {} = ...;`", field.text));
            }
            Diagnostic::new(BAD_FIELD, format!("{subject} must be {wanted}"))
                .at_saying(record.locate_field(field.name), format!("it is `{}`", brief(value)))
        });
    }
}

pub(crate) fn as_amount(value: Value<'_>) -> Option<u32> {
    u32::try_from(i32::try_from(value.as_int()?).ok()?).ok()
}

pub(crate) fn as_list_of<'a, T>(
    value: Value<'a>,
    mut item: impl FnMut(Value<'a>) -> Option<T>,
) -> Option<Vec<T>> {
    let mut items = Vec::new();
    for value in value.as_list()? {
        items.push(item(value)?);
    }
    Some(items)
}

pub(crate) fn operator_of(dag: Dag<'_>) -> Option<Record<'_>> {
    dag.operator().as_def()
}

/// A value's text, cut short enough for a message.
pub(crate) fn brief(value: impl fmt::Display) -> String {
    cut(&value)
}

fn cut(value: &dyn fmt::Display) -> String {
    struct Cut(String);
    impl Write for Cut {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            for character in text.chars() {
                if self.0.len() >= 60 {
                    return Err(fmt::Error);
                }
                self.0.push(character);
            }
            Ok(())
        }
    }
    let mut text = Cut(String::new());
    if write!(text, "{value}").is_err() {
        text.0.push_str("...");
    }
    text.0
}
