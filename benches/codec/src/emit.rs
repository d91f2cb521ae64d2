//! The module `emit` beside dynasm, on RISC-V. Both know the opcodes when they are compiled, and get
//! the registers and the numbers only when they run.

use std::hint::black_box;

use dynasmrt::{DynasmApi, SimpleAssembler, dynasm};
use tdgen::{
    EmitError, PhysReg,
    bundled::riscv::{TARGET, emit},
};

use crate::Timer;

const STEPS: usize = 20_000;
const INSTS_IN_A_STEP: usize = 4;

/// The operands of a load, two additions and a store.
struct Step<Reg> {
    value: Reg,
    base: Reg,
    other: Reg,
    offset: i32,
}

pub fn compare(passes: u32) {
    let step = |number: usize| Step {
        value: (number % 31) as u8,
        base: (number % 29) as u8,
        other: (number % 23) as u8,
        offset: (number % 4093) as i32 - 2048,
    };
    let numbered: Vec<_> = (0..STEPS).map(step).collect();
    let reg = |number: u8| TARGET.reg_named(&format!("X{number}")).unwrap().id();
    let named = numbered.iter().map(|it| Step {
        value: reg(it.value),
        base: reg(it.base),
        other: reg(it.other),
        offset: it.offset,
    });
    let named: Vec<_> = named.collect();
    assert_eq!(with_tdgen(&named).unwrap(), with_dynasm(&numbered));

    println!("RISCV: {} instructions whose opcodes are constants", STEPS * INSTS_IN_A_STEP);
    let timer = Timer { passes, count: STEPS * INSTS_IN_A_STEP };
    timer.measure("emit", "tdgen", || with_tdgen(black_box(&named)).unwrap().len() / 4);
    timer.measure("emit", "dynasm", || with_dynasm(black_box(&numbered)).len() / 4);
}

#[inline(never)]
fn with_tdgen(steps: &[Step<PhysReg>]) -> Result<Vec<u8>, EmitError> {
    let mut code = Vec::new();
    for &Step { value, base, other, offset } in steps {
        code.extend_from_slice(&emit::LD(value, base, offset.into())?);
        code.extend_from_slice(&emit::ADD(value, value, other)?);
        code.extend_from_slice(&emit::ADDI(other, value, offset.into())?);
        code.extend_from_slice(&emit::SD(other, base, offset.into())?);
    }
    Ok(code)
}

#[inline(never)]
#[allow(clippy::useless_conversion, reason = "the macro converts each register")]
fn with_dynasm(steps: &[Step<u8>]) -> Vec<u8> {
    let mut code = SimpleAssembler::new();
    for &Step { value, base, other, offset } in steps {
        dynasm!(code
            ; .arch riscv64
            ; ld X(value), [X(base), offset]
            ; add X(value), X(value), X(other)
            ; addi X(other), X(value), offset
            ; sd X(other), [X(base), offset]
        );
    }
    code.finalize()
}
