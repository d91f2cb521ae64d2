//! The list of checks, and their codes.

use core::fmt;

macro_rules! checks {
    ($($(#[$doc:meta])* $check:ident $code:literal,)*) => {
        /// One kind of fault. `tdgen explain CODE` shows an example of each, and its repair.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Check {
            $(#[doc = concat!("`", $code, "`:")] $(#[$doc])* $check,)*
        }

        impl Check {
            pub(crate) const ALL: &[Self] = &[$(Self::$check),*];

            /// Its stable name, such as `"too-few-operands"`.
            pub const fn code(self) -> &'static str {
                match self {
                    $(Self::$check => $code,)*
                }
            }
        }
    };
}

checks! {
    /// the target has no such instruction.
    UnknownOpcode "unknown-opcode",
    /// the target has no such register.
    UnknownRegister "unknown-register",
    /// the target has no such class.
    UnknownRegisterClass "unknown-register-class",
    /// the target has no such sub-register index.
    UnknownSubregIndex "unknown-subreg-index",
    /// a block, mask or other item does not exist.
    UndefinedReference "undefined-reference",
    /// a block or other item is declared twice.
    DuplicateDefinition "duplicate-definition",
    /// a def is killed, or a use is dead.
    BadRegisterFlag "bad-register-flag",
    /// a physical register has a sub-register index.
    SubregOnPhysreg "subreg-on-physreg",
    /// a virtual register's class is not allocatable.
    VregClassUnallocatable "vreg-class-unallocatable",
    /// a stated tie does not lead to a def of its own.
    BadTiedDef "bad-tied-def",
    /// a register of `Uses` or `Defs` is not listed.
    MissingImplicitOperand "missing-implicit-operand",
    /// in SSA form, a virtual register has two defs, or a def of a part.
    NotSsa "not-ssa",
    /// the body contradicts a stated property.
    PropertyMismatch "property-mismatch",
    /// a call site is not a call.
    CallSiteNotCall "call-site-not-call",
    /// there are fewer operands than described.
    TooFewOperands "too-few-operands",
    /// there are more explicit operands than described.
    ExtraOperand "extra-operand",
    /// a result is not a register.
    DefNotRegister "def-not-register",
    /// a result is marked as read.
    DefMarkedUse "def-marked-use",
    /// an input is marked as written.
    UseMarkedDef "use-marked-def",
    /// a described operand is marked implicit.
    ExplicitMarkedImplicit "explicit-marked-implicit",
    /// an input should be a register.
    ExpectedRegister "expected-register",
    /// an input should not be a register.
    ExpectedNonRegister "expected-non-register",
    /// an end of a described tie cannot be tied.
    TieMissing "tie-missing",
    /// a stated tie contradicts the description.
    TieUnexpected "tie-unexpected",
    /// the ends of a tie are different registers.
    TiedRegistersDiffer "tied-registers-differ",
    /// a physical register is outside its operand's class.
    PhysregClass "physreg-class",
    /// a virtual register's class does not suit its operand.
    VregClass "vreg-class",
    /// a member of the register's class lacks the part.
    SubregIndexInvalid "subreg-index-invalid",
    /// a def of a whole virtual register is `undef`.
    UndefDefWithoutSubreg "undef-def-without-subreg",
    /// a reserved register is renamable.
    RenamableReserved "renamable-reserved",
    /// an instruction that cannot load has a memory operand that does.
    MissingMayLoad "missing-may-load",
    /// an instruction that cannot store has a memory operand that does.
    MissingMayStore "missing-may-store",
    /// `noconvergent` is on an instruction that is never convergent.
    NoconvergentFlag "noconvergent-flag",
    /// a `REG_SEQUENCE` is malformed.
    RegSequence "reg-sequence",
    /// `INSERT_SUBREG` inserts more bits than the part has.
    InsertSubregSize "insert-subreg-size",
    /// the operands of inline assembly are malformed.
    InlineAsmOperands "inline-asm-operands",
    /// a label of `INLINEASM_BR` is not a successor.
    InlineAsmBrTarget "inline-asm-br-target",
    /// a `STATEPOINT` is malformed.
    StatepointOperands "statepoint-operands",
    /// such a terminator has no result, or one with two uses.
    UnspillableTerminator "unspillable-terminator",
    /// a convergence token is misplaced, or does not dominate a use.
    ConvergenceToken "convergence-token",
    /// `debug-use` is outside a debug instruction.
    DebugFlag "debug-flag",
    /// a `DBG_VALUE` has no location.
    DebugLocationMissing "debug-location-missing",
    /// an instruction number is repeated, or is on an instruction that yields no code.
    DebugInstrNumber "debug-instr-number",
    /// a bundle has no members.
    EmptyBundle "empty-bundle",
    /// an ordinary instruction follows a terminator.
    AfterTerminator "after-terminator",
    /// a successor is listed twice.
    DuplicateSuccessor "duplicate-successor",
    /// a branch's target is not a successor.
    BranchTargetNotSuccessor "branch-target-not-successor",
    /// a conditional branch falls through to no successor.
    FallthroughNotSuccessor "fallthrough-not-successor",
    /// nothing leads to a successor.
    UnexpectedSuccessor "unexpected-successor",
    /// the last instruction's flags contradict how the block ends.
    BlockEndMismatch "block-end-mismatch",
    /// two successors are landing pads.
    MultipleLandingPads "multiple-landing-pads",
    /// a block's address is said to be taken, and is not.
    BlockAddressUnused "block-address-unused",
    /// another instruction precedes a `PHI`.
    PhiAfterNonPhi "phi-after-non-phi",
    /// a `PHI` is not a virtual def and pairs of a register and a block.
    PhiMalformed "phi-malformed",
    /// an input of a `PHI`, or a branch argument, follows no edge.
    PhiNotPredecessor "phi-not-predecessor",
    /// a predecessor gives no value to a `PHI`, or not one to each block parameter.
    PhiMissingInput "phi-missing-input",
    /// an input of a `PHI` is not live at the end of its block.
    PhiInputNotLive "phi-input-not-live",
    /// a physical register is read while it holds no value.
    UndefinedPhysreg "undefined-physreg",
    /// a virtual register is read, and has no def.
    UndefinedVreg "undefined-vreg",
    /// a virtual register is read after its kill.
    UseAfterKill "use-after-kill",
    /// a virtual register is killed, and a later block needs it.
    KilledButLiveOut "killed-but-live-out",
    /// some path to a read has no def.
    DefDoesNotDominate "def-does-not-dominate",
    /// an allocatable register is live into a block while `PHI`s remain.
    AllocatableLiveIn "allocatable-live-in",
    /// a live-in is not live at the end of a predecessor.
    LiveInNotLiveOut "live-in-not-live-out",
    /// call frames are not opened and closed in turn.
    CallFrameSequence "call-frame-sequence",
    /// the ends of an edge disagree on the open call frame.
    CallFrameState "call-frame-state",
    /// a function opens a call frame without `adjustsStack`.
    AdjustsStackUnset "adjusts-stack-unset",
    /// a local overlaps or outranks the stack protector.
    StackProtectorSlot "stack-protector-slot",
    /// an early-clobber result shares a register with an input.
    EarlyClobberOverlap "early-clobber-overlap",
    /// a result that may not be used is read, or is not marked dead.
    ResultMustBeDead "result-must-be-dead",
    /// an operand that may not be renamed is renamable.
    RenamableExtraRequirement "renamable-extra-requirement",
}

impl Check {
    /// The check with a [`code`](Self::code).
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|check| check.code() == code)
    }

    /// Whether failing it keeps the rest from being checked, so that it cannot be allowed.
    pub(crate) fn is_fatal(self) -> bool {
        matches!(
            self,
            Self::UnknownOpcode
                | Self::UnknownRegister
                | Self::UnknownSubregIndex
                | Self::UndefinedReference
                | Self::DuplicateDefinition
        )
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// A set of checks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Checks(u128);

const _: () = assert!(Check::ALL.len() <= u128::BITS as usize);

impl Checks {
    pub(crate) fn with(self, check: Check) -> Self {
        Self(self.0 | 1 << check as u32)
    }

    pub(crate) fn contains(self, check: Check) -> bool {
        self.0 >> check as u32 & 1 != 0
    }
}
