//! The def of the class `Target`, and what it says of all instructions.

use alloc::format;

use super::{
    codes::{DUPLICATE_TARGET, MISSING_TARGET},
    reader::Reader,
};
use crate::{
    diag::{Diagnostic, Span},
    lang::{Record, Records},
};

pub(super) struct TargetDef<'a> {
    pub(super) record: Record<'a>,
    pub(super) allows_register_renaming: bool,
    /// `guessInstructionProperties` of its `InstrInfo`.
    pub(super) guesses_properties: bool,
}

impl<'a> TargetDef<'a> {
    /// `None` if there is none. Of several, the first is read, and the others are errors.
    pub(super) fn read(reader: &mut Reader<'a>) -> Option<Self> {
        let defs = reader.all_as_defined("Target");
        let (&record, others) = defs.split_first()?;
        for &other in others {
            reader.report(other, || {
                let message = format!("`{}` is a second `Target`", other.name());
                Diagnostic::new(DUPLICATE_TARGET, message)
                    .at(other.span())
                    .label(record.span(), "the first is here")
                    .help("keep one, or choose between them with `#ifdef` and `-D`")
            });
        }
        let instr_info = reader.def(record, "InstructionSet", "InstrInfo");
        Some(Self {
            record,
            allows_register_renaming: reader.int(record, "AllowRegisterRenaming") != 0,
            guesses_properties: instr_info
                .is_none_or(|info| reader.bit_or(info, "guessInstructionProperties", true)),
        })
    }
}

/// The error for a description without a `Target`, at the start of its root file.
pub(super) fn missing(records: &Records) -> Diagnostic {
    let help = if records.has_class("Target") {
        "add `def MyInstrs : InstrInfo;` and `def My : Target { let InstructionSet = MyInstrs; }`"
    } else {
        "start with `include \"tdgen/Target.td\"`, and define a `Target`"
    };
    Diagnostic::new(MISSING_TARGET, "the description has no def of the class `Target`")
        .at(Span::default())
        .help(help)
}
