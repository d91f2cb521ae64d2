//! Read-only views of finished records: all that the rest of the crate sees of the store.
//!
//! They run on their caller's stack, which may be small, so none of them recurses over a value.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::{
    cmp::Ordering,
    fmt,
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};
#[cfg(feature = "cli")]
use std::io;
use std::sync::OnceLock;

use super::{
    Limits,
    index::Index,
    limits::Limit,
    op::Op,
    output,
    select::ParentIndex,
    store::{ClassId, DagParts, Def, DefId, Fields, Layout, Slot, Store, ValueId},
    syntax::Macros,
    trace::Outlines,
};
use crate::{
    diag::{Diagnostic, Sources, Span},
    util::ids::TableId,
};

const LIKELY_SLOTS: usize = 1024;

/// Every class and def of a description. `Send + Sync`.
pub(crate) struct Records {
    pub(super) store: Store,
    pub(super) sources: Sources,
    pub(super) macros: Macros,
    pub(super) outlines: Outlines,
    /// Empty unless they were read for an editor.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `lookup` reads it"))]
    pub(super) index: Index,
    limits: Limits,
    pub(super) parents: OnceLock<ParentIndex>,
    /// By the last bits of a field's name, the slot in which it was last found. The records that are
    /// read in turn mostly agree on that. It is boxed, since the caller's stack may be small.
    likely_slots: Box<[AtomicU32; LIKELY_SLOTS]>,
}

/// A field's name, looked up once so that reading the field is one probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(pub(super) ValueId);

/// A class, looked up once. One that the description lacks has no defs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Class(pub(super) Option<ClassId>);

/// A finished def, with the value that refers to it and leads to its fields. Compared and hashed by identity.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a>(pub(super) &'a Records, pub(super) DefId, ValueId);

/// The value of a field, or a part of one. Equal values have equal ids; `Display` gives
/// the text that `--print-records` shows.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a>(pub(super) &'a Records, pub(super) ValueId);

/// `(operator:$name argument:$name, ...)`.
#[derive(Clone, Copy)]
pub(crate) struct Dag<'a>(Value<'a>, DagParts<'a>);

/// As byte order, but a run of digits with fewer digits sorts first: `r9` before `r10`.
pub(crate) fn natural_order(left: impl AsRef<[u8]>, right: impl AsRef<[u8]>) -> Ordering {
    let (left, right) = (left.as_ref(), right.as_ref());
    let same = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let digits = |text: &[u8]| text[same..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let (left_digits, right_digits) = (digits(left), digits(right));
    let is_in_number = (left_digits > 0 && right_digits > 0)
        || left[..same].last().is_some_and(u8::is_ascii_digit);
    let by_length = if is_in_number { left_digits.cmp(&right_digits) } else { Ordering::Equal };
    by_length.then_with(|| left.get(same).cmp(&right.get(same)))
}

impl Records {
    pub(super) fn new(
        mut store: Store,
        sources: Sources,
        macros: Macros,
        limits: Limits,
        index: Index,
    ) -> Self {
        store.close();
        Self {
            store,
            sources,
            macros,
            outlines: Outlines::default(),
            index,
            limits,
            parents: OnceLock::new(),
            likely_slots: Box::new([const { AtomicU32::new(0) }; LIKELY_SLOTS]),
        }
    }

    pub(crate) fn sources(&self) -> &Sources {
        &self.sources
    }

    /// A name that the description never uses is the name of no field.
    #[inline]
    pub(crate) fn name(&self, text: &str) -> Name {
        Name(self.store.find_string(text.as_bytes()).unwrap_or(ValueId::UNSET))
    }

    pub(crate) fn class(&self, name: &str) -> Class {
        Class(self.store.find_string(name.as_bytes()).and_then(|name| self.store.class_named(name)))
    }

    pub(crate) fn has_class(&self, name: &str) -> bool {
        self.class(name).0.is_some()
    }

    pub(super) fn record(&self, def: DefId) -> Record<'_> {
        Record(self, def, self.store.def(def).value)
    }

    pub(crate) fn def(&self, name: &str) -> Option<Record<'_>> {
        Some(self.record(self.store.def_named(self.store.find_string(name.as_bytes())?)?))
    }

    #[inline(always)]
    pub(super) fn slot(&self, layout: Layout, Name(name): Name) -> Option<Slot> {
        let (layouts, noted) =
            (&self.store.layouts, &self.likely_slots[name.index() % LIKELY_SLOTS]);
        let likely = Slot(noted.load(Relaxed));
        if layout.has(likely) && layouts.field(layout, likely).name.0 == name.0 {
            return Some(likely);
        }
        let slot = self.store.slot_if_field(layout, name)?;
        noted.store(slot.0, Relaxed);
        Some(slot)
    }

    /// Streams the text of `--print-records`. It does its own buffering.
    #[cfg(feature = "cli")]
    pub(crate) fn print(&self, out: &mut (dyn io::Write + Send)) -> io::Result<()> {
        output::print(&self.store, out)
    }

    /// Streams the text of `--dump-json`. It does its own buffering.
    #[cfg(feature = "cli")]
    pub(crate) fn dump_json(&self, out: &mut (dyn io::Write + Send)) -> io::Result<()> {
        output::dump_json(&self.store, &self.sources, out)
    }
}

