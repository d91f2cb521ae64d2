//! Reduces a pattern to its [`Summary`], reading each fragment when it is first met.
//!
//! The walk keeps its own stack. Each [`Step::Visit`] leaves, in the end, one summary on top of
//! `results`, and the other steps combine those.

use alloc::{format, vec, vec::Vec};

use super::{
    Effects, Kinds, Role,
    roles::RoleClasses,
    summary::{Fragment, Parameter, Summary},
};
use crate::{
    compiler::model::{
        codes::{BAD_FIELD, FRAGMENT_CYCLE},
        reader::{Reader, as_list_of, operator_of},
    },
    diag::Diagnostic,
    lang::{ByDef, Dag, Record, Records, Value},
    util::{
        hash::{HashMap, hash_of},
        ids::{IdVec, table_ids},
    },
};

/// Counts the fragments that a pattern uses as well as its own brackets.
const DEEPEST: usize = 1000;
/// A pattern of more dags than this was computed, and may share them exponentially, so a walk
/// remembers those that it meets from then on. Doing so from the start would slow every pattern.
pub(super) const MOST_DAGS_UNSHARED: usize = 200;
const RECENT: usize = 1024;

pub(super) struct Walker<'a> {
    classes: RoleClasses,
    met: ByDef<Met<'a>>,
    /// `None` while its alternatives are being read.
    fragments: IdVec<FragmentId, Option<Fragment<'a>>>,
    remembered: HashMap<DagKey<'a>, Summary<'a>>,
    /// By their ids, some dags that were lately met outside fragments. Patterns share many small ones.
    recent: Vec<Option<(u32, Summary<'a>)>>,
    /// Each instruction that is the operator of a dag, with the number of its arguments there.
    pub(super) arities: Vec<(Record<'a>, usize)>,

    steps: Vec<Step<'a>>,
    results: Vec<Summary<'a>>,
    /// The record whose pattern is walked, and then the fragments that are being read.
    scopes: Vec<Scope<'a>>,
    dags_visited: usize,
}

/// A def that some walk has met.
struct Met<'a> {
    role: Role<'a>,
    /// Of an instruction, the last that was added to `Walker::arities`.
    arity: Option<u32>,
}

table_ids! {
    pub(crate) struct FragmentId;
}

/// A dag's id, and the fragment whose parameters it may name.
type DagKey<'a> = (u32, Option<Record<'a>>);

struct Scope<'a> {
    record: Record<'a>,
    parameters: HashMap<&'a str, Parameter>,
}

