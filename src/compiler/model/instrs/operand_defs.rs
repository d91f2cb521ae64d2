//! What a def such as `GPR` or `i32imm` says of the operands that are declared with it.

use alloc::{borrow::Cow, format, vec, vec::Vec};

use crate::{
    compiler::model::{
        codes::BAD_OPERAND,
        modes::{ByMode, Modes},
        place::Place,
        reader::{Reader, is_a},
        wording::brief,
    },
    desc::{HwMode, OperandFlag},
    diag::Diagnostic,
    lang::{Dag, Record, Value},
};

/// The help for an operand that is declared with anything else.
pub(super) const HOW_TO_DECLARE: &str = "declare it with a `RegisterClass`, a `RegisterOperand`, \
                                         an `Operand` or `unknown`, as in `GPR:$dst`";

pub(crate) struct OperandDef<'a> {
    pub(crate) record: Record<'a>,
    /// `OperandType`, after its namespace unless that is LLVM's own.
    pub(crate) operand_type: Cow<'a, str>,
    /// Bits numbered by `OperandFlag`.
    pub(crate) flags: u32,
    /// The entries of `MIOperandInfo`, or else the whole. There is at least one.
    pub(crate) parts: Vec<Part<'a>>,
    /// It had an error, so its parts may not be those that were meant.
    pub(super) is_faulty: bool,
}

/// What fills one slot.
pub(crate) struct Part<'a> {
    /// Empty if it has none.
    pub(crate) name: &'a str,
    pub(crate) kind: SlotKind<'a>,
}

/// What a slot may hold.
pub(crate) enum SlotKind<'a> {
    /// A register of a class.
    Register(Record<'a>),
    /// A register of the class, if any, that a `RegClassByHwMode` gives to each mode.
    RegisterByMode(ByMode<Option<Record<'a>>>),
    /// A register of a class that the back end chooses by this `RegClassKind`.
    Pointer(u32),
    Immediate,
    Anything,
}

impl<'a> OperandDef<'a> {
    /// `None` for a def that cannot be an operand.
    pub(super) fn read(
        reader: &mut Reader<'a>,
        modes: &Modes<'a>,
        record: Record<'a>,
    ) -> Option<Self> {
        let errors = reader.error_count();
        let operand_type = operand_type(reader, record)?;
        let mut flags = 0;
        for (class, flag) in [
            ("PredicateOp", OperandFlag::Predicate),
            ("OptionalDefOperand", OperandFlag::OptionalDef),
            ("BranchTargetOperand", OperandFlag::BranchTarget),
        ] {
            if is_a(record, class) {
                flags |= flag.bit();
            }
        }
        let may_have_parts = is_a(record, "Operand") && !is_a(record, "RegisterOperand");
        let listed = if may_have_parts { reader.dag(record, "MIOperandInfo", "ops") } else { None };
        let parts = match listed {
            Some(listed) if listed.len() > 0 => {
                flags |= OperandFlag::Compound.bit();
                parts(reader, modes, record, listed)
            }
            _ => vec![Part { name: "", kind: SlotKind::read(reader, modes, record) }],
        };
        Some(Self { record, operand_type, flags, parts, is_faulty: reader.error_count() > errors })
    }

    pub(super) fn has(&self, flag: OperandFlag) -> bool {
        self.flags & flag.bit() != 0
    }

    /// Whether it lists its parts, even if there is only one.
    pub(crate) fn is_compound(&self) -> bool {
        self.has(OperandFlag::Compound)
    }
}

fn operand_type<'a>(reader: &mut Reader<'a>, def: Record<'a>) -> Option<Cow<'a, str>> {
    if is_a(def, "RegisterOperand") || is_a(def, "Operand") {
        Some(match (reader.text(def, "OperandNamespace"), reader.text(def, "OperandType")) {
            ("MCOI" | "", name) => name.into(),
            (namespace, name) => format!("{namespace}::{name}").into(),
        })
    } else if is_a(def, "RegisterClass") || is_a(def, "RegClassByHwMode") {
        Some("OPERAND_REGISTER".into())
    } else if is_a(def, "PointerLikeRegClass") || is_a(def, "unknown_class") {
        Some("OPERAND_UNKNOWN".into())
    } else {
        None
    }
}

/// As in LLVM, they go one level deep: a part that has parts of its own is still one slot.
fn parts<'a>(
    reader: &mut Reader<'a>,
    modes: &Modes<'a>,
    whole: Record<'a>,
    listed: Dag<'a>,
) -> Vec<Part<'a>> {
    let mut parts = Vec::with_capacity(listed.len());
    for (position, (value, name)) in listed.args().enumerate() {
        let kind = match value.as_def() {
            Some(def) => SlotKind::read(reader, modes, def),
            None => {
                reader.report(whole, || {
                    let message =
                        format!("`{}` cannot be a part of `{}`", brief(value), whole.name());
                    let span = Place::Argument("MIOperandInfo", position).locate(whole);
                    Diagnostic::new(BAD_OPERAND, message).at(span).help(HOW_TO_DECLARE)
                });
                SlotKind::Anything
            }
        };
        parts.push(Part { name: name.unwrap_or(""), kind });
    }
    parts
}

impl<'a> SlotKind<'a> {
    fn read(reader: &mut Reader<'a>, modes: &Modes<'a>, mut def: Record<'a>) -> Self {
        // This also reads LLVM 23's `RegisterByHwMode` as its class.
        if is_a(def, "RegisterOperand") {
            def = reader.read(def, "RegClass", "a register class", Value::as_def).unwrap_or(def);
        }
        if is_a(def, "RegisterClass") {
            Self::Register(def)
        } else if is_a(def, "RegClassByHwMode") {
            Self::RegisterByMode(modes.select(reader, def, "RegisterClass"))
        } else if is_a(def, "PointerLikeRegClass") {
            Self::Pointer(reader.amount(def, "RegClassKind"))
        } else if is_a(def, "Operand")
            && matches!(reader.text(def, "OperandType"), "OPERAND_IMMEDIATE" | "OPERAND_PCREL")
        {
            Self::Immediate
        } else {
            Self::Anything
        }
    }

    /// The class in a hardware mode.
    pub(crate) fn class(&self, mode: HwMode) -> Option<Record<'a>> {
        match self {
            Self::Register(class) => Some(*class),
            Self::RegisterByMode(classes) => classes[mode],
            _ => None,
        }
    }

    pub(crate) fn is_register(&self) -> bool {
        matches!(self, Self::Register(_) | Self::RegisterByMode(_))
    }

    pub(crate) fn depends_on_mode(&self) -> bool {
        matches!(self, Self::RegisterByMode(_))
    }

    pub(crate) fn is_immediate(&self) -> bool {
        matches!(self, Self::Immediate)
    }
}
