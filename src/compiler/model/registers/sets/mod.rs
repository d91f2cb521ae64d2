//! Evaluates sets of registers, such as `(add R0, (sequence "R%u", 4, 7))`. A set is ordered and
//! has no repeats. Expanding a `RegisterTuples` makes new registers.
//!
//! Sets may be defined by others to any depth, so the evaluation keeps its own stack, with a
//! [`Frame`] for each set that waits for its operands. A set with a mistake is `None`, and so is
//! each that uses it, without an error of its own.

mod operators;

use alloc::{format, rc::Rc, vec, vec::Vec};

use self::operators::{Misuse, Operator};
use super::{
    RegId,
    limits::{MOST_MEMBERS, MOST_REGISTERS},
};
use crate::{
    compiler::model::{
        codes::{BAD_SUB_REGISTERS, TOO_MANY_REGISTERS},
        place::Place,
        reader::{Reader, is_a},
    },
    lang::{Record, Value},
    util::{
        hash::{HashMap, HashSet},
        ids::TableId,
    },
};

pub(super) type Set = Rc<[RegId]>;

/// What each class, `CalleeSavedRegs` and `RegisterTuples` that has been expanded stands for.
pub(super) type NamedSets<'a> = HashMap<Record<'a>, Option<Set>>;

/// The registers that one `RegisterTuples` made: the nth is of the nth member of each list.
pub(super) struct Tuples<'a> {
    pub(super) origin: Record<'a>,
    pub(super) first: RegId,
    pub(super) count: usize,
    pub(super) lists: Vec<Set>,
}

pub(super) struct Sets<'a, 'r> {
    reg_ids: &'r HashMap<Record<'a>, RegId>,
    named: NamedSets<'a>,
    /// The named sets that are being expanded.
    open: HashSet<Record<'a>>,
    /// By the id of a dag or a list.
    by_value: HashMap<u32, Set>,
    /// Those that had a mistake, with the def in which it was reported. Another def that has the
    /// same value gets an error of its own.
    failed: HashSet<(u32, Record<'a>)>,
    tuples: Vec<Tuples<'a>>,
    /// The elements of all sets that have been used.
    member_count: usize,
}

/// Something that stands for a set.
#[derive(Clone, Copy)]
enum Expr<'a> {
    Def(Record<'a>),
    Value(Value<'a>),
}

/// The field in which an expression was written.
#[derive(Clone, Copy)]
struct Owner<'a> {
    record: Record<'a>,
    field: &'static str,
}

/// A set that waits for its operands.
struct Frame<'a> {
    goal: Goal,
    owner: Owner<'a>,
    pending: vec::IntoIter<Expr<'a>>,
    operands: Vec<Option<Set>>,
}

/// What a frame makes of its operands.
enum Goal {
    /// The owner's field, which is the one operand.
    Field,
    /// The same, and that is what the owner stands for.
    NamedSet,
    /// The tuples of the owner.
    Tuples,
    /// The dag or list of this id.
    Value(u32, Operator),
}

/// What looking at an expression gives.
enum Start<'a> {
    Done(Option<Set>),
    Waiting(Frame<'a>),
}

impl<'a> Frame<'a> {
    fn new(goal: Goal, owner: Owner<'a>, operands: Vec<Expr<'a>>) -> Self {
        Self {
            goal,
            owner,
            operands: Vec::with_capacity(operands.len()),
            pending: operands.into_iter(),
        }
    }
}

impl<'a, 'r> Sets<'a, 'r> {
    /// Tuples that are not among `named` get the numbers that follow those of `reg_ids`.
    pub(super) fn new(reg_ids: &'r HashMap<Record<'a>, RegId>, named: NamedSets<'a>) -> Self {
        Self {
            reg_ids,
            named,
            open: HashSet::default(),
            by_value: HashMap::default(),
            failed: HashSet::default(),
            tuples: Vec::new(),
            member_count: 0,
        }
    }

