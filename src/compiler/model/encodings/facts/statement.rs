//! What an `OperandEncoding` states, apart from what it applies to.

use alloc::{sync::Arc, vec::Vec};
use core::ops::{Range, RangeInclusive};

use super::Source;
use crate::{
    compiler::model::{
        encodings::template::{self, FormatPiece},
        reader::as_list_of,
    },
    desc::{PhysReg, Target},
    lang::{Record, Value},
    util::ids::table_ids,
};

table_ids! {
    pub(crate) struct StatementId;
}

/// A table has an entry for each field, and a field that is looked up has at most 16 bits.
pub(crate) const LONGEST_TABLE: usize = 1 << 16;

/// An entry of `Registers`, which is illegal if it is empty. `None` is no register.
pub(crate) type RegisterEntry = Vec<Option<PhysReg>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Decimal,
    Signed,
    Hex,
    UnsignedHex,
    /// A value has no text but its name.
    OnlyNames,
}

macro_rules! statement {
    ($($(#[$doc:meta])* $field:ident: $ty:ty,)*) => {
        /// The fields of an `OperandEncoding`, or of all that apply to one operand. Each is `None`
        /// where it is not set.
        #[derive(Clone, Default)]
        pub(crate) struct Statement<'a> {
            /// The defs that it comes from, earliest first, apart from those of a profile.
            pub(crate) origins: Vec<Record<'a>>,
            $($(#[$doc])* pub(crate) $field: Option<$ty>,)*
        }

        impl Statement<'_> {
            /// Takes over each field that a later statement sets.
            pub(super) fn merge(&mut self, later: &Self) {
                self.origins.extend(&later.origins);
                $(if later.$field.is_some() {
                    self.$field = later.$field.clone();
                })*
            }
        }
    };
}

statement! {
    is_signed: bool,
    width: u32,
    scale: i64,
    bias: i64,
    min: i64,
    max: i64,
    excluded: Arc<[i64]>,
    takes_either_sign: bool,
    values: Arc<[Option<i64>]>,
    registers: Arc<[RegisterEntry]>,
    parts: Arc<[Option<StatementId>]>,
    /// For each part, its bits in the shared field, which may be none.
    bits: Arc<[Range<usize>]>,
    pc_unit: u32,
    pc_offset: i32,
    names: Arc<[Option<&'a str>]>,
    format: Arc<[FormatPiece<'a>]>,
    style: Style,
    prefix: &'a str,
    text_scale: i64,
    text_bias: i64,
    /// An empty name takes back an earlier one.
    hook: &'a str,
}

impl<'a> Statement<'a> {
    /// Reads all but `Parts`.
    pub(super) fn read(source: &mut Source<'a, '_>, def: Record<'a>, target: &Target) -> Self {
        let mut fields = Fields { source, def };
        // These bounds keep a printed number within 128 bits.
        let small = i64::from(i32::MIN)..=i64::from(i32::MAX);
        let any = || i64::MIN..=i64::MAX;
        Self {
            origins: fields.source.origin(def).into_iter().collect(),
            is_signed: fields.read("Signed", "0 or 1", Value::as_bit),
            width: fields.number("Width", "an integer from 1 to 64", 1..=64),
            scale: fields.factor("Scale", "an integer other than 0", any()),
            bias: fields.number("Bias", "an integer", any()),
            min: fields.number("Min", "an integer", any()),
            max: fields.number("Max", "an integer", any()),
            excluded: fields.list("Excluded", "a list of integers", Value::as_int),
            takes_either_sign: fields.read("EitherSign", "0 or 1", Value::as_bit),
            values: fields.list("Values", TABLE_OF_NUMBERS, |it| or_unset(it, Value::as_int)),
            registers: fields.registers(target),
            parts: None,
            bits: fields.list(
                "Bits",
                "a list of `[high, low]` or `[]`, at most 64 bits each",
                bits,
            ),
            pc_unit: fields.number("PCUnit", "a number of bytes", 0..=*small.end()),
            pc_offset: fields.number("PCOffset", "an integer of 32 bits", small.clone()),
            names: fields.list("Names", TABLE_OF_STRINGS, |it| or_unset(it, Value::as_str)),
            format: fields.read("Format", "text in which `$` starts `$0`, `$1` or `$$`", |text| {
                template::parse_format(text.as_str()?).map(Arc::from)
            }),
            style: fields.read("Style", "\"d\", \"+d\", \"x\", \"ux\" or \"-\"", |text| match text
                .as_str(
            )? {
                "d" => Some(Style::Decimal),
                "+d" => Some(Style::Signed),
                "x" => Some(Style::Hex),
                "ux" => Some(Style::UnsignedHex),
                "-" => Some(Style::OnlyNames),
                _ => None,
            }),
            prefix: fields.read("Prefix", "a string", Value::as_str),
            text_scale: fields.factor(
                "TextScale",
                "an integer of 32 bits other than 0",
                small.clone(),
            ),
            text_bias: fields.number("TextBias", "an integer of 32 bits", small),
            hook: fields.read("Hook", "a string", Value::as_str),
        }
    }

    pub(crate) fn hook(&self) -> Option<&'a str> {
        self.hook.filter(|name| !name.is_empty())
    }

    /// Whether it says how the operand is written.
    pub(crate) fn states_text(&self) -> bool {
        let has_scale = self.text_scale.is_some() || self.text_bias.is_some();
        let has_words = self.names.is_some() || self.format.is_some() || self.prefix.is_some();
        has_scale || has_words || self.style.is_some()
    }

    /// The def of the description that gave a field its value, if one did.
    pub(crate) fn origin_of(&self, field: &str) -> Option<Record<'a>> {
        let sets =
            |def: &Record<'a>| def.get(def.records().name(field)).is_some_and(|it| !it.is_unset());
        self.origins.iter().copied().rfind(sets)
    }
}

const TABLE_OF_NUMBERS: &str = "a list of at most 65536 integers or `?`";
const TABLE_OF_STRINGS: &str = "a list of at most 65536 strings or `?`";

/// Reads the fields of one def, any of which may be `?`.
struct Fields<'a, 's, 'r> {
    source: &'s mut Source<'a, 'r>,
    def: Record<'a>,
}

impl<'a> Fields<'a, '_, '_> {
    fn read<T>(
        &mut self,
        field: &'static str,
        wanted: &str,
        convert: impl FnOnce(Value<'a>) -> Option<T>,
    ) -> Option<T> {
        self.source.reader.read(self.def, field, wanted, |value| or_unset(value, convert))?
    }

    fn number<T: TryFrom<i64>>(
        &mut self,
        field: &'static str,
        wanted: &str,
        range: RangeInclusive<i64>,
    ) -> Option<T> {
        let convert =
            |value: Value<'_>| value.as_int().filter(|it| range.contains(it))?.try_into().ok();
        self.read(field, wanted, convert)
    }

    fn factor(
        &mut self,
        field: &'static str,
        wanted: &str,
        range: RangeInclusive<i64>,
    ) -> Option<i64> {
        self.read(field, wanted, |value| value.as_int().filter(|it| *it != 0 && range.contains(it)))
    }

    fn list<T>(
        &mut self,
        field: &'static str,
        wanted: &str,
        item: impl FnMut(Value<'a>) -> Option<T>,
    ) -> Option<Arc<[T]>> {
        let convert = |value| as_list_of(value, item).filter(|items| items.len() <= LONGEST_TABLE);
        self.read(field, wanted, convert).map(Arc::from)
    }

    fn registers(&mut self, target: &Target) -> Option<Arc<[RegisterEntry]>> {
        const FIELD: &str = "Registers";
        let names = self.list(FIELD, TABLE_OF_STRINGS, |it| or_unset(it, Value::as_str))?;
        let mut register = |name: &str| {
            let reg = target.reg_named(name).map(|reg| reg.id());
            if reg.is_none() && name != "-" {
                let known = target.regs().map(|reg| reg.name());
                self.source.unknown(self.def, FIELD, "register", name, known);
                return None;
            }
            Some(reg)
        };
        let entries = names.iter().map(|entry| entry.unwrap_or("").split_ascii_whitespace());
        Some(entries.map(|entry| entry.filter_map(&mut register).collect()).collect())
    }
}

/// `Some(None)` for `?`, and `None` for what `convert` refuses.
pub(super) fn or_unset<'a, T>(
    value: Value<'a>,
    convert: impl FnOnce(Value<'a>) -> Option<T>,
) -> Option<Option<T>> {
    if value.is_unset() { Some(None) } else { convert(value).map(Some) }
}

/// An item of `Bits`.
fn bits(item: Value<'_>) -> Option<Range<usize>> {
    match as_list_of(item, |bit| u8::try_from(bit.as_int()?).ok().map(usize::from))?[..] {
        [] => Some(0..0),
        [high, low] if low <= high && high - low < 64 => Some(low..high + 1),
        _ => None,
    }
}
