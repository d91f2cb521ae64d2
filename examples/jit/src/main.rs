//! Compiles Euclid's algorithm, lists its code, and runs it.

use jit::{
    Error,
    language::{MEMORY_WORDS, Op, Program, Stmt, Var},
};

extern "C" fn report(a: i64, b: i64) -> i64 {
    println!("Rust is called with {a} and {b}");
    a
}

fn main() -> Result<(), Error> {
    let (a, b, rest) = (Var(0), Var(1), Var(2));
    let step = vec![
        Stmt::Set(rest, Op::Rem.of(a, b)),
        Stmt::Set(a, Op::Call(report).of(b, rest)),
        Stmt::Set(b, rest.into()),
    ];
    let gcd =
        Program { body: vec![Stmt::While { condition: b.into(), body: step }], result: a.into() };

    let (code, mut offset) = (jit::compile(&gcd)?, 0);
    for (bytes, text) in jit::encode::listing(&code)? {
        let hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        println!("{offset:4}  {hex:20}  {text}");
        offset += bytes.len();
    }

    let result = jit::load(&gcd)?.call(&mut [0; MEMORY_WORDS], 1071, 462);
    println!("gcd(1071, 462) = {result}");
    Ok(())
}
