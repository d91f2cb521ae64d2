//! Literals, names, suffixes and pastes.

use alloc::{format, vec::Vec};

use super::Lowerer;
use crate::{
    diag::Diagnostic,
    lang::{
        codes::{SYNTAX, TYPE_MISMATCH},
        eval::{EvalResult, Raised},
        op::{OPERATORS, Op},
        store::{TypeId, ValueId},
        syntax::{Node, Nodes, Rule, kind},
    },
};

/// What an identifier means if no local or field has that name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Global,
    /// Its own text, as in the name of a def and after a `#`.
    Text,
}

impl Lowerer {
    /// `expected` gives empty lists their type. It reaches a literal before any suffix does.
    #[inline(always)]
    pub(super) fn value(&mut self, node: Node<'_>, expected: TypeId) -> EvalResult<ValueId> {
        self.value_in(node, expected, Mode::Global)
    }

    #[inline(always)]
    pub(super) fn any_value(&mut self, node: Node<'_>) -> EvalResult<ValueId> {
        self.value_in(node, TypeId::NONE, Mode::Global)
    }

    pub(super) fn value_in(
        &mut self,
        node: Node<'_>,
        expected: TypeId,
        mode: Mode,
    ) -> EvalResult<ValueId> {
        let mut parts = node.children();
        let mut value = match node.kind(0) {
            kind::IDENTIFIER if node.kind(1) != b'<' || node.width() == 1 => {
                let name = self.symbol(node, 0);
                if mode == Mode::Text {
                    self.look_up(name).unwrap_or(name)
                } else {
                    self.identifier(name, node)?
                }
            }
            kind::INTEGER | kind::BOOLEAN => self.eval.store.int(node.token(0).value),
            kind::STRING if node.kind(1) != kind::STRING => self.symbol(node, 0),
            kind::STRING | kind::CODE | kind::BINARY | b'?' => self.literal(node),
            _ => {
                let made = parts
                    .next()
                    .map_or(Ok(ValueId::UNSET), |inner| self.bracketed(inner, expected));
                let made = made.and_then(|value| self.eval.spend(4).map(|()| value));
                self.at(node, made)?
            }
        };
        for part in parts {
            let made = self.suffix(node, value, part, expected, mode);
            let made = made.and_then(|value| self.eval.spend(4).map(|()| value));
            value = self.at(node, made)?;
        }
        Ok(value)
    }

    #[inline(never)]
    fn literal(&mut self, node: Node<'_>) -> ValueId {
        let token = node.token(0);
        match node.kind(0) {
            kind::CODE => self.eval.store.in_form(Op::Code, self.symbol(node, 0)),
            kind::STRING => {
                let pieces = (0..).take_while(|&piece| node.kind(piece) == kind::STRING);
                let text: Vec<u8> = pieces
                    .flat_map(|piece| self.eval.store.text_of(self.symbol(node, piece)))
                    .copied()
                    .collect();
                self.eval.store.string(&text)
            }
            kind::BINARY => {
                let digits = 0..token.span.end - token.span.start - 2;
                let bits: Vec<ValueId> = digits
                    .map(|place| ValueId::bit(token.value >> (place % 64) & 1 != 0))
                    .collect();
                self.eval.store.bits(&bits)
            }
            _ => ValueId::UNSET,
        }
    }

    #[inline]
    fn bracketed(&mut self, node: Node<'_>, expected: TypeId) -> EvalResult<ValueId> {
        match node.rule() {
            Rule::dag => self.dag(node),
            Rule::list => self.list(node, expected),
            Rule::instance => self.instance(node),
            Rule::bits => self.bits(node),
            Rule::cond => self.cond(node, expected),
            _ => self.operation(node, expected),
        }
    }

