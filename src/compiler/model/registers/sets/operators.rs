//! The operators on sets of registers: how each is written, and what it gives.

use alloc::{format, string::String, vec::Vec};

use super::{Expr, Set};
use crate::{
    compiler::model::{
        codes::{BAD_REGISTER_SET, TOO_MANY_REGISTERS},
        place::typed_within,
        reader::operator_of,
        registers::{RegId, limits::MOST_MEMBERS},
        wording::{brief, name_list},
    },
    diag::{Diagnostic, Span, nearest},
    lang::{Dag, Record, Records, Value},
    util::{hash::HashSet, sort},
};

/// Each operator, and how to write it.
const OPERATORS: [(&str, &str); 10] = [
    ("add", "`(add SET, ...)`"),
    ("sub", "`(sub SET, SET, ...)`"),
    ("and", "`(and SET, SET)`"),
    ("shl", "`(shl SET, COUNT)`, with a count of 0 or more"),
    ("trunc", "`(trunc SET, COUNT)`, with a count of 0 or more"),
    ("rotl", "`(rotl SET, COUNT)`"),
    ("rotr", "`(rotr SET, COUNT)`"),
    ("decimate", "`(decimate SET, STEP)`, with a step of 1 or more"),
    ("interleave", "`(interleave SET, ...)`"),
    ("sequence", "`(sequence \"R%u\", FIRST, LAST)`, or add a step of 1 or more"),
];

/// An operator, with those of its arguments that are not sets.
#[derive(Clone, Copy)]
pub(super) enum Operator {
    Add,
    Sub,
    And,
    Interleave,
    Shl(usize),
    Trunc(usize),
    Decimate(usize),
    /// To the left, or if negative to the right.
    Rotate(i128),
}

