//! Folding an operator whose operands are known: the dispatch, numbers, comparisons and `!cond`.

use alloc::format;

use super::{EvalResult, Evaluator, Owner, Raised};
use crate::{
    diag::Diagnostic,
    lang::{
        codes::BAD_OPERATION,
        op::Op,
        store::{Store, TypeId, ValueId, flag},
    },
};

/// The value, or `None` if the operator must wait for its operands.
pub(super) type Folded = EvalResult<Option<ValueId>>;

macro_rules! comparison {
    () => {
        Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge
    };
}

macro_rules! arithmetic {
    () => {
        Op::Add
            | Op::Sub
            | Op::Mul
            | Op::Div
            | Op::And
            | Op::Or
            | Op::Xor
            | Op::Shl
            | Op::Sra
            | Op::Srl
    };
}

impl Evaluator {
    /// The value of an operator of type `ty`: folded, or else as it stands.
    #[inline]
    pub(in crate::lang) fn apply(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
        owner: Owner,
        is_final: bool,
    ) -> EvalResult<ValueId> {
        let folded = self.fold(op, ty, operands, owner, is_final);
        self.or_waiting(folded, op, ty, operands)
    }

    /// What folding gave, or else the operator as it stands.
    #[inline(always)]
    pub(super) fn or_waiting(
        &mut self,
        folded: Folded,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
    ) -> EvalResult<ValueId> {
        match folded {
            Ok(Some(folded)) => Ok(folded),
            Ok(None) => Ok(self.store.compound(op, ty, operands)),
            Err(Raised) => self.defer(ty),
        }
    }

    /// `!and(0, x)` and `!or(-1, x)` never look at `x` (op-short-circuit.td).
    #[inline(always)]
    pub(super) fn short_circuit(&mut self, op: Op, left: ValueId) -> Option<ValueId> {
        let decisive = match op {
            Op::And => 0,
            Op::Or => -1,
            _ => return None,
        };
        match self.store.to_number(left) {
            Some(number) if number == decisive => Some(self.store.int(decisive)),
            _ => None,
        }
    }

    /// The same as [`fold`](Self::fold), and quicker for the commonest operators. It is not for one
    /// that waits for the end of its record.
    #[inline(always)]
    pub(super) fn fold_binary(
        &mut self,
        op: Op,
        ty: TypeId,
        [left, right]: [ValueId; 2],
        owner: Owner,
    ) -> Folded {
        match op {
            comparison!() => Ok(compared(&self.store, op, left, right)),
            arithmetic!() => self.fold_arithmetic(op, left, right),
            Op::Element => Ok(self.element(left, right)),
            _ => self.fold(op, ty, &[left, right], owner, false),
        }
    }

    pub(super) fn fold(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
        owner: Owner,
        is_final: bool,
    ) -> Folded {
        let store = &mut self.store;
        match (op, operands) {
            (Op::Field, &[record, name]) => self.fold_field(record, name, owner),
            (Op::StrConcat, &[left, right]) => {
                let are_known = store.is_text(left) && store.is_text(right);
                Ok(are_known.then(|| store.concat_texts(operands)))
            }
            (Op::If, &[test, yes, no]) => {
                Ok(store.to_number(test).map(|test| if test != 0 { yes } else { no }))
            }
            (Op::Cast | Op::ArmAsInt, &[value]) => self.fold_cast(value, ty, owner, is_final),
            (Op::BitOf, &[whole, place]) => {
                Ok(Some(store.bit_of(whole, store.node(place).number() as u32)))
            }
            (comparison!(), &[left, right]) => Ok(compared(store, op, left, right)),
            (arithmetic!(), &[left, right]) => self.fold_arithmetic(op, left, right),
            (Op::LogTwo, &[value]) => self.fold_logarithm(value),
            (Op::Size, &[value]) => Ok(size(store, value).map(|size| store.int(size as i64))),
            (Op::Not, &[value]) => {
                let answer = store.to_number(value).map(|number| number == 0);
                Ok(self.as_int(answer))
            }
            (Op::Empty, &[value]) => {
                let answer = size(store, value).map(|size| size == 0);
                Ok(self.as_int(answer))
            }
            (Op::Initialized, &[value]) => {
                let answer = store.has(value, flag::CONCRETE).then_some(value != ValueId::UNSET);
                Ok(self.as_int(answer))
            }
            (Op::Isa, &[value, wanted]) => {
                let answer = self.fold_isa(value, self.store.operand_type(wanted));
                Ok(self.as_int(answer))
            }
            (Op::Exists, &[name, wanted]) => {
                let wanted = store.operand_type(wanted);
                let answer = self.fold_exists(name, wanted, owner, is_final);
                Ok(self.as_int(answer))
            }
            // Within a record it waits, so as to find the defs that come before the record's end.
            (Op::Instances, &[pattern]) if owner == Owner::None || is_final => {
                self.fold_instances(pattern, ty)
            }
            (Op::Foreach | Op::Filter | Op::Sort | Op::Foldl, _) => {
                self.fold_binder(op, ty, operands, owner)
            }
            (
                Op::Subst
                | Op::Substr
                | Op::Find
                | Op::Interleave
                | Op::Match
                | Op::Repr
                | Op::ToLower
                | Op::ToUpper,
                _,
            ) => self.fold_text(op, ty, operands),
            (
                Op::Con
                | Op::MakeDag
                | Op::GetDagArg
                | Op::GetDagName
                | Op::GetDagOperator
                | Op::GetDagOpName
                | Op::SetDagArg
                | Op::SetDagName
                | Op::SetDagOperator
                | Op::SetDagOpName,
                _,
            ) => self.fold_dag(op, ty, operands),
            _ => self.fold_list(op, operands),
        }
    }

