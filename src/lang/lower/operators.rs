//! The bang operators: how many operands each takes, their types, and its own type.

use alloc::{format, vec::Vec};

use super::Lowerer;
use crate::lang::{
    codes::{BAD_ARGUMENTS, BAD_OPERATION, TYPE_MISMATCH},
    eval::{EvalResult, Raised},
    op::{OPERATORS, Op},
    store::{TypeId, ValueId},
    syntax::{Node, Rule, kind},
};

/// One use of an operator.
pub(super) struct Call<'a, 't> {
    pub(super) op: Op,
    pub(super) node: Node<'t>,
    pub(super) operands: &'a [Node<'t>],
    /// The type between `<` and `>`, if any.
    written: TypeId,
    pub(super) expected: TypeId,
}

/// The fewest and the most operands.
fn arity(op: Op) -> (usize, usize) {
    match op {
        Op::Add
        | Op::Mul
        | Op::And
        | Op::Or
        | Op::Xor
        | Op::Con
        | Op::ListConcat
        | Op::StrConcat => (2, usize::MAX),
        Op::Instances => (0, 1),
        Op::Range => (1, 3),
        Op::Substr | Op::Find => (2, 3),
        Op::If
        | Op::Subst
        | Op::MakeDag
        | Op::SetDagArg
        | Op::SetDagName
        | Op::Foreach
        | Op::Filter => (3, 3),
        Op::Foldl => (5, 5),
        Op::Cast
        | Op::Empty
        | Op::Exists
        | Op::GetDagOperator
        | Op::GetDagOpName
        | Op::Head
        | Op::Initialized
        | Op::Isa
        | Op::ListFlatten
        | Op::LogTwo
        | Op::Not
        | Op::Repr
        | Op::Size
        | Op::Tail
        | Op::ToLower
        | Op::ToUpper => (1, 1),
        _ => (2, 2),
    }
}

impl Lowerer {
    #[inline(never)]
    pub(super) fn operation(&mut self, node: Node<'_>, expected: TypeId) -> EvalResult<ValueId> {
        let op = OPERATORS[node.token(-1).value as usize].1;
        let mut parts = node.children();
        let written = self.written_type(op, node, parts.next_if(Rule::type_name))?;
        let operands: Vec<Node<'_>> = parts.collect();
        let call = Call { op, node, operands: &operands, written, expected };
        self.check_arity(&call)?;
        match op {
            Op::Foreach | Op::Filter => self.map_or_filter(&call),
            Op::Foldl => self.foldl(&call),
            Op::Range => self.range_operator(&call),
            Op::Substr | Op::Find => self.search(&call),
            Op::If | Op::Subst => self.selection(&call),
            Op::MakeDag | Op::SetDagArg | Op::SetDagName => self.dag_builder(&call),
            Op::Isa | Op::Exists | Op::Instances => self.query(&call),
            _ if operands.len() == 1 => self.unary(&call),
            _ => self.binary(&call),
        }
    }

    fn written_type(
        &mut self,
        op: Op,
        node: Node<'_>,
        written: Option<Node<'_>>,
    ) -> EvalResult<TypeId> {
        let is_needed =
            matches!(op, Op::Cast | Op::Isa | Op::Exists | Op::Instances | Op::GetDagArg);
        let (span, complaint) = match written {
            None if !is_needed => return Ok(TypeId::NONE),
            None => (node.token(-1).span, format!("needs a type: `!{}<Type>(...)`", op.name())),
            Some(written) if !is_needed && op != Op::GetDagOperator => {
                (written.span(), "takes no type".into())
            }
            Some(written) if written.kind(0) == kind::CODE_TYPE => {
                (written.span(), "takes `string`, not `code`".into())
            }
            Some(written) => match self.type_name(written)? {
                ty if op == Op::GetDagOperator && !self.eval.store.is_record_type(ty) => {
                    (written.span(), "needs a class".into())
                }
                ty => return Ok(ty),
            },
        };
        Err(self.fail(BAD_ARGUMENTS, span, format!("`!{}` {complaint}", op.name())))
    }

