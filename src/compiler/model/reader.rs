//! Typed reads of fields. A field of the wrong type gets a located error, and reading goes on.
//!
//! A prelude may leave out the fields that it has no use for, so a missing field is no error
//! unless the caller [requires](Reader::require) it.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

use super::{
    codes::{BAD_FIELD, IGNORED_INPUT},
    collector::{Collector, Mistake},
    wording::brief,
};
use crate::{
    diag::{Code, Diagnostic, Severity},
    lang::{Dag, Name, Record, Records, Value},
};

/// A field's name, looked up ahead of a loop. Elsewhere its text will do.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(crate) name: Name,
    pub(crate) text: &'static str,
}

/// A [`Field`], or its text.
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

/// Reads fields, and keeps the diagnostics that arise.
pub(crate) struct Reader<'a> {
    pub(crate) records: &'a Records,
    collector: Collector<'a>,
    error_count: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(records: &'a Records) -> Self {
        Self { records, collector: Collector::default(), error_count: 0 }
    }

    /// The result of a job that has a reader to itself, and that reader's diagnostics.
    pub(crate) fn run<T>(
        records: &'a Records,
        job: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<Diagnostic>) {
        let mut reader = Self::new(records);
        (job(&mut reader), reader.finish())
    }

    /// The diagnostics, in the order of the text.
    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        self.collector.finish()
    }

    pub(crate) fn field(&self, text: &'static str) -> Field {
        text.resolve(self.records)
    }

    /// The defs of a class, in natural order.
    pub(crate) fn all(&self, class: &str) -> Vec<Record<'a>> {
        self.records.defs_of(self.records.class(class))
    }

    /// The defs of a class, in order of definition, which is cheaper.
    pub(crate) fn all_as_defined(&self, class: &str) -> Vec<Record<'a>> {
        self.records.defs_as_defined(self.records.class(class))
    }

    /// How many errors have been reported, repeats included. If it has not risen over some reads,
    /// they gave real values and not stand-ins.
    pub(crate) fn error_count(&self) -> usize {
        self.error_count
    }

    /// Reports an error of a record. `describe` must give the diagnostic a place.
    pub(crate) fn report(&mut self, record: Record<'a>, describe: impl FnOnce() -> Diagnostic) {
        self.report_about(record, "", describe);
    }

    /// As [`report`](Self::report), where errors about different fields may share a place.
    #[cold]
    fn report_about(
        &mut self,
        record: Record<'a>,
        field: &str,
        describe: impl FnOnce() -> Diagnostic,
    ) {
        self.error_count += 1;
        if self.collector.admits(record, Severity::Error) {
            self.collect(record, field, describe());
        }
    }

    /// Reports a warning, which has a place, about a record.
    pub(crate) fn warn(&mut self, record: Record<'a>, warning: Diagnostic) {
        self.collect(record, "", warning);
    }

    fn collect(&mut self, record: Record<'a>, detail: &str, diagnostic: Diagnostic) {
        debug_assert!(diagnostic.primary.is_some(), "a mistake of a record has a place");
        let span = diagnostic.primary.as_ref().map_or(record.span(), |label| label.span);
        let mistake = Mistake { code: diagnostic.code, span, detail: detail.into() };
        self.collector.add(record, mistake, || diagnostic);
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
            self.report_about(record, field.text, || {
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
        self.bit_or(record, field, false)
    }

    #[inline]
    pub(crate) fn bit_or(
        &mut self,
        record: Record<'a>,
        field: impl FieldName,
        default: bool,
    ) -> bool {
        self.read(record, field, "0 or 1", Value::as_bit).unwrap_or(default)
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

    /// As [`text`](Self::text), for text that the tables hand on to be printed.
    pub(crate) fn assembly_text(&mut self, record: Record<'a>, field: impl FieldName) -> &'a str {
        let field = field.resolve(self.records);
        let text = self.text(record, field);
        if !text.is_ascii() && text.contains(char::REPLACEMENT_CHARACTER) {
            let message =
                format!("`{}` of `{}` has bytes that are not UTF-8", field.text, record.name());
            let warning = Diagnostic::new(IGNORED_INPUT, message)
                .at_saying(record.locate_field(field.name), "the tables have U+FFFD in their place")
                .help("save the file as UTF-8");
            self.warn(record, warning);
        }
        text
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
        // Most lists are empty, so the class is looked up only when an item needs it.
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
        self.report_about(record, field.text, || {
            let subject = format!("`{}` of `{}`", field.text, record.name());
            if value.is_unset() {
                // A class that leaves a field for its defs to set is not at fault. Only a `?` that
                // follows the def's name, and so is its own, is.
                let (written, def) = (record.locate_field(field.name), record.span());
                let file = |span| record.records().sources().file(span).map(|file| file.base);
                let is_own = file(written) == file(def) && written > def;
                return Diagnostic::new(BAD_FIELD, format!("{subject} is not set"))
                    .at(if is_own { written } else { def })
                    .help(format!("set it to {wanted}: `let {} = ...;`", field.text));
            }
            Diagnostic::new(BAD_FIELD, format!("{subject} must be {wanted}"))
                .at_saying(record.locate_field(field.name), format!("it is `{}`", brief(value)))
        });
    }
}

/// An integer from 0 to `i32::MAX`.
pub(crate) fn as_amount(value: Value<'_>) -> Option<u32> {
    u32::try_from(i32::try_from(value.as_int()?).ok()?).ok()
}

/// A list of which `convert` takes every item.
pub(crate) fn as_list_of<'a, T>(
    value: Value<'a>,
    convert: impl FnMut(Value<'a>) -> Option<T>,
) -> Option<Vec<T>> {
    value.as_list()?.map(convert).collect()
}

pub(crate) fn operator_of(dag: Dag<'_>) -> Option<Record<'_>> {
    dag.operator().as_def()
}

/// Whether a def derives from the class of a name.
pub(crate) fn is_a(def: Record<'_>, class: &str) -> bool {
    def.is_a(def.records().class(class))
}