    #[inline(never)]
    fn dag(&mut self, node: Node<'_>) -> EvalResult<ValueId> {
        let is_record =
            |token| matches!(OPERATORS[token as usize].1, Op::Cast | Op::GetDagOperator);
        if !(matches!(node.kind(0), kind::IDENTIFIER | b'?' | b'[')
            || node.kind(0) == kind::OPERATOR && is_record(node.token(0).value))
        {
            let diagnostic = Diagnostic::new(SYNTAX, "expected a name as the operator of this dag")
                .at(node.first().span());
            return Err(self
                .eval
                .reporter
                .raise(diagnostic.note("parentheses always make a dag; they do not group")));
        }
        let base = self.eval.stack.len();
        for part in node.children() {
            let value =
                if part.rule() == Rule::bare_name { ValueId::UNSET } else { self.any_value(part)? };
            self.eval.stack.push(value);
        }
        let names = self.eval.stack.len();
        for part in node.children() {
            let name = match part.rule() {
                Rule::bare_name => self.symbol(part, -1),
                _ if part.kind(part.width()) == b':' => self.symbol(part, part.width() + 1),
                _ => ValueId::UNSET,
            };
            self.eval.stack.push(name);
        }
        self.eval.stack[base..names].rotate_left(1);
        self.eval.stack[names..].rotate_left(1);
        Ok(self.pop_compound(Op::Dag, TypeId::DAG, base))
    }

    pub(super) fn pop_compound(&mut self, op: Op, ty: TypeId, base: usize) -> ValueId {
        let value = self.eval.store.compound(op, ty, &self.eval.stack[base..]);
        self.eval.stack.truncate(base);
        value
    }

    /// Its type is what is written after it, or else that of its elements, or else the expected.
    #[inline(never)]
    fn list(&mut self, node: Node<'_>, expected: TypeId) -> EvalResult<ValueId> {
        let wanted = match self.eval.store.element_type(expected) {
            None if expected != TypeId::NONE => {
                let message = format!("expected {}, found a list", self.a_value_of(expected));
                return Err(self.fail(TYPE_MISMATCH, node.span_from(-1), message));
            }
            wanted => wanted.unwrap_or(TypeId::NONE),
        };
        let (base, mut element, mut parts) = (self.eval.stack.len(), TypeId::NONE, node.children());
        while let Some(item) = parts.next_if(Rule::value) {
            let value = self.value(item, wanted)?;
            element = self.widen(element, value, item)?;
            self.eval.stack.push(value);
        }
        if let Some(written) = parts.next() {
            let written = self.type_name(written)?;
            self.check_elements(node, base, element, written)?;
            element = written;
        }
        self.check_elements(node, base, element, wanted)?;
        if element == TypeId::NONE && wanted == TypeId::NONE {
            let diagnostic = Diagnostic::new(TYPE_MISMATCH, "the type of this list is not known")
                .at(node.span_from(-1));
            return Err(self
                .eval
                .reporter
                .raise(diagnostic.help("write the elements' type after it: `[]<int>`")));
        }
        let ty = self.eval.store.list_type(if element == TypeId::NONE { wanted } else { element });
        Ok(self.pop_compound(Op::List, ty, base))
    }

    #[inline]
    fn check_elements(
        &mut self,
        list: Node<'_>,
        base: usize,
        element: TypeId,
        wanted: TypeId,
    ) -> EvalResult<()> {
        let store = &self.eval.store;
        if element == TypeId::NONE || wanted == TypeId::NONE || store.converts(element, wanted) {
            return Ok(());
        }
        let mut items = list.children().zip(self.eval.stack[base..].iter().copied());
        Err(
            match items.find(|&(_, value)| {
                value != ValueId::UNSET && !store.converts(store.type_of(value), wanted)
            }) {
                Some((item, value)) => self.mismatch(item, &self.a_value_of(wanted), value),
                None => {
                    let (wanted, found) = (store.type_name(wanted), store.type_name(element));
                    self.fail(
                        TYPE_MISMATCH,
                        list.span_from(-1),
                        format!("expected a list of `{wanted}`, found one of `{found}`"),
                    )
                }
            },
        )
    }

