//! The opcodes that all targets share, which are known by name.

use crate::desc::{InstrDesc, InstrFlag};

/// What a generic opcode means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Generic {
    /// The target's own, or one that needs no special treatment.
    None,
    Phi,
    Copy,
    InlineAsm,
    InlineAsmBr,
    InsertSubreg,
    SubregToReg,
    RegSequence,
    Patchpoint,
    Statepoint,
    DebugValue,
    OtherDebug,
    FakeUse,
    Bundle,
    InvokeRegionStart,
    ConvergenceEntry,
    ConvergenceAnchor,
    ConvergenceLoop,
}

impl Generic {
    #[inline]
    pub(crate) fn of(desc: InstrDesc<'_>) -> Self {
        use InstrFlag::{Convergent, Meta, Pseudo, Variadic};

        // Each of them has one of these flags, which spares most opcodes a look at their name.
        let flags = Pseudo.bit() | Variadic.bit() | Meta.bit() | Convergent.bit();
        if desc.flags() & flags == 0 { Self::None } else { Self::named(desc.name_bytes()) }
    }

    fn named(name: &[u8]) -> Self {
        match name {
            b"PHI" | b"G_PHI" => Self::Phi,
            b"COPY" => Self::Copy,
            b"INLINEASM" => Self::InlineAsm,
            b"INLINEASM_BR" => Self::InlineAsmBr,
            b"INSERT_SUBREG" => Self::InsertSubreg,
            b"SUBREG_TO_REG" => Self::SubregToReg,
            b"REG_SEQUENCE" => Self::RegSequence,
            b"PATCHPOINT" => Self::Patchpoint,
            b"STATEPOINT" => Self::Statepoint,
            b"DBG_VALUE" | b"DBG_VALUE_LIST" => Self::DebugValue,
            b"DBG_INSTR_REF" | b"DBG_PHI" | b"DBG_LABEL" => Self::OtherDebug,
            b"FAKE_USE" => Self::FakeUse,
            b"BUNDLE" => Self::Bundle,
            b"G_INVOKE_REGION_START" => Self::InvokeRegionStart,
            b"CONVERGENCECTRL_ENTRY" => Self::ConvergenceEntry,
            b"CONVERGENCECTRL_ANCHOR" => Self::ConvergenceAnchor,
            b"CONVERGENCECTRL_LOOP" => Self::ConvergenceLoop,
            _ => Self::None,
        }
    }

    /// Whether an opcode is generic, as far as that matters: those that are left out have no slot
    /// of a type that says anything. The tables do not record which opcodes a prelude brought.
    pub(crate) fn is_any(desc: InstrDesc<'_>) -> bool {
        const WITH_TYPED_SLOTS: &[&str] = &[
            "ANNOTATION_LABEL",
            "CFI_INSTRUCTION",
            "COPY_TO_REGCLASS",
            "EH_LABEL",
            "EXTRACT_SUBREG",
            "GC_LABEL",
            "JUMP_TABLE_DEBUG_INFO",
            "LIFETIME_END",
            "LIFETIME_START",
            "LOAD_STACK_GUARD",
            "LOCAL_ESCAPE",
            "PATCHABLE_EVENT_CALL",
            "PATCHABLE_TYPED_EVENT_CALL",
            "PREALLOCATED_ARG",
            "PREALLOCATED_SETUP",
            "PSEUDO_PROBE",
            "STACKMAP",
        ];
        Self::of(desc) != Self::None
            || desc.is_pre_isel_opcode()
            || WITH_TYPED_SLOTS.contains(&desc.name())
    }

    pub(crate) fn is_inline_asm(self) -> bool {
        matches!(self, Self::InlineAsm | Self::InlineAsmBr)
    }

    pub(crate) fn is_debug(self) -> bool {
        matches!(self, Self::DebugValue | Self::OtherDebug)
    }

    /// Whether its result is a convergence token.
    pub(crate) fn makes_token(self) -> bool {
        matches!(self, Self::ConvergenceEntry | Self::ConvergenceAnchor | Self::ConvergenceLoop)
    }
}