    fn check_arity(&mut self, call: &Call<'_, '_>) -> EvalResult<()> {
        let ((least, most), count) = (arity(call.op), call.operands.len());
        let wanted = match most {
            _ if (least..=most).contains(&count) => return Ok(()),
            usize::MAX => format!("at least {least} operands"),
            1 => "1 operand".into(),
            _ if least == most => format!("{most} operands"),
            _ => format!("from {least} to {most} operands"),
        };
        Err(self.fail(
            BAD_ARGUMENTS,
            call.node.span_from(-1),
            format!("`!{}` takes {wanted}, not {count}", call.op.name()),
        ))
    }

    pub(super) fn finish_call(
        &mut self,
        call: &Call<'_, '_>,
        ty: TypeId,
        operands: &[ValueId],
    ) -> EvalResult<ValueId> {
        self.eval.apply(call.op, ty, operands, self.owner, false)
    }

    /// Checks that an operator's type could become the expected one.
    fn check_result(&mut self, call: &Call<'_, '_>, ty: TypeId) -> EvalResult<()> {
        if ty == TypeId::NONE
            || call.expected == TypeId::NONE
            || self.eval.store.converts(ty, call.expected)
        {
            return Ok(());
        }
        Err(self.wrong_result(call, &self.a_value_of(ty)))
    }

    pub(super) fn wrong_result(&mut self, call: &Call<'_, '_>, gives: &str) -> Raised {
        let message = format!(
            "expected {}, but `!{}` gives {gives}",
            self.a_value_of(call.expected),
            call.op.name()
        );
        self.fail(TYPE_MISMATCH, call.node.span_from(-1), message)
    }

    /// An operand of exactly one of these types. `TypeId::NONE` allows `?`.
    fn operand_of(
        &mut self,
        node: Node<'_>,
        types: &[TypeId],
        wanted: &str,
    ) -> EvalResult<ValueId> {
        let value = self.any_value(node)?;
        if types.contains(&self.eval.store.type_of(value)) {
            Ok(value)
        } else {
            Err(self.mismatch(node, wanted, value))
        }
    }

    fn unary(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let node = call.operands[0];
        let value = self.any_value(node)?;
        let (store, own) = (&self.eval.store, self.eval.store.type_of(value));
        let ty = match call.op {
            Op::Cast | Op::GetDagOperator if call.written != TypeId::NONE => call.written,
            Op::GetDagOperator => TypeId::ANY_RECORD,
            Op::Repr | Op::ToLower | Op::ToUpper | Op::GetDagOpName => TypeId::STRING,
            Op::Size | Op::Empty
                if !matches!(own, TypeId::STRING | TypeId::DAG)
                    && store.element_type(own).is_none() =>
            {
                return Err(self.mismatch(node, "a list, a string or a dag", value));
            }
            Op::Head | Op::Tail | Op::ListFlatten => {
                let element = match store.as_list(value) {
                    // In an arm of `!cond` that is not taken, this is no mistake.
                    Some([]) if call.op != Op::ListFlatten => store.element_type(own),
                    Some([]) => {
                        return Err(self.fail(
                            BAD_OPERATION,
                            node.span(),
                            "`!listflatten` of an empty list",
                        ));
                    }
                    Some([first, ..]) => {
                        Some(store.type_of(*first)).filter(|&first| first != TypeId::NONE)
                    }
                    None => store.element_type(own),
                };
                let element = element.ok_or_else(|| {
                    self.mismatch(node, "a list whose first element has a type", value)
                })?;
                let is_whole = call.op == Op::Head
                    || (call.op == Op::ListFlatten
                        && self.eval.store.element_type(element).is_some());
                if is_whole { element } else { self.eval.store.list_type(element) }
            }
            _ => TypeId::INT,
        };
        self.finish_call(call, ty, &[value])
    }

