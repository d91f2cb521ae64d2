//! The instructions of each expression. A register of the wrong class here does not compile.

use tdgen::Operand;

use super::{Selector, Value};
use crate::{
    language::{Expr, MEMORY_WORDS, Op, Relation},
    x64::{
        mask,
        typed::{
            Instr, build,
            class::{GR8, OnlyRAX, OnlyRCX, OnlyRDI, OnlyRDX, OnlyRSI},
            mem,
        },
    },
};

// Values of the operand `cond`.
const EQUAL: i64 = 4;
const UNEQUAL: i64 = 5;
const UNSIGNED_AT_MOST: i64 = 6;
const LESS: i64 = 12;
const AT_MOST: i64 = 14;

impl Selector {
    pub(super) fn expr(&mut self, expr: &Expr) -> Value {
        match expr {
            Expr::Const(value) => self.constant(*value),
            Expr::Var(var) => self.variables.get(var).copied().unwrap_or_else(|| self.constant(0)),
            Expr::Load(index) => {
                let at = self.address(index);
                self.define(|value| build::LOAD(value, at))
            }
            Expr::Binary(op, left, right) => {
                let (a, b) = (self.expr(left), self.expr(right));
                self.binary(*op, a, b)
            }
        }
    }

    /// Sets the flags, and returns the `cond` under which an expression is not 0.
    pub(super) fn condition(&mut self, expr: &Expr) -> i64 {
        if let Expr::Binary(Op::Compare(relation), left, right) = expr {
            let (a, b) = (self.expr(left), self.expr(right));
            return self.compare(*relation, a, b);
        }
        let value = self.expr(expr);
        self.push(build::CMPri(value, 0));
        UNEQUAL
    }

    pub(super) fn address(&mut self, index: &Expr) -> mem {
        let index = self.expr(index);
        let index = self.define(|masked| build::ANDri(masked, index, MEMORY_WORDS as i64 - 1));
        mem { base: self.memory.into(), scale: 8, index: Some(index), disp: 0 }
    }

    fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        match op {
            Op::Add => self.define(|sum| build::ADDrr(sum, a, b)),
            Op::Sub => self.define(|difference| build::SUBrr(difference, a, b)),
            Op::Mul => self.define(|product| build::IMUL(product, a, b)),
            Op::And => self.define(|bits| build::ANDrr(bits, a, b)),
            Op::Or => self.define(|bits| build::ORrr(bits, a, b)),
            Op::Xor => self.define(|bits| build::XORrr(bits, a, b)),
            Op::Shl => self.shift(build::SHL, a, b),
            Op::Shr => self.shift(build::SAR, a, b),
            Op::Div => self.divide(a, b).0,
            Op::Rem => self.divide(a, b).1,
            Op::Compare(relation) => {
                let when = self.compare(relation, a, b);
                let byte: GR8 = self.define(|byte| build::SETCC(byte, when));
                self.define(|wide| build::MOVZX(wide, byte))
            }
            Op::Call(function) => {
                let callee = self.constant(function as usize as i64);
                let (a, b): (OnlyRDI, OnlyRSI) = (self.copy(a), self.copy(b));
                let preserved = [Operand::reg_mask(mask::CSR)];
                self.define(|result: OnlyRAX| build::CALL(result, callee, a, b, &preserved)).into()
            }
        }
    }

    fn constant(&mut self, value: i64) -> Value {
        self.define(|result| build::MOVri(result, value))
    }

    fn compare(&mut self, relation: Relation, a: Value, b: Value) -> i64 {
        self.push(build::CMPrr(a, b));
        match relation {
            Relation::Equal => EQUAL,
            Relation::Unequal => UNEQUAL,
            Relation::Less => LESS,
            Relation::AtMost => AT_MOST,
        }
    }

    fn shift(
        &mut self,
        instr: fn(Value, Value, OnlyRCX) -> Instr,
        a: Value,
        count: Value,
    ) -> Value {
        let count = self.copy(count);
        self.define(|shifted| instr(shifted, a, count))
    }

    /// The quotient and the remainder. `IDIV` traps on a divisor of 0, and may on one of -1. For both
    /// of those, the quotient is the product and the remainder is 0.
    fn divide(&mut self, a: Value, b: Value) -> (Value, Value) {
        let successor: Value = self.define(|sum| build::ADDri(sum, b, 1));
        self.push(build::CMPri(successor, 1));
        let [special, usual] = self.branch(UNSIGNED_AT_MOST);
        let join = self.function.add_block();

        self.block = special;
        let results = [self.binary(Op::Mul, a, b), self.constant(0)];
        self.jump(join, &results);

        self.block = usual;
        let dividend: OnlyRAX = self.copy(a);
        let remainder: OnlyRDX = self.function.add_typed_reg();
        let quotient: OnlyRAX =
            self.define(|quotient| build::IDIV(quotient, remainder, dividend, b));
        self.jump(join, &[quotient.into(), remainder.into()]);

        self.block = join;
        (self.parameter(), self.parameter())
    }
}
