//! Applies regalloc2's answer: physical registers, moves, spills and reloads.

use regalloc2::{Allocation, Edit, InstOrEdit, Output};
use tdgen::{EditError, Function, FunctionBuf, Inst, InstBuf, Operand};

use super::{constraints::virtual_slots, problem::Problem, registers::member};
use crate::x64::{
    TARGET, class,
    typed::{Instr, build, class::GR64, mem},
};

/// The same blocks, with no virtual register and no parameter left.
pub fn apply(
    before: &FunctionBuf,
    problem: &Problem<'_>,
    solution: &Output,
) -> Result<FunctionBuf, EditError> {
    let mut after = FunctionBuf::new(before.name());
    after.set_allocated(true);
    for _ in before.blocks() {
        let block = after.add_block();
        before.successors(block).for_each(|to| after.add_successor(block, to));
        for item in solution.block_insts_and_edits(problem, regalloc2::Block::new(block.index())) {
            match item {
                InstOrEdit::Inst(at) => {
                    let step = problem.step(at);
                    after.insts_mut(block).extend_from_slice(step.leading);
                    after.push(block, assign(step.last, solution.inst_allocs(at))?);
                }
                InstOrEdit::Edit(&Edit::Move { from, to }) => {
                    after.push(block, transfer(from, to)?)
                }
            }
        }
    }
    Ok(after)
}

fn assign(inst: &InstBuf, allocations: &[Allocation]) -> Result<InstBuf, EditError> {
    let mut operands = inst.as_slice().to_vec();
    for ((slot, _), allocation) in virtual_slots(inst).zip(allocations) {
        let (class, preg) = slot.reg_class().zip(allocation.as_reg()).expect("each is a register");
        operands[slot.index()] = member(class, preg).into();
    }
    // Moves have taken the place of the branch arguments.
    operands.retain(|operand| operand.passed_to().is_none());
    InstBuf::new(TARGET.instr(inst.opcode()), operands)
}

fn transfer(from: Allocation, to: Allocation) -> Result<InstBuf, EditError> {
    let reg = |place: Allocation| GR64::new(member(class::GR64, place.as_reg()?));
    match (reg(from), reg(to)) {
        (Some(from), Some(to)) => with_undef_source(build::MOVrr(to, from), "src", from),
        (Some(from), None) => with_undef_source(build::STORE(slot(to), from), "value", from),
        (None, Some(to)) => Ok(build::LOAD(to, slot(from)).into()),
        (None, None) => unreachable!("regalloc2 never moves from one slot to another"),
    }
}

fn slot(place: Allocation) -> mem {
    mem { base: GR64::RSP, scale: 1, index: None, disp: 8 * place.index() as i64 }
}

/// regalloc2's moves have no width, so this one reads 64 bits where perhaps only 8 have a value.
/// `undef` tells the strict checks so. The allocation checker still follows the value.
fn with_undef_source(instr: Instr, name: &str, source: GR64) -> Result<InstBuf, EditError> {
    let slot = TARGET.instr(instr.opcode()).operand_named(name).expect("it has such an operand");
    let mut inst = InstBuf::from(instr);
    inst.set_operand(&TARGET, slot.index(), Operand::reg(source).undef())?;
    Ok(inst)
}
