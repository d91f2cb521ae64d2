//! Target facts, from the defs of `TargetFacts` and `StrictFacts` to the words of the table `facts`.
//!
//! A description on LLVM's `Target.td` that has no `TargetFacts` gets the profile of its target's name.

mod names;
mod strict;

use alloc::{format, vec::Vec};

pub(super) use self::names::{Item, Names};
use super::{
    codes::{BAD_FIELD, UNKNOWN_FACT_NAME},
    reader::{Reader, as_list_of},
};
use crate::{
    desc::{
        PhysReg, Target,
        facts::{Fact, pattern},
    },
    diag::{Diagnostic, Span, nearest},
    lang::{self, Input, Limits, Record, Records, Value},
    util::sort,
};

/// Each profile, by the name of the `Target` def that it is for.
const PROFILES: &[(&str, &str)] = &[
    ("AArch64", include_str!("../../../../td/profiles/AArch64.td")),
    ("AMDGPU", include_str!("../../../../td/profiles/AMDGPU.td")),
    ("ARM", include_str!("../../../../td/profiles/ARM.td")),
    ("AVR", include_str!("../../../../td/profiles/AVR.td")),
    ("BPF", include_str!("../../../../td/profiles/BPF.td")),
    ("M68k", include_str!("../../../../td/profiles/M68k.td")),
    ("Mips", include_str!("../../../../td/profiles/Mips.td")),
    ("PPC", include_str!("../../../../td/profiles/PPC.td")),
    ("RISCV", include_str!("../../../../td/profiles/RISCV.td")),
    ("SystemZ", include_str!("../../../../td/profiles/SystemZ.td")),
    ("X86", include_str!("../../../../td/profiles/X86.td")),
];

/// The fields that list items by name. The order of the entries is that of these tables.
const SETS: &[(&str, Fact, Item)] = &[
    ("HwModes", Fact::HwModes, Item::HwMode),
    ("SometimesReserved", Fact::SometimesReserved, Item::Reg),
    ("CalleeSaved", Fact::CalleeSaved, Item::Mask),
    ("Jumps", Fact::Jumps, Item::Instr),
    ("ConditionalBranches", Fact::ConditionalBranches, Item::Instr),
    ("NeutralTerminators", Fact::NeutralTerminators, Item::Instr),
    ("CallFrameSetup", Fact::CallFrameSetup, Item::Instr),
    ("CallFrameDestroy", Fact::CallFrameDestroy, Item::Instr),
    ("DeadResults", Fact::DeadResults, Item::Instr),
    ("UnspillableTerminators", Fact::UnspillableTerminators, Item::Instr),
];

const FLAGS: &[(&str, Fact)] = &[
    ("PCRelativeRegisters", Fact::PcRelativeRegisters),
    ("UnreachedJumps", Fact::UnreachedJumps),
    ("SeveralLandingPads", Fact::SeveralLandingPads),
    ("StackGrowsUp", Fact::StackGrowsUp),
];

/// The fields whose strings are kept as they are, to be matched when a function is verified.
const TEXTS: &[(&str, Fact)] = &[
    ("Triples", Fact::Triple),
    ("Processors", Fact::Processor),
    ("ReservingKeys", Fact::ReservingKey),
];

/// The table, and the mistakes in the description's own facts.
pub(super) fn lower(records: &Records, target: &Target) -> (Vec<u32>, Vec<Diagnostic>) {
    let mut encoder = Encoder::new(records, target, UnknownNames::AreErrors);
    encoder.variants(target);
    if encoder.words.is_empty()
        && is_on_llvm(records)
        && let Some((_, text)) = PROFILES.iter().find(|(name, _)| *name == target.name())
        && let Some(profile) = read_profile(text, "tdgen/Facts.td")
    {
        let mut of_profile = Encoder::new(&profile, target, UnknownNames::AreSkipped);
        of_profile.variants(target);
        encoder.words = of_profile.words;
    }
    for def in encoder.reader.all("StrictFacts") {
        encoder.strict_variant(def, target);
    }
    (encoder.words, encoder.reader.finish())
}

