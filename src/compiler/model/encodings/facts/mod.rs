//! The defs of `OperandEncoding` and `InstructionFacts`: what each states, and what it applies to.

mod scope;
mod source;
mod statement;

use alloc::{format, vec::Vec};

pub(crate) use self::statement::{Statement, StatementId};
pub(super) use self::{
    scope::{Applied, Subject, is_part_named},
    source::Source,
    statement::{LONGEST_TABLE, RegisterEntry, Style},
};
use self::{
    scope::{METHOD_FIELDS, Matches, PatternIndex},
    statement::or_unset,
};
use super::{Layout, defs_of};
use crate::{
    compiler::model::{
        facts::{Item, Names},
        reader::as_list_of,
    },
    desc::{InstrDesc, Opcode, Target, facts::pattern},
    lang::{Record, Records, Value},
    util::{
        hash::{HashMap, HashSet},
        ids::{IdVec, table_ids},
        sort,
    },
};

/// The fields that give a whole instruction to C++.
pub(super) const INSTRUCTION_METHODS: [&str; 2] = ["DecoderMethod", "PostEncoderMethod"];

table_ids! {
    /// An `OperandEncoding`, by its place in the order of definition.
    pub(super) struct FactId;
}

pub(super) struct Facts<'a> {
    target: &'a Target,
    /// What the facts state, and then what they state together of each kind of operand.
    pub(super) statements: IdVec<StatementId, Statement<'a>>,
    operand_facts: IdVec<FactId, OperandFact<'a>>,
    /// Those of them that find their operands by `Slot` alone.
    by_slot: Vec<FactId>,
    /// Those that name `Instructions`.
    by_instruction: Vec<FactId>,
    /// Those that apply to the defs, and to the methods, of some names.
    by_def: PatternIndex<'a>,
    by_method: PatternIndex<'a>,
    /// By their own defs, which may be those of operands too.
    by_own_def: HashMap<Record<'a>, FactId>,
    instruction_facts: Vec<InstructionFact<'a>>,

    // The names that a fact may use. The namespaces are in byte order.
    pub(super) namespaces: Vec<&'a str>,
    operand_defs: Vec<&'a str>,
    operand_methods: Vec<&'a str>,
    instruction_methods: Vec<&'a str>,

    /// By the def of an operand.
    matches: HashMap<Record<'a>, Matches<'a>>,
    /// By the statements that apply, in order.
    merged: HashMap<Vec<StatementId>, StatementId>,
}

struct OperandFact<'a> {
    /// Its def, which may be that of an operand too, unless it is from a profile.
    def: Option<Record<'a>>,
    applies_to: Vec<&'a str>,
    methods: Vec<&'a str>,
    /// Rising. `None` stands for all.
    instrs: Option<Vec<Opcode>>,
    /// Without the `$`.
    slot: Option<&'a str>,
    statement: StatementId,
}

struct InstructionFact<'a> {
    /// Rising.
    instrs: Vec<Opcode>,
    methods: Vec<&'a str>,
    has_unset_ones: bool,
    hook: Option<&'a str>,
}

/// What the facts say of one instruction as a whole.
#[derive(Default)]
pub(super) struct Whole<'a> {
    /// A method of its own that no fact stands in for.
    pub(super) uncovered: Option<&'a str>,
    pub(super) has_unset_ones: bool,
    pub(super) hook: Option<&'a str>,
}

