//! The codes of mistakes in the language itself.

use crate::diag::Code;

/// Every code of this module.
pub(crate) const ALL: &[Code] = &[];
