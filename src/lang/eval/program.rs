//! Compiling the body of a `!foreach`, `!filter` or `!foldl`, so that a loop over known items makes
//! none of the values in between. [`run`](super::program_run) has the other half.
//!
//! Resolving goes in stages. The body first gets the resolver's variables, and then each item; a body
//! within it is rewritten for each outer item, and so on. Each stage folds whatever it can. A program
//! has the resolver's stage as a list of *invariants*, which are the largest parts that mention no
//! variable of a loop, and works out the rest only when all is known.
//!
//! So it must refuse a body in which that delay could be seen: one in which an earlier stage would
//! make a record, fail, or drop a part that might do either.

use alloc::{boxed::Box, vec::Vec};

use crate::lang::{
    op::Op,
    store::{Store, TypeId, ValueId},
};

/// Larger bodies are not compiled. This bounds the time to compile one, and the stack to run it.
const MOST_DEPTH: u16 = 24;
const MOST_PRINTED_LEN: u32 = 2000;
/// How many variables may be bound at once.
pub(super) const MOST_VARIABLES: usize = 8;

pub(super) struct Program {
    /// In the order in which resolving would meet them.
    pub(super) invariants: Vec<ValueId>,
    pub(super) body: Expr,
    /// How many parts the body has.
    pub(super) size: u64,
}

pub(super) enum Expr {
    Closed(ValueId),
    /// By its position in [`Program::invariants`].
    Invariant(usize),
    /// By its position among those that are bound, the outermost first.
    Variable(usize),
    Field(Box<Expr>, ValueId),
    Isa(Box<Expr>, TypeId),
    If(Box<[Expr; 3]>),
    /// `!and` and `!or` skip their second operand if the first decides.
    Binary(Op, TypeId, Box<[Expr; 2]>),
    /// One of one or three operands.
    Operator(Op, TypeId, Vec<Expr>),
    /// A list or a `Class<...>`, with the value as it was written.
    Literal(ValueId, Vec<Expr>),
    Loop(Box<Loop>),
}

/// A binder within the body.
pub(super) struct Loop {
    pub(super) op: Op,
    pub(super) ty: TypeId,
    /// Only a `!foldl` has one.
    pub(super) start: Option<Expr>,
    pub(super) list: Expr,
    /// The position of its first variable.
    pub(super) variable: usize,
    pub(super) body: Expr,
}

impl Program {
    /// For a body and the names that its binder binds. `None` if it must be resolved in stages.
    pub(super) fn compile(store: &Store, body: ValueId, names: &[ValueId]) -> Option<Self> {
        let node = store.node(body);
        if node.depth > MOST_DEPTH || node.printed_len() > MOST_PRINTED_LEN {
            return None;
        }
        let mut compiler = Compiler { store, bound: Vec::new(), invariants: Vec::new(), size: 0 };
        let place = Place { level: 1, takes_literal: true };
        compiler.bind(names, place.level)?;
        let body = compiler.expr(body, place)?;
        Some(Self { invariants: compiler.invariants, body, size: compiler.size })
    }
}

struct Compiler<'a> {
    store: &'a Store,
    /// Each name, with the level of its loop.
    bound: Vec<(ValueId, Level)>,
    invariants: Vec<ValueId>,
    size: u64,
}

/// The stage at which something becomes known: 0 for the resolver's, 1 for the outermost loop's.
type Level = u32;

/// Where in the body a part stands.
#[derive(Clone, Copy)]
struct Place {
    /// That of the innermost loop around it.
    level: Level,
    /// Whether all of a list that is written here ends up in the result. `!size` and its like would
    /// take it apart before its items are known.
    takes_literal: bool,
}

