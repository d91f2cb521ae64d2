//! The codes that only text can earn, and the severity of each check in a file.

use crate::{
    diag::{Code, Severity, codes},
    machine::verify::Check,
};

codes! {
    SYNTAX = error("mir-syntax");
    CLASS_CONFLICT = error("vreg-class-conflict");
    WITHOUT_CLASS = error("vreg-without-class");
    UNKNOWN_KEY = warning("mir-unknown-key");
    NO_FUNCTIONS = warning("mir-no-functions");
}

/// A check is an error only if llc too rejects the file.
pub(crate) const fn of(check: Check) -> Code {
    if check.is_warning_in_file() { Code::warning(check.code()) } else { Code::error(check.code()) }
}

/// The severity of a code that no flag names.
pub(crate) fn severity(code: Code, is_strict: bool) -> Severity {
    let is_finding = Check::from_code(code.name).is_some();
    if is_strict && is_finding { Severity::Error } else { code.severity }
}

/// Every code that a file can earn, for the flags that set their levels.
#[cfg(feature = "cli")]
pub(crate) fn with_levels() -> impl Iterator<Item = Code> {
    let of_text = [SYNTAX, CLASS_CONFLICT, WITHOUT_CLASS, UNKNOWN_KEY, NO_FUNCTIONS];
    Check::ALL.iter().map(|&check| of(check)).chain(of_text)
}

#[cfg(all(test, feature = "cli"))]
#[test]
fn every_code_has_a_level() {
    assert!(ALL.iter().all(|code| with_levels().any(|other| other == *code)));
}
