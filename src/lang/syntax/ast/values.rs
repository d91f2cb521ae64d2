//! Views of values. As in TableGen's manual, a value is a simple value and its suffixes.

use core::iter;

use super::{Name, TemplateRef, Text, Type};
use crate::{
    diag::Span,
    lang::{
        op::Op,
        syntax::{
            token::kind,
            tree::{Node, Rule, join},
        },
    },
};

/// How a value starts.
#[derive(Clone, Copy)]
pub(in crate::lang) enum SimpleValue<'t> {
    Identifier(Name),
    /// A decimal or hexadecimal literal, `true` or `false`.
    Integer(i64),
    /// `0b0101`. It has a width, since its type is `bits`.
    Binary {
        number: i64,
        digits: u32,
    },
    String(Strings<'t>),
    Code(Text),
    /// `?`
    Unset,
    /// `Class<...>`
    Instance(TemplateRef<'t>),
    Dag(Dag<'t>),
    List(List<'t>),
    Bits(Bits<'t>),
    Operation(Operation<'t>),
    Cond(Cond<'t>),
    Switch(Switch<'t>),
}

/// What may follow a simple value.
#[derive(Clone, Copy)]
pub(in crate::lang) enum Suffix<'t> {
    /// `.name`
    Field(Name),
    ListSlice(ListSlice<'t>),
    BitSlice(BitSlice<'t>),
    /// `# value`, or a `#` with nothing after it. It holds all the rest, so it comes last.
    Paste(Option<Value<'t>>),
}

views! {
    /// A value, or the name of a `def` or `defm`.
    struct Value;
    /// One or more adjacent string literals, which make one string.
    struct Strings;
    /// `(operator:$name argument:$name, ...)`
    struct Dag;
    /// `value`, `value:$name` or `$name`, in a dag.
    struct DagPart;
    /// `[elements]<type>`
    struct List;
    /// `{elements}`
    struct Bits;
    /// `!operator<type>(operands)`
    struct Operation;
    /// `!cond(condition : value, ...)`
    struct Cond;
    /// `!switch(key, label : value, ..., default)`
    struct Switch;
    /// `label : value` or a value alone, after the key of a `!switch`.
    struct Case;
    /// `[ranges]`
    struct ListSlice;
    /// `{ranges}`, or `<ranges>` in an outer `let`.
    struct BitSlice;
    /// `start`, `start...end` or `start-end`
    struct Range;
}

impl<'t> Value<'t> {
    #[inline(always)]
    pub(in crate::lang) fn simple(self) -> SimpleValue<'t> {
        let node = self.0;
        let first = node.first_token();
        match node.kind_of(first) {
            kind::IDENTIFIER => match node.first_child_if(Rule::instance) {
                Some(instance) => SimpleValue::Instance(TemplateRef(instance)),
                None => SimpleValue::Identifier(Name::at(node, first)),
            },
            kind::INTEGER | kind::BOOLEAN => SimpleValue::Integer(node.payload_of(first).integer()),
            kind::STRING => SimpleValue::String(Strings(node)),
            _ => self.rarer_simple(),
        }
    }

    /// Kept apart, so that [`simple`](Self::simple) is small enough to inline.
    #[inline]
    fn rarer_simple(self) -> SimpleValue<'t> {
        let node = self.0;
        let first = node.first_token();
        match node.kind_of(first) {
            kind::BINARY => {
                const PREFIX_LEN: u32 = 2;
                let span = node.span_of(first);
                let digits = span.end - span.start - PREFIX_LEN;
                SimpleValue::Binary { number: node.payload_of(first).integer(), digits }
            }
            kind::CODE => SimpleValue::Code(Text::at(node, first)),
            b'?' => SimpleValue::Unset,
            b'(' => SimpleValue::Dag(Dag(node.first_child())),
            b'[' => SimpleValue::List(List(node.first_child())),
            b'{' => SimpleValue::Bits(Bits(node.first_child())),
            kind::OPERATOR => SimpleValue::Operation(Operation(node.first_child())),
            kind::COND => SimpleValue::Cond(Cond(node.first_child())),
            kind::SWITCH => SimpleValue::Switch(Switch(node.first_child())),
            other => unreachable!("no value starts with a token of kind {}", char::from(other)),
        }
    }

    #[inline(always)]
    pub(in crate::lang) fn suffixes(self) -> impl Iterator<Item = Suffix<'t>> {
        self.0.children().filter_map(Suffix::cast)
    }

    /// Whether it is one identifier or one literal, and nothing more.
    #[inline(always)]
    pub(in crate::lang) fn is_one_token(self) -> bool {
        self.0.is_one_token()
    }

    /// The identifier, if it is nothing more.
    #[inline(always)]
    pub(in crate::lang) fn as_name(self) -> Option<Name> {
        let (node, first) = (self.0, self.0.first_token());
        let is_name = node.is_one_token() && node.kind_of(first) == kind::IDENTIFIER;
        if is_name { Some(Name::at(node, first)) } else { None }
    }

    #[inline]
    pub(in crate::lang) fn span(self) -> Span {
        self.0.span()
    }
}

impl<'t> Suffix<'t> {
    #[inline(always)]
    fn cast(node: Node<'t>) -> Option<Self> {
        match node.rule() {
            Rule::access => Some(Self::Field(Name::first_in(node))),
            Rule::list_slice => Some(Self::ListSlice(ListSlice(node))),
            Rule::bit_slice => Some(Self::BitSlice(BitSlice(node))),
            Rule::paste | Rule::name_paste => Some(Self::Paste(node.children().next().map(Value))),
            _ => None,
        }
    }
}

impl Strings<'_> {
    #[inline(always)]
    pub(in crate::lang) fn first(self) -> Text {
        Text::at(self.0, self.0.first_token())
    }

    #[inline(always)]
    pub(in crate::lang) fn is_single(self) -> bool {
        self.0.kind_of(self.0.first_token().next()) != kind::STRING
    }

    pub(in crate::lang) fn pieces(self) -> impl Iterator<Item = Text> {
        iter::successors(Some(self.0.first_token()), |token| Some(token.next()))
            .take_while(move |&token| self.0.kind_of(token) == kind::STRING)
            .map(move |token| Text::at(self.0, token))
    }
}

impl<'t> Dag<'t> {
    #[inline]
    pub(in crate::lang) fn operator(self) -> Value<'t> {
        Value(self.0.first_child())
    }

    /// The operator, then the arguments.
    #[inline]
    pub(in crate::lang) fn parts(self) -> impl Iterator<Item = DagPart<'t>> {
        self.0.children().map(DagPart)
    }
}

impl<'t> DagPart<'t> {
    /// `None` for a `$name` alone.
    #[inline]
    pub(in crate::lang) fn value(self) -> Option<Value<'t>> {
        (self.0.rule() != Rule::bare_name).then_some(Value(self.0))
    }

    #[inline]
    pub(in crate::lang) fn name(self) -> Option<Name> {
        let node = self.0;
        if node.rule() == Rule::bare_name {
            // That rule matches no token, but only marks the place after the name.
            return Some(Name::at(node, node.lead_token()));
        }
        let colon = node.token_after();
        (node.kind_of(colon) == b':').then(|| Name::at(node, colon.next()))
    }

    pub(in crate::lang) fn span(self) -> Span {
        let start = self.value().map_or_else(|| self.0.span_of(self.0.lead_token()), Value::span);
        self.name().map_or(start, |name| join(start, name.span))
    }
}

impl<'t> List<'t> {
    #[inline]
    pub(in crate::lang) fn elements(self) -> impl Iterator<Item = Value<'t>> {
        self.0.children_with(Rule::value).map(Value)
    }

    /// The type that is written after the closing bracket.
    #[inline]
    pub(in crate::lang) fn element_type(self) -> Option<Type<'t>> {
        // The last token tells whether there is one, with no walk past the elements.
        (self.0.kind_of(self.0.last_token()) == b'>').then(|| Type(self.0.last_child()))
    }

    pub(in crate::lang) fn span(self) -> Span {
        self.0.span_with_lead()
    }
}