/// Whether a description stands on LLVM's prelude, which alone has this class.
pub(super) fn is_on_llvm(records: &Records) -> bool {
    records.has_class("PseudoInstExpansion")
}

/// The records of a profile, which includes one built-in file.
pub(super) fn read_profile(profile: &str, included: &str) -> Option<Records> {
    let options = lang::Options {
        include_dirs: Vec::new(),
        defines: Vec::new(),
        limits: Limits::default(),
        builtin: crate::compiler::prelude::file,
    };
    // An `include` would search the working folder first.
    let classes = crate::compiler::prelude::file(included)?;
    let text = format!("{classes}\n{}", profile.replace(&format!("include \"{included}\""), ""));
    lang::read(Input::Text { name: "profile".into(), text: text.into() }, &options).records
}

/// What becomes of a name that matches nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
enum UnknownNames {
    AreErrors,
    /// A profile serves every release of LLVM, and each lacks some of its names.
    AreSkipped,
}

struct Encoder<'a> {
    reader: Reader<'a>,
    names: Names<'a>,
    unknown_names: UnknownNames,
    words: Vec<u32>,
}

impl<'a> Encoder<'a> {
    fn new(records: &'a Records, target: &'a Target, unknown_names: UnknownNames) -> Self {
        let (reader, names) = (Reader::new(records), Names::new(target));
        Self { reader, names, unknown_names, words: Vec::new() }
    }

    fn variants(&mut self, target: &Target) {
        for def in self.reader.all("TargetFacts") {
            self.variant(def, target);
        }
    }

    fn variant(&mut self, def: Record<'a>, target: &Target) {
        self.entry(Fact::Variant, &[]);
        for &(field, fact) in TEXTS {
            for text in self.reader.texts(def, field) {
                self.text_entry(fact, text);
            }
        }
        for &(field, fact) in FLAGS {
            if self.reader.bit(def, field) {
                self.entry(fact, &[]);
            }
        }
        for &(field, fact, item) in SETS {
            let ids = self.set(def, field, item);
            self.entry_unless_empty(fact, ids);
        }

        self.reserved(def, target);
        self.pointer_classes(def);
        self.operand_classes(def);
        self.register_budgets(def);
    }

    fn reserved(&mut self, def: Record<'a>, target: &Target) {
        let mut reserved = self.set(def, "Reserved", Item::Reg);
        let mut is_reserved_unit = alloc::vec![false; target.num_reg_units()];
        for reg in self.set(def, "ReservedWithOverlaps", Item::Reg) {
            target.reg(PhysReg(reg)).units().for_each(|unit| is_reserved_unit[unit] = true);
        }
        let overlapping =
            target.regs().filter(|reg| reg.units().any(|unit| is_reserved_unit[unit]));
        reserved.extend(overlapping.map(|reg| reg.id().0));
        self.entry_unless_empty(Fact::Reserved, reserved);
    }

    fn pointer_classes(&mut self, def: Record<'a>) {
        const FIELD: &str = "PointerClasses";
        for (kind, name) in (0..).zip(self.reader.texts(def, FIELD)) {
            let classes = self.find(def, FIELD, Item::Class, name);
            self.entry(Fact::PointerClasses, &[&[kind], &classes[..]].concat());
        }
    }

    fn operand_classes(&mut self, def: Record<'a>) {
        const FIELD: &str = "OperandClasses";
        for pair in self.lists_of_names(def, FIELD) {
            let [written, meant] = pair[..] else {
                let message = "each item of `OperandClasses` must be a pair of names";
                return self.reader.reject(def, FIELD, BAD_FIELD, message);
            };
            let meant = self.find(def, FIELD, Item::Class, meant);
            for class in self.find(def, FIELD, Item::Class, written) {
                self.entry(Fact::OperandClasses, &[&[class], &meant[..]].concat());
            }
        }
    }

