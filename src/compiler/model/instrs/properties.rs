//! The instruction properties that LLVM infers from patterns: `mayLoad`, `mayStore`,
//! `hasSideEffects` and `isBitcast`.
//!
//! If any of the first three is `?`, the instruction's first pattern adds to all three. That is
//! its own `Pattern`, or else the first `Pattern` def, in natural order, whose result holds this
//! instruction and no other.

use alloc::{format, vec::Vec};

use super::{InstrDefs, InstrId};
use crate::{
    compiler::model::{
        codes::FLAG_NOT_INFERRED,
        patterns::{Effects, Patterns},
        reader::Reader,
        target::TargetDef,
        wording::name_list,
    },
    desc::InstrFlag,
    diag::Diagnostic,
    lang::{Record, Value, natural_order},
    util::ids::{IdVec, TableId},
};

/// What an instruction says that it does, and what its patterns say.
#[derive(Default)]
pub(crate) struct Properties<'a> {
    /// `Pattern`, unless it is unset, empty or switched off by `null_frag`.
    pub(crate) pattern: Option<Value<'a>>,
    /// The effects whose field is 1, and those whose field is `?`.
    pub(crate) stated: Effects,
    pub(crate) unset: Effects,
    /// What any alternative of its own pattern does.
    pub(crate) possible: Effects,
    /// What its first pattern does, if it has one.
    inferred: Option<Effects>,
    is_bitcast: bool,
}

/// The properties of each instruction.
pub(in crate::compiler::model) fn read<'a>(
    reader: &mut Reader<'a>,
    patterns: &mut Patterns<'a>,
    defs: &InstrDefs<'a>,
    target: &TargetDef<'a>,
) -> IdVec<InstrId, Properties<'a>> {
    let column = |field| reader.records.column(&defs.records, reader.records.name(field));
    let flags = Effects::FIELDS.map(|(field, effect)| (field, effect, column(field)));
    let lists = column("Pattern");
    let mut all = IdVec::from(Vec::with_capacity(defs.records.len()));
    for (id, &record) in defs.records.entries() {
        let mut properties = Properties::default();
        for (field, effect, values) in &flags {
            match values.get(id.index()).filter(|value| !value.is_unset()).map(Value::as_bit) {
                None => properties.unset |= *effect,
                Some(Some(true)) => properties.stated |= *effect,
                Some(Some(false)) => {}
                // This reports the mistake.
                Some(None) => _ = reader.bit(record, *field),
            }
        }
        if let Some(own) = lists.get(id.index()).and_then(|it| patterns.own(reader, record, it)) {
            properties.pattern = Some(own.dags);
            properties.possible = own.possible_effects;
            properties.inferred = own.effects;
            properties.is_bitcast = own.is_bitcast;
        }
        all.push(properties);
    }
    if all.iter().any(Properties::needs_a_pattern) {
        infer_from_pattern_defs(reader, patterns, defs, &mut all);
    }
    if !target.guesses_properties {
        for (properties, &record) in all.iter().zip(&defs.records) {
            if properties.needs_a_pattern() {
                reader.report(record, || not_inferred(record, properties.unset));
            }
        }
    }
    all
}

impl Properties<'_> {
    fn needs_a_pattern(&self) -> bool {
        self.unset != Effects::NONE && self.inferred.is_none()
    }

    /// Bits numbered by `InstrFlag`.
    pub(super) fn flags(&self) -> u64 {
        let added = match self.inferred {
            Some(inferred) if self.unset != Effects::NONE => inferred,
            // With no pattern, LLVM guesses side effects unless they are denied, but no access.
            _ => self.unset & Effects::OTHER,
        };
        let bitcast = if self.is_bitcast { InstrFlag::Bitcast.bit() } else { 0 };
        (self.stated | added).as_flags() | bitcast
    }
}

fn infer_from_pattern_defs<'a>(
    reader: &mut Reader<'a>,
    patterns: &mut Patterns<'a>,
    defs: &InstrDefs<'a>,
    all: &mut IdVec<InstrId, Properties<'a>>,
) {
    let needs_one: IdVec<InstrId, bool> = all.iter().map(Properties::needs_a_pattern).collect();
    let needs_none = |def| defs.id(def).is_some_and(|id| !needs_one[id]);
    // Keeping the first name for each instruction is cheaper than sorting all the defs.
    let mut first_names: IdVec<InstrId, Option<&str>> = IdVec::filled(None, all.len());
    for def in reader.all_as_defined("Pattern") {
        if let Some(instr) = patterns.sole_instruction(reader, def, needs_none)
            && let Some(id) = defs.id(instr)
            && first_names[id].is_none_or(|other| natural_order(def.name(), other).is_lt())
            && let Some(effects) = patterns.matched_effects(reader, def)
        {
            first_names[id] = Some(def.name());
            all[id].inferred = Some(effects);
        }
    }
}

fn not_inferred(record: Record<'_>, unset: Effects) -> Diagnostic {
    let fields = Effects::FIELDS.into_iter().filter(|&(_, effect)| unset.has(effect));
    let fields = name_list(fields.map(|(field, _)| field).collect::<Vec<_>>());
    Diagnostic::new(FLAG_NOT_INFERRED, format!("`{}` does not set {fields}", record.name()))
        .at_saying(record.span(), "and has no pattern to tell")
        .note("the target's `guessInstructionProperties` is 0")
        .help(format!("set {fields} to 0 or 1"))
}