    /// Tests other than comparisons and `!match` give an `int`, and not a `bit`.
    #[inline]
    pub(super) fn as_int(&mut self, answer: Option<bool>) -> Option<ValueId> {
        Some(self.store.int(answer?.into()))
    }

    /// Makes a value of what is on the stack from `base`, and takes that off.
    #[inline(always)]
    pub(in crate::lang) fn pop_compound(&mut self, op: Op, ty: TypeId, base: usize) -> ValueId {
        let value = self.store.compound(op, ty, &self.stack.as_slice()[base..]);
        self.stack.truncate(base);
        value
    }

    /// `!cond`, whose operands are on the stack from `base`. It pops them.
    pub(in crate::lang) fn choose(&mut self, ty: TypeId, base: usize) -> EvalResult<ValueId> {
        let chosen = self.first_true_arm(ty, base);
        self.stack.truncate(base);
        chosen.or_else(|Raised| self.defer(ty))
    }

    fn first_true_arm(&mut self, ty: TypeId, base: usize) -> EvalResult<ValueId> {
        for at in (base..self.stack.len()).step_by(2) {
            let (test, value) = (self.stack[at], self.stack[at + 1]);
            match self.store.to_number(test) {
                Some(0) => {}
                Some(_) => {
                    self.raise_deferred(value)?;
                    // Unlike `!if`, it converts its result to the type of all arms.
                    // Where that must wait, llvm-tblgen fails or crashes.
                    return Ok(match self.store.convert(value, ty) {
                        Some(converted) => converted,
                        None if ty == TypeId::INT => {
                            self.store.compound(Op::ArmAsInt, ty, &[value])
                        }
                        None => self.store.cast(value, ty).unwrap_or(value),
                    });
                }
                None => {
                    self.raise_deferred(test)?;
                    return Ok(self.store.compound(Op::Cond, ty, &self.stack[base..]));
                }
            }
        }
        let whole = self.store.compound(Op::Cond, ty, &self.stack[base..]);
        let message = format!("no condition holds in `{}`", self.show(whole));
        let diagnostic = Diagnostic::new(BAD_OPERATION, message)
            .help("end it with an arm for the other cases: `true: ...`");
        Err(self.reporter.raise(diagnostic))
    }

    #[inline(always)]
    fn fold_arithmetic(&mut self, op: Op, left: ValueId, right: ValueId) -> Folded {
        let (Some(left), Some(right)) = (self.store.to_number(left), self.store.to_number(right))
        else {
            return Ok(None);
        };
        let result = match (op, right) {
            (Op::Add, _) => left.wrapping_add(right),
            (Op::Sub, _) => left.wrapping_sub(right),
            (Op::Mul, _) => left.wrapping_mul(right),
            (Op::And, _) => left & right,
            (Op::Or, _) => left | right,
            (Op::Xor, _) => left ^ right,
            (Op::Div, _) if left.checked_div(right).is_some() => left / right,
            (Op::Shl, 0..64) => left << right,
            (Op::Sra, 0..64) => left >> right,
            (Op::Srl, 0..64) => (left.cast_unsigned() >> right).cast_signed(),
            _ => return Err(self.bad_arithmetic(op, left, right)),
        };
        Ok(Some(self.store.int(result)))
    }

    #[cold]
    fn bad_arithmetic(&mut self, op: Op, left: i64, right: i64) -> Raised {
        let reason = match op {
            Op::Div if right == 0 => "divides by zero",
            Op::Div => "does not fit in 64 bits",
            _ => "shifts by an amount outside 0...63",
        };
        self.fail(BAD_OPERATION, format!("`!{}({left}, {right})` {reason}", op.name()))
    }

    #[inline(never)]
    fn fold_logarithm(&mut self, value: ValueId) -> Folded {
        match self.store.to_number(value) {
            Some(number @ ..=0) => {
                Err(self.fail(BAD_OPERATION, format!("`!logtwo({number})` has no value")))
            }
            number => Ok(number.map(|number| self.store.int(number.ilog2().into()))),
        }
    }
}

/// The bit that a comparison gives. Numbers and strings have an order; defs are only equal or not.
#[inline]
pub(super) fn compared(store: &Store, op: Op, left: ValueId, right: ValueId) -> Option<ValueId> {
    // Two numbers that are in the same order as the values.
    let (left, right) = match (store.op(left), store.op(right)) {
        // These are interned, so their ids tell whether they are equal.
        (Op::Def, Op::Def) | (Op::Str, Op::Str) if matches!(op, Op::Eq | Op::Ne) => {
            (left.0.into(), right.0.into())
        }
        (Op::Str | Op::Code, Op::Str | Op::Code) if left == right => (0, 0),
        (Op::Str | Op::Code, Op::Str | Op::Code) => {
            (store.text_of(left).cmp(store.text_of(right)) as i64, 0)
        }
        _ => (store.to_number(left)?, store.to_number(right)?),
    };
    Some(ValueId::bit(match op {
        Op::Eq => left == right,
        Op::Ne => left != right,
        Op::Lt => left < right,
        Op::Le => left <= right,
        Op::Gt => left > right,
        _ => left >= right,
    }))
}

fn size(store: &Store, value: ValueId) -> Option<usize> {
    match store.op(value) {
        Op::List | Op::Str | Op::Code => Some(store.node(value).len()),
        _ => Some(store.as_dag(value)?.arguments.len()),
    }
}
