//! What each bang operator takes and gives.
//!
//! A new operator has a variant and a name in `lang/op.rs`, an arm in [`Signature::of`], and its
//! folding in `lang/eval`. Most need no more here than [`unary`] or [`binary`]. One whose types
//! depend on each other has a method of its own, in a file beside this one. One that binds a
//! variable goes wherever `Op::Filter` is named, since the compiler will not ask for it there.

use core::ops::RangeInclusive;

use super::Call;
use crate::lang::{
    eval::EvalResult,
    lower::Lowerer,
    op::Op,
    store::{TypeId, ValueId},
};

pub(super) struct Signature {
    /// How many operands it takes.
    pub(super) arity: RangeInclusive<usize>,
    pub(super) type_argument: TypeArgument,
    pub(super) typing: Typing,
}

/// Whether it is written as `!name<type>(...)`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeArgument {
    Never,
    Required,
    OptionalClass,
}

/// How the operands are checked, and the result's type is found.
#[derive(Clone, Copy)]
pub(super) enum Typing {
    /// One operand. As in llvm-tblgen its type is not checked: a wrong one is just never folded.
    Unary {
        result: TypeId,
    },
    /// An operand that can become a `first`, then one or more that can become a `rest`.
    Binary {
        first: TypeId,
        rest: TypeId,
        result: TypeId,
    },
    Custom(Method),
}

/// Lowers the operands of a call that has the right number of them, and applies the operator.
type Method = fn(&mut Lowerer, &Call<'_>) -> EvalResult<ValueId>;

/// The most operands of an operator that takes any number.
pub(super) const MANY: usize = usize::MAX;

const BIT: TypeId = TypeId::BIT;
const INT: TypeId = TypeId::INT;
const STRING: TypeId = TypeId::STRING;
const DAG: TypeId = TypeId::DAG;
const RECORD: TypeId = TypeId::ANY_RECORD;

impl Signature {
    pub(super) fn of(op: Op) -> Self {
        use TypeArgument::{OptionalClass, Required};
        match op {
            // Numbers.
            Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor => variadic(INT),
            Op::Sub | Op::Div | Op::Shl | Op::Sra | Op::Srl => binary(INT, INT, INT),
            Op::Not | Op::LogTwo => unary(INT),

            // Strings.
            Op::StrConcat => variadic(STRING),
            Op::ToLower | Op::ToUpper => unary(STRING),
            Op::Match => binary(STRING, STRING, BIT),
            Op::Substr => custom(2..=3, Lowerer::substr),
            Op::Find => custom(2..=3, Lowerer::find),
            Op::Interleave => custom(2..=2, Lowerer::interleave),

            // Lists.
            Op::Size | Op::Empty => custom(1..=1, Lowerer::size_or_empty),
            Op::Head | Op::Tail | Op::ListFlatten => custom(1..=1, Lowerer::head_tail_or_flatten),
            Op::ListConcat => custom(2..=MANY, Lowerer::concat_or_remove),
            Op::ListRemove => custom(2..=2, Lowerer::concat_or_remove),
            Op::ListSplat => custom(2..=2, Lowerer::list_splat),
            Op::Range => custom(1..=3, Lowerer::range_operator),
            Op::Foreach | Op::Filter | Op::Sort => custom(3..=3, Lowerer::for_each_element),
            Op::Foldl => custom(5..=5, Lowerer::foldl),

            // Dags.
            Op::Con => variadic(DAG),
            Op::MakeDag => custom(3..=3, Lowerer::make_dag),
            Op::GetDagOperator => custom(1..=1, Lowerer::get_dag_operator).with(OptionalClass),
            Op::SetDagOperator => binary(DAG, RECORD, DAG),
            Op::GetDagOpName => unary(STRING),
            Op::SetDagOpName => binary(DAG, STRING, DAG),
            Op::GetDagArg => custom(2..=2, Lowerer::get_dag_arg).with(Required),
            Op::GetDagName => binary(DAG, INT, STRING),
            Op::SetDagArg | Op::SetDagName => custom(3..=3, Lowerer::set_dag_arg_or_name),

            // Values of any type.
            Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge => {
                custom(2..=2, Lowerer::comparison)
            }
            Op::If | Op::Subst => custom(3..=3, Lowerer::if_or_subst),
            Op::Initialized => unary(INT),
            Op::Repr => unary(STRING),
            Op::Cast => custom(1..=1, Lowerer::cast).with(Required),
            Op::Isa | Op::Exists => custom(1..=1, Lowerer::isa_or_exists).with(Required),
            Op::Instances => custom(0..=1, Lowerer::instances).with(Required),

            // These are listed, so that the compiler asks for the signature of a new operator.
            Op::Cond
            | Op::Switch
            | Op::Unset
            | Op::Bit
            | Op::Int
            | Op::Str
            | Op::Code
            | Op::Def
            | Op::Var
            | Op::Anonymous
            | Op::Failed
            | Op::Bits
            | Op::List
            | Op::Dag
            | Op::Instance
            | Op::BitOf
            | Op::Field
            | Op::Element
            | Op::Slice
            | Op::ArmAsInt
            | Op::IndexRange => unreachable!("{op:?} is not written as `!name(operands)`"),
        }
    }

    fn new(arity: RangeInclusive<usize>, typing: Typing) -> Self {
        Self { arity, type_argument: TypeArgument::Never, typing }
    }

    fn with(self, type_argument: TypeArgument) -> Self {
        Self { type_argument, ..self }
    }
}

fn unary(result: TypeId) -> Signature {
    Signature::new(1..=1, Typing::Unary { result })
}

fn binary(first: TypeId, second: TypeId, result: TypeId) -> Signature {
    Signature::new(2..=2, Typing::Binary { first, rest: second, result })
}

/// Two or more operands of the result's type. The evaluator sees only pairs.
fn variadic(ty: TypeId) -> Signature {
    Signature::new(2..=MANY, Typing::Binary { first: ty, rest: ty, result: ty })
}

fn custom(arity: RangeInclusive<usize>, method: Method) -> Signature {
    Signature::new(arity, Typing::Custom(method))
}
