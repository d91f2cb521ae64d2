//! Views of statements.

use super::{BitSlice, BodyItem, Declaration, LetItem, Name, Range, TemplateRef, Type, Value};
use crate::{
    diag::Span,
    lang::syntax::tree::{Node, Nodes, Rule},
};

#[derive(Clone, Copy)]
pub(in crate::lang) enum Statement<'t> {
    Def(Def<'t>),
    Defm(Defm<'t>),
    Class(Class<'t>),
    Multiclass(Multiclass<'t>),
    Let(Let<'t>),
    Foreach(Foreach<'t>),
    If(If<'t>),
    Defset(Defset<'t>),
    Deftype(Deftype<'t>),
    Defvar(Defvar<'t>),
    Assert(Assert<'t>),
    Dump(Dump<'t>),
}

views! {
    /// `def Name : Parents { body }`
    struct Def;
    /// `defm Name : Parents;`
    struct Defm;
    /// `class Name<parameters> : Parents { body }`
    struct Class;
    /// `multiclass Name<parameters> : Parents { statements }`
    struct Multiclass;
    /// `let items in body`
    struct Let;
    /// `foreach variable = source in body`
    struct Foreach;
    /// `if condition then body else body`
    struct If;
    /// `defset type name = { statements }`
    struct Defset;
    /// `deftype name = type;`
    struct Deftype;
    /// `defvar name = value;`
    struct Defvar;
    /// `assert condition, message;`
    struct Assert;
    /// `dump message;`
    struct Dump;
    /// Statements between braces, or one statement without them.
    struct Block;
}

/// The statements among some nodes, which are all statements.
pub(in crate::lang::syntax) fn statements(nodes: Nodes<'_>) -> impl Iterator<Item = Statement<'_>> {
    nodes.map(Statement::new)
}

impl<'t> Statement<'t> {
    #[inline]
    fn new(node: Node<'t>) -> Self {
        match node.rule() {
            Rule::def => Self::Def(Def(node)),
            Rule::defm => Self::Defm(Defm(node)),
            Rule::class => Self::Class(Class(node)),
            Rule::multiclass => Self::Multiclass(Multiclass(node)),
            Rule::let_in => Self::Let(Let(node)),
            Rule::foreach => Self::Foreach(Foreach(node)),
            Rule::if_then => Self::If(If(node)),
            Rule::defset => Self::Defset(Defset(node)),
            Rule::deftype => Self::Deftype(Deftype(node)),
            Rule::defvar => Self::Defvar(Defvar(node)),
            Rule::assert => Self::Assert(Assert(node)),
            Rule::dump => Self::Dump(Dump(node)),
            rule => unreachable!("{rule:?} is not a statement"),
        }
    }

    fn node(self) -> Node<'t> {
        match self {
            Self::Def(Def(node))
            | Self::Defm(Defm(node))
            | Self::Class(Class(node))
            | Self::Multiclass(Multiclass(node))
            | Self::Let(Let(node))
            | Self::Foreach(Foreach(node))
            | Self::If(If(node))
            | Self::Defset(Defset(node))
            | Self::Deftype(Deftype(node))
            | Self::Defvar(Defvar(node))
            | Self::Assert(Assert(node))
            | Self::Dump(Dump(node)) => node,
        }
    }

    /// The whole statement, from its keyword.
    #[inline]
    pub(in crate::lang) fn span(self) -> Span {
        self.node().span_with_lead()
    }

    pub(in crate::lang) fn keyword_span(self) -> Span {
        self.node().span_of(self.node().lead_token())
    }

    /// Where to show an error that has no better place: the token after the keyword, which in
    /// most statements is the name.
    pub(in crate::lang) fn anchor(self) -> Span {
        self.node().span_of(self.node().first_token())
    }
}

#[inline(always)]
fn parameters(node: Node<'_>) -> impl Iterator<Item = Declaration<'_>> {
    node.children_with(Rule::parameter).map(Declaration)
}

#[inline(always)]
fn parents(node: Node<'_>) -> impl Iterator<Item = TemplateRef<'_>> {
    node.children_with(Rule::parent).map(TemplateRef)
}

impl<'t> Def<'t> {
    /// `None` for an anonymous record.
    #[inline]
    pub(in crate::lang) fn name(self) -> Option<Value<'t>> {
        self.0.first_child_if(Rule::name).map(Value)
    }

    #[inline]
    pub(in crate::lang) fn parents(self) -> impl Iterator<Item = TemplateRef<'t>> {
        parents(self.0)
    }

    #[inline]
    pub(in crate::lang) fn body(self) -> impl Iterator<Item = BodyItem<'t>> {
        self.0.children().filter_map(BodyItem::cast)
    }
}

impl<'t> Defm<'t> {
    /// `None` for anonymous records.
    pub(in crate::lang) fn name(self) -> Option<Value<'t>> {
        self.0.first_child_if(Rule::name).map(Value)
    }

    /// Multiclasses, then perhaps classes.
    pub(in crate::lang) fn parents(self) -> impl Iterator<Item = TemplateRef<'t>> {
        parents(self.0)
    }
}

impl<'t> Class<'t> {
    pub(in crate::lang) fn name(self) -> Name {
        Name::first_in(self.0)
    }

    pub(in crate::lang) fn parameters(self) -> impl Iterator<Item = Declaration<'t>> {
        parameters(self.0)
    }

    pub(in crate::lang) fn parents(self) -> impl Iterator<Item = TemplateRef<'t>> {
        parents(self.0)
    }

    pub(in crate::lang) fn body(self) -> impl Iterator<Item = BodyItem<'t>> {
        self.0.children().filter_map(BodyItem::cast)
    }
}

impl<'t> Multiclass<'t> {
    pub(in crate::lang) fn name(self) -> Name {
        Name::first_in(self.0)
    }

    pub(in crate::lang) fn parameters(self) -> impl Iterator<Item = Declaration<'t>> {
        parameters(self.0)
    }

    pub(in crate::lang) fn parents(self) -> impl Iterator<Item = TemplateRef<'t>> {
        parents(self.0)
    }

    /// `None` if a `;` follows the parents.
    pub(in crate::lang) fn body(self) -> Option<Block<'t>> {
        self.0.child_with(Rule::block).map(Block)
    }
}

impl<'t> Let<'t> {
    pub(in crate::lang) fn items(self) -> impl Iterator<Item = LetItem<'t>> {
        self.0.children_with(Rule::let_item).map(LetItem)
    }

    pub(in crate::lang) fn body(self) -> Block<'t> {
        Block(self.0.last_child())
    }
}

