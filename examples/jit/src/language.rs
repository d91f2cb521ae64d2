//! A small language of 64-bit integers, with branches, loops, memory and calls into Rust.

/// What `Load` and `Store` reach. An index wraps around, so the length is a power of two.
pub type Memory = [i64; MEMORY_WORDS];
pub const MEMORY_WORDS: usize = 64;

/// A function of two arguments.
#[derive(Clone, Debug)]
pub struct Program {
    pub body: Vec<Stmt>,
    pub result: Expr,
}

/// A variable. Numbers 0 and 1 start as the arguments, and all others as 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Var(pub u32);

/// A condition holds unless it is 0.
#[derive(Clone, Debug)]
pub enum Stmt {
    Set(Var, Expr),
    Store { index: Expr, value: Expr },
    If { condition: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt> },
    While { condition: Expr, body: Vec<Stmt> },
}

#[derive(Clone, Debug)]
pub enum Expr {
    Const(i64),
    Var(Var),
    Load(Box<Expr>),
    /// The left operand is evaluated first.
    Binary(Op, Box<Expr>, Box<Expr>),
}

/// None of these fails. Results wrap, a shift counts modulo 64, and a divisor of 0 gives 0.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    /// Gives 1 or 0.
    Compare(Relation),
    Call(extern "C" fn(i64, i64) -> i64),
}

#[derive(Clone, Copy, Debug)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
}

impl Op {
    /// `Op::Add.of(x, 1)` is the expression `x + 1`.
    pub fn of(self, left: impl Into<Expr>, right: impl Into<Expr>) -> Expr {
        Expr::Binary(self, Box::new(left.into()), Box::new(right.into()))
    }
}

impl From<i64> for Expr {
    fn from(value: i64) -> Self {
        Self::Const(value)
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self::Var(var)
    }
}
