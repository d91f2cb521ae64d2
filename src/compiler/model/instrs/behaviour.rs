//! Settles `mayLoad`, `mayStore`, `hasSideEffects` and `isBitcast`.
//!
//! If any of the first three is `?`, the instruction's first pattern adds to all three. That is
//! its own `Pattern`, or else the first `Pattern` def, in natural order, whose result holds this
//! instruction and no other.

use alloc::{format, vec, vec::Vec};

use super::Roster;
use crate::{
    compiler::model::{
        Settings,
        codes::FLAG_NOT_INFERRED,
        patterns::{Effects, Patterns},
        reader::{Field, Reader},
        tally::name_list,
    },
    desc::InstrFlag,
    diag::Diagnostic,
    lang::{Record, Value, natural_order},
};

/// What an instruction says that it does, and what its patterns say.
#[derive(Default)]
pub(crate) struct Behaviour<'a> {
    /// `Pattern`, unless it is unset, empty or switched off by `null_frag`.
    pub(crate) pattern: Option<Value<'a>>,
    /// The effects whose field is 1, and those whose field is `?`.
    pub(crate) stated: Effects,
    pub(crate) unstated: Effects,
    /// What any alternative of its own pattern does.
    pub(crate) possible: Effects,
    /// What its first pattern does, if it has one.
    inferred: Option<Effects>,
    is_bitcast: bool,
}

/// The behaviour of each instruction of the roster.
pub(in crate::compiler::model) fn behaviours<'a>(
    reader: &mut Reader<'a>,
    roster: &Roster<'a>,
    settings: &Settings,
) -> Vec<Behaviour<'a>> {
    let fields = Effects::FIELDS.map(|(field, effect)| (reader.field(field), effect));
    let mut patterns = Patterns::new(reader);
    let read = |&(_, record): &(_, Record<'a>)| Behaviour::read(&mut patterns, record, &fields);
    let mut all: Vec<_> = roster.defs.iter().map(read).collect();
    if all.iter().any(Behaviour::needs_a_pattern) {
        infer_from_defs(&mut patterns, roster, &mut all);
    }
    if !settings.guesses_effects {
        for (behaviour, &(_, record)) in all.iter().zip(&roster.defs) {
            if behaviour.needs_a_pattern() {
                reader.report(record, || not_inferred(record, behaviour.unstated));
            }
        }
    }
    all
}

impl<'a> Behaviour<'a> {
    fn read(
        patterns: &mut Patterns<'a, '_>,
        record: Record<'a>,
        fields: &[(Field, Effects)],
    ) -> Self {
        let mut behaviour = Self::default();
        for &(field, effect) in fields {
            if !patterns.reader.is_set(record, field) {
                behaviour.unstated |= effect;
            } else if patterns.reader.bit(record, field) {
                behaviour.stated |= effect;
            }
        }
        if let Some(own) = patterns.own(record) {
            behaviour.pattern = Some(own.list);
            behaviour.possible = own.possible;
            behaviour.inferred = own.effects;
            behaviour.is_bitcast = own.is_bitcast;
        }
        behaviour
    }

    fn needs_a_pattern(&self) -> bool {
        self.unstated != Effects::NONE && self.inferred.is_none()
    }

    /// Bits numbered by `InstrFlag`. With no pattern, side effects that are not denied are assumed.
    pub(super) fn flags(&self) -> u64 {
        let added = self.inferred.filter(|_| self.unstated != Effects::NONE);
        let effects = self.stated | added.unwrap_or(self.unstated & Effects::OTHER);
        effects.as_flags() | if self.is_bitcast { InstrFlag::Bitcast.bit() } else { 0 }
    }
}

fn infer_from_defs<'a>(
    patterns: &mut Patterns<'a, '_>,
    roster: &Roster<'a>,
    all: &mut [Behaviour<'a>],
) {
    let is_open: Vec<bool> = all.iter().map(Behaviour::needs_a_pattern).collect();
    let is_settled = |def| roster.position(def).is_some_and(|at| !is_open[at]);
    let mut first: Vec<Option<&str>> = vec![None; all.len()];
    let records = patterns.reader.records;
    for def in records.defs_as_defined(records.class("Pattern")) {
        let sole = patterns.sole_instruction(def, is_settled);
        if let Some(at) = sole.and_then(|instr| roster.position(instr))
            && first[at].is_none_or(|other| natural_order(def.name(), other).is_lt())
            && let Some(effects) = patterns.matched_effects(def)
        {
            first[at] = Some(def.name());
            all[at].inferred = Some(effects);
        }
    }
}

fn not_inferred(record: Record<'_>, unstated: Effects) -> Diagnostic {
    let unset = Effects::FIELDS.iter().filter(|(_, effect)| unstated.has(*effect));
    let fields = name_list(unset.map(|(field, _)| field));
    Diagnostic::new(FLAG_NOT_INFERRED, format!("`{}` does not set {fields}", record.name()))
        .at_saying(record.span(), "and has no pattern to tell")
        .note("the target's `guessInstructionProperties` is 0")
        .help(format!("set {fields} to 0 or 1"))
}
