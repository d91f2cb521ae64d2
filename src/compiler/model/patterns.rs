//! What selection patterns do, as far as descriptors need: their effects on memory, whether they
//! are a bare bit cast, and which instructions they produce. No types are inferred.
//!
//! Fragments are never expanded. Each alternative of a fragment is reduced once to a [`Summary`]
//! that says how often it uses each parameter, and a use of the fragment combines that with the
//! summaries of its arguments.

use alloc::{format, vec::Vec};
use core::ops::{BitAnd, BitOr, BitOrAssign};

use super::{
    codes::{BAD_FIELD, FRAGMENT_CYCLE},
    memo::Memo,
    reader::{Field, Reader, as_list_of, operator_of},
};
use crate::{
    desc::InstrFlag,
    diag::Diagnostic,
    lang::{Dag, Record, Value},
};

/// Counts the fragments that a pattern uses as well as its own brackets.
pub(crate) const DEEPEST: usize = 1000;
/// A pattern of more dags than this was computed, and may share them exponentially.
pub(crate) const MOST_WALKED_FREELY: usize = 200;

/// A set of: reading memory, writing it, and other side effects.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Effects(u8);

impl Effects {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const LOAD: Self = Self(1);
    pub(crate) const STORE: Self = Self(2);
    pub(crate) const OTHER: Self = Self(4);
    /// The field of an instruction that states each.
    pub(crate) const FIELDS: [(&str, Self); 3] =
        [("mayLoad", Self::LOAD), ("mayStore", Self::STORE), ("hasSideEffects", Self::OTHER)];

    pub(crate) fn has(self, effect: Self) -> bool {
        self & effect != Self::NONE
    }

    pub(super) fn as_flags(self) -> u64 {
        let bit = |effect, flag: InstrFlag| if self.has(effect) { flag.bit() } else { 0 };
        bit(Self::LOAD, InstrFlag::MayLoad)
            | bit(Self::STORE, InstrFlag::MayStore)
            | bit(Self::OTHER, InstrFlag::UnmodeledSideEffects)
    }
}

impl BitOr for Effects {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Effects {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Effects {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// What an instruction's own `Pattern` does.
pub(super) struct Own<'a> {
    pub(super) list: Value<'a>,
    /// Of the first alternative of its first dag, unless that expands to nothing.
    pub(super) effects: Option<Effects>,
    /// Of any alternative of any of its dags.
    pub(super) possible: Effects,
    pub(super) is_bitcast: bool,
}

/// A tree with its fragments expanded, each to its first alternative that expands to anything.
#[derive(Clone, Copy, Default)]
struct Summary<'a> {
    /// It expands to nothing.
    is_void: bool,
    /// As it was written, it mentions `null_frag`.
    is_switched_off: bool,
    effects: Effects,
    /// The effects of all alternatives.
    possible: Effects,
    /// How many instructions it holds, up to 2, and one of them.
    instr_count: u8,
    instr: Option<Record<'a>>,
    /// By bit, the parameters of the enclosing fragment that it uses, and uses again.
    used: u64,
    reused: u64,
    root: Root,
    /// The def that gives a type to the root, and to the operand of a root that is a bit cast.
    typed_by: Option<Record<'a>>,
    source_typed_by: Option<Record<'a>>,
}

#[derive(Clone, Copy, Default)]
enum Root {
    /// A leaf, or a parameter of the enclosing fragment.
    Leaf(Option<u8>),
    /// A bit cast of one of those.
    Bitcast(Option<u8>),
    #[default]
    Other,
}

impl Summary<'_> {
    fn absorb(&mut self, part: &Self) {
        self.is_void |= part.is_void;
        self.effects |= part.effects;
        self.possible |= part.possible;
        self.instr_count = (self.instr_count + part.instr_count).min(2);
        self.instr = self.instr.or(part.instr);
        self.reused |= part.reused | (self.used & part.used);
        self.used |= part.used;
    }
}

/// What a def means in a pattern.
#[derive(Clone, Copy)]
enum Role {
    /// A node or an intrinsic.
    Node {
        effects: Effects,
        is_bitcast: bool,
    },
    Complex(Effects),
    /// Its position in `fragments`.
    Fragment(u32),
    /// A fragment whose alternatives are being read.
    Open,
    Instruction,
    Type,
    Parameter,
    NullFrag,
    Other,
}

/// The record being read, and the parameters if that is a fragment.
#[derive(Clone, Copy)]
struct Scope<'a, 's> {
    record: Record<'a>,
    parameters: &'s [&'a str],
}

