//! Allocates the registers of one function, and prints it before and after.

use std::error::Error;

use backend::{
    ir::{Arg, Function},
    wren::{TARGET, class::GPR, mask, op, reg},
};

fn main() -> Result<(), Box<dyn Error>> {
    let function = sum_of_squares();
    println!("{}", tdgen::to_mir(&TARGET, &function));
    println!("{}", tdgen::to_mir(&TARGET, &backend::allocate(&function)?));
    Ok(())
}

/// The sum of `f(x * x)` for each `x` of an array.
fn sum_of_squares() -> Function {
    let mut f = Function { name: "sum_of_squares".into(), ..Function::default() };
    let [entry, test, body, exit] = [(); 4].map(|()| f.new_block());
    let jump = |values: [_; 3]| {
        [Arg::Block(test)].into_iter().chain(values.map(|value| Arg::ToBlock(test, value)))
    };

    let [array, length, zero] = [(); 3].map(|()| f.new_reg(GPR));
    let arguments = [Arg::Receive(array.into(), reg::R0), Arg::Receive(length.into(), reg::R1)];
    f.push(entry, op::ENTER, arguments);
    f.push(entry, op::LI, [zero.into(), Arg::Imm(0)]);
    f.push(entry, op::JMP, jump([array, length, zero]));

    let [pointer, count, sum] = [(); 3].map(|()| f.new_param(test, GPR));
    f.push(test, op::BRZ, [count.into(), Arg::Block(exit), Arg::Block(body)]);

    let [x, next, square, term, new_sum, one, rest] = [(); 7].map(|()| f.new_reg(GPR));
    f.push(body, op::LOADINC, [x, next, pointer].map(Arg::from));
    f.push(body, op::MUL, [square, x, x].map(Arg::from));
    let (argument, result) =
        (Arg::Pass(square.into(), reg::R0), Arg::Receive(term.into(), reg::R0));
    f.push(body, op::CALL, [Arg::Callee(0), Arg::Mask(mask::CSR), argument, result]);
    f.push(body, op::ADD, [new_sum, sum, term].map(Arg::from));
    f.push(body, op::LI, [one.into(), Arg::Imm(1)]);
    f.push(body, op::SUB, [rest, count, one].map(Arg::from));
    f.push(body, op::JMP, jump([next, rest, new_sum]));

    f.push(exit, op::RET, [Arg::Pass(sum.into(), reg::R0)]);
    f
}
