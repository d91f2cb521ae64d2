//! Views of the parts of a record: its parents, the items of its body, and their types.

use super::{Assert, BitSlice, Defvar, Dump, Name, Value};
use crate::{
    diag::Span,
    lang::{
        op::LetMode,
        syntax::{
            token::{TokenId, kind},
            tree::{Node, Rule},
        },
    },
};

/// One thing between the braces of a `class` or a `def`.
#[derive(Clone, Copy)]
pub(in crate::lang) enum BodyItem<'t> {
    Field(Declaration<'t>),
    Let(LetItem<'t>),
    Defvar(Defvar<'t>),
    Assert(Assert<'t>),
    Dump(Dump<'t>),
}

views! {
    /// `type name = value`: a field, or a template argument with its default.
    struct Declaration;
    /// `mode name{bits} = value`, after a `let` in a record's body or around records.
    struct LetItem;
    /// `Name<arguments>`: a class or a multiclass as a parent, or a class as a value.
    struct TemplateRef;
    /// `value` or `name = value`, between the brackets of a [`TemplateRef`].
    struct Argument;
    /// A type as it is written.
    struct Type;
}

impl<'t> BodyItem<'t> {
    #[inline(always)]
    pub(super) fn cast(node: Node<'t>) -> Option<Self> {
        match node.rule() {
            Rule::field => Some(Self::Field(Declaration(node))),
            Rule::let_field => Some(Self::Let(LetItem(node))),
            Rule::defvar => Some(Self::Defvar(Defvar(node))),
            Rule::assert => Some(Self::Assert(Assert(node))),
            Rule::dump => Some(Self::Dump(Dump(node))),
            _ => None,
        }
    }

    /// Where to show an error that has no better place: the start of a field, or the token after
    /// a keyword.
    pub(in crate::lang) fn anchor(self) -> Span {
        let (Self::Field(Declaration(node))
        | Self::Let(LetItem(node))
        | Self::Defvar(Defvar(node))
        | Self::Assert(Assert(node))
        | Self::Dump(Dump(node))) = self;
        node.span_of(node.first_token())
    }
}

impl<'t> Declaration<'t> {
    /// Whether it starts with `field`.
    #[inline]
    pub(in crate::lang) fn has_field_keyword(self) -> bool {
        self.0.kind_of(self.0.first_token()) == kind::FIELD
    }

    #[inline]
    pub(in crate::lang) fn ty(self) -> Type<'t> {
        Type(self.0.first_child())
    }

    #[inline]
    pub(in crate::lang) fn name(self) -> Name {
        Name::after(self.ty().0)
    }

    #[inline]
    pub(in crate::lang) fn value(self) -> Option<Value<'t>> {
        self.0.child_with(Rule::value).map(Value)
    }

    pub(in crate::lang) fn span(self) -> Span {
        self.0.span()
    }
}

impl<'t> LetItem<'t> {
    /// `append` and `prepend` are modes only if another name follows (append-is-not-reserved.td).
    #[inline(always)]
    fn has_mode(self) -> bool {
        self.0.kind_of(self.0.first_token().next()) == kind::IDENTIFIER
    }

    /// The error is a word that stands in the place of a mode, and is none.
    #[inline(always)]
    pub(in crate::lang) fn mode(self) -> Result<LetMode, Name> {
        if !self.has_mode() {
            return Ok(LetMode::Replace);
        }
        let word = Name::first_in(self.0);
        word.symbol.as_let_mode().ok_or(word)
    }

    #[inline]
    pub(in crate::lang) fn name(self) -> Name {
        let first = self.0.first_token();
        Name::at(self.0, if self.has_mode() { first.next() } else { first })
    }

    /// The bits to set, unless it sets the whole field.
    #[inline]
    pub(in crate::lang) fn bits(self) -> Option<BitSlice<'t>> {
        let first = self.0.first_child();
        (first.rule() != Rule::value).then_some(BitSlice(first))
    }

    #[inline]
    pub(in crate::lang) fn value(self) -> Value<'t> {
        Value(self.0.last_child())
    }
}

impl<'t> TemplateRef<'t> {
    /// The grammar knows an `instance` only by its `<`, so the name stands before that.
    #[inline(always)]
    fn name_token(self) -> TokenId {
        match self.0.rule() {
            Rule::instance => self.0.lead_token().previous(),
            _ => self.0.first_token(),
        }
    }

    #[inline]
    pub(in crate::lang) fn name(self) -> Name {
        Name::at(self.0, self.name_token())
    }

    #[inline]
    pub(in crate::lang) fn arguments(self) -> impl Iterator<Item = Argument<'t>> {
        self.0.children().map(Argument)
    }

    #[inline]
    pub(in crate::lang) fn span(self) -> Span {
        self.0.span_from(self.name_token())
    }
}

impl<'t> Argument<'t> {
    /// `None` for a positional argument.
    #[inline(always)]
    pub(in crate::lang) fn name(self) -> Option<Name> {
        // The rule is announced by the `=`, which follows the name.
        (self.0.rule() == Rule::named).then(|| Name::at(self.0, self.0.lead_token().previous()))
    }

    #[inline(always)]
    pub(in crate::lang) fn value(self) -> Value<'t> {
        Value(if self.0.rule() == Rule::named { self.0.first_child() } else { self.0 })
    }
}

#[derive(Clone, Copy)]
pub(in crate::lang) enum TypeKind<'t> {
    Bit,
    /// With the width as it is written, which may be negative.
    Bits(i64),
    Int,
    String,
    Code,
    Dag,
    List(Type<'t>),
    /// A class or a `deftype`.
    Named(Name),
}

impl<'t> Type<'t> {
    #[inline]
    pub(in crate::lang) fn kind(self) -> TypeKind<'t> {
        let node = self.0;
        match node.kind_of(node.first_token()) {
            kind::BIT => TypeKind::Bit,
            // The width stands before the closing `>`.
            kind::BITS => TypeKind::Bits(node.payload_of(node.last_token().previous()).integer()),
            kind::INT => TypeKind::Int,
            kind::STRING_TYPE => TypeKind::String,
            kind::CODE_TYPE => TypeKind::Code,
            kind::DAG => TypeKind::Dag,
            kind::LIST => TypeKind::List(Type(node.first_child())),
            _ => TypeKind::Named(Name::first_in(node)),
        }
    }

    pub(in crate::lang) fn span(self) -> Span {
        self.0.span()
    }
}
