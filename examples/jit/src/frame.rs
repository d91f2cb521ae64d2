//! The prologue and the epilogue: saving the caller's registers, and making room for spills.

use tdgen::{Block, Function, FunctionBuf, Inst, InstBuf, PhysReg, Reg};

use crate::{
    allocate::Allocated,
    x64::{
        TARGET, mask,
        typed::{build, class::GR64},
    },
};

pub fn add_frame(Allocated { mut function, spill_slots }: Allocated) -> FunctionBuf {
    let callee_saved = TARGET.mask(mask::CSR).saved();
    let written = callee_saved.clone().filter(|&reg| is_written(&function, reg));
    let saved: Vec<GR64> = written.filter_map(GR64::new).collect();

    // A call needs the stack to be aligned to two words. The return address is already on it.
    let padding = (1 + saved.len() + spill_slots) % 2;
    let size = 8 * (spill_slots + padding) as i64;

    let pushes = saved.iter().map(|&reg| build::PUSH(reg));
    let prologue = pushes.chain([build::SUBri(GR64::RSP, GR64::RSP, size)]);
    let entry = Block::new(0);
    function.insts_mut(entry).splice(..0, prologue.map(InstBuf::from));

    for block in function.blocks().collect::<Vec<_>>() {
        let insts = function.insts_mut(block);
        if let Some(end) = insts.iter().position(|inst| TARGET.instr(inst.opcode()).is_return()) {
            let pops = saved.iter().rev().map(|&reg| build::POP(reg));
            let epilogue = [build::ADDri(GR64::RSP, GR64::RSP, size)].into_iter().chain(pops);
            insts.splice(end..end, epilogue.map(InstBuf::from));
        }
    }

    // From here on, the verifier holds the function to its side of the calling convention.
    function.set_live_ins(entry, callee_saved);
    function.set_callee_saved(mask::CSR);
    function
}

fn is_written(function: &FunctionBuf, reg: PhysReg) -> bool {
    let insts = function.blocks().flat_map(|block| function.block(block));
    let mut defs = insts.flat_map(InstBuf::as_slice).filter(|operand| operand.is_def());
    defs.any(|def| matches!(def.as_reg(), Some(Reg::Phys(def)) if TARGET.reg(def).overlaps(reg)))
}
