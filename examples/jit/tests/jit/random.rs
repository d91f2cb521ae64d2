//! Random programs that end, and whose result depends on every variable.

use fastrand::Rng;
use jit::language::{Expr, Op, Program, Relation, Stmt, Var};

/// More than the machine has registers. The counters of loops follow them.
const VARIABLES: u32 = 18;

const OPS: [Op; 15] = [
    Op::Add,
    Op::Sub,
    Op::Mul,
    Op::Div,
    Op::Rem,
    Op::And,
    Op::Or,
    Op::Xor,
    Op::Shl,
    Op::Shr,
    Op::Compare(Relation::Equal),
    Op::Compare(Relation::Unequal),
    Op::Compare(Relation::Less),
    Op::Compare(Relation::AtMost),
    Op::Call(mix),
];

/// Its result shows whether the stack was aligned, as the convention demands.
extern "C" fn mix(a: i64, b: i64) -> i64 {
    let aligned = 0_u128;
    let misalignment = std::hint::black_box(&raw const aligned).addr() % align_of::<u128>();
    a.wrapping_mul(31).wrapping_sub(b.rotate_left(7)) ^ misalignment as i64
}

pub fn program(seed: u64) -> Program {
    let rng = &mut Rng::with_seed(seed);
    let start = |number| Stmt::Set(Var(number), Op::Call(mix).of(Var(number - 2), rng.i64(..)));
    let mut body: Vec<Stmt> = (2..VARIABLES).map(start).collect();
    body.extend(statements(rng, 8, 2));
    let result = (0..VARIABLES).fold(0.into(), |sum, it| Op::Add.of(Op::Mul.of(sum, 3), Var(it)));
    Program { body, result }
}

fn statements(rng: &mut Rng, count: usize, depth: u32) -> Vec<Stmt> {
    let mut body = Vec::new();
    for _ in 0..count {
        match rng.u32(0..8) {
            0 if depth > 0 => {
                let [then, otherwise] = [3, 2].map(|count| statements(rng, count, depth - 1));
                body.push(Stmt::If { condition: expr(rng, 1), then, otherwise });
            }
            1 if depth > 0 => {
                let (counter, mut repeated) =
                    (Var(VARIABLES + depth), statements(rng, 4, depth - 1));
                repeated.push(Stmt::Set(counter, Op::Sub.of(counter, 1)));
                body.push(Stmt::Set(counter, rng.i64(0..4).into()));
                body.push(Stmt::While { condition: counter.into(), body: repeated });
            }
            2 => body.push(Stmt::Store { index: expr(rng, 1), value: expr(rng, 1) }),
            _ => {
                let depth = rng.u32(0..3);
                body.push(Stmt::Set(Var(rng.u32(0..VARIABLES)), expr(rng, depth)));
            }
        }
    }
    body
}

fn expr(rng: &mut Rng, depth: u32) -> Expr {
    match (depth, rng.u32(0..8)) {
        (0, 0) => rng.i64(-2..3).into(),
        (0, _) => Var(rng.u32(0..VARIABLES)).into(),
        (_, 0) => Expr::Load(expr(rng, depth - 1).into()),
        _ => rng.choice(OPS).unwrap().of(expr(rng, depth - 1), expr(rng, depth - 1)),
    }
}
