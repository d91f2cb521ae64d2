//! The codes of mistakes that leave a description, or a part of it, without a meaning.

crate::diag::codes! {
    MISSING_TARGET = error("missing-target");
    DUPLICATE_TARGET = error("duplicate-target");
    BAD_FIELD = error("bad-field");
    BAD_OPERAND = error("bad-operand");
    BAD_REGISTER_SET = error("bad-register-set");
    BAD_SUB_REGISTERS = error("bad-sub-registers");
    SUB_REGISTER_CYCLE = error("sub-register-cycle");
    DUPLICATE_REGISTER = error("duplicate-register");
    TOO_MANY_REGISTERS = error("too-many-registers");
    FRAGMENT_CYCLE = error("fragment-cycle");
    FLAG_NOT_INFERRED = error("flag-not-inferred");
    AMBIGUOUS_MAPPING = error("ambiguous-mapping");
    IGNORED_INPUT = warning("ignored-input");
    UNKNOWN_FACT_NAME = error("unknown-fact-name");
}
