//! Why an instruction, some bytes or a line of text were refused.

use alloc::{borrow::Cow, format, string::String};
use core::fmt;

use crate::desc::{InstrDesc, Opcode};

/// Why a [`Codec`](super::Codec) or a [`CodeBuffer`](super::CodeBuffer) refused something.
///
/// `Display` names the instruction, the operand and what is legal. [`code`](Self::code) is for
/// programs:
///
/// | Code | Meaning |
/// |---|---|
/// | `no-encodings` | the description did not opt in |
/// | `unknown-feature`, `unknown-triple` | the target has no such feature, or no variant for the triple |
/// | `not-encoded` | the instruction has no bits, as a pseudo-instruction has none |
/// | `missing-feature` | the instruction needs a feature that was not named |
/// | `operand-count` | there are too few operands, or too many |
/// | `operand-kind` | an operand is a register for a number, or the reverse, or is neither |
/// | `register-class` | a register is not one that the operand takes |
/// | `tied-operands-differ` | the two ends of a tie differ |
/// | `immediate-range` | a number, or the distance to a label, is not one that the operand takes |
/// | `needs-hook` | the description does not say enough, and no [hook](super::Hooks) does |
/// | `hook-refused` | a hook said that the operands are illegal, or gave bits that do not fit |
/// | `truncated` | the bytes end within an instruction |
/// | `invalid` | the bytes are no instruction |
/// | `unknown-instruction`, `syntax` | no instruction starts as the text does, or goes on so |
/// | `unbound-label`, `label-bound-twice` | a label has no place, or two |
///
/// Later releases may add codes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CodecError {
    pub(super) fault: Fault,
    /// Borrowed where `decode` makes it, which must not allocate.
    text: Cow<'static, str>,
    opcode: Option<Opcode>,
    operand: Option<u8>,
    size: Option<u8>,
    offset: Option<usize>,
    pub(crate) column: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NoEncodings,
    UnknownFeature,
    UnknownTriple,
    NotEncoded,
    MissingFeature,
    OperandCount,
    OperandKind,
    RegisterClass,
    TiedOperandsDiffer,
    ImmediateRange,
    NeedsHook,
    /// Decoding found the opcode, whose name is the error's whole text, but not the operands.
    OpcodeOnly,
    HookRefused,
    Truncated,
    Invalid,
    UnknownInstruction,
    Syntax,
    UnboundLabel,
    LabelBoundTwice,
}

impl CodecError {
    /// Its stable name, such as `"immediate-range"`.
    pub fn code(&self) -> &'static str {
        match self.fault {
            Fault::NoEncodings => "no-encodings",
            Fault::UnknownFeature => "unknown-feature",
            Fault::UnknownTriple => "unknown-triple",
            Fault::NotEncoded => "not-encoded",
            Fault::MissingFeature => "missing-feature",
            Fault::OperandCount => "operand-count",
            Fault::OperandKind => "operand-kind",
            Fault::RegisterClass => "register-class",
            Fault::TiedOperandsDiffer => "tied-operands-differ",
            Fault::ImmediateRange => "immediate-range",
            Fault::NeedsHook | Fault::OpcodeOnly => "needs-hook",
            Fault::HookRefused => "hook-refused",
            Fault::Truncated => "truncated",
            Fault::Invalid => "invalid",
            Fault::UnknownInstruction => "unknown-instruction",
            Fault::Syntax => "syntax",
            Fault::UnboundLabel => "unbound-label",
            Fault::LabelBoundTwice => "label-bound-twice",
        }
    }

    /// The instruction at fault, if that is known.
    pub fn opcode(&self) -> Option<Opcode> {
        self.opcode
    }

    /// The position of the operand at fault, among the descriptor's.
    pub fn operand(&self) -> Option<usize> {
        self.operand.map(usize::from)
    }

    /// The bytes in an instruction that was recognised, but needs a hook to be decoded. A
    /// disassembler can go on after them.
    pub fn size(&self) -> Option<usize> {
        self.size.map(usize::from)
    }

    /// Where the instruction at fault starts in a [`CodeBuffer`](super::CodeBuffer).
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }

    pub(super) fn new(fault: Fault, text: impl Into<Cow<'static, str>>) -> Self {
        let text = text.into();
        Self { fault, text, opcode: None, operand: None, size: None, offset: None, column: None }
    }

    /// An error whose message is "`$name` of `OPCODE`" and then `rest`.
    #[cold]
    pub(super) fn of_operand(
        fault: Fault,
        instr: InstrDesc<'_>,
        index: usize,
        rest: impl fmt::Display,
    ) -> Self {
        let message = format!("{} of `{}` {rest}", operand_name(instr, index), instr.name());
        Self { operand: u8::try_from(index).ok(), ..Self::new(fault, message).of(instr.opcode()) }
    }

    pub(super) fn opcode_only(instr: InstrDesc<'_>, size: usize) -> Self {
        let error = Self::new(Fault::OpcodeOnly, instr.owned_name()).of(instr.opcode());
        Self { size: u8::try_from(size).ok(), ..error }
    }

    pub(super) fn of(self, opcode: Opcode) -> Self {
        Self { opcode: Some(opcode), ..self }
    }

    pub(super) fn at_offset(self, offset: usize) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// Notes the byte of a line of text at which the fault starts.
    pub(super) fn at_column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }

    /// The message without the offset.
    pub(crate) fn reason(&self) -> impl fmt::Display {
        Reason(self)
    }
}

struct Reason<'a>(&'a CodecError);

impl fmt::Display for Reason<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.fault {
            Fault::OpcodeOnly => write!(f, "`{}` needs a hook to be decoded", self.0.text),
            _ => f.write_str(&self.0.text),
        }
    }
}

impl fmt::Display for CodecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(offset) = self.offset {
            write!(f, "at offset {offset}: ")?;
        }
        self.reason().fmt(f)
    }
}

impl core::error::Error for CodecError {}

/// "`$name`", or for an operand that has none, its position.
pub(super) fn operand_name(instr: InstrDesc<'_>, index: usize) -> String {
    match instr.operand(index).filter(|operand| !operand.name().is_empty()) {
        Some(operand) => format!("`${operand}`"),
        None => format!("operand {index}"),
    }
}