/// What a `foreach` runs over.
#[derive(Clone, Copy)]
pub(in crate::lang) enum LoopSource<'t> {
    /// `{0...3, 7}`
    Ranges(BitSlice<'t>),
    /// `0...3`, or a value alone, which may be a list.
    Range(Range<'t>),
}

impl LoopSource<'_> {
    /// It leaves out an opening brace, so that its text starts with a value.
    pub(in crate::lang) fn span(self) -> Span {
        let (Self::Ranges(BitSlice(node)) | Self::Range(Range(node))) = self;
        node.span()
    }
}

impl<'t> Foreach<'t> {
    pub(in crate::lang) fn variable(self) -> Name {
        Name::first_in(self.0)
    }

    pub(in crate::lang) fn source(self) -> LoopSource<'t> {
        let source = self.0.first_child();
        match source.rule() {
            Rule::bit_slice => LoopSource::Ranges(BitSlice(source)),
            _ => LoopSource::Range(Range(source)),
        }
    }

    pub(in crate::lang) fn body(self) -> Block<'t> {
        Block(self.0.last_child())
    }
}

impl<'t> If<'t> {
    pub(in crate::lang) fn condition(self) -> Value<'t> {
        Value(self.0.first_child())
    }

    /// What follows `then`, and what follows `else` if there is one.
    pub(in crate::lang) fn branches(self) -> impl Iterator<Item = Block<'t>> {
        self.0.children().skip(1).map(Block)
    }
}

impl<'t> Defset<'t> {
    pub(in crate::lang) fn ty(self) -> Type<'t> {
        Type(self.0.first_child())
    }

    pub(in crate::lang) fn name(self) -> Name {
        Name::after(self.ty().0)
    }

    pub(in crate::lang) fn body(self) -> Block<'t> {
        Block(self.0.last_child())
    }
}

impl<'t> Deftype<'t> {
    pub(in crate::lang) fn name(self) -> Name {
        Name::first_in(self.0)
    }

    pub(in crate::lang) fn ty(self) -> Type<'t> {
        Type(self.0.first_child())
    }
}

impl<'t> Defvar<'t> {
    pub(in crate::lang) fn name(self) -> Name {
        Name::first_in(self.0)
    }

    pub(in crate::lang) fn value(self) -> Value<'t> {
        Value(self.0.first_child())
    }
}

impl<'t> Assert<'t> {
    pub(in crate::lang) fn condition(self) -> Value<'t> {
        Value(self.0.first_child())
    }

    pub(in crate::lang) fn message(self) -> Value<'t> {
        Value(self.0.last_child())
    }
}

impl<'t> Dump<'t> {
    pub(in crate::lang) fn message(self) -> Value<'t> {
        Value(self.0.first_child())
    }
}

impl<'t> Block<'t> {
    pub(in crate::lang) fn has_braces(self) -> bool {
        self.0.rule() == Rule::block
    }

    pub(in crate::lang) fn statements(self) -> impl Iterator<Item = Statement<'t>> {
        statements(if self.has_braces() { self.0.children() } else { self.0.alone() })
    }

    /// From the opening brace, or from the one statement's keyword.
    pub(in crate::lang) fn span(self) -> Span {
        self.0.span_with_lead()
    }
}
