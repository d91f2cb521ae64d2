//! Evaluates sets of registers, such as `(add R0, (sequence "R%u", 4, 7))`. A set is ordered and
//! has no repeats. Expanding a `RegisterTuples` makes new registers.

use alloc::{format, string::String, sync::Arc, vec, vec::Vec};

use super::{MOST_MEMBERS, MOST_REGISTERS};
use crate::{
    compiler::model::{
        codes::{BAD_REGISTER_SET, BAD_SUB_REGISTERS, TOO_MANY_REGISTERS},
        memo::Memo,
        reader::{Reader, brief, operator_of},
        tally::name_list,
    },
    diag::{Code, Diagnostic, nearest},
    lang::{Dag, Record, Value},
};

pub(super) type Set = Arc<[u32]>;

const OPERATORS: [&str; 10] =
    ["add", "sub", "and", "shl", "trunc", "rotl", "rotr", "decimate", "interleave", "sequence"];
const DEEPEST: usize = 2000;

/// A register that a `RegisterTuples` made.
pub(super) struct Tuple<'a> {
    pub(super) origin: Record<'a>,
    /// Its position among the tuples of its origin.
    pub(super) position: usize,
    pub(super) parts: Vec<u32>,
}

pub(super) struct Sets<'a, 'r> {
    pub(super) reader: &'r mut Reader<'a>,
    /// What each register and each set that has a name stands for.
    pub(super) named: Memo<Set>,
    /// The registers made so far. Their numbers follow those of the given ones.
    pub(super) tuples: Vec<Tuple<'a>>,
    by_value: Memo<Set>,
    /// The named sets being expanded, outermost first.
    open: Vec<Record<'a>>,
    depth: usize,
    /// The elements of all sets that have been used.
    members: usize,
    /// Scratch: a register is marked while its entry equals `stamp`.
    marks: Vec<u32>,
    stamp: u32,
}

/// What is wrong with a set.
struct Fault {
    code: Code,
    message: String,
    help: Option<String>,
}

fn fault<T>(message: String) -> Result<T, Fault> {
    Err(Fault { code: BAD_REGISTER_SET, message, help: None })
}

impl<'a, 'r> Sets<'a, 'r> {
    /// `bound` is one more than the highest register number in `named`.
    pub(super) fn new(reader: &'r mut Reader<'a>, named: Memo<Set>, bound: usize) -> Self {
        Self {
            reader,
            named,
            tuples: Vec::new(),
            by_value: Memo::default(),
            open: Vec::new(),
            depth: 0,
            members: 0,
            marks: vec![0; bound],
            stamp: 0,
        }
    }

    /// The elements of a class, a `CalleeSavedRegs` or a `RegisterTuples`; none after an error.
    pub(super) fn elements(&mut self, def: Record<'a>) -> Set {
        self.def(def).unwrap_or_default()
    }

    /// The set that a field holds; empty after an error.
    pub(super) fn field(&mut self, record: Record<'a>, field: &'static str) -> Set {
        let value = self.reader.read(record, field, "a set of registers", |value| {
            Some(value).filter(|value| !value.is_unset())
        });
        value.and_then(|value| self.located(record, field, value)).unwrap_or_default()
    }

    /// Evaluates a field's value or a part of it, and reports a mistake at the field.
    fn located(
        &mut self,
        record: Record<'a>,
        field: &'static str,
        value: Value<'a>,
    ) -> Option<Set> {
        match self.value(value) {
            Ok(set) => return Some(set),
            Err(Fault { code, message, help }) => self.reader.report(record, || {
                let span = record.locate_field(record.records().name(field));
                let mut diagnostic = Diagnostic::new(code, message)
                    .at_saying(span, format!("in `{field}` of `{}`", record.name()));
                diagnostic.help.extend(help);
                diagnostic
            }),
        }
        None
    }

    fn value(&mut self, value: Value<'a>) -> Result<Set, Fault> {
        let set = match self.by_value.get(value.id()) {
            // The limit is reported once.
            _ if self.members > MOST_MEMBERS => return Ok(Set::default()),
            Some(set) => set.clone(),
            None => self.evaluate(value)?,
        };
        self.count(set)
    }

