//! Settles `mayLoad`, `mayStore`, `hasSideEffects` and `isBitcast`.
//!
//! If any of the first three is `?`, the instruction's first pattern adds to all three. That is
//! its own `Pattern`, or else the first `Pattern` def, in natural order, whose result holds this
//! instruction and no other.

use alloc::{format, vec, vec::Vec};

use super::{Instr, Instrs};
use crate::{
    desc::InstrFlag,
    diag::Diagnostic,
    lang::{Record, natural_order},
    model::{
        Settings,
        codes::FLAG_NOT_INFERRED,
        patterns::{Effects, Patterns},
        reader::Reader,
        tally::name_list,
    },
};

pub(super) fn infer<'a>(reader: &mut Reader<'a>, instrs: &mut Instrs<'a>, settings: &Settings) {
    let mut patterns = Patterns::new(reader);
    let mut own = Vec::with_capacity(instrs.all.len());
    for instr in &mut instrs.all {
        let summary = instr.pattern.and_then(|list| patterns.own(instr.record, list));
        instr.pattern = instr.pattern.filter(|_| summary.is_some());
        if let Some(summary) = &summary {
            instr.pattern_effects = summary.possible;
            instr.flags |= if summary.is_bitcast { InstrFlag::Bitcast.bit() } else { 0 };
        }
        own.push(summary.and_then(|summary| summary.effects));
    }

    let is_open = |at: usize| instrs.all[at].unstated != Effects::NONE && own[at].is_none();
    let mut first: Vec<Option<(Record<'a>, Effects)>> = vec![None; own.len()];
    if (0..own.len()).any(is_open) {
        let records = patterns.reader.records;
        for def in records.defs_as_defined(records.class("Pattern")) {
            let sole = patterns.sole_instruction(def).and_then(|instr| instrs.position(instr));
            if let Some(at) = sole.filter(|&at| is_open(at))
                && first[at]
                    .is_none_or(|(other, _)| natural_order(def.name(), other.name()).is_lt())
                && let Some(effects) = patterns.matched_effects(def)
            {
                first[at] = Some((def, effects));
            }
        }
    }

    for ((instr, own), first) in instrs.all.iter_mut().zip(own).zip(first) {
        let added = match own.or(first.map(|(_, effects)| effects)) {
            _ if instr.unstated == Effects::NONE => Effects::NONE,
            Some(effects) => effects,
            None => {
                if !settings.guesses_effects {
                    not_inferred(reader, instr);
                }
                instr.unstated & Effects::OTHER
            }
        };
        instr.flags |= (instr.stated | added).as_flags();
    }
}

fn not_inferred<'a>(reader: &mut Reader<'a>, instr: &Instr<'a>) {
    reader.report(instr.record, || {
        let unset = Effects::FIELDS.iter().filter(|(_, effect)| instr.unstated.has(*effect));
        let fields = name_list(unset.map(|(field, _)| field));
        Diagnostic::new(FLAG_NOT_INFERRED, format!("`{}` does not set {fields}", instr.name))
            .at_saying(instr.record.span(), "and has no pattern to tell")
            .note("the target's `guessInstructionProperties` is 0")
            .help(format!("set {fields} to 0 or 1"))
    });
}