impl Compiler<'_> {
    /// Fails for a name that is bound already, since a stage would capture it.
    fn bind(&mut self, names: &[ValueId], level: Level) -> Option<()> {
        for &name in names {
            if self.position_of(name).is_some() || self.bound.len() == MOST_VARIABLES {
                return None;
            }
            self.bound.push((name, level));
        }
        Some(())
    }

    fn position_of(&self, name: ValueId) -> Option<usize> {
        self.bound.iter().position(|&(bound, _)| bound == name)
    }

    /// That of the innermost variable that a value mentions.
    fn level(&self, id: ValueId) -> Level {
        let mut level = 0;
        if let Some(name) = self.store.as_variable(id) {
            level = self.position_of(name).map_or(0, |position| self.bound[position].1);
        } else if id.is_open() && self.store.op(id).has_operands() {
            for &operand in self.store.operands_of(id) {
                level = level.max(self.level(operand));
            }
        }
        level
    }

    fn expr(&mut self, id: ValueId, place: Place) -> Option<Expr> {
        self.size += 1;
        let (store, level) = (self.store, self.level(id));
        if !id.is_open() {
            return Some(Expr::Closed(id));
        } else if level == 0 {
            self.invariants.push(id);
            return Some(Expr::Invariant(self.invariants.len() - 1));
        } else if let Some(name) = store.as_variable(id) {
            return self.position_of(name).map(Expr::Variable);
        }
        let (op, ty, operands) = (store.op(id), store.type_of(id), store.operands_of(id));
        // Any other part is worked out at an earlier stage, even if the loop then has no items.
        let may_be_seen = level == place.level;
        let taken_apart = Place { takes_literal: false, ..place };
        Some(match (op, operands) {
            (Op::If | Op::And | Op::Or, &[test, ..]) if self.level(test) < level => return None,
            (Op::If, &[test, yes, no]) => {
                let test = self.expr(test, taken_apart)?;
                Expr::If(Box::new([test, self.expr(yes, place)?, self.expr(no, place)?]))
            }
            (Op::And | Op::Or | Op::Element, _) => self.operator(op, ty, operands, taken_apart)?,
            (Op::Field, &[record, name]) => {
                Expr::Field(Box::new(self.expr(record, taken_apart)?), name)
            }
            (Op::Isa, &[value, wanted]) => {
                Expr::Isa(Box::new(self.expr(value, taken_apart)?), store.operand_type(wanted))
            }
            (Op::List, _) if place.takes_literal => Expr::Literal(id, self.each(operands, place)?),
            (Op::Instance, _) if may_be_seen => {
                Expr::Literal(id, self.each(operands, taken_apart)?)
            }
            (Op::ListConcat, _) => self.operator(op, ty, operands, place)?,
            (Op::Foreach | Op::Filter, &[name, list, body]) => {
                self.inner_loop(id, None, list, &[name], body, place)?
            }
            (Op::Foldl, &[start, list, total, item, body]) => {
                self.inner_loop(id, Some(start), list, &[total, item], body, place)?
            }
            _ if never_fails(op) || may_be_seen && waits_for_all_operands(op) => {
                self.operator(op, ty, operands, taken_apart)?
            }
            _ => return None,
        })
    }

    fn operator(&mut self, op: Op, ty: TypeId, operands: &[ValueId], place: Place) -> Option<Expr> {
        Some(match <Box<[Expr; 2]>>::try_from(self.each(operands, place)?) {
            Ok(pair) => Expr::Binary(op, ty, pair),
            Err(exprs) => Expr::Operator(op, ty, exprs),
        })
    }

    fn each(&mut self, operands: &[ValueId], place: Place) -> Option<Vec<Expr>> {
        let mut exprs = Vec::with_capacity(operands.len());
        for &operand in operands {
            exprs.push(self.expr(operand, place)?);
        }
        Some(exprs)
    }

    fn inner_loop(
        &mut self,
        id: ValueId,
        start: Option<ValueId>,
        list: ValueId,
        names: &[ValueId],
        body: ValueId,
        place: Place,
    ) -> Option<Expr> {
        // An earlier stage would unroll it.
        if self.level(list) < place.level {
            return None;
        }
        let taken_apart = Place { takes_literal: false, ..place };
        let start = match start {
            Some(start) => Some(self.expr(start, taken_apart)?),
            None => None,
        };
        let (list, variable) = (self.expr(list, taken_apart)?, self.bound.len());
        let inner = Place { level: place.level + 1, takes_literal: true };
        self.bind(names, inner.level)?;
        let body = self.expr(body, inner)?;
        self.bound.truncate(variable);
        let (op, ty) = (self.store.op(id), self.store.type_of(id));
        Some(Expr::Loop(Box::new(Loop { op, ty, start, list, variable, body })))
    }
}

/// With operands that do not suit it, such an operator only waits.
fn never_fails(op: Op) -> bool {
    use Op::{Add, Empty, Eq, Ge, Gt, Le, Lt, Mul, Ne, Not, Size, StrConcat, Sub, Xor};
    matches!(
        op,
        Add | Sub | Mul | Xor | Not | Eq | Ne | Lt | Le | Gt | Ge | Size | Empty | StrConcat
    )
}

/// Of the others, those that no stage folds while an operand is unknown.
fn waits_for_all_operands(op: Op) -> bool {
    matches!(op, Op::Div | Op::Shl | Op::Sra | Op::Srl | Op::Range | Op::Cast | Op::Head | Op::Tail)
}
