//! Read-only views of finished records.

use alloc::{string::String, vec::Vec};
use core::{cmp::Ordering, fmt, ops::Range};
use std::io;

use crate::diag::{Diagnostic, Sources, Span};

/// Every class and def of a description. `Send + Sync`.
pub(crate) struct Records {}

/// A field's name, looked up once so that reading the field is one probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(u32);

/// A class, looked up once. One that the description lacks has no defs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Class(u32);

/// A finished def. Compared and hashed by identity.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a>(&'a Records);

/// The value of a field, or a part of one. Equal values have equal ids; `Display` gives
/// the text that `--print-records` shows.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a>(&'a Records);

/// `(operator:$name argument:$name, ...)`.
#[derive(Clone, Copy)]
pub(crate) struct Dag<'a>(&'a Records);

/// As byte order, but a run of digits with fewer digits sorts first.
pub(crate) fn natural_order(_left: &str, _right: &str) -> Ordering {
    unimplemented!()
}

impl Records {
    pub(crate) fn sources(&self) -> &Sources {
        unimplemented!()
    }
    /// A name that the description never uses is the name of no field.
    pub(crate) fn name(&self, _text: &str) -> Name {
        unimplemented!()
    }
    pub(crate) fn class(&self, _name: &str) -> Class {
        unimplemented!()
    }
    pub(crate) fn has_class(&self, _name: &str) -> bool {
        unimplemented!()
    }
    pub(crate) fn def(&self, _name: &str) -> Option<Record<'_>> {
        unimplemented!()
    }
    /// The defs that derive from a class, in natural order.
    pub(crate) fn defs_of(&self, _class: Class) -> Vec<Record<'_>> {
        unimplemented!()
    }
    /// The defs that derive from a class, in order of definition, which is cheaper.
    pub(crate) fn defs_as_defined(&self, _class: Class) -> Vec<Record<'_>> {
        unimplemented!()
    }
    /// One more than the highest [`Record::index`].
    pub(crate) fn index_bound(&self) -> usize {
        unimplemented!()
    }
    /// Streams the text of `--print-records`. It does its own buffering.
    pub(crate) fn print(&self, _out: &mut (dyn io::Write + Send)) -> io::Result<()> {
        unimplemented!()
    }
    /// Streams the text of `--dump-json`. It does its own buffering.
    pub(crate) fn dump_json(&self, _out: &mut (dyn io::Write + Send)) -> io::Result<()> {
        unimplemented!()
    }
}

impl<'a> Record<'a> {
    /// A dense number, for side tables.
    pub(crate) fn index(self) -> usize {
        unimplemented!()
    }
    pub(crate) fn records(self) -> &'a Records {
        self.0
    }
    pub(crate) fn name(self) -> &'a str {
        unimplemented!()
    }
    pub(crate) fn is_anonymous(self) -> bool {
        unimplemented!()
    }
    pub(crate) fn is_a(self, _class: Class) -> bool {
        unimplemented!()
    }
    /// The names of its classes, ancestors before their heirs.
    pub(crate) fn classes(self) -> Vec<&'a str> {
        unimplemented!()
    }
    /// `None` if it has no such field.
    pub(crate) fn get(self, _field: Name) -> Option<Value<'a>> {
        unimplemented!()
    }
    /// The declared type of a field, as TableGen spells it: `bits<4>`, `list<Register>`.
    pub(crate) fn field_type(self, _field: Name) -> Option<String> {
        unimplemented!()
    }
    pub(crate) fn fields(self) -> Vec<(&'a str, Value<'a>)> {
        unimplemented!()
    }

    /// The name in its `def`, or the `Class<...>` that made an anonymous record.
    pub(crate) fn span(self) -> Span {
        unimplemented!()
    }
    /// Adds a note for each `defm` that led to this record, innermost first.
    pub(crate) fn with_origin(self, _diagnostic: Diagnostic) -> Diagnostic {
        unimplemented!()
    }

    // The rest trace a field through the source again, so they are for diagnostics only.
    // Each falls back on the nearest wider place, and last on `span`.

    /// The `Field = value` that gave a field its final value.
    pub(crate) fn locate_field(self, _field: Name) -> Span {
        unimplemented!()
    }
    /// Where some bytes of a string field's final value were typed.
    pub(crate) fn locate_text(self, _field: Name, _bytes: Range<usize>) -> Span {
        unimplemented!()
    }
    /// Where an argument of a dag field was typed, as a whole: `GPR:$dst`.
    pub(crate) fn locate_argument(self, _field: Name, _index: usize) -> Span {
        unimplemented!()
    }
    /// Where the `nth` `$name`, from 0 in printed order, of a dag or a list of dags was typed.
    pub(crate) fn locate_dag_name(self, _field: Name, _name: &str, _nth: usize) -> Span {
        unimplemented!()
    }
}

impl<'a> Value<'a> {
    /// The same for equal values, so a key for caching what is derived from one.
    pub(crate) fn id(self) -> u32 {
        unimplemented!()
    }
    /// Whether it is `?`.
    pub(crate) fn is_unset(self) -> bool {
        unimplemented!()
    }
    /// A `bit`, or an `int` that is 0 or 1.
    pub(crate) fn as_bit(self) -> Option<bool> {
        unimplemented!()
    }
    /// An `int`, a `bit`, or `bits` that are all known and fit.
    pub(crate) fn as_int(self) -> Option<i64> {
        unimplemented!()
    }
    /// The bits of a `bits` value, lowest first; `None` for one that is not known.
    pub(crate) fn as_bits(self) -> Option<impl ExactSizeIterator<Item = Option<bool>> + 'a> {
        Some(core::iter::empty())
    }
    /// A string or a code literal. Bytes that are not UTF-8 read as U+FFFD.
    pub(crate) fn as_str(self) -> Option<&'a str> {
        unimplemented!()
    }
    pub(crate) fn as_def(self) -> Option<Record<'a>> {
        unimplemented!()
    }
    pub(crate) fn as_list(
        self,
    ) -> Option<impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone + 'a> {
        Some(core::iter::empty())
    }
    pub(crate) fn as_dag(self) -> Option<Dag<'a>> {
        unimplemented!()
    }
}

impl<'a> Dag<'a> {
    pub(crate) fn as_value(self) -> Value<'a> {
        unimplemented!()
    }
    pub(crate) fn operator(self) -> Value<'a> {
        unimplemented!()
    }
    /// The operator's `$name`, without the `$`.
    pub(crate) fn name(self) -> Option<&'a str> {
        unimplemented!()
    }
    pub(crate) fn len(self) -> usize {
        unimplemented!()
    }
    /// An argument and its `$name`. A bare `$name` has the value `?`.
    pub(crate) fn arg(self, _index: usize) -> Option<(Value<'a>, Option<&'a str>)> {
        unimplemented!()
    }
    pub(crate) fn args(
        self,
    ) -> impl ExactSizeIterator<Item = (Value<'a>, Option<&'a str>)> + DoubleEndedIterator + Clone + 'a
    {
        core::iter::empty()
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index() == other.index()
    }
}
impl Eq for Record<'_> {}
impl core::hash::Hash for Record<'_> {
    fn hash<H: core::hash::Hasher>(&self, state: &mut H) {
        self.index().hash(state);
    }
}
impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
impl fmt::Display for Value<'_> {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        unimplemented!()
    }
}