impl<'t> Bits<'t> {
    /// The highest first.
    pub(in crate::lang) fn elements(self) -> impl Iterator<Item = Value<'t>> {
        self.0.children().map(Value)
    }
}

impl<'t> Operation<'t> {
    #[inline]
    pub(in crate::lang) fn op(self) -> Op {
        self.0.payload_of(self.0.lead_token()).operator()
    }

    /// The `!` and the operator's name.
    pub(in crate::lang) fn operator_span(self) -> Span {
        self.0.span_of(self.0.lead_token())
    }

    #[inline]
    pub(in crate::lang) fn type_argument(self) -> Option<Type<'t>> {
        self.0.first_child_if(Rule::type_name).map(Type)
    }

    #[inline]
    pub(in crate::lang) fn operands(self) -> impl Iterator<Item = Value<'t>> {
        self.0.children_with(Rule::value).map(Value)
    }

    pub(in crate::lang) fn span(self) -> Span {
        self.0.span_with_lead()
    }
}

/// `condition : value`, in a `!cond`.
#[derive(Clone, Copy)]
pub(in crate::lang) struct Arm<'t> {
    pub(in crate::lang) condition: Value<'t>,
    pub(in crate::lang) value: Value<'t>,
}

impl<'t> Cond<'t> {
    pub(in crate::lang) fn arms(self) -> impl Iterator<Item = Arm<'t>> {
        let mut values = self.0.children().map(Value);
        iter::from_fn(move || Some(Arm { condition: values.next()?, value: values.next()? }))
    }

    pub(in crate::lang) fn span(self) -> Span {
        self.0.span_with_lead()
    }
}

