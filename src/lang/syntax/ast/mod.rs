//! Typed views of the syntax tree, one for each rule of grammar/tablegen.pest.
//!
//! A view is a copyable reference to one node, with a method for each of its parts. Only the
//! views know which token or child a part is, so a change to the grammar ends here. A tree holds
//! only text that parsed, so a part that the grammar requires is never missing.

use super::{symbols::Symbol, token::TokenId, tree::Node};
use crate::diag::Span;

/// Declares views, each a wrapper of one node.
macro_rules! views {
    ($($(#[$meta:meta])* struct $name:ident;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy)]
        pub(in crate::lang) struct $name<'t>(pub(in crate::lang::syntax) Node<'t>);
    )*};
}

mod records;
mod statements;
mod values;

pub(in crate::lang) use self::{records::*, statements::*, values::*};

/// A token that names something: an identifier, a `$name`, or a string in such a place.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Name {
    /// Its text, without `$` or quotes.
    pub(in crate::lang) symbol: Symbol,
    pub(in crate::lang) span: Span,
}

impl Name {
    #[inline(always)]
    fn at(node: Node<'_>, token: TokenId) -> Self {
        Self { symbol: node.payload_of(token).symbol(), span: node.span_of(token) }
    }

    /// The name with which a node starts.
    #[inline(always)]
    fn first_in(node: Node<'_>) -> Self {
        Self::at(node, node.first_token())
    }

    /// The name that follows a node, as one follows its type.
    #[inline(always)]
    fn after(node: Node<'_>) -> Self {
        Self::at(node, node.token_after())
    }
}

/// One string or code literal.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Text {
    /// Its value, without delimiters or escapes.
    pub(in crate::lang) symbol: Symbol,
    pub(in crate::lang) span: Span,
}

impl Text {
    #[inline(always)]
    fn at(node: Node<'_>, token: TokenId) -> Self {
        Self { symbol: node.payload_of(token).symbol(), span: node.span_of(token) }
    }
}
