//! The codes of mistakes in what a build script asks for.

crate::diag::codes! {
    BAD_SETTING = error("bad-setting");
    CANNOT_WRITE = error("cannot-write");
    MISSING_FIELD = error("missing-field");
    FIELD_TYPE = error("field-type");
    GENERATOR = error("generator");
}