    fn count(&mut self, set: Set) -> Result<Set, Fault> {
        let before = self.members;
        self.members += set.len();
        if (before..self.members).contains(&MOST_MEMBERS) {
            let message =
                format!("the sets of registers have more than {MOST_MEMBERS} elements in all");
            return Err(Fault { code: TOO_MANY_REGISTERS, message, help: None });
        }
        Ok(set)
    }

    fn evaluate(&mut self, value: Value<'a>) -> Result<Set, Fault> {
        if self.depth == DEEPEST {
            return fault(format!("sets of registers are nested more than {DEEPEST} deep"));
        }
        self.depth += 1;
        let set = if let Some(def) = value.as_def() {
            self.def(def)
        } else if let Some(dag) = value.as_dag() {
            self.dag(dag).map(Set::from)
        } else if let Some(items) = value.as_list() {
            self.union(&items.collect::<Vec<_>>()).map(Set::from)
        } else {
            fault(format!("`{}` is not a register or a set of registers", brief(value)))
        };
        self.depth -= 1;
        self.by_value.set(value.id(), set.as_ref().map_or(Set::default(), Set::clone));
        set
    }

    fn def(&mut self, def: Record<'a>) -> Result<Set, Fault> {
        if let Some(set) = self.named.get(def) {
            return Ok(set.clone());
        }
        if self.open.contains(&def) {
            return fault(format!("`{}` is defined in terms of itself", def.name()));
        }
        let is_a = |class| def.is_a(def.records().class(class));
        let field = match () {
            () if is_a("RegisterClass") => Some("MemberList"),
            () if is_a("CalleeSavedRegs") => Some("SaveList"),
            () if is_a("RegisterTuples") => None,
            () => {
                return fault(format!("`{}` is not a register or a set of registers", def.name()));
            }
        };
        self.open.push(def);
        let set = match field {
            Some(field) => self.field(def, field),
            None => self.zip(def).unwrap_or_default(),
        };
        self.open.pop();
        self.named.set(def, set.clone());
        Ok(set)
    }

    fn zip(&mut self, origin: Record<'a>) -> Option<Set> {
        let lists = self.reader.read(origin, "SubRegs", "a list of sets", Value::as_list)?;
        if lists.len() < 2 {
            let message = format!("a tuple of `{}` needs two or more parts", origin.name());
            self.reader.reject(origin, "SubRegs", BAD_SUB_REGISTERS, message);
            return None;
        }
        let lists: Vec<Set> =
            lists.map(|list| self.located(origin, "SubRegs", list)).collect::<Option<_>>()?;
        let count = lists.iter().map(|list| list.len()).min()?;
        let first = self.marks.len();
        if first + count > MOST_REGISTERS {
            let message = format!("there are more than {MOST_REGISTERS} registers and tuples");
            self.reader.reject(origin, "SubRegs", TOO_MANY_REGISTERS, message);
            return None;
        }
        self.tuples.extend((0..count).map(|position| Tuple {
            origin,
            position,
            parts: lists.iter().map(|list| list[position]).collect(),
        }));
        self.marks.resize(first + count, 0);
        Some((first as u32..(first + count) as u32).collect())
    }

    fn dag(&mut self, dag: Dag<'a>) -> Result<Vec<u32>, Fault> {
        let operator = operator_of(dag).map_or("", Record::name);
        let args: Vec<Value<'a>> = dag.args().map(|(value, _)| value).collect();
        match (operator, &args[..]) {
            ("add", _) => self.union(&args),
            ("sub", [set, others @ ..]) if !others.is_empty() => self.filter(*set, others, false),
            ("and", [set, other]) => self.filter(*set, &[*other], true),
            ("interleave", _) => {
                let sets = self.each(&args)?;
                let longest = sets.iter().map(|set| set.len()).max().unwrap_or(0);
                let mut mixed = Vec::new();
                for at in 0..longest {
                    mixed.extend(sets.iter().filter_map(|set| set.get(at)));
                }
                Ok(self.distinct(&[Set::from(mixed)]))
            }
            ("sequence", _) => self.sequence(dag, &args),
            ("shl" | "trunc" | "rotl" | "rotr" | "decimate", [set, count]) => {
                let set = self.value(*set)?;
                let picked = count.as_int().and_then(|count| pick(operator, &set, count));
                picked.ok_or_else(|| misuse(dag))
            }
            _ => Err(misuse(dag)),
        }
    }