    /// Those of two operands, and those of more, which nest to the right.
    fn binary(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let (mut ty, mut wanted) = match call.op {
            Op::Match => (TypeId::BIT, TypeId::STRING),
            Op::StrConcat => (TypeId::STRING, TypeId::STRING),
            Op::Interleave => (TypeId::STRING, TypeId::NONE),
            Op::Con | Op::SetDagOperator | Op::SetDagOpName => (TypeId::DAG, TypeId::DAG),
            Op::GetDagArg => (call.written, TypeId::DAG),
            Op::GetDagName => (TypeId::STRING, TypeId::DAG),
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => (TypeId::BIT, TypeId::NONE),
            Op::ListConcat | Op::ListRemove => (TypeId::NONE, call.expected),
            Op::ListSplat => (TypeId::NONE, TypeId::NONE),
            _ => (TypeId::INT, TypeId::INT),
        };
        self.check_result(call, ty)?;
        let mut values = Vec::with_capacity(call.operands.len());
        for (index, &node) in call.operands.iter().enumerate() {
            let (value, own) = self.typed_value(node, wanted)?;
            let widened = self.widen(wanted, value, node)?;
            if wanted == TypeId::NONE {
                self.check_free_operand(call.op, index, node, value)?;
            }
            wanted = match call.op {
                Op::SetDagOperator => TypeId::ANY_RECORD,
                Op::SetDagOpName => TypeId::STRING,
                Op::GetDagName => TypeId::INT,
                Op::ListSplat if index == 0 => {
                    ty = self.eval.store.list_type(own);
                    self.check_result(call, ty).map(|()| TypeId::NONE)?
                }
                Op::GetDagArg | Op::Interleave | Op::ListSplat => TypeId::NONE,
                _ if ty == TypeId::INT => TypeId::INT,
                _ => widened,
            };
            values.push(value);
        }
        let ty = if ty == TypeId::NONE { wanted } else { ty };
        let last = values.pop().unwrap_or(ValueId::UNSET);
        values.into_iter().try_rfold(last, |right, left| {
            self.eval.spend(1)?;
            self.finish_call(call, ty, &[left, right])
        })
    }

    /// Checks an operand whose type nothing before it has settled.
    fn check_free_operand(
        &mut self,
        op: Op,
        index: usize,
        node: Node<'_>,
        value: ValueId,
    ) -> EvalResult<()> {
        let store = &self.eval.store;
        let ty = store.type_of(value);
        let is_ordered = |ty| ty == TypeId::STRING || store.converts(ty, TypeId::INT);
        let (fits, wanted) = match (op, index) {
            (Op::ListConcat | Op::ListRemove, _) => (store.element_type(ty).is_some(), "a list"),
            (Op::ListSplat, 0) => (true, ""),
            (Op::ListSplat, _) => (ty == TypeId::INT, "an `int`"),
            (Op::Interleave, 0) => {
                (store.element_type(ty).is_some_and(is_ordered), "a list of strings or numbers")
            }
            (Op::Interleave, _) => (ty == TypeId::STRING, "a string"),
            (Op::Eq | Op::Ne, _) => {
                (is_ordered(ty) || store.is_record_type(ty), "a number, a string or a record")
            }
            _ => (is_ordered(ty), "a number or a string"),
        };
        if fits { Ok(()) } else { Err(self.mismatch(node, wanted, value)) }
    }

    fn query(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let value = match call.operands.first() {
            None => self.eval.store.string(b".*"),
            Some(&node) if call.op == Op::Isa => self.any_value(node)?,
            Some(&node) => self.operand_of(node, &[TypeId::STRING], "a string")?,
        };
        if call.op == Op::Instances {
            let ty = self.eval.store.list_type(call.written);
            return self.finish_call(call, ty, &[value]);
        }
        let wanted = self.eval.store.int(call.written.0.into());
        self.finish_call(call, TypeId::INT, &[value, wanted])
    }