pub(super) struct Patterns<'a, 'r> {
    pub(super) reader: &'r mut Reader<'a>,
    own: Field,
    matched: Field,
    results: Field,
    roles: Memo<Role>,
    /// For each fragment, the alternatives that expand to anything.
    fragments: Vec<Vec<Summary<'a>>>,
    /// By value id and, within a fragment that has parameters, its record index.
    summaries: Memo<Summary<'a>>,
    /// The summaries of the arguments of the dags in hand.
    args: Vec<Summary<'a>>,
    depth: usize,
    /// How many dags of the pattern in hand have been walked.
    walked: usize,
}

impl<'a, 'r> Patterns<'a, 'r> {
    pub(super) fn new(reader: &'r mut Reader<'a>) -> Self {
        Self {
            own: reader.field("Pattern"),
            matched: reader.field("PatternToMatch"),
            results: reader.field("ResultInstrs"),
            reader,
            roles: Memo::default(),
            fragments: Vec::new(),
            summaries: Memo::default(),
            args: Vec::new(),
            depth: 0,
            walked: 0,
        }
    }

    /// Reads an instruction's `Pattern`, unless it is unset or empty, or mentions `null_frag`.
    pub(super) fn own(&mut self, instr: Record<'a>) -> Option<Own<'a>> {
        let list = instr.get(self.own.name).filter(|value| !value.is_unset())?;
        let dags = self.reader.read(instr, self.own, "a list of dags", |value| {
            value.as_list().filter(|dags| dags.clone().all(|dag| dag.as_dag().is_some()))
        });
        let dags = dags.filter(|dags| dags.len() > 0)?.filter_map(Value::as_dag);
        let scope = self.start(instr);
        let mut own = Own { list, effects: None, possible: Effects::NONE, is_bitcast: false };
        for (position, dag) in dags.enumerate() {
            let (mut source, mut destination) = (None, None);
            if is_set(dag) {
                for (value, _) in dag.args() {
                    destination = source.replace(self.value(value, None, scope));
                    if source?.is_switched_off {
                        return None;
                    }
                }
            }
            let source = source.unwrap_or_else(|| self.dag(dag, scope));
            if source.is_switched_off {
                return None;
            }
            if !source.is_void {
                own.possible |= source.possible;
            }
            if position == 0 && !source.is_void {
                own.effects = Some(source.effects);
                own.is_bitcast = matches!(source.root, Root::Bitcast(_))
                    && source.effects == Effects::NONE
                    && !keeps_its_type(&source, destination.and_then(|leaf| leaf.typed_by));
            }
        }
        Some(own)
    }

    /// The instruction in the result of a `Pattern` def, if there is just one and it is not skipped.
    pub(super) fn sole_instruction(
        &mut self,
        def: Record<'a>,
        skip: impl Fn(Record<'a>) -> bool,
    ) -> Option<Record<'a>> {
        let mut results = self.reader.read(def, self.results, "a list of dags", Value::as_list)?;
        let dag = results.next()?.as_dag().filter(|&dag| !operator_of(dag).is_some_and(&skip))?;
        let scope = self.start(def);
        let result = self.dag(dag, scope);
        result.instr.filter(|&instr| result.instr_count == 1 && !result.is_void && !skip(instr))
    }

    /// The effects of what a `Pattern` def matches, unless it matches nothing.
    pub(super) fn matched_effects(&mut self, def: Record<'a>) -> Option<Effects> {
        let dag = self.reader.read(def, self.matched, "a dag", Value::as_dag)?;
        let scope = self.start(def);
        let matched = self.dag(dag, scope);
        (!matched.is_void).then_some(matched.effects)
    }

    fn start(&mut self, record: Record<'a>) -> Scope<'a, 'a> {
        self.walked = 0;
        Scope { record, parameters: &[] }
    }

    fn value(&mut self, value: Value<'a>, name: Option<&str>, scope: Scope<'a, '_>) -> Summary<'a> {
        if let Some(dag) = value.as_dag() {
            self.walked += 1;
            if self.walked <= MOST_WALKED_FREELY {
                return self.dag(dag, scope);
            }
            let within =
                if scope.parameters.is_empty() { u32::MAX } else { scope.record.index() as u32 };
            if let Some(summary) = self.summaries.get((value.id(), within)) {
                return *summary;
            }
            let summary = self.dag(dag, scope);
            self.summaries.set((value.id(), within), summary);
            return summary;
        }
        let def = value.as_def();
        let leaf = Summary { root: Root::Leaf(None), typed_by: def, ..Summary::default() };
        match def.map_or(Role::Parameter, |def| self.role(def, scope)) {
            Role::Parameter => {
                let position = scope.parameters.iter().position(|&each| Some(each) == name);
                let position = position.map(|position| position.min(63) as u8);
                let used = position.map_or(0, |position| 1 << position);
                Summary { used, root: Root::Leaf(position), ..Summary::default() }
            }
            Role::Complex(effects) => Summary { effects, possible: effects, ..leaf },
            role @ (Role::Node { .. } | Role::Fragment(_) | Role::NullFrag) => {
                self.apply(role, def, &[])
            }
            _ => leaf,
        }
    }

    fn dag(&mut self, dag: Dag<'a>, scope: Scope<'a, '_>) -> Summary<'a> {
        if self.depth >= DEEPEST {
            let message = format!("a pattern and its fragments nest more than {DEEPEST} deep");
            self.reader.report(scope.record, || {
                Diagnostic::new(BAD_FIELD, message).at(scope.record.span())
            });
            return Summary::default();
        }
        self.depth += 1;
        let operator = operator_of(dag);
        let role = operator.map_or(Role::Other, |def| self.role(def, scope));
        let start = self.args.len();
        for (value, name) in dag.args() {
            let summary = self.value(value, name, scope);
            self.args.push(summary);
        }
        self.depth -= 1;
        let summary = self.apply(role, operator, &self.args[start..]);
        self.args.truncate(start);
        summary
    }

    /// The summary of an operator over its arguments.
    fn apply(&self, role: Role, operator: Option<Record<'a>>, args: &[Summary<'a>]) -> Summary<'a> {
        let mut summary = Summary::default();
        match (role, args) {
            (Role::Type, [inner]) => return Summary { typed_by: operator, ..*inner },
            (Role::Fragment(at), _) => summary = substitute(&self.fragments[at as usize], args),
            _ => args.iter().for_each(|arg| summary.absorb(arg)),
        }
        summary.is_switched_off = args.iter().any(|arg| arg.is_switched_off);
        match role {
            Role::Node { effects, is_bitcast } => {
                summary.absorb(&Summary { effects, possible: effects, ..Summary::default() });
                if let (true, [Summary { root: Root::Leaf(parameter), typed_by, .. }]) =
                    (is_bitcast, args)
                {
                    (summary.root, summary.source_typed_by) =
                        (Root::Bitcast(*parameter), *typed_by);
                }
            }
            Role::Instruction => {
                summary.absorb(&Summary { instr_count: 1, instr: operator, ..Summary::default() });
            }
            Role::NullFrag => (summary.is_void, summary.is_switched_off) = (true, true),
            _ => {}
        }
        summary
    }

    fn role(&mut self, def: Record<'a>, scope: Scope<'a, '_>) -> Role {
        match self.roles.get(def) {
            Some(Role::Open) => {
                let message = format!("the fragment `{}` expands to itself", def.name());
                self.reader.report(scope.record, || {
                    let label = format!("this uses `{}`", def.name());
                    Diagnostic::new(FRAGMENT_CYCLE, message).at_saying(scope.record.span(), label)
                });
                Role::Other
            }
            Some(&role) => role,
            None => {
                let role = self.read_role(def);
                self.roles.set(def, role);
                role
            }
        }
    }

    fn read_role(&mut self, def: Record<'a>) -> Role {
        let is_a = |class| def.is_a(def.records().class(class));
        match def.name() {
            _ if is_a("Instruction") => Role::Instruction,
            "null_frag" => Role::NullFrag,
            "node" => Role::Parameter,
            _ if is_a("PatFrags") => {
                let alternatives = self.alternatives(def);
                self.fragments.push(alternatives);
                Role::Fragment(self.fragments.len() as u32 - 1)
            }
            _ if is_a("ValueType") => Role::Type,
            _ if is_a("ComplexPattern") => Role::Complex(self.properties(def)),
            _ if is_a("SDNode") => {
                let is_bitcast = self.reader.text(def, "Opcode") == "ISD::BITCAST";
                Role::Node { effects: self.properties(def), is_bitcast }
            }
            _ if is_a("Intrinsic") => {
                let effects = self.properties(def) | self.intrinsic_effects(def);
                Role::Node { effects, is_bitcast: false }
            }
            _ => Role::Other,
        }
    }

    fn alternatives(&mut self, fragment: Record<'a>) -> Vec<Summary<'a>> {
        self.roles.set(fragment, Role::Open);
        let operands = self.reader.read(fragment, "Operands", "a dag", Value::as_dag);
        let names = |dag: Dag<'a>| dag.args().map(|(_, name)| name.unwrap_or("")).collect();
        let parameters: Vec<&str> = operands.map(names).unwrap_or_default();
        let scope = Scope { record: fragment, parameters: &parameters };
        let dags = |value| as_list_of(value, Value::as_dag);
        let dags =
            self.reader.read(fragment, "Fragments", "a list of dags", dags).unwrap_or_default();
        let mut alternatives = Vec::new();
        for dag in dags {
            alternatives.extend(Some(self.dag(dag, scope)).filter(|summary| !summary.is_void));
        }
        alternatives
    }

    fn properties(&mut self, def: Record<'a>) -> Effects {
        let properties = self.reader.defs(def, "Properties", "SDNodeProperty");
        let effect = |property: Record<'_>| match property.name() {
            "SDNPMayLoad" => Effects::LOAD,
            "SDNPMayStore" => Effects::STORE,
            "SDNPSideEffect" => Effects::OTHER,
            _ => Effects::NONE,
        };
        properties.into_iter().map(effect).fold(Effects::NONE, Effects::bitor)
    }

    /// An intrinsic may do anything, except as its properties narrow that.
    fn intrinsic_effects(&mut self, def: Record<'a>) -> Effects {
        let memory = Effects::LOAD | Effects::STORE;
        let places = ["IntrRead", "IntrWrite"].map(|class| def.records().class(class));
        let (mut allowed, mut added) = (memory | Effects::OTHER, Effects::NONE);
        for property in self.reader.defs(def, "IntrProperties", "IntrinsicProperty") {
            match property.name() {
                "IntrNoMem" => allowed = Effects::NONE,
                "IntrReadMem" => allowed = allowed & Effects::LOAD,
                "IntrWriteMem" => allowed = allowed & Effects::STORE,
                "IntrArgMemOnly"
                | "IntrInaccessibleMemOnly"
                | "IntrInaccessibleMemOrArgMemOnly" => {
                    allowed = allowed & memory;
                }
                "IntrHasSideEffects" => added = Effects::OTHER,
                _ if places.iter().any(|&class| property.is_a(class)) => allowed = allowed & memory,
                _ => {}
            }
        }
        allowed | added
    }
}

/// Whether a dag is `(set DESTINATION..., VALUE)`.
pub(crate) fn is_set(dag: Dag<'_>) -> bool {
    operator_of(dag).is_some_and(|operator| operator.name() == "set")
}

/// The summary of a fragment over its arguments.
fn substitute<'a>(alternatives: &[Summary<'a>], args: &[Summary<'a>]) -> Summary<'a> {
    let expand = |body: &Summary<'a>| {
        let mut summary = Summary { used: 0, reused: 0, ..*body };
        for (position, arg) in args.iter().enumerate() {
            for uses in [body.used, body.reused] {
                if uses >> position.min(63) & 1 != 0 {
                    summary.absorb(arg);
                }
            }
        }
        let arg = |position: u8| args.get(usize::from(position)).copied().unwrap_or_default();
        match body.root {
            Root::Leaf(Some(position)) => {
                let arg = arg(position);
                (summary.root, summary.source_typed_by) = (arg.root, arg.source_typed_by);
                summary.typed_by = body.typed_by.or(arg.typed_by);
            }
            Root::Bitcast(Some(position)) => {
                let arg = arg(position);
                summary.root =
                    if let Root::Leaf(leaf) = arg.root { Root::Bitcast(leaf) } else { Root::Other };
                summary.source_typed_by = body.source_typed_by.or(arg.typed_by);
            }
            _ => {}
        }
        summary
    };
    let mut live = alternatives.iter().map(expand).filter(|summary| !summary.is_void);
    let Some(first) = live.next() else { return Summary { is_void: true, ..Summary::default() } };
    Summary { possible: live.fold(first.possible, |all, next| all | next.possible), ..first }
}

/// Whether a bit cast and its operand declare the same single type, which makes it an identity.
fn keeps_its_type<'a>(cast: &Summary<'a>, destination: Option<Record<'a>>) -> bool {
    let from = cast.source_typed_by.and_then(single_type);
    from.is_some() && from == cast.typed_by.or(destination).and_then(single_type)
}

fn single_type(def: Record<'_>) -> Option<Record<'_>> {
    let records = def.records();
    if def.is_a(records.class("ValueType")) {
        return Some(def);
    }
    let def = def.get(records.name("RegClass")).and_then(Value::as_def).unwrap_or(def);
    let field = |name| def.get(records.name(name));
    match field("RegTypes").and_then(Value::as_list) {
        Some(mut types) if types.len() == 1 => types.next()?.as_def(),
        Some(_) => None,
        None => field("Ty").or_else(|| field("Type"))?.as_def(),
    }
}
