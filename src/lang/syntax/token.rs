//! Tokens. A token's kind is the character that stands for it in grammar/tablegen.pest.

use crate::diag::Span;

/// A token, apart from its kind.
#[derive(Clone, Copy, Debug)]
pub(in crate::lang) struct Token {
    pub(in crate::lang) span: Span,
    /// The number of a literal, the symbol of a name or a string, or an index in `OPERATORS`.
    pub(in crate::lang) value: i64,
}

/// The kinds of token that are not punctuation, which stands for itself.
pub(in crate::lang) mod kind {
    pub(in crate::lang) const IDENTIFIER: u8 = b'x';
    pub(in crate::lang) const INTEGER: u8 = b'1';
    pub(in crate::lang) const BINARY: u8 = b'0';
    pub(in crate::lang) const BOOLEAN: u8 = b't';
    pub(in crate::lang) const STRING: u8 = b'q';
    pub(in crate::lang) const CODE: u8 = b'Q';
    pub(in crate::lang) const DAG_NAME: u8 = b'$';
    pub(in crate::lang) const OPERATOR: u8 = b'!';
    pub(in crate::lang) const COND: u8 = b'~';
    pub(in crate::lang) const ELLIPSIS: u8 = b'_';
    /// Text that is no token, and has been reported.
    pub(in crate::lang) const BAD: u8 = b'@';
    /// Never reaches the grammar.
    pub(in crate::lang) const INCLUDE: u8 = b'^';

    pub(in crate::lang) const BIT: u8 = b'b';
    pub(in crate::lang) const BITS: u8 = b'B';
    pub(in crate::lang) const CODE_TYPE: u8 = b'c';
    pub(in crate::lang) const DAG: u8 = b'g';
    pub(in crate::lang) const ELSE: u8 = b'E';
    pub(in crate::lang) const FIELD: u8 = b'f';
    pub(in crate::lang) const IN: u8 = b'N';
    pub(in crate::lang) const INT: u8 = b'i';
    pub(in crate::lang) const LIST: u8 = b'l';
    pub(in crate::lang) const STRING_TYPE: u8 = b's';
    pub(in crate::lang) const THEN: u8 = b'H';
}

/// The reserved words, which are the first symbols. `false` and `true` lead, so that their
/// symbols are their values; those that start a statement follow.
pub(super) const KEYWORDS: &[(&str, u8)] = &[
    ("false", kind::BOOLEAN),
    ("true", kind::BOOLEAN),
    ("assert", b'A'),
    ("class", b'C'),
    ("def", b'D'),
    ("defm", b'M'),
    ("defset", b'S'),
    ("deftype", b'T'),
    ("defvar", b'V'),
    ("dump", b'U'),
    ("foreach", b'F'),
    ("if", b'I'),
    ("let", b'L'),
    ("multiclass", b'K'),
    ("include", kind::INCLUDE),
    ("bit", kind::BIT),
    ("bits", kind::BITS),
    ("code", kind::CODE_TYPE),
    ("dag", kind::DAG),
    ("else", kind::ELSE),
    ("field", kind::FIELD),
    ("in", kind::IN),
    ("int", kind::INT),
    ("list", kind::LIST),
    ("string", kind::STRING_TYPE),
    ("then", kind::THEN),
];

#[inline(always)]
pub(super) fn starts_statement(kind: u8) -> bool {
    matches!(
        kind,
        b'A' | b'C' | b'D' | b'M' | b'S' | b'T' | b'V' | b'U' | b'F' | b'I' | b'L' | b'K'
    )
}
