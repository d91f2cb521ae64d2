//! Ways to spoil an allocation, each by giving one operand another register.

use backend::{
    ir::{Arg, Function, Inst},
    wren::{TARGET, class::GPR, mask, reg},
};
use fastrand::Rng;
use tdgen::{Block, OperandDesc, PhysReg, Reg};

/// Given the instruction before and an operand of this one, the wrong register for it, if any.
pub type Corruption = fn(previous: &Inst, &Inst, OperandDesc<'_>) -> Option<PhysReg>;

/// Each with the code that the verifier must give it.
pub const ALL: [(&str, Corruption); 4] = [
    ("tied-registers-differ", break_tie),
    ("early-clobber-overlap", read_early_clobber),
    ("physreg-class", leave_class),
    ("undefined-physreg", read_after_call),
];

/// Applies a corruption at one of the places where it can be, and tells which.
pub fn somewhere(
    function: &Function,
    corruption: Corruption,
    seed: u64,
) -> Option<(Function, Block, usize)> {
    let mut places = Vec::new();
    for (number, block) in function.blocks.iter().enumerate() {
        for (pair, index) in block.insts.windows(2).zip(1..) {
            for slot in TARGET.instr(pair[1].opcode).operands() {
                if let Some(wrong) = corruption(&pair[0], &pair[1], slot) {
                    places.push((number, index, slot.index(), wrong));
                }
            }
        }
    }
    let (block, index, position, wrong) = Rng::with_seed(seed).choice(places)?;
    let mut broken = function.clone();
    broken.blocks[block].insts[index].args[position] = wrong.into();
    Some((broken, Block::new(block as u32), index))
}

fn break_tie(_: &Inst, inst: &Inst, slot: OperandDesc<'_>) -> Option<PhysReg> {
    let tied = register(inst, slot.tied_to()?)?;
    TARGET.class(slot.reg_class()?).members().find(|&other| other != tied)
}

fn read_early_clobber(_: &Inst, inst: &Inst, slot: OperandDesc<'_>) -> Option<PhysReg> {
    let early = TARGET.instr(inst.opcode).operands().find(|it| it.is_early_clobber())?;
    register(inst, early.index()).filter(|_| is_free_input(slot))
}

fn leave_class(_: &Inst, _: &Inst, slot: OperandDesc<'_>) -> Option<PhysReg> {
    let class = TARGET.class(slot.reg_class()?);
    TARGET.class(GPR).members().chain([reg::F0]).find(|&other| !class.contains(other))
}

fn read_after_call(previous: &Inst, _: &Inst, slot: OperandDesc<'_>) -> Option<PhysReg> {
    // R4 neither survives a call nor brings its result.
    (previous.args.contains(&Arg::Mask(mask::CSR)) && is_free_input(slot)).then_some(reg::R4)
}

fn is_free_input(slot: OperandDesc<'_>) -> bool {
    !slot.is_def() && slot.tied_to().is_none() && slot.reg_class() == Some(GPR)
}

fn register(inst: &Inst, position: usize) -> Option<PhysReg> {
    match inst.args[position] {
        Arg::Reg(Reg::Phys(reg)) => Some(reg),
        _ => None,
    }
}
