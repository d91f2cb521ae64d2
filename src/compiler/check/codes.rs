//! The codes of the rules, and of all mistakes in a description.

use crate::diag::Code;

pub(super) const CONSTRAINT_SYNTAX: Code = Code::error("constraint-syntax");
pub(super) const UNKNOWN_OPERAND: Code = Code::error("unknown-operand");
pub(super) const NEEDS_SUB_OPERAND: Code = Code::error("needs-sub-operand");
pub(super) const DUPLICATE_OPERAND_NAME: Code = Code::error("duplicate-operand-name");
pub(super) const UNNAMED_OPERAND: Code = Code::error("unnamed-operand");
pub(super) const EARLYCLOBBER_ON_INPUT: Code = Code::error("earlyclobber-on-input");
pub(super) const EARLYCLOBBER_NON_REGISTER: Code = Code::error("earlyclobber-non-register");
pub(super) const DUPLICATE_EARLYCLOBBER: Code = Code::error("duplicate-earlyclobber");
pub(super) const TIE_SAME_DIRECTION: Code = Code::error("tie-same-direction");
pub(super) const TIED_TWICE: Code = Code::error("tied-twice");
pub(super) const TIE_NON_REGISTER: Code = Code::error("tie-non-register");
pub(super) const TIE_CLASS_MISMATCH: Code = Code::error("tie-class-mismatch");
pub(super) const ASM_UNKNOWN_OPERAND: Code = Code::error("asm-unknown-operand");
pub(super) const PATTERN_SETS_NON_OUTPUT: Code = Code::error("pattern-sets-non-output");
pub(super) const PATTERN_READS_OUTPUT: Code = Code::error("pattern-reads-output");
pub(super) const PATTERN_FLAG_CONFLICT: Code = Code::error("pattern-flag-conflict");
pub(super) const SUB_REGISTER_OVERFLOW: Code = Code::error("sub-register-overflow");
pub(super) const CONSTRAINT_SPACING: Code = Code::warning("constraint-spacing");
pub(super) const TIE_SIZE_MISMATCH: Code = Code::warning("tie-size-mismatch");
pub(super) const NON_REGISTER_OUTPUT: Code = Code::warning("non-register-output");
pub(super) const NOENCODE_UNTIED: Code = Code::warning("noencode-untied");
pub(super) const STORE_VALUE_IN_OUTS: Code = Code::warning("store-value-in-outs");
pub(super) const COMMUTABLE_TOO_FEW_SOURCES: Code = Code::warning("commutable-too-few-sources");
pub(super) const UNKNOWN_RULE: Code = Code::warning("unknown-rule");

/// The codes whose level a user can set.
pub(crate) const RULES: &[Code] = &[
    CONSTRAINT_SYNTAX,
    UNKNOWN_OPERAND,
    NEEDS_SUB_OPERAND,
    DUPLICATE_OPERAND_NAME,
    UNNAMED_OPERAND,
    EARLYCLOBBER_ON_INPUT,
    EARLYCLOBBER_NON_REGISTER,
    DUPLICATE_EARLYCLOBBER,
    TIE_SAME_DIRECTION,
    TIED_TWICE,
    TIE_NON_REGISTER,
    TIE_CLASS_MISMATCH,
    ASM_UNKNOWN_OPERAND,
    PATTERN_SETS_NON_OUTPUT,
    PATTERN_READS_OUTPUT,
    PATTERN_FLAG_CONFLICT,
    SUB_REGISTER_OVERFLOW,
    CONSTRAINT_SPACING,
    TIE_SIZE_MISMATCH,
    NON_REGISTER_OUTPUT,
    NOENCODE_UNTIED,
    STORE_VALUE_IN_OUTS,
    COMMUTABLE_TOO_FEW_SOURCES,
    UNKNOWN_RULE,
];

/// Every code of the rules and of the model.
#[cfg(all(test, feature = "cli"))]
pub(crate) const ALL: &[Code] = &{
    use crate::compiler::model::codes as model;
    let mut all = [CONSTRAINT_SYNTAX; RULES.len() + model::ALL.len()];
    let (rules, rest) = all.split_at_mut(RULES.len());
    rules.copy_from_slice(RULES);
    rest.copy_from_slice(model::ALL);
    all
};