enum Step<'a> {
    Visit {
        value: Value<'a>,
        /// Its `$name`, which is read only if it may be a parameter.
        name: Option<Value<'a>>,
        depth: usize,
    },
    /// Replaces the last `arity` results by an operator over them.
    Apply { role: Role<'a>, arity: usize },
    /// Keeps a copy of the last result.
    Remember(DagKey<'a>),
    /// The same for a while, unless the reader's count of errors is no longer this.
    NoteRecent { id: u32, errors: usize },
    /// Makes a fragment of the last `alternatives` results, and leaves its scope.
    CloseFragment { id: FragmentId, alternatives: usize },
}

impl<'a> Walker<'a> {
    pub(super) fn new(records: &Records) -> Self {
        Self {
            classes: RoleClasses::new(records),
            met: ByDef::new(records),
            fragments: IdVec::default(),
            remembered: HashMap::default(),
            recent: vec![None; RECENT],
            arities: Vec::new(),
            steps: Vec::new(),
            results: Vec::new(),
            scopes: Vec::new(),
            dags_visited: 0,
        }
    }

    /// The summary of a pattern of `record`, or of a part of one.
    pub(super) fn summarise(
        &mut self,
        reader: &mut Reader<'a>,
        record: Record<'a>,
        value: Value<'a>,
    ) -> Summary<'a> {
        self.dags_visited = 0;
        self.scopes.push(Scope { record, parameters: HashMap::default() });
        self.visit(reader, value, None, 0);
        while let Some(step) = self.steps.pop() {
            match step {
                Step::Visit { value, name, depth } => self.visit(reader, value, name, depth),
                Step::Apply { role, arity } => {
                    let first = self.results.len() - arity;
                    let summary = self.apply(role, &self.results[first..]);
                    self.results.truncate(first);
                    self.results.push(summary);
                }
                Step::Remember(key) => {
                    self.remembered.extend(self.results.last().map(|&it| (key, it)))
                }
                Step::NoteRecent { id, errors } if errors == reader.error_count() => {
                    self.recent[hash_of(id) as usize % RECENT] =
                        self.results.last().map(|&it| (id, it));
                }
                Step::NoteRecent { .. } => {}
                Step::CloseFragment { id, alternatives } => {
                    let first = self.results.len() - alternatives;
                    self.fragments[id] = Some(Fragment::new(&self.results[first..]));
                    self.results.truncate(first);
                    self.scopes.pop();
                }
            }
        }
        self.scopes.pop();
        debug_assert!(self.results.len() == 1 && self.scopes.is_empty());
        self.results.pop().expect("a visit leaves a summary")
    }

    /// The role of a def that a walk has met.
    pub(super) fn known_role(&self, def: Record<'a>) -> Role<'a> {
        self.met.get(def).map_or(Role::Other, |met| met.role)
    }

    fn scope(&self) -> &Scope<'a> {
        self.scopes.last().expect("a walk starts in the scope of its record")
    }

    fn visit(
        &mut self,
        reader: &mut Reader<'a>,
        value: Value<'a>,
        name: Option<Value<'a>>,
        depth: usize,
    ) {
        if let Some(dag) = value.as_dag() {
            return self.visit_dag(reader, dag, depth);
        }
        let def = value.as_def();
        // A bare `$name` is a parameter too.
        let (role, unread) = def.map_or((Role::Parameter, None), |def| self.role(reader, def));
        let summary = match role {
            Role::Parameter => {
                let parameters = Some(&self.scope().parameters).filter(|it| !it.is_empty());
                match parameters.and_then(|it| it.get(name?.as_str()?)) {
                    Some(&parameter) => Summary::parameter(parameter),
                    None => Summary::leaf(None, Effects::NONE, Kinds::NONE),
                }
            }
            // Its properties count only here, and not where it is an operator.
            Role::ComplexPattern(effects) => Summary::leaf(def, effects, Kinds::NONE),
            Role::Register => Summary::leaf(def, Effects::NONE, Kinds::REGISTER),
            // `imm:$x` is short for `(imm):$x`.
            Role::Node(_) | Role::Fragment(_) | Role::NullFrag => {
                self.steps.push(Step::Apply { role, arity: 0 });
                return self.open_fragment(reader, unread, depth);
            }
            _ => Summary::leaf(def, Effects::NONE, Kinds::NONE),
        };
        self.results.push(summary);
    }

    fn visit_dag(&mut self, reader: &mut Reader<'a>, dag: Dag<'a>, depth: usize) {
        let (record, id) = (self.scope().record, dag.as_value().id());
        if self.scopes.len() == 1 && depth + dag.as_value().depth() < DEEPEST {
            match &self.recent[hash_of(id) as usize % RECENT] {
                Some((known, summary)) if *known == id => return self.results.push(*summary),
                _ => self.steps.push(Step::NoteRecent { id, errors: reader.error_count() }),
            }
        }
        self.dags_visited += 1;
        if self.dags_visited > MOST_DAGS_UNSHARED {
            let has_parameters = !self.scope().parameters.is_empty();
            let key = (id, has_parameters.then_some(record));
            if let Some(&summary) = self.remembered.get(&key) {
                return self.results.push(summary);
            }
            self.steps.push(Step::Remember(key));
        }
        if depth >= DEEPEST {
            let message = format!("a pattern and its fragments nest more than {DEEPEST} deep");
            reader.report(record, || Diagnostic::new(BAD_FIELD, message).at(record.span()));
            return self.results.push(Summary::default());
        }
        let (role, unread) =
            operator_of(dag).map_or((Role::Other, None), |def| self.role(reader, def));
        if let Role::Instruction(def) = role
            && let Some(Met { arity, .. }) = self.met.get_mut(def)
            && *arity != Some(dag.len() as u32)
        {
            *arity = Some(dag.len() as u32);
            self.arities.push((def, dag.len()));
        }
        let depth = depth + 1;
        self.steps.push(Step::Apply { role, arity: dag.len() });
        for (value, name) in dag.arg_values().rev() {
            self.steps.push(Step::Visit { value, name: Some(name), depth });
        }
        self.open_fragment(reader, unread, depth);
    }

    fn apply(&self, role: Role<'a>, args: &[Summary<'a>]) -> Summary<'a> {
        match (role, args) {
            (Role::Node(node), _) => {
                let summary = Summary::node(node).over(args);
                if node.kinds.has(Kinds::BITCAST) { summary.as_bitcast_of(args) } else { summary }
            }
            (Role::Fragment(id), _) => {
                self.fragments[id].as_ref().expect("it is read before its use").over(args)
            }
            (Role::Instruction(def), _) => Summary::instruction(def).over(args),
            (Role::ValueType(def), [inner]) => inner.cast_to(def),
            (Role::NullFrag, _) => Summary::null_frag().over(args),
            _ => Summary::default().over(args),
        }
    }

    /// What a def means. If it is a fragment that is new, the caller must open it.
    fn role(
        &mut self,
        reader: &mut Reader<'a>,
        def: Record<'a>,
    ) -> (Role<'a>, Option<(FragmentId, Record<'a>)>) {
        match self.met.get(def) {
            Some(&Met { role: Role::Fragment(id), .. }) if self.fragments[id].is_none() => {
                let user = self.scope().record;
                reader.report(user, || {
                    let message = format!("the fragment `{}` expands to itself", def.name());
                    let label = format!("this uses `{}`", def.name());
                    Diagnostic::new(FRAGMENT_CYCLE, message).at_saying(user.span(), label)
                });
                (Role::Other, None)
            }
            Some(met) => (met.role, None),
            None => {
                let role = self.classes.role(reader, def, || self.fragments.push(None));
                self.met.insert(def, Met { role, arity: None });
                (role, if let Role::Fragment(id) = role { Some((id, def)) } else { None })
            }
        }
    }

    /// Schedules the reading of a new fragment, if there is one, before all other steps.
    fn open_fragment(
        &mut self,
        reader: &mut Reader<'a>,
        unread: Option<(FragmentId, Record<'a>)>,
        depth: usize,
    ) {
        let Some((id, record)) = unread else { return };
        let mut parameters = HashMap::default();
        if let Some(operands) = reader.read(record, "Operands", "a dag", Value::as_dag) {
            for (position, (_, name)) in operands.args().enumerate() {
                parameters.entry(name.unwrap_or("")).or_insert(Parameter::at(position));
            }
        }
        self.scopes.push(Scope { record, parameters });

        let as_dags = |value| as_list_of(value, Value::as_dag);
        let dags = reader.read(record, "Fragments", "a list of dags", as_dags).unwrap_or_default();
        self.steps.push(Step::CloseFragment { id, alternatives: dags.len() });
        let visit = |dag: &Dag<'a>| Step::Visit { value: dag.as_value(), name: None, depth };
        self.steps.extend(dags.iter().rev().map(visit));
    }
}
