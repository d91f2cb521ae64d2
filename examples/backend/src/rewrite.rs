//! Applies regalloc2's answer: physical registers, moves, spills, and the saving of registers.

use regalloc2::{Allocation, Block, Edit, InstOrEdit, Output};
use tdgen::{Opcode, PhysReg};

use crate::{
    banks::Banks,
    ir::{Arg, BasicBlock, Function, Inst},
    problem::Problem,
    wren::{TARGET, class, mask, op},
};

/// The function of a problem, with no virtual register and no block parameter left.
pub fn apply(problem: &Problem<'_>, solution: &Output) -> Function {
    let mut function = Function { name: problem.function.name.clone(), ..Function::default() };
    let first_slot = first_free_slot(problem.function);
    for block in (0..problem.function.blocks.len()).map(Block::new) {
        let insts = solution.block_insts_and_edits(problem, block).map(|step| match step {
            InstOrEdit::Inst(at) => {
                assign(problem.inst(at), solution.inst_allocs(at), problem.banks)
            }
            InstOrEdit::Edit(&Edit::Move { from, to }) => {
                transfer(from, to, first_slot, problem.banks)
            }
        });
        function.blocks.push(BasicBlock { params: Vec::new(), insts: insts.collect() });
    }
    save_registers(&mut function, first_slot + solution.num_spillslots as u32);
    function
}

/// regalloc2 numbers its spill slots from 0, but they must follow the function's own.
fn first_free_slot(function: &Function) -> u32 {
    let args = function.blocks.iter().flat_map(|block| &block.insts).flat_map(|inst| &inst.args);
    let ends = args.map(|&arg| if let Arg::Slot(slot) = arg { slot + 1 } else { 0 });
    ends.max().unwrap_or(0)
}

fn assign(inst: &Inst, places: &[Allocation], banks: &Banks<'_>) -> Inst {
    let mut regs = places.iter().filter_map(|place| place.as_reg()).map(|it| banks.phys_reg(it));
    let mut next = || regs.next().expect("every operand asks for a register").into();
    let args = inst.args.iter().filter_map(|&arg| match arg {
        Arg::Reg(_) => Some(Arg::Reg(next())),
        Arg::Pass(_, at) => Some(Arg::Pass(next(), at)),
        Arg::Receive(_, at) => Some(Arg::Receive(next(), at)),
        Arg::ToBlock(..) => None, // moves have taken their place
        other => Some(other),
    });
    Inst::new(inst.opcode, args)
}

fn transfer(from: Allocation, to: Allocation, first_slot: u32, banks: &Banks<'_>) -> Inst {
    let reg = |place: Allocation| place.as_reg().map(|preg| banks.phys_reg(preg));
    match (reg(from), reg(to)) {
        (Some(from), Some(to)) => Inst::new(pick(to, op::MOV, op::FMOV), [to.into(), from.into()]),
        (Some(from), None) => spill(from, first_slot + to.index() as u32),
        (None, Some(to)) => reload(to, first_slot + from.index() as u32),
        (None, None) => unreachable!("regalloc2 never moves from one slot to another"),
    }
}

/// Keeps the caller's values of the callee-saved registers that the function uses.
fn save_registers(function: &mut Function, first_slot: u32) {
    let mentions = |reg: PhysReg| {
        let mut insts = function.blocks.iter().flat_map(|block| &block.insts);
        let forms = [reg.into(), Arg::Pass(reg.into(), reg), Arg::Receive(reg.into(), reg)];
        insts.any(|inst| inst.args.iter().any(|arg| forms.contains(arg)))
    };
    let used: Vec<_> = TARGET.mask(mask::CSR).saved().filter(|&reg| mentions(reg)).collect();
    let slots = || used.iter().copied().zip(first_slot..);

    function.blocks[0].insts.splice(0..0, slots().map(|(reg, slot)| spill(reg, slot)));
    for BasicBlock { insts, .. } in &mut function.blocks {
        if insts.last().is_some_and(|last| TARGET.instr(last.opcode).is_return()) {
            let last = insts.len() - 1;
            insts.splice(last..last, slots().map(|(reg, slot)| reload(reg, slot)));
        }
    }
    function.live_ins = used;
}

fn spill(reg: PhysReg, slot: u32) -> Inst {
    Inst::new(pick(reg, op::SPILL, op::FSPILL), [reg.into(), Arg::Slot(slot)])
}

fn reload(reg: PhysReg, slot: u32) -> Inst {
    Inst::new(pick(reg, op::RELOAD, op::FRELOAD), [reg.into(), Arg::Slot(slot)])
}

fn pick(reg: PhysReg, integer: Opcode, float: Opcode) -> Opcode {
    if TARGET.class(class::FPR).contains(reg) { float } else { integer }
}