    fn each(&mut self, values: &[Value<'a>]) -> Result<Vec<Set>, Fault> {
        let mut sets = Vec::new();
        for &value in values {
            sets.push(self.value(value)?);
        }
        Ok(sets)
    }

    fn union(&mut self, values: &[Value<'a>]) -> Result<Vec<u32>, Fault> {
        let sets = self.each(values)?;
        Ok(self.distinct(&sets))
    }

    /// The members of `set` that are, or are not, in one of `others`.
    fn filter(
        &mut self,
        set: Value<'a>,
        others: &[Value<'a>],
        inside: bool,
    ) -> Result<Vec<u32>, Fault> {
        let set = self.value(set)?;
        self.union(others)?;
        let kept = |reg: &u32| (self.marks[*reg as usize] == self.stamp) == inside;
        Ok(set.iter().copied().filter(kept).collect())
    }

    /// Joins sets without repeats, and leaves just these registers marked.
    fn distinct(&mut self, sets: &[Set]) -> Vec<u32> {
        self.stamp += 1;
        let mut regs = Vec::new();
        for set in sets {
            for &reg in set.iter() {
                if core::mem::replace(&mut self.marks[reg as usize], self.stamp) != self.stamp {
                    regs.push(reg);
                }
            }
        }
        regs
    }

    fn sequence(&mut self, dag: Dag<'a>, args: &[Value<'a>]) -> Result<Vec<u32>, Fault> {
        let number = |value: &Value<'_>| u32::try_from(value.as_int()?).ok();
        let numbers: Option<Vec<u32>> = args.iter().skip(1).map(number).collect();
        let (from, to, step) = match numbers.as_deref() {
            Some(&[from, to]) => (from, to, 1),
            Some(&[from, to, step]) if step > 0 => (from, to, step),
            _ => return Err(misuse(dag)),
        };
        let format = args[0].as_str().and_then(Format::parse).ok_or_else(|| misuse(dag))?;
        let records = self.reader.records;
        let mut sets = Vec::new();
        for distance in (0..=from.abs_diff(to)).step_by(step as usize) {
            let name = format.apply(if from <= to { from + distance } else { from - distance });
            let Some(def) = records.def(&name) else {
                let dag = brief(dag.as_value());
                return fault(format!("`{dag}` names `{name}`, which is not defined"));
            };
            let set = self.def(def)?;
            sets.push(self.count(set)?);
            if format.conversion.is_none() {
                break;
            }
        }
        Ok(self.distinct(&sets))
    }
}

/// The operators that take a set and a number. `None` if the number is out of range.
fn pick(operator: &str, set: &[u32], count: i64) -> Option<Vec<u32>> {
    let within = usize::try_from(count).ok().map(|count| count.min(set.len()));
    Some(match operator {
        "shl" => set[within?..].to_vec(),
        "trunc" => set[..within?].to_vec(),
        "decimate" if count > 0 => set.iter().copied().step_by(within?.max(1)).collect(),
        "decimate" => return None,
        _ => {
            let turn = count.rem_euclid(set.len().max(1) as i64) as usize;
            let start = if operator == "rotl" { turn } else { set.len() - turn };
            [&set[start..], &set[..start]].concat()
        }
    })
}

#[cold]
fn misuse(dag: Dag<'_>) -> Fault {
    let operator = brief(dag.operator());
    let form = match &*operator {
        "sub" => "`(sub SET, SET, ...)`".into(),
        "and" => "`(and SET, SET)`".into(),
        "shl" | "trunc" => format!("`({operator} SET, COUNT)`, with a count of 0 or more"),
        "rotl" | "rotr" => format!("`({operator} SET, COUNT)`"),
        "decimate" => "`(decimate SET, STEP)`, with a step of 1 or more".into(),
        "sequence" => "`(sequence \"R%u\", FIRST, LAST)`, or add a step of 1 or more".into(),
        _ => {
            let help = match nearest(&operator, OPERATORS) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the operators are {}", name_list(OPERATORS)),
            };
            let message = format!("`{operator}` is not an operator on sets of registers");
            return Fault { code: BAD_REGISTER_SET, message, help: Some(help) };
        }
    };
    let message = format!("`{}` has the wrong arguments", brief(dag.as_value()));
    Fault { code: BAD_REGISTER_SET, message, help: Some(format!("write {form}")) }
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
