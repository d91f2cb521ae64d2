//! The one list of checks. To add one, write it in the file of its family, give it a line here,
//! and give it a section with a wrong and a right example in `docs/diagnostics/verifier.md`.

use core::fmt;

/// How grave it is to fail a check.
#[derive(Clone, Copy)]
enum Level {
    /// It keeps the rest from being checked, so it cannot be allowed.
    Fatal,
    /// llc rejects such a file too.
    Error,
    /// llc accepts such a file. To the library it is a finding like any other.
    Warning,
    /// As a warning, but off until it is asked for.
    Strict,
}

macro_rules! checks {
    ($($(#[$doc:meta])* $check:ident $code:literal $level:ident,)*) => {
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

            const fn level(self) -> Level {
                match self {
                    $(Self::$check => Level::$level,)*
                }
            }
        }
    };
}

// A new check goes last, since programs can see each one's number through `as`.
checks! {
    /// the target has no such instruction.
    UnknownOpcode "unknown-opcode" Fatal,
    /// the target has no such register.
    UnknownRegister "unknown-register" Fatal,
    /// the target has no such class.
    UnknownRegisterClass "unknown-register-class" Error,
    /// the target has no such sub-register index.
    UnknownSubregIndex "unknown-subreg-index" Fatal,
    /// a block, mask or other item does not exist.
    UndefinedReference "undefined-reference" Fatal,
    /// a block or other item is declared twice.
    DuplicateDefinition "duplicate-definition" Fatal,
    /// a def is killed, or a use is dead.
    BadRegisterFlag "bad-register-flag" Error,
    /// a physical register has a sub-register index.
    SubregOnPhysreg "subreg-on-physreg" Error,
    /// a virtual register's class is not allocatable.
    VregClassUnallocatable "vreg-class-unallocatable" Error,
    /// a stated tie does not lead to a def of its own.
    BadTiedDef "bad-tied-def" Error,
    /// a register of `Uses` or `Defs` is not listed.
    MissingImplicitOperand "missing-implicit-operand" Error,
    /// in SSA form, a virtual register has two defs, or a def of a part.
    NotSsa "not-ssa" Error,
    /// the body contradicts a stated property.
    PropertyMismatch "property-mismatch" Error,
    /// a call site is not a call.
    CallSiteNotCall "call-site-not-call" Error,
    /// there are fewer operands than described.
    TooFewOperands "too-few-operands" Error,
    /// there are more explicit operands than described.
    ExtraOperand "extra-operand" Error,
    /// a result is not a register.
    DefNotRegister "def-not-register" Error,
    /// a result is marked as read.
    DefMarkedUse "def-marked-use" Error,
    /// an input is marked as written.
    UseMarkedDef "use-marked-def" Error,
    /// a described operand is marked implicit.
    ExplicitMarkedImplicit "explicit-marked-implicit" Error,
    /// an input should be a register.
    ExpectedRegister "expected-register" Error,
    /// an input should not be a register.
    ExpectedNonRegister "expected-non-register" Error,
    /// an end of a described tie cannot be tied.
    TieMissing "tie-missing" Error,
    /// a stated tie contradicts the description.
    TieUnexpected "tie-unexpected" Error,
    /// the ends of a tie are different registers.
    TiedRegistersDiffer "tied-registers-differ" Error,
    /// a physical register is outside its operand's class.
    PhysregClass "physreg-class" Error,
    /// a virtual register's class does not suit its operand.
    VregClass "vreg-class" Error,
    /// a member of the register's class lacks the part.
    SubregIndexInvalid "subreg-index-invalid" Error,
    /// a def of a whole virtual register is `undef`.
    UndefDefWithoutSubreg "undef-def-without-subreg" Error,
    /// a reserved register is renamable.
    RenamableReserved "renamable-reserved" Error,
    /// an instruction that cannot load has a memory operand that does.
    MissingMayLoad "missing-may-load" Error,
    /// an instruction that cannot store has a memory operand that does.
    MissingMayStore "missing-may-store" Error,
    /// `noconvergent` is on an instruction that is never convergent.
    NoconvergentFlag "noconvergent-flag" Error,
    /// a `REG_SEQUENCE` is malformed.
    RegSequence "reg-sequence" Error,
    /// `INSERT_SUBREG` inserts more bits than the part has.
    InsertSubregSize "insert-subreg-size" Error,
    /// the operands of inline assembly are malformed.
    InlineAsmOperands "inline-asm-operands" Error,
    /// a label of `INLINEASM_BR` is not a successor.
    InlineAsmBrTarget "inline-asm-br-target" Error,
    /// a `STATEPOINT` is malformed.
    StatepointOperands "statepoint-operands" Error,
    /// such a terminator has no result, or one with two uses.
    UnspillableTerminator "unspillable-terminator" Error,
    /// a convergence token is misplaced, or does not dominate a use.
    ConvergenceToken "convergence-token" Error,
    /// `debug-use` is outside a debug instruction.
    DebugFlag "debug-flag" Error,
    /// a `DBG_VALUE` has no location.
    DebugLocationMissing "debug-location-missing" Error,
    /// an instruction number is repeated, or is on an instruction that yields no code.
    DebugInstrNumber "debug-instr-number" Error,
    /// a bundle has no members.
    EmptyBundle "empty-bundle" Error,
    /// an ordinary instruction follows a terminator.
    AfterTerminator "after-terminator" Error,
    /// a successor is listed twice.
    DuplicateSuccessor "duplicate-successor" Error,
    /// a branch's target is not a successor.
    BranchTargetNotSuccessor "branch-target-not-successor" Error,
    /// a conditional branch falls through to no successor.
    FallthroughNotSuccessor "fallthrough-not-successor" Error,
    /// nothing leads to a successor.
    UnexpectedSuccessor "unexpected-successor" Error,
    /// the last instruction's flags contradict how the block ends.
    BlockEndMismatch "block-end-mismatch" Error,
    /// two successors are landing pads.
    MultipleLandingPads "multiple-landing-pads" Error,
    /// a block's address is said to be taken, and is not.
    BlockAddressUnused "block-address-unused" Error,
    /// another instruction precedes a `PHI`.
    PhiAfterNonPhi "phi-after-non-phi" Error,
    /// a `PHI` is not a virtual def and pairs of a register and a block.
    PhiMalformed "phi-malformed" Error,
    /// an input of a `PHI`, or a branch argument, follows no edge.
    PhiNotPredecessor "phi-not-predecessor" Error,
    /// a predecessor gives no value to a `PHI`, or not one to each block parameter.
    PhiMissingInput "phi-missing-input" Error,
    /// an input of a `PHI` is not live at the end of its block.
    PhiInputNotLive "phi-input-not-live" Error,
    /// a physical register is read while it holds no value.
    UndefinedPhysreg "undefined-physreg" Error,
    /// a virtual register is read, and has no def.
    UndefinedVreg "undefined-vreg" Error,
    /// a virtual register is read after its kill.
    UseAfterKill "use-after-kill" Error,
    /// a virtual register is killed, and a later block needs it.
    KilledButLiveOut "killed-but-live-out" Error,
    /// some path to a read has no def.
    DefDoesNotDominate "def-does-not-dominate" Error,
    /// an allocatable register is live into a block while `PHI`s remain.
    AllocatableLiveIn "allocatable-live-in" Error,
    /// a live-in is not live at the end of a predecessor.
    LiveInNotLiveOut "live-in-not-live-out" Error,
    /// call frames are not opened and closed in turn.
    CallFrameSequence "call-frame-sequence" Error,
    /// the ends of an edge disagree on the open call frame.
    CallFrameState "call-frame-state" Error,
    /// a function opens a call frame without `adjustsStack`.
    AdjustsStackUnset "adjusts-stack-unset" Error,
    /// a local overlaps or outranks the stack protector.
    StackProtectorSlot "stack-protector-slot" Error,
    /// an early-clobber result shares a register with an input.
    EarlyClobberOverlap "early-clobber-overlap" Warning,
    /// a result that may not be used is read, or is not marked dead.
    ResultMustBeDead "result-must-be-dead" Warning,
    /// an operand that may not be renamed is renamable.
    RenamableExtraRequirement "renamable-extra-requirement" Warning,
    /// an operand is not of the kind that its slot takes. Strict.
    OperandKind "operand-kind" Strict,
    /// `$noreg` is in a slot that `TakesNoReg` does not list. Strict.
    UnexpectedNoreg "unexpected-noreg" Strict,
    /// a frame index is in a slot that `TakesFrameIndex` does not list. Strict.
    UnexpectedFrameIndex "unexpected-frame-index" Strict,
    /// the ends of a `COPY` differ in size. Strict.
    CopySize "copy-size" Strict,
    /// control runs past the end of the last block. Strict.
    FallsOffEnd "falls-off-end" Strict,
    /// control runs into a block that is not a successor. Strict.
    MissingSuccessor "missing-successor" Strict,
    /// a block returns, and has a successor that nothing leads to. Strict.
    SuccessorAfterReturn "successor-after-return" Strict,
    /// a call does not say which registers survive it. Strict.
    CallWithoutMask "call-without-mask" Strict,
    /// a physical register is read while some of its bits have no value. Strict.
    UndefinedBits "undefined-bits" Strict,
    /// a callee-saved register may not hold the caller's value at a return. Strict.
    CalleeSavedClobbered "callee-saved-clobbered" Strict,
    /// an immediate cannot be encoded. Strict.
    ImmediateRange "immediate-range" Strict,
    /// an allocated function is not the same code as before its allocation.
    AllocationMismatch "allocation-mismatch" Error,
    /// after allocation, a read may find another value than before.
    AllocationWrongValue "allocation-wrong-value" Error,
}

impl Check {
    /// The check with a [`code`](Self::code).
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|check| check.code() == code)
    }

    /// Whether failing it keeps the rest from being checked, so that it cannot be allowed.
    pub(crate) fn is_fatal(self) -> bool {
        matches!(self.level(), Level::Fatal)
    }

    /// Whether a file that fails it gets only a warning, because llc accepts that file.
    #[cfg(feature = "mir")]
    pub(crate) const fn is_warning_in_file(self) -> bool {
        matches!(self.level(), Level::Warning | Level::Strict)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// A set of checks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Checks(u128);

const _: () = assert!(Check::ALL.len() <= u128::BITS as usize);

impl Checks {
    /// Those that are off until they are asked for.
    pub(super) const STRICT: Self = {
        let (mut strict, mut rest) = (Self(0), Check::ALL);
        while let [check, others @ ..] = rest {
            if matches!(check.level(), Level::Strict) {
                strict = strict.with(*check);
            }
            rest = others;
        }
        strict
    };

    pub(super) const fn with(self, check: Check) -> Self {
        Self(self.0 | (1 << check as u32))
    }

    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// Whether all of some others are in it.
    #[inline]
    pub(super) fn includes(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    pub(super) const fn of(check: Check) -> Self {
        Self(0).with(check)
    }

    #[inline]
    pub(super) fn contains(self, check: Check) -> bool {
        self.0 & (1 << check as u32) != 0
    }
}
