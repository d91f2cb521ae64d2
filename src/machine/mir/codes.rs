//! The codes that only text can earn, and the severity of each check in a file.

use crate::{diag::Code, machine::verify::Check};

pub(super) const SYNTAX: Code = Code::error("mir-syntax");
pub(super) const CLASS_CONFLICT: Code = Code::error("vreg-class-conflict");
pub(super) const WITHOUT_CLASS: Code = Code::error("vreg-without-class");
pub(super) const UNKNOWN_KEY: Code = Code::warning("mir-unknown-key");
pub(super) const NO_FUNCTIONS: Code = Code::warning("mir-no-functions");

/// Every code of this module.
#[cfg(feature = "cli")]
pub(crate) const ALL: &[Code] = &[SYNTAX, CLASS_CONFLICT, WITHOUT_CLASS, UNKNOWN_KEY, NO_FUNCTIONS];

/// A check is an error only if llc too rejects the file.
pub(crate) const fn of(check: Check) -> Code {
    match check {
        Check::EarlyClobberOverlap | Check::ResultMustBeDead | Check::RenamableExtraRequirement => {
            Code::warning(check.code())
        }
        _ => Code::error(check.code()),
    }
}
