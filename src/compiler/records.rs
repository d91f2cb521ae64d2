//! The records of a description, read-only, for users' own generators.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt;
use std::path::PathBuf;

use super::{
    Error, Warning,
    cargo::{self, Inputs},
    codes,
};
use crate::{
    diag::{Diagnostic, Severity, nearest, printable, render},
    lang,
};

/// Every def of a description, from [`Compiler::records`](crate::Compiler::records) or
/// [`Compiler::build_and_load`](crate::Compiler::build_and_load).
///
/// ```no_run
/// let records = tdgen::Compiler::new("td/Toy.td").records()?;
/// for def in records.defs_of("Syscall") {
///     let number: u16 = def.field("Number")?;
///     if number == 0 {
///         return Err(def.field_error("Number", "0 is reserved"));
///     }
///     println!("pub const {}: u16 = {number};", def.name());
/// }
/// # Ok::<(), tdgen::Error>(())
/// ```
pub struct Records {
    records: lang::Records,
    inputs: Inputs,
    warnings: Vec<Diagnostic>,
}

impl Records {
    pub(super) fn new(inputs: Inputs, outcome: lang::Outcome) -> Result<Self, Error> {
        let lang::Outcome { records, diagnostics, sources, .. } = outcome;
        let records = records.ok_or_else(|| Error::new(&diagnostics, &sources))?;
        Ok(Self { records, inputs, warnings: diagnostics })
    }

    /// The def of a name.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.records.def(name).map(Record)
    }

    /// The defs that derive from a class, by name, with `R2` before `R10`. A class that the
    /// description lacks has none.
    pub fn defs_of(&self, class: &str) -> impl ExactSizeIterator<Item = Record<'_>> + use<'_> {
        self.records.defs_of(self.records.class(class)).into_iter().map(Record)
    }

    /// The files that were read, the root first.
    pub fn files(&self) -> &[PathBuf] {
        self.inputs.files()
    }

    /// The warnings of the description and the output of its `dump` statements, each with its
    /// source lines.
    pub fn warnings(&self) -> impl ExactSizeIterator<Item = String> + use<'_> {
        self.warnings.iter().map(|warning| render(warning, self.records.sources(), false))
    }

    /// Has Cargo show the [warnings](Self::warnings), and run the build script again when the
    /// description changes. A script that calls [`build`](crate::Compiler::build) has done so.
    ///
    /// # Errors
    /// If standard output, through which a script speaks to Cargo, cannot be written.
    pub fn tell_cargo(&self) -> Result<(), Error> {
        cargo::watch(&self.inputs)?;
        cargo::warn(self.warnings())
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Records").field("files", &self.files()).finish_non_exhaustive()
    }
}

/// One def, with the final values of its fields. Two are equal if they are the same def.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Record<'a>(pub(super) lang::Record<'a>);

impl<'a> Record<'a> {
    /// Its name. One that the description left without gets a name like `anonymous_7`.
    pub fn name(self) -> &'a str {
        self.0.name()
    }

    /// Whether it derives from a class, at any depth.
    pub fn is_a(self, class: &str) -> bool {
        self.0.is_a(self.0.records().class(class))
    }

    /// The value of a field as a Rust type: see [`FromValue`].
    ///
    /// # Errors
    /// Points to the def if it has no such field, or to the value if that is not a `T`.
    pub fn field<T: FromValue<'a>>(self, name: &str) -> Result<T, Error> {
        let value = self.get(name).ok_or_else(|| self.rendered(self.missing(name)))?;
        value.to().ok_or_else(|| self.rendered(self.unsuitable(name, value, &T::expected())))
    }

    /// The value of a field, or `None` if it has no such field.
    pub fn get(self, name: &str) -> Option<Value<'a>> {
        self.0.get(self.0.records().name(name)).map(Value)
    }

    /// An error of your own that points to this def, and to each `defm` that led to it.
    pub fn error(self, message: impl Into<String>) -> Error {
        self.rendered(self.at_def(Diagnostic::new(codes::GENERATOR, message)))
    }

    /// An error of your own that points to where a field of this def got its value.
    pub fn field_error(self, field: &str, message: impl Into<String>) -> Error {
        self.rendered(self.at_field(field, Diagnostic::new(codes::GENERATOR, message)))
    }

    /// A warning of your own that points to this def, and to each `defm` that led to it.
    pub fn warning(self, message: impl Into<String>) -> Warning {
        Warning(self.rendered(self.at_def(own_warning(message))))
    }

    /// A warning of your own that points to where a field of this def got its value.
    pub fn field_warning(self, field: &str, message: impl Into<String>) -> Warning {
        Warning(self.rendered(self.at_field(field, own_warning(message))))
    }

    pub(super) fn missing(self, field: &str) -> Diagnostic {
        let message = format!("`{}` has no field `{field}`", self.name());
        let fields = self.0.fields().into_iter().map(|(name, _)| name);
        // The name comes from the build script, so no text of the description is to be replaced.
        let diagnostic = Diagnostic::new(codes::MISSING_FIELD, message)
            .at(self.0.span())
            .suggest(None, nearest(field, fields))
            .or_help("declare it in a class that this def derives from");
        self.0.with_origin(diagnostic)
    }

    pub(super) fn unsuitable(self, field: &str, value: Value<'_>, expected: &str) -> Diagnostic {
        const LONGEST_VALUE: usize = 80;
        let shown = value.integer().map_or_else(|| value.to_string(), |number| number.to_string());
        let shown = printable(&shown, LONGEST_VALUE);
        let message =
            format!("`{field}` of `{}` is `{shown}`, but must be {expected}", self.name());
        self.at_field(field, Diagnostic::new(codes::FIELD_TYPE, message))
    }

    fn at_def(self, diagnostic: Diagnostic) -> Diagnostic {
        self.0.with_origin(diagnostic.at(self.0.span()))
    }

    fn at_field(self, field: &str, diagnostic: Diagnostic) -> Diagnostic {
        let place = self.0.locate_field(self.0.records().name(field));
        let mut diagnostic = diagnostic.at(place);
        if place != self.0.span() {
            diagnostic = diagnostic.label(self.0.span(), "in this def");
        }
        self.0.with_origin(diagnostic)
    }

    fn rendered(self, diagnostic: Diagnostic) -> Error {
        Error::new(&[diagnostic], self.0.records().sources())
    }
}

