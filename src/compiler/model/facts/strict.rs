//! The defs of `StrictFacts`, each as one entry that holds entries of its own.

use alloc::{format, string::String, vec::Vec};
use core::mem;

use super::{Encoder, names::Item, rising, unknown_name};
use crate::{
    compiler::model::{codes::BAD_FIELD, reader::is_a},
    desc::{
        InstrDesc, Opcode, OperandDesc, OperandFlag, RegClass, Target,
        facts::{Fact, moved_register, pattern},
    },
    lang::Record,
};

impl<'a> Encoder<'a> {
    pub(super) fn strict_variant(&mut self, def: Record<'a>, target: &Target) {
        let outer = mem::take(&mut self.words);
        for triple in self.reader.texts(def, "Triples") {
            self.text_entry(Fact::Triple, triple);
        }
        self.slots(def, target, "TakesNoReg", Fact::TakesNoReg);
        self.slots(def, target, "TakesFrameIndex", Fact::TakesFrameIndex);
        self.zero_extends(def, target);
        self.accesses(def, target, "Spills", Fact::Spills);
        self.accesses(def, target, "Reloads", Fact::Reloads);
        self.uncovered(def, target);
        let inner = mem::replace(&mut self.words, outer);
        self.entry(Fact::Strict, &inner);
    }

    fn slots(&mut self, def: Record<'a>, target: &Target, field: &'static str, fact: Fact) {
        let mut opcodes_by_slot: Vec<Vec<u32>> = Vec::new();
        for name in self.reader.texts(def, field) {
            let found = matching_slots(target, name);
            if found.is_empty() {
                self.reader.report(def, || {
                    let known = every_slot_name(target);
                    unknown_name(def, field, "slot", name, known.iter().map(String::as_str))
                        .or_help("a slot is `OPERAND.part` or `INSTRUCTION.operand`")
                });
            }
            for (instr, slot) in found {
                opcodes_by_slot.resize(opcodes_by_slot.len().max(slot + 1), Vec::new());
                opcodes_by_slot[slot].push(instr.opcode().0);
            }
        }
        for (slot, opcodes) in (0..).zip(opcodes_by_slot) {
            if !opcodes.is_empty() {
                self.entry(fact, &[&[slot], &rising(opcodes)[..]].concat());
            }
        }
    }

    fn zero_extends(&mut self, def: Record<'a>, target: &Target) {
        const FIELD: &str = "ZeroExtends";
        for pair in self.lists_of_names(def, FIELD) {
            let [narrow_name, wide_name] = pair[..] else {
                let message = "each item of `ZeroExtends` must be a pair of names";
                return self.reader.reject(def, FIELD, BAD_FIELD, message);
            };
            let narrow = self.find(def, FIELD, Item::Class, narrow_name);
            let wide = self.find(def, FIELD, Item::Class, wide_name);
            let is_wide = |reg| wide.iter().any(|&id| target.class(RegClass(id)).contains(reg));
            let mut pairs = Vec::new();
            for reg in narrow.iter().flat_map(|&id| target.class(RegClass(id)).members()) {
                let containers = target.reg(reg).super_regs().filter(|&whole| is_wide(whole));
                pairs.extend(containers.flat_map(|whole| [reg.0, whole.0]));
            }
            if pairs.is_empty() && !narrow.is_empty() && !wide.is_empty() {
                let message =
                    format!("no register of `{narrow_name}` is a part of one of `{wide_name}`");
                self.reader.reject(def, FIELD, BAD_FIELD, message);
            }
            self.entry(Fact::ZeroExtends, &pairs);
        }
    }

    /// `Spills` or `Reloads`, each of which must have a register to store or to load.
    fn accesses(&mut self, def: Record<'a>, target: &Target, field: &'static str, fact: Fact) {
        let opcodes = self.set(def, field, Item::Instr);
        let must_write = fact == Fact::Reloads;
        for instr in opcodes.iter().map(|&id| target.instr(Opcode(id))) {
            let moved = moved_register(instr);
            if moved.is_none_or(|operand| operand.is_def() != must_write) {
                let role = if must_write { "a result" } else { "an input" };
                let message = format!(
                    "`{instr:?}` is among the `{field}`, so its first register outside a compound \
                     operand must be {role}"
                );
                self.reader.reject(def, field, BAD_FIELD, message);
            }
        }
        self.entry_unless_empty(fact, opcodes);
    }

    /// The rows of registers cannot gain a flag, so `CoveredBySubRegs` is recorded here.
    fn uncovered(&mut self, def: Record<'a>, target: &Target) {
        let mut uncovered = Vec::new();
        for reg in target.regs().filter(|reg| reg.sub_regs().len() > 0) {
            // A tuple has no def, and is covered.
            let written = def.records().def(reg.name()).filter(|&def| is_a(def, "Register"));
            if written.is_some_and(|def| !self.reader.bit(def, "CoveredBySubRegs")) {
                uncovered.push(reg.id().0);
            }
        }
        self.entry_unless_empty(Fact::Uncovered, uncovered);
    }
}

/// Each instruction and position that a name such as `mem.index` or `LEA.at` stands for.
fn matching_slots<'t>(target: &'t Target, name: &str) -> Vec<(InstrDesc<'t>, usize)> {
    let Some((owner, member)) = split_at_dot(name) else { return Vec::new() };
    let mut found = Vec::new();
    for instr in target.instrs() {
        let is_owner = pattern::matches(owner, instr.name());
        for slot in instr.operands() {
            let is_member = |name: &str| pattern::matches(member, name);
            let in_instr = is_owner && names_in_instr(slot).iter().any(|name| is_member(name));
            let in_operand = slot.has(OperandFlag::Compound)
                && pattern::matches(owner, slot.declared_as())
                && is_member(&part_name(slot));
            if in_instr || in_operand {
                found.push((instr, slot.index()));
            }
        }
    }
    found
}

/// The text around the first dot that is not in a range such as `{2..17}`.
fn split_at_dot(name: &str) -> Option<(&str, &str)> {
    let mut is_in_group = false;
    name.split_once(|c| {
        is_in_group = c == '{' || is_in_group && c != '}';
        c == '.' && !is_in_group
    })
}

/// What an instruction calls a slot. The name of a compound operand stands for all its parts.
fn names_in_instr(slot: OperandDesc<'_>) -> Vec<String> {
    let mut names = Vec::from([slot.name().into()]);
    if slot.has(OperandFlag::Compound) {
        names.push(format!("{}.{}", slot.name(), part_name(slot)));
        names.extend(slot.alias().map(String::from));
    }
    names
}

fn part_name(slot: OperandDesc<'_>) -> String {
    let first = slot.parts().next().map_or(0, OperandDesc::index);
    slot.part_name().map_or_else(|| format!("{}", slot.index() - first), String::from)
}

fn every_slot_name(target: &Target) -> Vec<String> {
    let mut all = Vec::new();
    for instr in target.instrs() {
        for slot in instr.operands() {
            all.extend(names_in_instr(slot).iter().map(|name| format!("{instr:?}.{name}")));
            if slot.has(OperandFlag::Compound) {
                all.push(format!("{}.{}", slot.declared_as(), part_name(slot)));
            }
        }
    }
    all
}