impl<'t> Switch<'t> {
    pub(in crate::lang) fn key(self) -> Value<'t> {
        Value(self.0.first_child())
    }

    /// The grammar does not ask that the last, and no other, lack its label.
    pub(in crate::lang) fn cases(self) -> impl Iterator<Item = Case<'t>> {
        self.0.children_with(Rule::case).map(Case)
    }

    pub(in crate::lang) fn span(self) -> Span {
        self.0.span_with_lead()
    }
}

impl<'t> Case<'t> {
    /// What the key is compared with. The default has none.
    pub(in crate::lang) fn label(self) -> Option<Value<'t>> {
        self.0.children().nth(1).map(|_| Value(self.0.first_child()))
    }

    pub(in crate::lang) fn value(self) -> Value<'t> {
        Value(self.0.last_child())
    }
}

impl<'t> ListSlice<'t> {
    pub(in crate::lang) fn ranges(self) -> impl Iterator<Item = Range<'t>> {
        self.0.children().map(Range)
    }

    /// Whether a comma follows the first range, even with nothing after it.
    pub(in crate::lang) fn has_comma(self) -> bool {
        self.0.kind_of(self.0.first_child().token_after()) == b','
    }
}

impl<'t> BitSlice<'t> {
    pub(in crate::lang) fn has_braces(self) -> bool {
        self.0.rule() == Rule::bit_slice
    }

    pub(in crate::lang) fn ranges(self) -> impl Iterator<Item = Range<'t>> {
        self.0.children().map(Range)
    }

    pub(in crate::lang) fn span(self) -> Span {
        self.0.span_with_lead()
    }
}

/// What follows the start of a range.
#[derive(Clone, Copy)]
pub(in crate::lang) enum RangeEnd<'t> {
    /// After `...`, or after a `-` that is a token.
    Value(Value<'t>),
    /// An integer with nothing before it. In `1-3` that is -3, as the sign belongs to the token.
    Signed(i64),
}

impl<'t> Range<'t> {
    #[inline]
    pub(in crate::lang) fn start(self) -> Value<'t> {
        Value(self.0.first_child())
    }

    #[inline]
    pub(in crate::lang) fn end(self) -> Option<RangeEnd<'t>> {
        let node = self.0;
        let after_start = node.first_child().token_after();
        if after_start == node.token_after() {
            None
        } else if node.kind_of(after_start) == kind::INTEGER {
            Some(RangeEnd::Signed(node.payload_of(after_start).integer()))
        } else {
            Some(RangeEnd::Value(Value(node.last_child())))
        }
    }

    pub(in crate::lang) fn span(self) -> Span {
        self.0.span()
    }
}
