//! Instructions, registers, patterns and mappings, read from records and lowered to `desc`.
//! It has never heard of pest.
//!
//! Records are read by the class and field names of LLVM's `Target.td`, so any prelude that uses
//! those names will do.

use alloc::{boxed::Box, format, vec::Vec};
use std::path::{Path, PathBuf};

pub(crate) mod codes;
pub(crate) mod constraints;
mod facts;
mod instrs;
mod lower;
mod mappings;
mod memo;
mod modes;
mod order;
mod patterns;
mod reader;
mod registers;
mod tally;

use self::{
    codes::{DUPLICATE_TARGET, MISSING_TARGET},
    instrs::{FixedOpcodes, Instrs, Roster, behaviours},
    mappings::Mapping,
    modes::Modes,
    reader::Reader,
    registers::Registers,
};
pub(crate) use self::{
    instrs::{Holds, Instr, Operand, Signature, Unresolved},
    memo::Memo,
    patterns::{DEEPEST as DEEPEST_PATTERN, Effects, MOST_WALKED_FREELY, is_set},
    reader::{as_list_of, brief, operator_of},
    registers::Class,
    tally::{Tally, name_list},
};
use crate::{
    diag::{Diagnostic, Span},
    lang::{Record, Records},
    util::threads::both,
};

/// What a description means.
pub(crate) struct Model<'a> {
    pub(crate) records: &'a Records,
    /// The def that derives from `Target`.
    target: Record<'a>,
    pub(crate) modes: Modes<'a>,
    pub(crate) registers: Registers<'a>,
    pub(crate) instrs: Instrs<'a>,
    /// By signature, whether an instruction that has it has an error, and so was only half read.
    pub(crate) is_unreadable: Vec<bool>,
    mappings: Vec<Mapping<'a>>,
    opcode_file: Option<PathBuf>,
}

/// What the `Target` and its `InstrInfo` say of all instructions.
struct Settings {
    allows_renaming: bool,
    guesses_effects: bool,
}

/// Which release of LLVM the names of inferred register classes follow.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Naming {
    Before21,
    Since21,
}

impl<'a> Model<'a> {
    /// The errors are where the description has no meaning. If only instructions have any, there
    /// is still a model, fit for checking the others but not for lowering. The folders are searched
    /// for the order of LLVM's fixed opcodes.
    pub(crate) fn read(
        records: &'a Records,
        include_dirs: &[PathBuf],
    ) -> (Option<Self>, Vec<Diagnostic>) {
        let mut reader = Reader::new(records);
        let target = match the_target(records) {
            Ok(target) => target,
            Err(error) => return (None, Vec::from([*error])),
        };
        let settings = Settings::read(&mut reader, target);
        let modes = Modes::read(&reader);
        let mut defs = records.defs_as_defined(records.class("Instruction"));
        let fixed = FixedOpcodes::read(&mut reader, &mut defs, include_dirs);

        let roster = Roster::new(records, &defs, &fixed);

        // Registers, patterns and the other fields of instructions need nothing of each other.
        let ((registers, second), ((behaviours, third), (mut instrs, mappings))) = both(
            || Reader::run(records, |reader| Registers::read(reader, &modes, fixed.naming())),
            || {
                both(
                    || Reader::run(records, |reader| behaviours(reader, &roster, &settings)),
                    || {
                        let instrs = Instrs::read(&mut reader, &modes, &settings, &roster, &fixed);
                        let mappings = mappings::read(&mut reader, |def| {
                            Some(instrs.opcodes[roster.position(def)?])
                        });
                        (instrs, mappings)
                    },
                )
            },
        );
        instrs.add_behaviours(behaviours);
        let (mut errors, mut faulty) = (Vec::new(), Vec::new());
        for mut reader in [second, third, reader] {
            faulty.append(&mut reader.faulty);
            errors.extend(reader.finish());
        }
        let errors = tally::sorted_by_place(errors);
        let mut is_unreadable = alloc::vec![false; instrs.signatures.len()];
        let registers = registers.filter(|_| {
            faulty.iter().all(|&def| {
                let instr = roster.position(def).map(|position| &instrs.all[position]);
                instr.inspect(|instr| is_unreadable[instr.signature as usize] = true).is_some()
            })
        });
        let model = registers.map(|registers| Self {
            is_unreadable,
            records,
            target,
            modes,
            registers,
            instrs,
            mappings,
            opcode_file: fixed.file,
        });
        (model, errors)
    }

    /// The file that gave the order of the fixed opcodes, if one did.
    pub(crate) fn opcode_file(&self) -> Option<&Path> {
        self.opcode_file.as_deref()
    }
}

fn the_target(records: &Records) -> Result<Record<'_>, Box<Diagnostic>> {
    let error = match records.defs_as_defined(records.class("Target"))[..] {
        [target] => return Ok(target),
        [] => {
            let help = if records.has_class("Target") {
                "add `def MyInstrs : InstrInfo;` and \
                 `def My : Target { let InstructionSet = MyInstrs; }`"
            } else {
                "start with `include \"tdgen/Target.td\"`, and define a `Target`"
            };
            Diagnostic::new(MISSING_TARGET, "the description has no def of the class `Target`")
                .at(Span::default())
                .help(help)
        }
        [first, second, ..] => second.with_origin(
            Diagnostic::new(DUPLICATE_TARGET, format!("`{}` is a second `Target`", second.name()))
                .at(second.span())
                .label(first.span(), "the first is here")
                .help("keep one, or choose between them with `#ifdef` and `-D`"),
        ),
    };
    Err(error.into())
}

impl Settings {
    fn read<'a>(reader: &mut Reader<'a>, target: Record<'a>) -> Self {
        let guesses = reader.def(target, "InstructionSet", "InstrInfo").and_then(|set| {
            reader.read(set, "guessInstructionProperties", "0 or 1", |value| value.as_bit())
        });
        Self {
            allows_renaming: reader.int(target, "AllowRegisterRenaming") != 0,
            guesses_effects: guesses != Some(false),
        }
    }
}