fn own_warning(message: impl Into<String>) -> Diagnostic {
    Diagnostic { severity: Severity::Warning, ..Diagnostic::new(codes::GENERATOR, message) }
}

impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A value of any type. `Display` gives the text that `--print-records` shows.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub(super) lang::Value<'a>);

impl<'a> Value<'a> {
    /// This value as a Rust type, if it is one: see [`FromValue`].
    pub fn to<T: FromValue<'a>>(self) -> Option<T> {
        T::convert(self)
    }

    /// The bits of a `bits` value, lowest first, with `None` for each that is not known.
    pub fn bits(self) -> Option<impl ExactSizeIterator<Item = Option<bool>> + use<'a>> {
        self.0.as_bits()
    }

    /// `bits` are never negative, though an `int` of the same 64 bits may be.
    pub(super) fn integer(self) -> Option<i128> {
        let Some(bits) = self.0.as_bits() else { return self.0.as_int().map(i128::from) };
        let mut number = 0;
        for (position, bit) in (0..).zip(bits) {
            if bit? {
                number |= 2_i128.checked_pow(position)?;
            }
        }
        Some(number)
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// `(operator:$name argument:$name, ...)`.
#[derive(Clone, Copy)]
pub struct Dag<'a>(lang::Dag<'a>);

impl<'a> Dag<'a> {
    /// Its operator, which is nearly always a def.
    pub fn operator(self) -> Value<'a> {
        Value(self.0.operator())
    }

    /// The operator's name, without the `$`.
    pub fn name(self) -> Option<&'a str> {
        self.0.name()
    }

    /// Each argument, and its name without the `$`. A bare `$name` has the value `?`.
    pub fn args(self) -> impl ExactSizeIterator<Item = (Value<'a>, Option<&'a str>)> + use<'a> {
        self.0.args().map(|(value, name)| (Value(value), name))
    }
}

impl fmt::Debug for Dag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0.as_value(), f)
    }
}

/// The Rust types that a [`Value`] converts to. Only tdgen can implement it.
///
/// | Rust | TableGen |
/// |---|---|
/// | `bool` | a `bit`, or an `int` that is 0 or 1 |
/// | an integer type | an `int`, a `bit`, or `bits` that are all known, if the value fits |
/// | `&str` | a `string` or `code` |
/// | [`Record`] | a def |
/// | [`Dag`] | a `dag` |
/// | [`Value`] | anything |
/// | `Vec<T>` | a `list` of `T` |
/// | `Option<T>` | a `T`, or `?` for `None` |
pub trait FromValue<'a>: sealed::Convert<'a> {}

impl<'a, T: sealed::Convert<'a>> FromValue<'a> for T {}

pub(super) mod sealed {
    pub trait Convert<'a>: Sized {
        fn convert(value: super::Value<'a>) -> Option<Self>;
        /// What follows "must be" in a message.
        fn expected() -> super::String;
    }
}

/// Each entry has a Rust type, the words for it in a message, and how a value becomes one.
macro_rules! conversions {
    ($($(<$item:ident>)? for $kind:ty, $expected:expr, $convert:expr;)*) => {$(
        impl<'a $(, $item: sealed::Convert<'a>)?> sealed::Convert<'a> for $kind {
            fn convert(value: Value<'a>) -> Option<Self> {
                let convert: fn(lang::Value<'a>) -> Option<Self> = $convert;
                convert(value.0)
            }

            fn expected() -> String {
                $expected.into()
            }
        }
    )*};
}

conversions! {
    for bool, "a bit", lang::Value::as_bit;
    for &'a str, "a string", lang::Value::as_str;
    for Record<'a>, "a def", |value| value.as_def().map(Record);
    for Dag<'a>, "a dag", |value| value.as_dag().map(Dag);
    for Value<'a>, "a value", |value| Some(Value(value));
    <T> for Vec<T>, format!("a list in which each item is {}", T::expected()),
        |value| value.as_list()?.map(|item| Value(item).to()).collect();
    <T> for Option<T>, T::expected(),
        |value| if value.is_unset() { Some(None) } else { Value(value).to().map(Some) };
}

macro_rules! integers {
    ($($kind:ty)*) => {
        conversions! {$(
            for $kind, format!("an integer from {} to {}", <$kind>::MIN, <$kind>::MAX),
                |value| Value(value).integer()?.try_into().ok();
        )*}
    };
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64);