impl<'a> Record<'a> {
    pub(super) fn def(self) -> &'a Def {
        self.0.store.def(self.1)
    }

    #[inline(always)]
    pub(super) fn own_fields(self) -> Fields {
        self.0.store.node(self.2).fields()
    }

    /// A dense number, for side tables.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.1.index()
    }

    pub(crate) fn records(self) -> &'a Records {
        self.0
    }

    #[inline]
    pub(crate) fn name(self) -> &'a str {
        self.0.store.str_of(self.def().name)
    }

    pub(crate) fn is_anonymous(self) -> bool {
        self.0.store.is_anonymous(self.1)
    }

    pub(crate) fn is_a(self, class: Class) -> bool {
        let store = &self.0.store;
        class.0.is_some_and(|class| store.type_derives(store.type_of(self.2), class))
    }

    /// `None` if it has no such field.
    pub(crate) fn get(self, field: Name) -> Option<Value<'a>> {
        let fields = self.own_fields();
        Some(Value(self.0, self.0.store.value_at(fields, self.0.slot(fields.layout, field)?)))
    }

    /// The same for records whose fields have the same [slots](Self::slot).
    #[inline]
    pub(crate) fn layout_id(self) -> u64 {
        self.own_fields().layout.id()
    }

    pub(crate) fn slot(self, field: Name) -> Option<usize> {
        self.0.slot(self.own_fields().layout, field).map(TableId::index)
    }

    /// A bit for each of at most 64 [slots](Self::slot), which is set unless that holds the bit 0.
    pub(crate) fn other_than_zero(self, mut slots: &[usize]) -> u64 {
        let (values, mut found) = (self.0.store.values_of(self.own_fields()), 0);
        while let [earlier @ .., slot] = slots {
            found = found << 1 | !matches!(values[*slot], ValueId::ZERO_BIT) as u64;
            slots = earlier;
        }
        found
    }

    /// The declared type of a field, as TableGen spells it: `bits<4>`, `list<Register>`.
    pub(crate) fn field_type(self, field: Name) -> Option<String> {
        let (store, layout) = (&self.0.store, self.own_fields().layout);
        Some(store.type_name(store.layouts.field(layout, store.layouts.slot(layout, field.0)?).ty))
    }

    pub(crate) fn fields(self) -> Vec<(&'a str, Value<'a>)> {
        let store = &self.0.store;
        let fields = store
            .layouts
            .fields(self.own_fields().layout)
            .iter()
            .zip(store.values_of(self.own_fields()));
        fields.map(|(field, &value)| (store.str_of(field.name), Value(self.0, value))).collect()
    }

    /// The name in its `def`, or the `Class<...>` that made an anonymous record.
    pub(crate) fn span(self) -> Span {
        self.0.store.history.place(self.def().origin)
    }

    /// Adds a note for each `defm` that led to this record, innermost first.
    pub(crate) fn with_origin(self, diagnostic: Diagnostic) -> Diagnostic {
        let path = self.0.path(self.1);
        let places = path.into_iter().skip(1).map(|site| self.0.store.history.site(site).focus);
        places.fold(diagnostic, |diagnostic, place| {
            diagnostic.note_at(place, format!("`{}` is instantiated here", self.name()))
        })
    }

    // The rest trace a field through the source again, so they are for diagnostics only.
    // Each falls back on the nearest wider place, and last on `span`.

    /// The `Field = value` that gave a field its final value or, if that only passes on a
    /// template argument, the argument.
    pub(crate) fn locate_field(self, field: Name) -> Span {
        self.0.trace_field(self.0.path(self.1), field.0, true).unwrap_or_else(|| self.span())
    }

    /// Where some bytes of a string field's final value were typed.
    pub(crate) fn locate_text(self, field: Name, bytes: Range<usize>) -> Span {
        self.0.trace_text(self.1, field.0, bytes).unwrap_or_else(|| self.locate_field(field))
    }

    /// Where an argument of a dag field was typed, as a whole: `GPR:$dst`.
    pub(crate) fn locate_argument(self, field: Name, index: usize) -> Span {
        self.0.trace_argument(self.1, field.0, index).unwrap_or_else(|| self.locate_field(field))
    }

    /// Where the `nth` `$name`, from 0 in printed order, of a dag or a list of dags was typed.
    pub(crate) fn locate_dag_name(self, field: Name, name: &str, nth: usize) -> Span {
        self.0
            .trace_dag_name(self.1, field.0, name, nth)
            .unwrap_or_else(|| self.locate_field(field))
    }
}

impl<'a> Value<'a> {
    /// The same for equal values, so a key for caching what is derived from one.
    #[inline]
    pub(crate) fn id(self) -> u32 {
        self.1.0
    }