impl<'a> Facts<'a> {
    /// No facts yet, for a description with these instructions.
    pub(super) fn new(
        records: &'a Records,
        target: &'a Target,
        instrs: &[(InstrDesc<'a>, Record<'a>, Layout<'a>)],
    ) -> Self {
        let classes = ["DAGOperand", "PointerLikeRegClass", "unknown_class"];
        let operands = classes.map(|class| records.defs_as_defined(records.class(class))).concat();
        let instr_defs: Vec<_> = instrs.iter().map(|&(_, def, _)| def).collect();
        let texts = |defs: &[Record<'a>], fields: &[&str]| {
            let mut texts = HashSet::default();
            for field in fields.iter().map(|field| records.name(field)) {
                texts.extend(records.column(defs, field).distinct().filter_map(Value::as_str));
            }
            Vec::from_iter(texts)
        };
        let mut operand_methods = texts(&operands, &METHOD_FIELDS);
        let in_dags = instrs.iter().flat_map(|(.., layout)| &layout.methods);
        operand_methods.extend(in_dags.map(|&(_, method)| method));
        let mut namespaces = texts(&instr_defs, &["DecoderNamespace"]);
        namespaces.push("");
        Self {
            target,
            statements: IdVec::default(),
            operand_facts: IdVec::default(),
            by_slot: Vec::new(),
            by_instruction: Vec::new(),
            by_def: PatternIndex::default(),
            by_method: PatternIndex::default(),
            by_own_def: HashMap::default(),
            instruction_facts: Vec::new(),
            namespaces: sort::distinct(namespaces),
            operand_defs: operands.iter().map(|def| def.name()).collect(),
            operand_methods: sort::distinct(operand_methods),
            instruction_methods: texts(&instr_defs, &INSTRUCTION_METHODS).into_iter().collect(),
            matches: HashMap::default(),
            merged: HashMap::default(),
        }
    }

    /// Adds the facts of a source, which override those so far.
    pub(super) fn add(&mut self, source: &mut Source<'a, '_>) {
        let records = source.reader.records;
        let defs = defs_of(records, "OperandEncoding");
        let mut ids = HashMap::default();
        for &def in &defs {
            ids.insert(def, self.statements.push(Statement::read(source, def, self.target)));
        }
        for def in defs {
            let part = |value| or_unset(value, |part| ids.get(&part.as_def()?).copied());
            let parts = |value| or_unset(value, |list| as_list_of(list, part));
            let parts =
                source.reader.read(def, "Parts", "a list of `OperandEncoding`s or `?`", parts);
            self.statements[ids[&def]].parts = parts.flatten().map(Into::into);
            let fact = self.operand_fact(source, def, ids[&def]);
            let id = self.operand_facts.next_id();
            self.by_def.add(&fact.applies_to, id);
            self.by_method.add(&fact.methods, id);
            self.by_own_def.extend(fact.def.map(|def| (def, id)));
            if fact.slot.is_some() && !fact.names_defs() && !self.is_mixin(&fact) {
                self.by_slot.push(id);
            }
            if fact.instrs.is_some() {
                self.by_instruction.push(id);
            }
            self.operand_facts.push(fact);
        }

        for def in defs_of(records, "InstructionFacts") {
            let instrs = self.instrs(source, def);
            let methods = source.patterns(def, "Methods", "method", &self.instruction_methods);
            if instrs.is_none() && methods.is_empty() {
                source.reject_def(def, "these facts name neither `Instructions` nor `Methods`");
            }
            self.instruction_facts.push(InstructionFact {
                instrs: instrs.unwrap_or_default(),
                methods,
                has_unset_ones: source.reader.bit(def, "UnsetOnes"),
                hook: Some(source.reader.text(def, "Hook")).filter(|name| !name.is_empty()),
            });
        }
    }

    /// The facts on operands that name an instruction.
    pub(super) fn singling_out(&self, opcode: Opcode) -> Vec<FactId> {
        let ids = self.by_instruction.iter().copied();
        ids.filter(|&id| self.operand_facts[id].admits(opcode)).collect()
    }

    fn operand_fact(
        &self,
        source: &mut Source<'a, '_>,
        def: Record<'a>,
        statement: StatementId,
    ) -> OperandFact<'a> {
        let slot = |value| or_unset(value, |text: Value<'a>| text.as_str()?.strip_prefix('$'));
        let fact = OperandFact {
            def: source.origin(def),
            applies_to: source.patterns(def, "AppliesTo", "operand's def", &self.operand_defs),
            methods: source.patterns(def, "Methods", "method", &self.operand_methods),
            instrs: self.instrs(source, def),
            slot: source
                .reader
                .read(def, "Slot", "an operand's name, with its `$`", slot)
                .flatten(),
            statement,
        };
        if let Some(slot) = fact.slot.filter(|_| !source.is_profile) {
            let instrs = self.target.instrs().filter(|instr| fact.admits(instr.opcode()));
            let operands = instrs.flat_map(InstrDesc::operands);
            if !operands.clone().any(|it| it.name() == slot || is_part_named(it, slot)) {
                let known: Vec<_> = operands.map(|it| format!("${it}")).collect();
                let (name, known) = (format!("${slot}"), known.iter().map(|it| it.as_str()));
                source.unknown(def, "Slot", "operand of those instructions", &name, known);
            }
        }
        let has_operands = fact.slot.is_some() || fact.names_defs() || self.is_mixin(&fact);
        if fact.instrs.is_some() && !has_operands {
            let message =
                "say which operand of these instructions is meant, with `Slot = \"$name\"`";
            source.reject(def, "Instructions", message);
        }
        fact
    }

    fn is_mixin(&self, fact: &OperandFact<'a>) -> bool {
        fact.def.is_some_and(|def| self.operand_defs.contains(&def.name()))
    }

    /// The instructions that a fact names, rising. `None` if its list is empty.
    fn instrs(&self, source: &mut Source<'a, '_>, def: Record<'a>) -> Option<Vec<Opcode>> {
        const FIELD: &str = "Instructions";
        let names = source.reader.texts(def, FIELD);
        let (mut opcodes, mut by_name) = (Vec::new(), Names::new(self.target));
        for name in &names {
            let matching = by_name.matching(Item::Instr, name);
            if matching.is_empty() {
                let known = self.target.instrs().map(InstrDesc::name);
                source.unknown(def, FIELD, "instruction", name, known);
            }
            opcodes.extend(matching.iter().copied().map(Opcode));
        }
        (!names.is_empty()).then(|| sort::distinct(opcodes))
    }

    /// Of one that has these [`INSTRUCTION_METHODS`].
    pub(super) fn of_instruction(&self, opcode: Opcode, methods: [&'a str; 2]) -> Whole<'a> {
        let (mut whole, mut uncovered) = (Whole::default(), methods);
        for fact in &self.instruction_facts {
            let mut applies = fact.instrs.binary_search(&opcode).is_ok();
            let covers_all = applies;
            for (method, uncovered) in methods.iter().zip(&mut uncovered) {
                if covers_all || matches_any(&fact.methods, method) {
                    (applies, *uncovered) = (true, "");
                }
            }
            if applies {
                whole.has_unset_ones |= fact.has_unset_ones;
                whole.hook = fact.hook.or(whole.hook);
            }
        }
        // A hook sees the whole word in both directions, and so stands in for both methods.
        whole.uncovered = uncovered.into_iter().find(|it| !it.is_empty() && whole.hook.is_none());
        whole
    }

    /// The name of each hook, in byte order.
    pub(super) fn hooks(&self) -> Vec<&'a str> {
        let of_operands = self.statements.iter().filter_map(Statement::hook);
        let of_instructions = self.instruction_facts.iter().filter_map(|fact| fact.hook);
        sort::distinct(of_operands.chain(of_instructions).collect())
    }
}

impl OperandFact<'_> {
    fn admits(&self, opcode: Opcode) -> bool {
        self.instrs.as_ref().is_none_or(|instrs| instrs.binary_search(&opcode).is_ok())
    }

    /// Whether it finds its operands by their defs, and not by `Slot` alone.
    fn names_defs(&self) -> bool {
        !self.applies_to.is_empty() || !self.methods.is_empty()
    }
}

/// An empty name stands for no method, which not even `*` matches.
fn matches_any(patterns: &[&str], name: &str) -> bool {
    !name.is_empty() && patterns.iter().any(|pattern| pattern::matches(pattern, name))
}
