//! The codes of mistakes in the language itself.

crate::diag::codes! {
    UNREADABLE_FILE = error("unreadable-file");
    INCLUDE_NOT_FOUND = error("include-not-found");
    INCLUDE_CYCLE = error("include-cycle");
    BAD_DIRECTIVE = error("bad-directive");
    BAD_TOKEN = error("bad-token");
    SYNTAX = error("syntax");
    MISPLACED_STATEMENT = error("misplaced-statement");
    UNKNOWN_NAME = error("unknown-name");
    UNKNOWN_CLASS = error("unknown-class");
    UNKNOWN_FIELD = error("unknown-field");
    REDEFINITION = error("redefinition");
    BAD_PARENT = error("bad-parent");
    BAD_ARGUMENTS = error("bad-arguments");
    TYPE_MISMATCH = error("type-mismatch");
    BAD_RANGE = error("bad-range");
    BAD_OPERATION = error("bad-operation");
    SELF_REFERENCE = error("self-reference");
    UNRESOLVED_VALUE = error("unresolved-value");
    ASSERTION_FAILED = error("assertion-failed");
    LIMIT_EXCEEDED = error("limit-exceeded");
    PARENT_ARGUMENT_WIDTH = warning("parent-argument-width");
    DUMP = note("dump");
}