    fn range_operator(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let (first, own) = self.typed_value(call.operands[0], TypeId::NONE)?;
        let mut bounds = [self.eval.store.int(0), first, self.eval.store.int(1)];
        if call.operands.len() == 1 && self.eval.store.element_type(own).is_some() {
            bounds[1] = self.eval.apply(Op::Size, TypeId::INT, &[first], self.owner, false)?;
        } else if own != TypeId::INT {
            return Err(self.mismatch(call.operands[0], "an `int`, or a list alone", first));
        }
        for (index, &node) in call.operands.iter().enumerate().skip(1) {
            (bounds[0], bounds[index]) =
                (first, self.operand_of(node, &[TypeId::INT], "an `int`")?);
        }
        let ty = self.eval.store.list_type(TypeId::INT);
        self.finish_call(call, ty, &bounds)
    }

    /// `!substr` and `!find`.
    fn search(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let (string, int) = ((TypeId::STRING, "a string"), (TypeId::INT, "an `int`"));
        let (ty, second, omitted) = if call.op == Op::Substr {
            (TypeId::STRING, int, i64::MAX)
        } else {
            (TypeId::INT, string, 0)
        };
        let mut values = [self.eval.store.int(omitted); 3];
        for ((value, &node), (ty, wanted)) in
            values.iter_mut().zip(call.operands).zip([string, second, int])
        {
            *value = self.operand_of(node, &[ty, TypeId::NONE], wanted)?;
        }
        self.check_result(call, ty)?;
        self.finish_call(call, ty, &values)
    }

    /// `!if` and `!subst`, whose last two operands are like the result.
    fn selection(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let first = self.any_value(call.operands[0])?;
        let values = [
            first,
            self.value(call.operands[1], call.expected)?,
            self.value(call.operands[2], call.expected)?,
        ];
        let other =
            if call.op == Op::If { self.eval.store.type_of(values[1]) } else { TypeId::NONE };
        match self.widen(other, values[2], call.operands[2])? {
            TypeId::NONE => {
                Err(self.mismatch(call.operands[2], "a value that has a type", values[2]))
            }
            ty => self.finish_call(call, ty, &values),
        }
    }

    fn dag_builder(&mut self, call: &Call<'_, '_>) -> EvalResult<ValueId> {
        let (first, middle, last) =
            (self.any_value(call.operands[0])?, call.operands[1], call.operands[2]);
        let values = if call.op == Op::MakeDag {
            let arguments = self.any_value(middle)?;
            if arguments != ValueId::UNSET
                && self.eval.store.element_type(self.eval.store.type_of(arguments)).is_none()
            {
                return Err(self.mismatch(middle, "a list or `?`", arguments));
            }
            let types = [self.eval.store.list_type(TypeId::STRING), TypeId::NONE];
            let types = if arguments == ValueId::UNSET { &types[..1] } else { &types };
            [first, arguments, self.operand_of(last, types, "a `list<string>`")?]
        } else {
            let key =
                self.operand_of(middle, &[TypeId::INT, TypeId::STRING], "an `int` or a string")?;
            match call.op {
                Op::SetDagArg => [first, key, self.any_value(last)?],
                _ => [
                    first,
                    key,
                    self.operand_of(last, &[TypeId::STRING, TypeId::NONE], "a string or `?`")?,
                ],
            }
        };
        self.finish_call(call, TypeId::DAG, &values)
    }

    /// Every arm is evaluated, but a failure in one counts only if it is taken.
    #[inline(never)]
    pub(super) fn cond(&mut self, node: Node<'_>, expected: TypeId) -> EvalResult<ValueId> {
        let (base, was_deferring) =
            (self.eval.stack.len(), core::mem::replace(&mut self.eval.reporter.is_deferring, true));
        let ty = node.children().enumerate().try_fold(TypeId::NONE, |ty, (index, part)| {
            let value = self.value(part, if index % 2 == 0 { TypeId::NONE } else { expected })?;
            self.eval.stack.push(value);
            if index % 2 == 0 { Ok(ty) } else { self.widen(ty, value, part) }
        });
        self.eval.reporter.is_deferring = was_deferring;
        match ty? {
            TypeId::NONE => Err(self.fail(
                TYPE_MISMATCH,
                node.span_from(-1),
                "every arm is `?`, so this `!cond` has no type",
            )),
            ty => self.eval.choose(ty, base),
        }
    }
}
