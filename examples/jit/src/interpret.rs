//! Runs a program slowly and plainly. Compiled code must agree with this.

use std::collections::BTreeMap;

use crate::language::{Expr, MEMORY_WORDS, Memory, Op, Program, Relation, Stmt, Var};

pub fn interpret(program: &Program, memory: &mut Memory, a: i64, b: i64) -> i64 {
    let mut state = State { variables: BTreeMap::from([(Var(0), a), (Var(1), b)]), memory };
    state.run(&program.body);
    state.evaluate(&program.result)
}

struct State<'a> {
    variables: BTreeMap<Var, i64>,
    memory: &'a mut Memory,
}

impl State<'_> {
    fn run(&mut self, statements: &[Stmt]) {
        for statement in statements {
            match statement {
                Stmt::Set(var, value) => {
                    self.variables.insert(*var, self.evaluate(value));
                }
                Stmt::Store { index, value } => {
                    let index = self.index(index);
                    self.memory[index] = self.evaluate(value);
                }
                Stmt::If { condition, then, otherwise } => {
                    self.run(if self.evaluate(condition) != 0 { then } else { otherwise });
                }
                Stmt::While { condition, body } => {
                    while self.evaluate(condition) != 0 {
                        self.run(body);
                    }
                }
            }
        }
    }

    fn evaluate(&self, expr: &Expr) -> i64 {
        match expr {
            Expr::Const(value) => *value,
            Expr::Var(var) => self.variables.get(var).copied().unwrap_or(0),
            Expr::Load(index) => self.memory[self.index(index)],
            Expr::Binary(op, left, right) => apply(*op, self.evaluate(left), self.evaluate(right)),
        }
    }

    fn index(&self, index: &Expr) -> usize {
        self.evaluate(index) as usize % MEMORY_WORDS
    }
}

fn apply(op: Op, a: i64, b: i64) -> i64 {
    match op {
        Op::Add => a.wrapping_add(b),
        Op::Sub => a.wrapping_sub(b),
        Op::Mul => a.wrapping_mul(b),
        Op::Div | Op::Rem if b == 0 => 0,
        Op::Div => a.wrapping_div(b),
        Op::Rem => a.wrapping_rem(b),
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::Shl => a.wrapping_shl(b as u32),
        Op::Shr => a.wrapping_shr(b as u32),
        Op::Compare(Relation::Equal) => (a == b).into(),
        Op::Compare(Relation::Unequal) => (a != b).into(),
        Op::Compare(Relation::Less) => (a < b).into(),
        Op::Compare(Relation::AtMost) => (a <= b).into(),
        Op::Call(function) => function(a, b),
    }
}
