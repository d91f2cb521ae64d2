//! The flags of instructions and operands. Generated files hold their bit numbers, so a new
//! flag goes last.

use super::InstrDesc;

macro_rules! instr_flags {
    ($($(#[$doc:meta])* $flag:ident $name:literal $method:ident,)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum InstrFlag {
            $($flag,)*
        }

        #[cfg(feature = "json")]
        impl InstrFlag {
            /// Each flag's name in JSON, by bit number.
            const NAMES: &[&str] = &[$($name),*];
        }

        impl InstrDesc<'_> {
            $($(#[$doc])*
            #[inline]
            pub fn $method(self) -> bool {
                self.flags() & InstrFlag::$flag.bit() != 0
            })*
        }
    };
}

instr_flags! {
    /// It is a generic opcode that instruction selection must replace (`isPreISelOpcode`).
    PreIselOpcode "pre_isel_opcode" is_pre_isel_opcode,
    /// It takes more operands than are described (`variable_ops`).
    Variadic "variadic" is_variadic,
    /// One of its operands is an `OptionalDefOperand`.
    HasOptionalDef "has_optional_def" has_optional_def,
    /// It is not a real instruction of the machine (`isPseudo`).
    Pseudo "pseudo" is_pseudo,
    /// It produces no code at all (`isMeta`).
    Meta "meta" is_meta,
    /// It returns from the function (`isReturn`).
    Return "return" is_return,
    /// It leaves an exception-handling scope (`isEHScopeReturn`).
    EhScopeReturn "eh_scope_return" is_eh_scope_return,
    /// It calls a function (`isCall`).
    Call "call" is_call,
    /// Control never reaches the next instruction (`isBarrier`).
    Barrier "barrier" is_barrier,
    /// It belongs at the end of a block (`isTerminator`).
    Terminator "terminator" is_terminator,
    /// It branches (`isBranch`).
    Branch "branch" is_branch,
    /// It branches to a computed address (`isIndirectBranch`).
    IndirectBranch "indirect_branch" is_indirect_branch,
    /// It compares (`isCompare`).
    Compare "compare" is_compare,
    /// It moves an immediate to a register (`isMoveImm`).
    MoveImm "move_imm" is_move_imm,
    /// It copies a register (`isMoveReg`).
    MoveReg "move_reg" is_move_reg,
    /// It only gives bits another type (`isBitcast`, or by its pattern).
    Bitcast "bitcast" is_bitcast,
    /// It selects one of two values (`isSelect`).
    Select "select" is_select,
    /// A delay slot follows it (`hasDelaySlot`).
    DelaySlot "delay_slot" has_delay_slot,
    /// It is a load that another instruction may absorb (`canFoldAsLoad`).
    FoldableAsLoad "foldable_as_load" can_fold_as_load,
    /// It may read memory (`mayLoad`, or by its pattern).
    MayLoad "may_load" may_load,
    /// It may write memory (`mayStore`, or by its pattern).
    MayStore "may_store" may_store,
    /// It may raise a floating-point exception (`mayRaiseFPException`).
    MayRaiseFpException "may_raise_fp_exception" may_raise_fp_exception,
    /// It can be made conditional (`isPredicable`, or a predicate operand).
    Predicable "predicable" is_predicable,
    /// It must not be copied (`isNotDuplicable`).
    NotDuplicable "not_duplicable" is_not_duplicable,
    /// It has effects that no operand or other flag shows (`hasSideEffects`, or by its pattern).
    UnmodeledSideEffects "unmodeled_side_effects" has_side_effects,
    /// Two of its sources can change places (`isCommutable`).
    Commutable "commutable" is_commutable,
    /// It has a form without the tie (`isConvertibleToThreeAddress`).
    ConvertibleTo3Addr "convertible_to_3_addr" is_convertible_to_three_address,
    /// The back end expands it by hand (`usesCustomInserter`).
    UsesCustomInserter "uses_custom_inserter" uses_custom_inserter,
    /// The back end adjusts it after selection (`hasPostISelHook`).
    HasPostIselHook "has_post_isel_hook" has_post_isel_hook,
    /// It can be repeated in place of a spill (`isReMaterializable`).
    Rematerializable "rematerializable" is_rematerializable,
    /// It costs no more than a copy (`isAsCheapAsAMove`).
    CheapAsAMove "cheap_as_a_move" is_as_cheap_as_a_move,
    /// Its sources may not be renamed (`hasExtraSrcRegAllocReq`, or no `AllowRegisterRenaming`).
    ExtraSrcRegAllocReq "extra_src_reg_alloc_req" has_extra_src_reg_alloc_req,
    /// Its results may not be renamed (`hasExtraDefRegAllocReq`, or no `AllowRegisterRenaming`).
    ExtraDefRegAllocReq "extra_def_reg_alloc_req" has_extra_def_reg_alloc_req,
    /// It acts like `REG_SEQUENCE` (`isRegSequence`).
    RegSequence "reg_sequence" is_reg_sequence,
    /// It acts like `EXTRACT_SUBREG` (`isExtractSubreg`).
    ExtractSubreg "extract_subreg" is_extract_subreg,
    /// It acts like `INSERT_SUBREG` (`isInsertSubreg`).
    InsertSubreg "insert_subreg" is_insert_subreg,
    /// It must not come to depend on more conditions (`isConvergent`).
    Convergent "convergent" is_convergent,
    /// It adds (`isAdd`).
    Add "add" is_add,
    /// It traps (`isTrap`).
    Trap "trap" is_trap,
    /// The operands past the described ones are results (`variadicOpsAreDefs`).
    VariadicOpsAreDefs "variadic_ops_are_defs" variadic_ops_are_defs,
    /// It authenticates a pointer (`isAuthenticated`).
    Authenticated "authenticated" is_authenticated,
}

impl InstrFlag {
    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self as u32
    }
}

#[derive(Clone, Copy)]
pub(crate) enum OperandFlag {
    PointerClass,
    Predicate,
    OptionalDef,
    BranchTarget,
    ClassByHwMode,
    EarlyClobber,
    /// It is a part of an operand with `MIOperandInfo`.
    Compound,
    /// `OPERAND_IMMEDIATE` or `OPERAND_PCREL`, by its own def and not the whole operand's.
    Immediate,
    /// `DisableEncoding` names it.
    NotEncoded,
}

impl OperandFlag {
    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

#[cfg(feature = "json")]
impl InstrFlag {
    /// The names of the bits that are set.
    pub(crate) fn names_of(flags: u64) -> impl Iterator<Item = &'static str> + Clone {
        let names = Self::NAMES.iter().enumerate();
        names.filter(move |(bit, _)| flags >> bit & 1 != 0).map(|(_, &name)| name)
    }
}
