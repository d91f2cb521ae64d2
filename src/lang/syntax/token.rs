//! Tokens. A token's kind is the character that stands for it in grammar/tablegen.pest.

use alloc::vec::Vec;
use core::ops::Range;

use super::symbols::Symbol;
use crate::{
    diag::Span,
    lang::op::{OPERATORS, Op},
    util::ids::{IdVec, TableId, table_ids},
};

table_ids! {
    /// A token of one batch. It is also an offset in the text that pest reads.
    pub(super) struct TokenId;
}

impl TokenId {
    pub(super) const FIRST: Self = Self(0);

    #[inline(always)]
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The token before one that is known not to be the first.
    #[inline(always)]
    pub(super) fn previous(self) -> Self {
        Self(self.0 - 1)
    }

    pub(super) fn checked_previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }
}

/// Consecutive tokens. The kinds are kept apart, since they are the text that pest reads.
#[derive(Default)]
pub(super) struct Tokens {
    kinds: IdVec<TokenId, u8>,
    details: IdVec<TokenId, (Span, Payload)>,
}

impl Tokens {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self {
            kinds: Vec::with_capacity(capacity).into(),
            details: Vec::with_capacity(capacity).into(),
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, kind: u8, span: Span, payload: Payload) {
        self.kinds.as_vec_mut().push(kind);
        self.details.as_vec_mut().push((span, payload));
    }

    /// A copy of the tokens at some positions.
    pub(super) fn slice(&self, positions: Range<usize>) -> Self {
        let details = (*self.details)[positions.clone()].to_vec();
        Self { kinds: self.kinds()[positions].to_vec().into(), details: details.into() }
    }

    pub(super) fn insert(&mut self, position: usize, kind: u8, span: Span, payload: Payload) {
        self.kinds.as_vec_mut().insert(position, kind);
        self.details.as_vec_mut().insert(position, (span, payload));
    }

    pub(super) fn remove(&mut self, positions: Range<usize>) {
        self.kinds.as_vec_mut().drain(positions.clone());
        self.details.as_vec_mut().drain(positions);
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.kinds.len()
    }

    /// The place after the last token.
    pub(super) fn end(&self) -> TokenId {
        self.kinds.next_id()
    }

    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = TokenId> + ExactSizeIterator {
        self.kinds.ids()
    }

    #[inline(always)]
    pub(super) fn kinds(&self) -> &[u8] {
        &self.kinds
    }

    /// [`kind::END`] past the last token.
    #[inline(always)]
    pub(super) fn kind(&self, token: TokenId) -> u8 {
        let kinds = self.kinds();
        if token.index() < kinds.len() { kinds[token.index()] } else { kind::END }
    }

    #[inline(always)]
    pub(super) fn span(&self, token: TokenId) -> Span {
        self.details[token].0
    }

    #[inline(always)]
    pub(super) fn payload(&self, token: TokenId) -> Payload {
        self.details[token].1
    }
}

/// What a token says: a number, a symbol or an operator. The token's kind tells which, so this
/// needs no tag, and a token fits in 16 bytes.
#[derive(Clone, Copy)]
pub(super) struct Payload(i64);

impl Payload {
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn from_integer(number: i64) -> Self {
        Self(number)
    }

    #[inline(always)]
    pub(super) fn from_symbol(symbol: Symbol) -> Self {
        Self(symbol.0.into())
    }

    /// The operator at an index of [`OPERATORS`].
    pub(super) fn from_operator(index: usize) -> Self {
        Self(index as i64)
    }

    #[inline(always)]
    pub(super) fn integer(self) -> i64 {
        self.0
    }

    #[inline(always)]
    pub(super) fn symbol(self) -> Symbol {
        Symbol::from_index(self.0 as usize)
    }

    #[inline(always)]
    pub(super) fn operator(self) -> Op {
        OPERATORS[self.0 as usize].1
    }
}

/// The kinds of token that are not punctuation, which stands for itself.
pub(super) mod kind {
    pub const IDENTIFIER: u8 = b'x';
    pub const INTEGER: u8 = b'1';
    pub const BINARY: u8 = b'0';
    pub const STRING: u8 = b'q';
    pub const CODE: u8 = b'Q';
    pub const DAG_NAME: u8 = b'$';
    pub const OPERATOR: u8 = b'!';
    /// `!cond`, whose operands have a syntax of their own.
    pub const COND: u8 = b'~';
    /// `!switch`, likewise.
    pub const SWITCH: u8 = b'|';
    pub const ELLIPSIS: u8 = b'_';
    /// Text that is no token, and has been reported.
    pub const BAD: u8 = b'@';
    /// Stands for what follows an opening bracket, up to the closing one, and is never the lexer's.
    pub const HOLE: u8 = b'*';
    /// What follows the last token.
    pub const END: u8 = 0;

    /// `true` or `false`.
    pub const BOOLEAN: u8 = b't';
    /// Never reaches the grammar.
    pub const INCLUDE: u8 = b'^';
    pub const BIT: u8 = b'b';
    pub const BITS: u8 = b'B';
    pub const CODE_TYPE: u8 = b'c';
    pub const DAG: u8 = b'g';
    pub const DEF: u8 = b'D';
    pub const DEFM: u8 = b'M';
    pub const ELSE: u8 = b'E';
    pub const FIELD: u8 = b'f';
    pub const IN: u8 = b'N';
    pub const INT: u8 = b'i';
    pub const LET: u8 = b'L';
    pub const LIST: u8 = b'l';
    pub const STRING_TYPE: u8 = b's';
    pub const THEN: u8 = b'H';
}

/// The reserved words and their kinds. They are the first symbols, in this order, so the one
/// look-up that interns a word also tells whether it is reserved.
pub(super) const KEYWORDS: &[(&str, u8)] = &[
    // These two lead, so that their symbols are their values.
    ("false", kind::BOOLEAN),
    ("true", kind::BOOLEAN),
    ("assert", b'A'),
    ("class", b'C'),
    ("def", kind::DEF),
    ("defm", kind::DEFM),
    ("defset", b'S'),
    ("deftype", b'T'),
    ("defvar", b'V'),
    ("dump", b'U'),
    ("foreach", b'F'),
    ("if", b'I'),
    ("let", kind::LET),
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

pub(super) fn is_keyword(kind: u8) -> bool {
    KEYWORDS.iter().any(|&(_, reserved)| reserved == kind)
}

/// Whether it is one of the keywords from `assert` to `multiclass`.
#[inline(always)]
pub(super) fn starts_statement(kind: u8) -> bool {
    matches!(
        kind,
        b'A' | b'C' | b'D' | b'M' | b'S' | b'T' | b'V' | b'U' | b'F' | b'I' | b'L' | b'K'
    )
}
