//! The codes of mistakes that leave a description without a meaning.

use crate::diag::Code;

pub(super) const MISSING_TARGET: Code = Code::error("missing-target");
pub(super) const DUPLICATE_TARGET: Code = Code::error("duplicate-target");
pub(super) const BAD_FIELD: Code = Code::error("bad-field");
pub(super) const BAD_OPERAND: Code = Code::error("bad-operand");
pub(super) const BAD_REGISTER_SET: Code = Code::error("bad-register-set");
pub(super) const BAD_SUB_REGISTERS: Code = Code::error("bad-sub-registers");
pub(super) const SUB_REGISTER_CYCLE: Code = Code::error("sub-register-cycle");
pub(super) const DUPLICATE_REGISTER: Code = Code::error("duplicate-register");
pub(super) const TOO_MANY_REGISTERS: Code = Code::error("too-many-registers");
pub(super) const FRAGMENT_CYCLE: Code = Code::error("fragment-cycle");
pub(super) const FLAG_NOT_INFERRED: Code = Code::error("flag-not-inferred");
pub(super) const AMBIGUOUS_MAPPING: Code = Code::error("ambiguous-mapping");
pub(super) const UNKNOWN_FACT_NAME: Code = Code::error("unknown-fact-name");

/// Every code of this module.
#[cfg(test)]
pub(crate) const ALL: &[Code] = &[
    MISSING_TARGET,
    DUPLICATE_TARGET,
    BAD_FIELD,
    BAD_OPERAND,
    BAD_REGISTER_SET,
    BAD_SUB_REGISTERS,
    SUB_REGISTER_CYCLE,
    DUPLICATE_REGISTER,
    TOO_MANY_REGISTERS,
    FRAGMENT_CYCLE,
    FLAG_NOT_INFERRED,
    AMBIGUOUS_MAPPING,
    UNKNOWN_FACT_NAME,
];