    /// `{a, b}`, highest bit first. A `bits` literal or variable gives all of its bits.
    #[inline(never)]
    fn bits(&mut self, node: Node<'_>) -> EvalResult<ValueId> {
        let mut bits = Vec::new();
        for item in node.children() {
            let value = self.any_value(item)?;
            let store = &mut self.eval.store;
            match store
                .width(store.type_of(value))
                .filter(|_| matches!(store.op(value), Op::Bits | Op::Var))
            {
                Some(width) => {
                    bits.extend((0..width).rev().map(|place| store.bit_of(value, place)))
                }
                None => bits.push(
                    store
                        .cast(value, TypeId::BIT)
                        .ok_or_else(|| self.mismatch(item, "a bit", value))?,
                ),
            }
            self.eval.checked_len(bits.len() as u128)?;
        }
        bits.reverse();
        Ok(self.eval.store.bits(&bits))
    }

    #[inline(never)]
    fn suffix(
        &mut self,
        whole: Node<'_>,
        value: ValueId,
        part: Node<'_>,
        expected: TypeId,
        mode: Mode,
    ) -> EvalResult<ValueId> {
        match part.rule() {
            Rule::access => self.access(value, part),
            Rule::list_slice => self.list_slice(whole, value, part),
            Rule::bit_slice if mode == Mode::Text => {
                let diagnostic =
                    Diagnostic::new(TYPE_MISMATCH, "this takes bits of the pasted string")
                        .at(part.span_from(-1));
                Err(self.eval.reporter.raise(
                    diagnostic.help("to paste a value's bits, write `!cast<int>(value{...})`"),
                ))
            }
            Rule::bit_slice => self.bit_slice(whole, value, part),
            _ => self.paste(whole, value, part.children(), expected),
        }
    }

    fn access(&mut self, record: ValueId, part: Node<'_>) -> EvalResult<ValueId> {
        let (name, store) = (self.symbol(part, 0), &self.eval.store);
        let own = store.as_def(record).map(|def| store.def(def).layout);
        let classes = if own.is_some() { &[] } else { store.classes_of(store.type_of(record)) };
        let layouts =
            own.into_iter().chain(classes.iter().map(|&class| store.class(class).body.layout));
        match layouts
            .clone()
            .find_map(|layout| Some(store.layouts.field(layout, store.layouts.slot(layout, name)?)))
        {
            Some(field) => self.eval.apply(Op::Field, field.ty, &[record, name], self.owner, false),
            None if classes.iter().any(|&class| self.broken.contains(&store.class(class).name)) => {
                Err(Raised)
            }
            None => {
                let (owner, layouts): (_, Vec<_>) =
                    (self.eval.show_typed(record), layouts.collect());
                self.eval.no_such_field(&owner, &layouts, name);
                Err(self.eval.reporter.place(part.span()))
            }
        }
    }

    /// Joins lists, or else strings. A `#` with nothing after it adds nothing.
    fn paste(
        &mut self,
        whole: Node<'_>,
        left: ValueId,
        mut rest: Nodes<'_>,
        expected: TypeId,
    ) -> EvalResult<ValueId> {
        let ty = self.eval.store.type_of(left);
        if self.eval.store.element_type(ty).is_some() {
            let Some(right) = rest.next() else { return Ok(left) };
            let right = self.value(right, expected)?;
            return self.eval.apply(Op::ListConcat, ty, &[left, right], self.owner, false);
        }
        let left = self.as_string(whole, left)?;
        let right = match rest.next() {
            Some(node) => {
                let right = self.value_in(node, TypeId::NONE, Mode::Text)?;
                self.as_string(node, right)?
            }
            None => self.eval.store.string(b""),
        };
        self.eval.apply(Op::StrConcat, TypeId::STRING, &[left, right], self.owner, false)
    }

    fn as_string(&mut self, node: Node<'_>, value: ValueId) -> EvalResult<ValueId> {
        match self.eval.store.type_of(value) {
            TypeId::NONE => Err(self.mismatch(node, "something to paste", value)),
            TypeId::STRING => Ok(value),
            _ => self.eval.apply(Op::Cast, TypeId::STRING, &[value], self.owner, false),
        }
    }
}