    /// The elements of a class, a `CalleeSavedRegs` or a `RegisterTuples`.
    pub(super) fn elements(&mut self, reader: &mut Reader<'a>, def: Record<'a>) -> Option<Set> {
        let start = self.start_def(reader, def).unwrap_or(Start::Done(None));
        self.run(reader, start)
    }

    /// The set that a field holds.
    pub(super) fn field(
        &mut self,
        reader: &mut Reader<'a>,
        record: Record<'a>,
        field: &'static str,
    ) -> Option<Set> {
        let frame = field_frame(reader, Goal::Field, Owner { record, field })?;
        self.run(reader, Start::Waiting(frame))
    }

    /// The named sets, and the tuples in the order in which they were made.
    pub(super) fn finish(self) -> (NamedSets<'a>, Vec<Tuples<'a>>) {
        (self.named, self.tuples)
    }

    fn run(&mut self, reader: &mut Reader<'a>, mut latest: Start<'a>) -> Option<Set> {
        let mut frames: Vec<Frame<'a>> = Vec::new();
        loop {
            let mut frame = match latest {
                Start::Waiting(frame) => frame,
                Start::Done(set) => {
                    let Some(mut frame) = frames.pop() else { return set };
                    frame.operands.push(set.filter(|set| self.count(reader, frame.owner, set)));
                    frame
                }
            };
            latest = match frame.pending.next() {
                Some(operand) => {
                    let owner = frame.owner;
                    frames.push(frame);
                    self.start(reader, owner, operand)
                }
                None => Start::Done(self.close(reader, frame)),
            };
        }
    }

    /// Counts the use of a set. False from the limit on, which is reported once.
    fn count(&mut self, reader: &mut Reader<'a>, owner: Owner<'a>, set: &[RegId]) -> bool {
        if self.member_count > MOST_MEMBERS {
            return false;
        }
        self.member_count += set.len();
        if self.member_count > MOST_MEMBERS {
            report(reader, owner, Misuse::TooManyMembers);
        }
        self.member_count <= MOST_MEMBERS
    }

