//! The codes of mistakes in what a build script asks for.

use crate::diag::Code;

pub(super) const BAD_SETTING: Code = Code::error("bad-setting");
pub(super) const CANNOT_WRITE: Code = Code::error("cannot-write");
pub(super) const MISSING_FIELD: Code = Code::error("missing-field");
pub(super) const FIELD_TYPE: Code = Code::error("field-type");
pub(super) const GENERATOR: Code = Code::error("generator");

/// Every code of this module.
#[cfg(all(test, feature = "cli"))]
pub(crate) const ALL: &[Code] = &[BAD_SETTING, CANNOT_WRITE, MISSING_FIELD, FIELD_TYPE, GENERATOR];
