//! Folding an operator whose operands are known: the dispatch, numbers, tests and casts.

use alloc::{format, string::ToString};
use core::cmp::Ordering;

use super::{EvalResult, Evaluator, Owner, Raised};
use crate::{
    diag::{Diagnostic, nearest},
    lang::{
        codes::{BAD_OPERATION, SELF_REFERENCE, TYPE_MISMATCH, UNKNOWN_NAME},
        op::Op,
        store::{DefId, Store, TypeId, ValueId, flag},
    },
};

/// The value, or `None` if the operator must wait.
pub(super) type Folded = EvalResult<Option<ValueId>>;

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
        match self.fold(op, ty, operands, owner, is_final) {
            Ok(Some(folded)) => Ok(folded),
            Ok(None) => Ok(self.store.compound(op, ty, operands)),
            Err(Raised) => self.defer(ty),
        }
    }

    fn fold(
        &mut self,
        op: Op,
        ty: TypeId,
        operands: &[ValueId],
        owner: Owner,
        is_final: bool,
    ) -> Folded {
        let store = &mut self.store;
        match (op, operands) {
            (Op::Field, &[record, name]) => self.field(record, name, owner),
            (Op::StrConcat, &[left, right]) => {
                Ok((store.is_text(left) && store.is_text(right)).then(|| store.joined(operands)))
            }
            (Op::If, &[test, yes, no]) => {
                Ok(store.to_number(test).map(|test| if test != 0 { yes } else { no }))
            }
            (Op::Cast, &[value]) => self.cast(value, ty, owner, is_final),
            (Op::BitOf, &[whole, place]) => Ok(Some(store.bit_of(whole, store.node(place).start))),
            (Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge, &[left, right]) => {
                Ok(compare(store, op, left, right).map(ValueId::bit))
            }
            (Op::Not, &[value]) => {
                Ok(store.to_number(value).map(|number| store.int((number == 0).into())))
            }
            (
                Op::Add
                | Op::Sub
                | Op::Mul
                | Op::Div
                | Op::And
                | Op::Or
                | Op::Xor
                | Op::Shl
                | Op::Sra
                | Op::Srl,
                &[left, right],
            ) => match (store.to_number(left), store.to_number(right)) {
                (Some(left), Some(right)) => self.arithmetic(op, left, right).map(Some),
                _ => Ok(None),
            },
            (Op::LogTwo, &[value]) => match store.to_number(value) {
                Some(number @ ..=0) => {
                    Err(self.fail(BAD_OPERATION, format!("`!logtwo({number})` has no value")))
                }
                number => Ok(number.map(|number| store.int(number.ilog2().into()))),
            },
            (Op::Initialized, &[value]) => Ok(store
                .has(value, flag::CONCRETE)
                .then(|| store.int((value != ValueId::UNSET).into()))),
            (Op::Isa, &[value, wanted]) => Ok(is_a(store, value, TypeId(store.node(wanted).start))
                .map(|answer| store.int(answer.into()))),
            (Op::Exists, &[name, wanted]) => {
                let wanted = TypeId(store.node(wanted).start);
                let Some(found) = self.find_record(name, owner, is_final) else { return Ok(None) };
                let store = &mut self.store;
                let exists = found
                    .is_some_and(|def| store.is_a(store.type_of(store.def(def).value), wanted));
                Ok(Some(store.int(exists.into())))
            }
            (Op::Size | Op::Empty, &[value]) => Ok(size(store, value).map(|size| match op {
                Op::Size => store.int(size.into()),
                _ => store.int((size == 0).into()),
            })),
            (Op::Foreach | Op::Filter | Op::Foldl, _) => {
                self.recurse(2, |this| this.iterate(op, ty, operands, owner))
            }
            (Op::Instances, &[pattern]) if owner == Owner::None || is_final => {
                self.instances(pattern, ty)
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
                    self.expose(value)?;
                    return Ok(self
                        .store
                        .convert(value, ty)
                        .or_else(|| self.store.cast(value, ty))
                        .unwrap_or(value));
                }
                None => {
                    self.expose(test)?;
                    return Ok(self.store.compound(Op::Cond, ty, &self.stack[base..]));
                }
            }
        }
        let whole = self.store.compound(Op::Cond, ty, &self.stack[base..]);
        let diagnostic =
            Diagnostic::new(BAD_OPERATION, format!("no condition holds in `{}`", self.show(whole)));
        Err(self
            .reporter
            .raise(diagnostic.help("end it with an arm for the other cases: `true: ...`")))
    }

    #[inline]
    fn arithmetic(&mut self, op: Op, left: i64, right: i64) -> EvalResult<ValueId> {
        let shift = u32::try_from(right).ok().filter(|&shift| shift < 64);
        let result = match op {
            Op::Add => Some(left.wrapping_add(right)),
            Op::Sub => Some(left.wrapping_sub(right)),
            Op::Mul => Some(left.wrapping_mul(right)),
            Op::Div => left.checked_div(right),
            Op::And => Some(left & right),
            Op::Or => Some(left | right),
            Op::Shl => shift.map(|shift| left << shift),
            Op::Sra => shift.map(|shift| left >> shift),
            Op::Srl => shift.map(|shift| (left as u64 >> shift) as i64),
            _ => Some(left ^ right),
        };
        result.map(|result| self.store.int(result)).ok_or_else(|| {
            let reason = match op {
                Op::Div if right == 0 => "divides by zero",
                Op::Div => "does not fit in 64 bits",
                _ => "shifts by an amount outside 0...63",
            };
            self.fail(BAD_OPERATION, format!("`!{}({left}, {right})` {reason}", op.name()))
        })
    }

    #[inline]
    fn field(&mut self, record: ValueId, name: ValueId, owner: Owner) -> Folded {
        let Some(def) = self.store.as_def(record) else { return Ok(None) };
        if owner == Owner::Finishing(def) {
            let (record, name) = (self.show(record), self.store.str_of(name));
            let diagnostic = Diagnostic::new(
                SELF_REFERENCE,
                format!("`{record}` reads `{record}.{name}` before it is finished"),
            );
            return Err(self
                .reporter
                .raise(diagnostic.help(format!("within the record, write plain `{name}`"))));
        }
        Ok(self
            .store
            .field_of(def, name)
            .filter(|&value| !value.is_open() || self.store.has(value, flag::CONCRETE)))
    }

    fn cast(&mut self, value: ValueId, ty: TypeId, owner: Owner, is_final: bool) -> Folded {
        let store = &mut self.store;
        if ty == TypeId::STRING {
            if let Some(def) = store.as_def(value) {
                return Ok(Some(store.def(def).name).filter(|&name| store.is_text(name)));
            } else if let Some(number) = store.to_number(value) {
                return Ok(Some(store.string(number.to_string().as_bytes())));
            }
        }
        if !store.is_text(value) || !store.is_record_type(ty) {
            return Ok(store.convert(value, ty));
        }
        match self.find_record(value, owner, is_final) {
            None => Ok(None),
            Some(None) => Err(self.no_such_record(value)),
            Some(Some(def)) => {
                let record = self.store.def(def).value;
                if self.store.is_a(self.store.type_of(record), ty) {
                    return Ok(Some(record));
                }
                let (record, wanted) = (self.show_typed(record), self.store.type_name(ty));
                Err(self.fail(TYPE_MISMATCH, format!("cannot cast {record} to `{wanted}`")))
            }
        }
    }

    /// Whether a record of this name exists, if that can be said yet.
    fn find_record(
        &mut self,
        name: ValueId,
        owner: Owner,
        is_final: bool,
    ) -> Option<Option<DefId>> {
        if !self.store.is_text(name) {
            return None;
        }
        let key = self.store.in_form(Op::Str, name);
        match (self.store.def_named(key), owner) {
            (Some(def), _) => Some(Some(def)),
            (None, Owner::Finishing(def)) if self.store.def(def).name == name => {
                is_final.then_some(Some(def))
            }
            _ => is_final.then_some(None),
        }
    }

    #[cold]
    fn no_such_record(&mut self, name: ValueId) -> Raised {
        if self.is_poisoned(name) {
            return Raised;
        }
        let store = &self.store;
        let name = store.str_of(name);
        let diagnostic =
            Diagnostic::new(UNKNOWN_NAME, format!("`!cast` finds no record named `{name}`"));
        let help = match nearest(
            name,
            store.finished.iter().map(|&def| store.str_of(store.def(def).name)),
        ) {
            Some(meant) if !self.reporter.is_guarded => format!("did you mean `{meant}`?"),
            _ => "a record must be defined before the one that refers to it".into(),
        };
        self.store.steps += self.store.finished.len() as u64 * 16;
        self.reporter.raise(diagnostic.help(help))
    }
}

