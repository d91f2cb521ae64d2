//! What the field of a slot means: a register, a number, or something that only a hook knows.

use alloc::{vec, vec::Vec};

use super::facts::{LONGEST_TABLE, RegisterEntry, Statement};
use crate::{
    desc::{
        PhysReg, RegClass, Target,
        encodings::{Legal, low_bits, rows::FormulaRow},
    },
    util::{ids::table_ids, keyed::KeyMap, sort},
};

table_ids! {
    pub(crate) struct CodingId;
}

pub(crate) enum Coding<'a> {
    Registers(Registers),
    Formula {
        formula: FormulaRow,
        excluded: Vec<i64>,
    },
    /// Each legal field and its value, by rising field.
    Values(Vec<(u32, i64)>),
    /// The field stands for this slot and the `HookPart`s after it.
    Hook(&'a str),
    HookPart,
    Unknown(Unknown<'a>),
}

/// Why the description does not say what a slot holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Unknown<'a> {
    /// It has a C++ method, for which no fact stands in.
    Method(&'a str),
    /// It has no bits, and more than one value.
    NoBits,
    /// The same, but `DisableEncoding` names it, so that encoding may ignore it.
    NotEncoded,
    /// It is a part of an operand with one field, and no `Bits` divide that.
    SharedField,
    /// Its field has more than 64 bits, or its values would.
    TooWide,
    /// It is a `PointerLikeRegClass`, and no `TargetFacts` give its class.
    NoClass,
    /// The `Parts`, `Bits` or `Format` of a profile do not suit this release's operand.
    UnsuitedFact,
}

#[derive(Default)]
pub(crate) struct Registers {
    /// What each field is decoded as: `None` is illegal, and `Some(None)` is no register.
    pub(crate) by_field: Vec<Option<Option<PhysReg>>>,
    /// Each register that it takes, with its field. `None` is no register.
    pub(crate) fields: KeyMap<Option<PhysReg>, (Option<PhysReg>, u32)>,
    /// The members of the class that it does not take, since another has the same field; and that one.
    pub(crate) clashes: Vec<(PhysReg, PhysReg)>,
    /// Those that it does not take, since they need a bit that the field leaves out.
    pub(crate) unencodable: Vec<PhysReg>,
}

impl<'a> Coding<'a> {
    /// The coding of a slot that `Inst` holds some bits of. `classes` is `None` unless it is declared
    /// as a register, and has several for one that depends on the mode or on the size of a pointer.
    pub(super) fn new(
        target: &Target,
        statement: &Statement<'a>,
        classes: Option<&[RegClass]>,
        present: u64,
    ) -> Self {
        let needs_bits = |entries: usize| present == 0 && entries != 1;
        let listed_registers = statement.registers.as_ref();
        let listed_values = statement.values.as_ref().filter(|_| classes.is_none());
        match (statement.hook(), listed_values, listed_registers, classes) {
            (Some(hook), ..) => Self::Hook(hook),
            (_, Some(values), ..) if needs_bits(values.len()) => Self::Unknown(Unknown::NoBits),
            (_, Some(values), ..) => {
                let listed =
                    reachable(values, present).filter_map(|(field, &value)| Some((field, value?)));
                Self::Values(listed.filter(|&(_, value)| statement.allows(value)).collect())
            }
            (_, _, Some(table), _) if needs_bits(table.len()) => Self::Unknown(Unknown::NoBits),
            (_, _, Some(table), _) => Self::Registers(Registers::listed(table, present)),
            (.., Some([])) => Self::Unknown(Unknown::NoClass),
            (.., Some(classes)) => {
                let count = |&class: &RegClass| target.class(class).members().len();
                match classes.iter().map(count).any(needs_bits) {
                    true => Self::Unknown(Unknown::NoBits),
                    false => Self::Registers(Registers::of(target, statement, classes, present)),
                }
            }
            _ if present == 0 => Self::Unknown(Unknown::NoBits),
            _ => match formula(statement, present) {
                Some(formula) => {
                    let listed =
                        statement.excluded.iter().flat_map(|values| values.iter().copied());
                    Self::formula(formula, listed.collect())
                }
                None => Self::Unknown(Unknown::TooWide),
            },
        }
    }

    /// An excluded value at either end of the range moves that end instead.
    fn formula(mut formula: FormulaRow, mut excluded: Vec<i64>) -> Self {
        sort::by(&mut excluded, Ord::cmp);
        excluded.dedup();
        if let Ok(step) = i64::try_from(formula.step()) {
            for &value in &excluded {
                formula.min =
                    formula.min.saturating_add(if value == formula.min { step } else { 0 });
            }
            for &value in excluded.iter().rev() {
                formula.max =
                    formula.max.saturating_sub(if value == formula.max { step } else { 0 });
            }
        }
        excluded.retain(|&value| formula.field_of(value).is_some());
        Self::Formula { formula, excluded }
    }

    /// Whether a field stands for something. `None` if only a hook could say.
    pub(crate) fn takes_field(&self, field: u64) -> Option<bool> {
        Some(match self {
            Self::Registers(registers) => {
                let entry = usize::try_from(field).ok().and_then(|at| registers.by_field.get(at));
                entry.is_some_and(Option::is_some)
            }
            Self::Formula { formula, excluded } => value_given_by(*formula, field)
                .is_some_and(|value| excluded.binary_search(&value).is_err()),
            Self::Values(values) => {
                values.binary_search_by_key(&field, |&(field, _)| field.into()).is_ok()
            }
            _ => return None,
        })
    }

    /// How many fields stand for something. `None` if only a hook could say, or if it has more than
    /// 16 bits and so too many to count.
    pub(crate) fn count_fields(&self) -> Option<usize> {
        match self {
            Self::Registers(registers) => Some(registers.by_field.iter().flatten().count()),
            Self::Values(values) => Some(values.len()),
            Self::Formula { formula, excluded } => {
                let fields = 0..=u16::try_from(u64::MAX >> formula.spare_bits).ok()?;
                let is_given = |&field: &u64| value_given_by(*formula, field).is_some();
                // Each that is excluded is given by one field.
                Some(fields.map(u64::from).filter(is_given).count() - excluded.len())
            }
            _ => None,
        }
    }

    /// Whether some value of the bits that are present is known to be illegal.
    pub(crate) fn is_partial(&self, present: u64) -> bool {
        match self {
            Self::Formula { formula, excluded } => {
                let all = counts(formula.is_signed, 64 - formula.spare_bits, present);
                let value = |count| count * i128::from(formula.scale) + i128::from(formula.bias);
                let is_legal =
                    |count| i64::try_from(value(count)).is_ok_and(|it| formula.spans(it));
                !excluded.is_empty() || !all.into_iter().all(is_legal)
            }
            _ => {
                self.count_fields().is_some_and(|count| (count as u128) < 1 << present.count_ones())
            }
        }
    }

    /// The numbers that it takes, if it takes numbers and the description says which.
    pub(crate) fn legal(&self) -> Option<Legal> {
        match self {
            Self::Formula { formula, excluded } => {
                Some(Legal::of_formula(*formula, excluded.iter().copied()))
            }
            Self::Values(values) => Some(Legal::of_values(values.iter().map(|&(_, value)| value))),
            _ => None,
        }
    }
}

impl Statement<'_> {
    /// Whether `Min`, `Max` and `Excluded` let a value through.
    fn allows(&self, value: i64) -> bool {
        let is_excluded = self.excluded.as_ref().is_some_and(|values| values.contains(&value));
        (self.min.unwrap_or(i64::MIN)..=self.max.unwrap_or(i64::MAX)).contains(&value)
            && !is_excluded
    }
}

