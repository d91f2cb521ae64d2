//! What a description means: its instructions, registers, patterns and mappings, read from records
//! and lowered to `desc`. It has never heard of rules.
//!
//! Records are read by the class and field names of LLVM's `Target.td`, so any prelude that uses
//! those names will do. Nothing here recurses, since it runs on a stack of unknown size.

#![expect(clippy::mutable_key_type, reason = "a `Record` is hashed by its number alone")]

use alloc::vec::Vec;
use std::path::PathBuf;

pub(crate) mod codes;
mod collector;
pub(crate) mod constraints;
mod copies;
pub(crate) mod encodings;
mod facts;
mod instrs;
mod lower;
mod mappings;
mod modes;
mod order;
pub(crate) mod patterns;
pub(crate) mod place;
mod reader;
mod registers;
mod relations;
mod target;
mod wording;

pub(crate) use self::{
    collector::{Collector, Mistake, sort_by_place},
    instrs::{Instr, Operand, Signature, SlotId, Unresolved},
    reader::{as_list_of, is_a},
    registers::{Class, Index, RegId, Register, Registers, SubReg},
    relations::Implicit,
    wording::{brief, name_list},
};
use self::{
    instrs::{FixedOpcodes, InstrDefs, Instrs, properties},
    mappings::Mapping,
    modes::Modes,
    patterns::Patterns,
    reader::Reader,
    target::TargetDef,
};
use crate::{diag::Diagnostic, lang::Records, util::threads::join};

/// What a description means.
pub(crate) struct Model<'a> {
    pub(crate) records: &'a Records,
    target: TargetDef<'a>,
    pub(crate) modes: Modes<'a>,
    pub(crate) registers: Registers<'a>,
    pub(crate) instrs: Instrs<'a>,
    pub(crate) patterns: Patterns<'a>,
    mappings: Vec<Mapping<'a>>,
    /// The files that were read for the order of the fixed opcodes.
    pub(crate) opcode_headers: Vec<PathBuf>,
}

impl<'a> Model<'a> {
    /// Reads a description. The folders are searched for the order of LLVM's fixed opcodes.
    ///
    /// After an error the model lacks what could not be read. It is then fit for checking the rest,
    /// so that one mistake hides no other, but not for lowering. Only a description without a
    /// `Target` has no model at all.
    pub(crate) fn read(
        records: &'a Records,
        include_dirs: &[PathBuf],
    ) -> (Option<Self>, Vec<Diagnostic>) {
        let mut reader = Reader::new(records);
        let Some(target) = TargetDef::read(&mut reader) else {
            return (None, Vec::from([target::missing(records)]));
        };
        let modes = Modes::read(&reader);
        let mut instr_records = reader.all_as_defined("Instruction");
        let fixed = FixedOpcodes::read(&mut reader, &mut instr_records, include_dirs);
        let defs = InstrDefs::new(records, instr_records, &fixed);

        // These three need nothing of each other, so each has a thread and a reader to itself.
        let read_registers =
            || Reader::run(records, |reader| Registers::read(reader, &modes, fixed.release()));
        let read_patterns = || {
            let mut patterns = Patterns::new(records);
            let (properties, mut diagnostics) = Reader::run(records, |reader| {
                properties::read(reader, &mut patterns, &defs, &target)
            });
            patterns.finish(records, &mut diagnostics);
            (patterns, properties, diagnostics)
        };
        let mut read_instrs = || {
            let instrs = Instrs::read(&mut reader, &modes, &target, &defs, &fixed);
            let mappings = mappings::read(&mut reader, |def| Some(instrs.opcodes[defs.id(def)?]));
            (instrs, mappings)
        };
        let (
            (registers, of_registers),
            ((patterns, properties, of_patterns), (mut instrs, mappings)),
        ) = join(read_registers, || join(read_patterns, &mut read_instrs));
        instrs.add_properties(properties);

        let mut diagnostics = [of_registers, of_patterns, reader.finish()].concat();
        sort_by_place(&mut diagnostics);
        // Two readers find the same mistake if both use the def that has it.
        diagnostics.dedup();
        let opcode_headers = fixed.headers;
        let model =
            Self { records, target, modes, registers, instrs, patterns, mappings, opcode_headers };
        (Some(model), diagnostics)
    }
}
