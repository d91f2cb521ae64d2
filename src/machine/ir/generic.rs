//! The opcodes that all targets share, which are known by name.

use crate::desc::InstrDesc;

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
    pub(crate) fn of(desc: InstrDesc<'_>) -> Self {
        match desc.name() {
            "PHI" | "G_PHI" => Self::Phi,
            "COPY" => Self::Copy,
            "INLINEASM" => Self::InlineAsm,
            "INLINEASM_BR" => Self::InlineAsmBr,
            "INSERT_SUBREG" => Self::InsertSubreg,
            "SUBREG_TO_REG" => Self::SubregToReg,
            "REG_SEQUENCE" => Self::RegSequence,
            "PATCHPOINT" => Self::Patchpoint,
            "STATEPOINT" => Self::Statepoint,
            "DBG_VALUE" | "DBG_VALUE_LIST" => Self::DebugValue,
            "DBG_INSTR_REF" | "DBG_PHI" | "DBG_LABEL" => Self::OtherDebug,
            "FAKE_USE" => Self::FakeUse,
            "BUNDLE" => Self::Bundle,
            "G_INVOKE_REGION_START" => Self::InvokeRegionStart,
            "CONVERGENCECTRL_ENTRY" => Self::ConvergenceEntry,
            "CONVERGENCECTRL_ANCHOR" => Self::ConvergenceAnchor,
            "CONVERGENCECTRL_LOOP" => Self::ConvergenceLoop,
            _ => Self::None,
        }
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
