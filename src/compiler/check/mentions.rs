//! Finds the `$name`s in an instruction's own `Pattern`, for the rules that need them.

use alloc::vec::Vec;

use crate::{
    compiler::model::{Instr, MOST_DAGS_UNSHARED, is_a, operator_of},
    lang::{Dag, Record, Records, Value},
    util::hash::HashSet,
};

/// One `$name` in a pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Mention<'a> {
    pub(super) name: &'a str,
    /// It is set by a `set`, bare or inside a type cast.
    pub(super) is_destination: bool,
}

/// Keeps its room from one instruction to the next.
pub(super) struct MentionFinder<'a> {
    set: Option<Record<'a>>,
    /// The next is at the end.
    steps: Vec<Step<'a>>,
    mentions: Vec<Mention<'a>>,
}

enum Step<'a> {
    Dag { dag: Dag<'a>, is_destination: bool },
    Name(Mention<'a>),
}

impl<'a> MentionFinder<'a> {
    pub(super) fn new(records: &'a Records) -> Self {
        Self { set: records.def("set"), steps: Vec::new(), mentions: Vec::new() }
    }

    /// In printed order.
    pub(super) fn mentions(&mut self, instr: &Instr<'a>) -> &[Mention<'a>] {
        self.mentions.clear();
        let Some(dags) = instr.properties.pattern.and_then(Value::as_list) else { return &[] };
        for dag in dags.rev().filter_map(Value::as_dag) {
            self.steps.push(Step::Dag { dag, is_destination: false });
        }
        let (mut dags_visited, mut seen) = (0, HashSet::default());
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Name(mention) => self.mentions.push(mention),
                Step::Dag { dag, is_destination } => {
                    dags_visited += 1;
                    if dags_visited <= MOST_DAGS_UNSHARED
                        || seen.insert((dag.as_value().id(), is_destination))
                    {
                        self.open(dag, is_destination);
                    }
                }
            }
        }
        &self.mentions
    }

    fn open(&mut self, dag: Dag<'a>, is_destination: bool) {
        if let Some(name) = dag.name() {
            self.mentions.push(Mention { name, is_destination });
        }
        let destination_count = match operator_of(dag) {
            Some(operator) if Some(operator) == self.set => dag.len().saturating_sub(1),
            Some(operator) if is_destination && is_a(operator, "ValueType") => dag.len(),
            _ => 0,
        };
        for (position, (value, name)) in dag.args().enumerate().rev() {
            let is_destination = position < destination_count;
            // An argument's name is printed after its value.
            if let Some(name) = name {
                self.steps.push(Step::Name(Mention { name, is_destination }));
            }
            if let Some(dag) = value.as_dag() {
                self.steps.push(Step::Dag { dag, is_destination });
            }
        }
    }
}