/// The entries of a table whose field the bits that are present can spell.
fn reachable<T>(table: &[T], present: u64) -> impl Iterator<Item = (u32, &T)> {
    (0..).zip(table).filter(move |&(field, _)| u64::from(field) & !present == 0)
}

impl Registers {
    fn listed(table: &[RegisterEntry], present: u64) -> Self {
        let mut registers = Self::default();
        for (field, entry) in reachable(table, present) {
            entry.iter().for_each(|&reg| registers.add(field, reg));
        }
        registers
    }

    /// By `HWEncoding`. Where classes overlap, all their members are encoded, and the first's decoded.
    fn of(target: &Target, statement: &Statement<'_>, classes: &[RegClass], present: u64) -> Self {
        let mut registers = Self::default();
        let kept = u64::MAX.checked_shr(present.leading_zeros()).unwrap_or(0);
        let (scale, bias) = (statement.scale.unwrap_or(1), statement.bias.unwrap_or(0));
        for &class in classes {
            let mut members = vec![];
            for reg in target.class(class).members() {
                let number = i64::from(target.reg(reg).encoding());
                if !statement.allows(number) {
                    continue;
                }
                let count = number.checked_sub(bias).filter(|it| it.checked_rem(scale) == Some(0));
                let count = count.and_then(|count| u64::try_from(count / scale).ok());
                match count.map(|count| (count & kept, count & !kept != 0)) {
                    Some((field, is_cut))
                        if field & !present == 0 && field < LONGEST_TABLE as u64 =>
                    {
                        members.push((is_cut, field as u32, reg));
                    }
                    _ => registers.unencodable.push(reg),
                }
            }
            // Of two with one field, the one that loses no bit has the better claim to it.
            sort::by_id(&mut members, |&(is_cut, ..)| is_cut);
            let mut holders = KeyMap::default();
            for (_, field, reg) in members {
                match *holders.or_insert(field, reg) {
                    holder if holder == reg => registers.add(field, Some(reg)),
                    holder => registers.clashes.push((reg, holder)),
                }
            }
        }
        registers
    }