/// Numbers and strings have an order; defs are only equal or not.
pub(super) fn compare(store: &Store, op: Op, left: ValueId, right: ValueId) -> Option<bool> {
    let order = match (store.op(left), store.op(right)) {
        (Op::Def, Op::Def) if matches!(op, Op::Eq | Op::Ne) => left.cmp(&right),
        (Op::Str | Op::Code, Op::Str | Op::Code) if left == right => Ordering::Equal,
        (Op::Str, Op::Str) if matches!(op, Op::Eq | Op::Ne) => Ordering::Less,
        (Op::Str | Op::Code, Op::Str | Op::Code) => store.text_of(left).cmp(store.text_of(right)),
        _ => store.to_number(left)?.cmp(&store.to_number(right)?),
    };
    Some(match op {
        Op::Eq => order.is_eq(),
        Op::Ne => order.is_ne(),
        Op::Lt => order.is_lt(),
        Op::Le => order.is_le(),
        Op::Gt => order.is_gt(),
        _ => order.is_ge(),
    })
}

/// A record that is not yet known may turn out to be of a narrower class.
fn is_a(store: &Store, value: ValueId, wanted: TypeId) -> Option<bool> {
    let ty = store.type_of(value);
    if value == ValueId::UNSET {
        None
    } else if store.converts(ty, wanted) {
        Some(true)
    } else {
        let is_decided = !store.is_record_type(wanted)
            || store.op(value) == Op::Def
            || (!store.converts(wanted, ty) && store.has(value, flag::CONCRETE));
        is_decided.then_some(false)
    }
}

fn size(store: &Store, value: ValueId) -> Option<u32> {
    let node = store.node(value);
    match node.op {
        Op::List | Op::Str | Op::Code => Some(node.len),
        Op::Dag => Some(node.len / 2 - 1),
        _ => None,
    }
}