    /// How many levels of values it holds.
    #[inline]
    pub(crate) fn depth(self) -> usize {
        self.0.store.node(self.1).depth.into()
    }

    /// Whether it is `?`.
    #[inline]
    pub(crate) fn is_unset(self) -> bool {
        self.1 == ValueId::UNSET
    }

    /// A `bit`, or an `int` that is 0 or 1.
    #[inline]
    pub(crate) fn as_bit(self) -> Option<bool> {
        match self.1 {
            ValueId::ZERO_BIT => Some(false),
            ValueId::ONE_BIT => Some(true),
            id => match self.0.store.as_int(id)? {
                0 => Some(false),
                1 => Some(true),
                _ => None,
            },
        }
    }

    /// An `int`, a `bit`, or `bits` that are all known and fit.
    pub(crate) fn as_int(self) -> Option<i64> {
        let store = &self.0.store;
        let overflows = store.op(self.1) == Op::Bits
            && store.operands_of(self.1).iter().skip(64).any(|&bit| bit == ValueId::ONE_BIT);
        if overflows { None } else { store.to_number(self.1) }
    }

    /// The bits of a `bits` value, lowest first; `None` for one that is not known.
    pub(crate) fn as_bits(self) -> Option<impl ExactSizeIterator<Item = Option<bool>> + 'a> {
        let store = &self.0.store;
        let known = |&bit: &ValueId| {
            (bit == ValueId::ZERO_BIT || bit == ValueId::ONE_BIT).then_some(bit == ValueId::ONE_BIT)
        };
        (store.op(self.1) == Op::Bits).then(|| store.operands_of(self.1).iter().map(known))
    }

    /// An integer, or bits that are all known and 0 from the 64th on.
    pub(crate) fn as_word(self) -> Option<u64> {
        let store = &self.0.store;
        if store.op(self.1) != Op::Bits {
            return Some(self.as_int()?.cast_unsigned());
        }
        let (mut word, mut rest) = (0_u64, store.operands_of(self.1));
        while let [lower @ .., highest] = rest {
            word = match *highest {
                _ if word >> 63 != 0 => return None,
                ValueId::ZERO_BIT => word << 1,
                ValueId::ONE_BIT => word << 1 | 1,
                _ => return None,
            };
            rest = lower;
        }
        Some(word)
    }

    /// A string or a code literal. Bytes that are not UTF-8 read as U+FFFD.
    #[inline]
    pub(crate) fn as_str(self) -> Option<&'a str> {
        self.0.store.is_text(self.1).then(|| self.0.store.str_of(self.1))
    }

    #[inline]
    pub(crate) fn as_def(self) -> Option<Record<'a>> {
        Some(Record(self.0, self.0.store.as_def(self.1)?, self.1))
    }

    pub(crate) fn as_list(
        self,
    ) -> Option<impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + Clone + 'a> {
        Some(self.0.store.as_list(self.1)?.iter().map(move |&item| Value(self.0, item)))
    }

    #[inline]
    pub(crate) fn as_dag(self) -> Option<Dag<'a>> {
        Some(Dag(self, self.0.store.as_dag(self.1)?))
    }
}

impl<'a> Dag<'a> {
    #[inline]
    pub(crate) fn as_value(self) -> Value<'a> {
        self.0
    }

    #[inline]
    pub(crate) fn operator(self) -> Value<'a> {
        Value(self.0.0, self.1.operator)
    }

    /// The operator's `$name`, without the `$`.
    #[inline]
    pub(crate) fn name(self) -> Option<&'a str> {
        Value(self.0.0, self.1.name).as_str()
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.1.arguments.len()
    }

    /// An argument and its `$name`. A bare `$name` has the value `?`.
    pub(crate) fn arg(self, index: usize) -> Option<(Value<'a>, Option<&'a str>)> {
        Some((
            Value(self.0.0, *self.1.arguments.get(index)?),
            Value(self.0.0, self.1.names[index]).as_str(),
        ))
    }

    pub(crate) fn args(
        self,
    ) -> impl ExactSizeIterator<Item = (Value<'a>, Option<&'a str>)> + DoubleEndedIterator + Clone + 'a
    {
        self.arg_values().map(|(value, name)| (value, name.as_str()))
    }

    /// The same with each name as a value, which is `?` if there is none.
    pub(crate) fn arg_values(
        self,
    ) -> impl ExactSizeIterator<Item = (Value<'a>, Value<'a>)> + DoubleEndedIterator + Clone + 'a
    {
        let records = self.0.0;
        (self.1.arguments.iter().zip(self.1.names))
            .map(move |(&value, &name)| (Value(records, value), Value(records, name)))
    }
}

impl PartialEq for Record<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.index() == other.index()
    }
}

impl Eq for Record<'_> {}

impl core::hash::Hash for Record<'_> {
    #[inline]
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
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&output::abridged(&self.0.store, self.1, self.0.limits.get(Limit::Size)))
    }
}