    fn register_budgets(&mut self, def: Record<'a>) {
        const FIELD: &str = "RegisterBudgets";
        for budget in self.lists_of_names(def, FIELD) {
            let [attribute, names @ ..] = &budget[..] else {
                let message = "each item of `RegisterBudgets` must start with an attribute";
                return self.reader.reject(def, FIELD, BAD_FIELD, message);
            };
            let regs = names.iter().flat_map(|name| self.find(def, FIELD, Item::Reg, name));
            let regs = rising(regs.collect());
            self.text_entry(Fact::BudgetAttribute, attribute);
            self.entry(Fact::BudgetedRegisters, &regs);
        }
    }

    fn lists_of_names(&mut self, def: Record<'a>, field: &'static str) -> Vec<Vec<&'a str>> {
        let convert = |value| as_list_of(value, |names| as_list_of(names, Value::as_str));
        self.reader.read(def, field, "a list of lists of strings", convert).unwrap_or_default()
    }

    fn set(&mut self, def: Record<'a>, field: &'static str, item: Item) -> Vec<u32> {
        let names = self.reader.texts(def, field);
        names.into_iter().flat_map(|name| self.find(def, field, item, name)).collect()
    }

    fn find(
        &mut self,
        def: Record<'a>,
        field: &'static str,
        item: Item,
        name: &'a str,
    ) -> Vec<u32> {
        let ids = self.names.matching(item, name).to_vec();
        if ids.is_empty() && self.unknown_names == UnknownNames::AreErrors {
            let known = self.names.all(item).map(|(name, _)| name);
            self.reader.report(def, || unknown_name(def, field, item.noun(), name, known));
        }
        ids
    }

    fn entry_unless_empty(&mut self, fact: Fact, ids: Vec<u32>) {
        if !ids.is_empty() {
            self.entry(fact, &rising(ids));
        }
    }

    fn text_entry(&mut self, fact: Fact, text: &str) {
        self.entry(fact, &text.chars().map(u32::from).collect::<Vec<_>>());
    }

    fn entry(&mut self, fact: Fact, words: &[u32]) {
        self.words.extend([fact as u32, words.len() as u32]);
        self.words.extend(words);
    }
}

fn rising(mut ids: Vec<u32>) -> Vec<u32> {
    sort::ids(&mut ids);
    ids.dedup();
    ids
}

/// The error for a name in a field that matches none of those that are known.
pub(super) fn unknown_name<'n>(
    def: Record<'_>,
    field: &str,
    noun: &str,
    name: &str,
    known: impl Iterator<Item = &'n str>,
) -> Diagnostic {
    let is_plain = pattern::split_literal(name).1.is_empty();
    let verb = if is_plain { "is named" } else { "matches" };
    let message = format!("no {noun} {verb} `{}`", super::brief(name));

    let whole = def.locate_field(def.records().name(field));
    let literal = find_literal(def.records(), whole, name);
    let within_quotes = literal.map(|span| Span::new(span.start + 1, span.end - 1));
    Diagnostic::new(UNKNOWN_FACT_NAME, message)
        .at(literal.unwrap_or(whole))
        .suggest(within_quotes, nearest(name, known))
}

/// Where a string was typed within a span, quotes and all. `None` if it was computed.
fn find_literal(records: &Records, within: Span, text: &str) -> Option<Span> {
    let quoted = format!("\"{text}\"");
    let mut windows = records.sources().text(within).windows(quoted.len());
    let start = within.start + windows.position(|window| window == quoted.as_bytes())? as u32;
    Some(Span::new(start, start + quoted.len() as u32))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_profile_is_tablegen_that_states_facts() {
        for (name, text) in super::PROFILES {
            let records = super::read_profile(text, "tdgen/Facts.td")
                .unwrap_or_else(|| panic!("{name} does not read"));
            assert!(!records.defs_of(records.class("TargetFacts")).is_empty(), "{name}");
        }
    }
}
