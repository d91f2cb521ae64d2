//! What a function brings with it: its arguments, its entry block and its own stack slots.

use backend::{
    allocate,
    ir::{Arg, Function},
    wren::{TARGET, class::GPR, mask, op, reg},
};

fn refusal(function: &Function) -> String {
    allocate(function).unwrap_err().to_string()
}

#[test]
fn parameters_of_the_entry_block_are_refused() {
    let mut f = Function::default();
    let entry = f.new_block();
    let argument = f.new_param(entry, GPR);
    f.push(entry, op::RET, [Arg::Pass(argument.into(), reg::R0)]);
    assert!(refusal(&f).contains("parameters of the entry block"));
}

#[test]
fn a_branch_to_the_entry_block_is_refused() {
    let mut f = Function::default();
    let entry = f.new_block();
    f.push(entry, op::JMP, [Arg::Block(entry)]);
    assert!(refusal(&f).contains("a branch to the entry block"));
}

#[test]
fn a_saved_register_gets_a_slot_that_the_function_does_not_use() {
    let callee_saved = TARGET.mask(mask::CSR).saved().next().unwrap();
    let mut f = Function::default();
    let (entry, value) = (f.new_block(), f.new_reg(GPR));
    f.push(entry, op::CALL, [Arg::Callee(0), Arg::Receive(value.into(), callee_saved)]);
    f.push(entry, op::CALL, [Arg::Slot(0)]);
    f.push(entry, op::RET, []);
    let prologue = &allocate(&f).unwrap().blocks[0].insts[0];
    assert_eq!(prologue.opcode, op::SPILL);
    assert_eq!(prologue.args, [callee_saved.into(), Arg::Slot(1)]);
}
