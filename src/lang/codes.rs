//! The codes of mistakes in the language itself.

use crate::diag::{Code, Severity};

pub(crate) const UNREADABLE_FILE: Code = Code::error("unreadable-file");
pub(crate) const INCLUDE_NOT_FOUND: Code = Code::error("include-not-found");
pub(crate) const INCLUDE_CYCLE: Code = Code::error("include-cycle");
pub(crate) const BAD_DIRECTIVE: Code = Code::error("bad-directive");
pub(crate) const BAD_TOKEN: Code = Code::error("bad-token");
pub(crate) const SYNTAX: Code = Code::error("syntax");
pub(crate) const MISPLACED_STATEMENT: Code = Code::error("misplaced-statement");
pub(crate) const UNKNOWN_NAME: Code = Code::error("unknown-name");
pub(crate) const UNKNOWN_CLASS: Code = Code::error("unknown-class");
pub(crate) const UNKNOWN_FIELD: Code = Code::error("unknown-field");
pub(crate) const REDEFINITION: Code = Code::error("redefinition");
pub(crate) const BAD_PARENT: Code = Code::error("bad-parent");
pub(crate) const BAD_ARGUMENTS: Code = Code::error("bad-arguments");
pub(crate) const TYPE_MISMATCH: Code = Code::error("type-mismatch");
pub(crate) const BAD_RANGE: Code = Code::error("bad-range");
pub(crate) const BAD_OPERATION: Code = Code::error("bad-operation");
pub(crate) const SELF_REFERENCE: Code = Code::error("self-reference");
pub(crate) const UNRESOLVED_VALUE: Code = Code::error("unresolved-value");
pub(crate) const ASSERTION_FAILED: Code = Code::error("assertion-failed");
pub(crate) const LIMIT_EXCEEDED: Code = Code::error("limit-exceeded");
pub(crate) const DUMP: Code = Code { name: "dump", severity: Severity::Note };

/// Every code of this module.
#[cfg(test)]
pub(crate) const ALL: &[Code] = &[
    UNREADABLE_FILE,
    INCLUDE_NOT_FOUND,
    INCLUDE_CYCLE,
    BAD_DIRECTIVE,
    BAD_TOKEN,
    SYNTAX,
    MISPLACED_STATEMENT,
    UNKNOWN_NAME,
    UNKNOWN_CLASS,
    UNKNOWN_FIELD,
    REDEFINITION,
    BAD_PARENT,
    BAD_ARGUMENTS,
    TYPE_MISMATCH,
    BAD_RANGE,
    BAD_OPERATION,
    SELF_REFERENCE,
    UNRESOLVED_VALUE,
    ASSERTION_FAILED,
    LIMIT_EXCEEDED,
    DUMP,
];