/// What is wrong with a set.
pub(super) enum Misuse<'a> {
    NotASet(Expr<'a>),
    /// Its operator is unknown, or has the wrong arguments.
    Malformed(Dag<'a>),
    /// A `sequence` comes to this name.
    Undefined(Dag<'a>, String),
    Cycle(Record<'a>),
    TooManyMembers,
}

/// The operator of a dag or a list, and the sets that it works on.
pub(super) fn parse<'a>(
    records: &'a Records,
    value: Value<'a>,
) -> Result<(Operator, Vec<Expr<'a>>), Misuse<'a>> {
    if let Some(items) = value.as_list() {
        return Ok((Operator::Add, items.map(Expr::Value).collect()));
    }
    let dag = value.as_dag().ok_or(Misuse::NotASet(Expr::Value(value)))?;
    let args: Vec<Value<'a>> = dag.args().map(|(value, _)| value).collect();
    let (operator, sets) = match (operator_of(dag).map_or("", Record::name), &args[..]) {
        ("add", _) => (Operator::Add, &args[..]),
        ("sub", [_, _, ..]) => (Operator::Sub, &args[..]),
        ("and", [_, _]) => (Operator::And, &args[..]),
        ("interleave", _) => (Operator::Interleave, &args[..]),
        // It is short for an `add` of the defs that it names.
        ("sequence", _) => return Ok((Operator::Add, sequence(records, dag, &args)?)),
        (name, [_, count]) => (with_count(name, *count).ok_or(Misuse::Malformed(dag))?, &args[..1]),
        _ => return Err(Misuse::Malformed(dag)),
    };
    Ok((operator, sets.iter().copied().map(Expr::Value).collect()))
}

/// The operators that take a set and a number, if the number is in range.
fn with_count(name: &str, count: Value<'_>) -> Option<Operator> {
    let signed = count.as_int()?;
    // Any count beyond the length of a set does the same.
    let unsigned = (signed >= 0).then(|| usize::try_from(signed).unwrap_or(usize::MAX));
    match name {
        "shl" => unsigned.map(Operator::Shl),
        "trunc" => unsigned.map(Operator::Trunc),
        "decimate" => unsigned.filter(|&step| step > 0).map(Operator::Decimate),
        "rotl" => Some(Operator::Rotate(signed.into())),
        "rotr" => Some(Operator::Rotate(-i128::from(signed))),
        _ => None,
    }
}

impl Operator {
    /// `sets` are those that [`parse`] gave.
    pub(super) fn apply(self, sets: &[Set]) -> Vec<RegId> {
        fn members(sets: &[Set]) -> impl Iterator<Item = RegId> {
            sets.iter().flat_map(|set| set.iter().copied())
        }
        match self {
            Self::Add => without_repeats(members(sets)),
            Self::Sub | Self::And => {
                let others: HashSet<RegId> = members(&sets[1..]).collect();
                let keeps_shared = matches!(self, Self::And);
                members(&sets[..1]).filter(|reg| others.contains(reg) == keeps_shared).collect()
            }
            Self::Interleave => {
                let mut all: Vec<_> =
                    sets.iter().flat_map(|set| set.iter().copied().enumerate()).collect();
                sort::by_id(&mut all, |&(position, _)| position);
                without_repeats(all.into_iter().map(|(_, reg)| reg))
            }
            Self::Shl(count) => members(sets).skip(count).collect(),
            Self::Trunc(count) => members(sets).take(count).collect(),
            Self::Decimate(step) => members(sets).step_by(step).collect(),
            Self::Rotate(count) => {
                let mut regs = sets[0].to_vec();
                let within = count.checked_rem_euclid(regs.len() as i128).unwrap_or(0);
                regs.rotate_left(within as usize);
                regs
            }
        }
    }
}

fn without_repeats(regs: impl Iterator<Item = RegId>) -> Vec<RegId> {
    let mut seen = HashSet::default();
    regs.filter(|&reg| seen.insert(reg)).collect()
}

/// The defs that `(sequence FORMAT, FIRST, LAST, STEP)` names. It may count down.
fn sequence<'a>(
    records: &'a Records,
    dag: Dag<'a>,
    args: &[Value<'a>],
) -> Result<Vec<Expr<'a>>, Misuse<'a>> {
    let as_number = |value: &Value<'_>| u32::try_from(value.as_int()?).ok();
    let numbers: Option<Vec<u32>> = args.iter().skip(1).map(as_number).collect();
    let (first, last, step) = match numbers.as_deref() {
        Some(&[first, last]) => (first, last, 1),
        Some(&[first, last, step]) if step > 0 => (first, last, step as usize),
        _ => return Err(Misuse::Malformed(dag)),
    };
    let format = args[0].as_str().and_then(Format::parse).ok_or(Misuse::Malformed(dag))?;
    // Every step names another def or fails, which bounds the loop. Without a conversion, every
    // step would name the same.
    let farthest = if format.conversion.is_some() { first.abs_diff(last) } else { 0 };
    let mut defs = Vec::new();
    for distance in (0..=farthest).step_by(step) {
        let name = format.apply(if first <= last { first + distance } else { first - distance });
        defs.push(Expr::Def(records.def(&name).ok_or(Misuse::Undefined(dag, name))?));
    }
    Ok(defs)
}

/// The name in a `sequence`: text around at most one conversion of C's `printf`.
struct Format<'a> {
    before: &'a str,
    /// The least number of digits, and the letter.
    conversion: Option<(usize, char)>,
    after: &'a str,
}

impl<'a> Format<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let Some((before, rest)) = text.split_once('%') else {
            return Some(Self { before: text, conversion: None, after: "" });
        };
        let (width, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()? };
        let letter = rest.chars().next().filter(|&letter| "udixXo".contains(letter))?;
        Some(Self { before, conversion: Some((width.into(), letter)), after: &rest[1..] })
    }

    fn apply(&self, number: u32) -> String {
        let Self { before, after, .. } = self;
        match self.conversion {
            None => String::from(*before),
            Some((width, 'x')) => format!("{before}{number:0width$x}{after}"),
            Some((width, 'X')) => format!("{before}{number:0width$X}{after}"),
            Some((width, 'o')) => format!("{before}{number:0width$o}{after}"),
            Some((width, _)) => format!("{before}{number:0width$}{after}"),
        }
    }
}

impl Misuse<'_> {
    /// The diagnostic, less its place. `field` is where the set was written.
    pub(super) fn describe(self, records: &Records, field: Span) -> Diagnostic {
        let error = |message: String| Diagnostic::new(BAD_REGISTER_SET, message);
        match self {
            Self::NotASet(expr) => {
                let text = match expr {
                    Expr::Def(def) => brief(def.name()),
                    Expr::Value(value) => brief(value),
                };
                error(format!("`{text}` is not a register or a set of registers"))
            }
            Self::Malformed(dag) => {
                let operator = brief(dag.operator());
                if let Some((_, form)) = OPERATORS.iter().find(|(name, _)| *name == operator) {
                    let message = format!("`{}` has the wrong arguments", brief(dag.as_value()));
                    return error(message).help(format!("write {form}"));
                }
                let names = OPERATORS.map(|(name, _)| name);
                error(format!("`{operator}` is not an operator on sets of registers"))
                    .suggest(typed_within(records, field, &operator), nearest(&operator, names))
                    .or_help(format!("the operators are {}", name_list(names)))
            }
            Self::Undefined(dag, name) => {
                error(format!("`{}` names `{name}`, which is not defined", brief(dag.as_value())))
            }
            Self::Cycle(def) => error(format!("`{}` is defined in terms of itself", def.name())),
            Self::TooManyMembers => {
                let message =
                    format!("the sets of registers have more than {MOST_MEMBERS} elements in all");
                Diagnostic::new(TOO_MANY_REGISTERS, message)
            }
        }
    }
}