    fn start(&mut self, reader: &mut Reader<'a>, owner: Owner<'a>, expr: Expr<'a>) -> Start<'a> {
        let started = match expr {
            _ if self.member_count > MOST_MEMBERS => Ok(Start::Done(None)),
            Expr::Def(def) => self.start_def(reader, def),
            Expr::Value(value) => match value.as_def() {
                Some(def) => self.start_def(reader, def),
                None => self.start_value(owner, value),
            },
        };
        started.unwrap_or_else(|misuse| {
            report(reader, owner, misuse);
            Start::Done(None)
        })
    }

    fn start_value(&mut self, owner: Owner<'a>, value: Value<'a>) -> Result<Start<'a>, Misuse<'a>> {
        if let Some(set) = self.by_value.get(&value.id()) {
            return Ok(Start::Done(Some(Rc::clone(set))));
        }
        if self.failed.contains(&(value.id(), owner.record)) {
            return Ok(Start::Done(None));
        }
        let (operator, operands) = operators::parse(owner.record.records(), value)?;
        Ok(Start::Waiting(Frame::new(Goal::Value(value.id(), operator), owner, operands)))
    }

    fn start_def(
        &mut self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
    ) -> Result<Start<'a>, Misuse<'a>> {
        if let Some(&reg) = self.reg_ids.get(&def) {
            return Ok(Start::Done(Some(Set::from([reg]))));
        }
        if let Some(set) = self.named.get(&def) {
            return Ok(Start::Done(set.clone()));
        }
        if self.open.contains(&def) {
            return Err(Misuse::Cycle(def));
        }
        let frame = if is_a(def, "RegisterClass") {
            field_frame(reader, Goal::NamedSet, Owner { record: def, field: "MemberList" })
        } else if is_a(def, "CalleeSavedRegs") {
            field_frame(reader, Goal::NamedSet, Owner { record: def, field: "SaveList" })
        } else if is_a(def, "RegisterTuples") {
            tuples_frame(reader, def)
        } else {
            return Err(Misuse::NotASet(Expr::Def(def)));
        };
        let Some(frame) = frame else {
            self.named.insert(def, None);
            return Ok(Start::Done(None));
        };
        self.open.insert(def);
        Ok(Start::Waiting(frame))
    }

    /// The set of a frame that has all its operands.
    fn close(&mut self, reader: &mut Reader<'a>, frame: Frame<'a>) -> Option<Set> {
        let Frame { goal, owner: Owner { record, .. }, operands, .. } = frame;
        let operands: Option<Vec<Set>> = operands.into_iter().collect();
        let set = match (&goal, operands) {
            (_, None) => None,
            (Goal::Field | Goal::NamedSet, Some(mut operands)) => {
                Some(operands.pop().unwrap_or_default())
            }
            (Goal::Tuples, Some(lists)) => self.make_tuples(reader, record, lists),
            (Goal::Value(_, operator), Some(operands)) => Some(operator.apply(&operands).into()),
        };
        match (goal, set.clone()) {
            (Goal::Field, _) => {}
            (Goal::NamedSet | Goal::Tuples, set) => {
                self.open.remove(&record);
                self.named.insert(record, set);
            }
            (Goal::Value(id, _), Some(set)) => _ = self.by_value.insert(id, set),
            (Goal::Value(id, _), None) => _ = self.failed.insert((id, record)),
        }
        set
    }

    /// As in LLVM, the shortest list says how many there are.
    fn make_tuples(
        &mut self,
        reader: &mut Reader<'a>,
        origin: Record<'a>,
        lists: Vec<Set>,
    ) -> Option<Set> {
        let count = lists.iter().map(|list| list.len()).min().unwrap_or(0);
        let first =
            self.tuples.last().map_or(self.reg_ids.len(), |last| last.first.index() + last.count);
        if first + count > MOST_REGISTERS {
            let message = format!("there are more than {MOST_REGISTERS} registers and tuples");
            reader.reject(origin, "SubRegs", TOO_MANY_REGISTERS, message);
            return None;
        }
        self.tuples.push(Tuples { origin, first: RegId::from_index(first), count, lists });
        Some((first..first + count).map(RegId::from_index).collect())
    }
}

/// `None` after an error. A field that the prelude lacks is an empty set.
fn field_frame<'a>(reader: &mut Reader<'a>, goal: Goal, owner: Owner<'a>) -> Option<Frame<'a>> {
    let errors = reader.error_count();
    let value = reader.read(owner.record, owner.field, "a set of registers", |value| {
        (!value.is_unset()).then_some(Expr::Value(value))
    });
    (reader.error_count() == errors).then(|| Frame::new(goal, owner, Vec::from_iter(value)))
}

/// `None` after an error.
fn tuples_frame<'a>(reader: &mut Reader<'a>, def: Record<'a>) -> Option<Frame<'a>> {
    let field = "SubRegs";
    if !reader.require(def, field) {
        return None;
    }
    let lists = reader.read(def, field, "a list of sets", Value::as_list)?;
    if lists.len() < 2 {
        let message = format!("a tuple of `{}` needs two or more parts", def.name());
        reader.reject(def, field, BAD_SUB_REGISTERS, message);
        return None;
    }
    Some(Frame::new(Goal::Tuples, Owner { record: def, field }, lists.map(Expr::Value).collect()))
}

fn report<'a>(reader: &mut Reader<'a>, Owner { record, field }: Owner<'a>, misuse: Misuse<'a>) {
    reader.report(record, || {
        let span = Place::Field(field).locate(record);
        let label = format!("in `{field}` of `{}`", record.name());
        misuse.describe(record.records(), span).at_saying(span, label)
    });
}