    /// The first register of a field is the one that is decoded, and the reverse.
    fn add(&mut self, field: u32, reg: Option<PhysReg>) {
        let position = field as usize;
        if self.by_field.len() <= position {
            self.by_field.resize(position + 1, None);
        }
        self.by_field[position].get_or_insert(reg);
        self.fields.or_insert(reg, (reg, field));
    }
}

/// `None` if some value would not fit 64 bits.
fn formula(statement: &Statement<'_>, present: u64) -> Option<FormulaRow> {
    let used_width = 64 - present.leading_zeros();
    let stated_width = statement.width.unwrap_or(used_width);
    // Where `Inst` has more bits than `Width`, the number is extended to fill them.
    let width = stated_width.max(used_width);
    let (scale, bias) = (statement.scale.unwrap_or(1), statement.bias.unwrap_or(0));
    // An operand is an `i64`, which holds the upper half of the unsigned numbers as negative ones.
    let is_signed = statement.is_signed.unwrap_or(false) || stated_width == 64;
    let value = |count: i128| count * i128::from(scale) + i128::from(bias);

    let [least, greatest] = counts(is_signed, width, present);
    for count in [least, greatest] {
        i64::try_from(count * i128::from(scale)).ok()?;
        i64::try_from(value(count)).ok()?;
    }
    let [least_stated, greatest_stated] = counts(is_signed, stated_width, u64::MAX);
    let ends = [least.max(least_stated), greatest.min(greatest_stated)].map(value);
    let min = ends[0].min(ends[1]).max(statement.min.unwrap_or(i64::MIN).into());
    let max = ends[0].max(ends[1]).min(statement.max.unwrap_or(i64::MAX).into());

    let wraps = statement.takes_either_sign == Some(true) && stated_width < 64;
    let mut formula = FormulaRow {
        spare_bits: 64 - width,
        is_signed,
        scale,
        bias,
        min: 1,
        max: 0,
        missing: !present & u64::MAX >> (64 - width),
        wrap_width: if wraps { stated_width } else { 0 },
    };
    // Both ends move inwards to values that exist. If they cross, the range above stays empty.
    let step = formula.step();
    let past_step = |value: i128| (value - i128::from(bias)).rem_euclid(step);
    let (min, max) = (min + (step - past_step(min)) % step, max - past_step(max));
    if min <= max {
        (formula.min, formula.max) = (min.try_into().ok()?, max.try_into().ok()?);
    }
    Some(formula)
}

/// The value of a field, if that value is encoded as the same field.
fn value_given_by(formula: FormulaRow, field: u64) -> Option<i64> {
    let value = formula.value_of(field);
    (formula.field_of(value) == Some(field)).then_some(value)
}

/// The least and the greatest number of some width that has no bits but those that are present.
fn counts(is_signed: bool, width: u32, present: u64) -> [i128; 2] {
    let present = (u128::from(present) & low_bits(width as usize)).cast_signed();
    let sign = if is_signed { present & 1 << (width - 1) } else { 0 };
    [-sign, present - sign]
}
