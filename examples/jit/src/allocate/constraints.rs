//! An instruction's constraints in regalloc2's terms.
//!
//! | Description | regalloc2 |
//! |---|---|
//! | a class of one register | `FixedReg` |
//! | any other tie | a def with `Reuse(i)`, where `i` counts virtual registers only |
//! | `@earlyclobber` | an early def |
//! | `Defs`, and a call's mask | clobbers, less the fixed defs |

use regalloc2::{
    Operand, OperandConstraint as Constraint, OperandKind as Kind, OperandPos as Pos, PRegSet, VReg,
};
use tdgen::{Inst, InstBuf, OperandDesc, Reg, VirtReg};

use super::registers;
use crate::x64::TARGET;

/// The described operands that hold a virtual register, in order.
pub fn virtual_slots(inst: &InstBuf) -> impl Iterator<Item = (OperandDesc<'static>, VirtReg)> {
    let slots = TARGET.instr(inst.opcode()).operands().zip(inst.as_slice());
    slots.filter_map(|(slot, operand)| match operand.as_reg()? {
        Reg::Virt(reg) => Some((slot, reg)),
        Reg::Phys(_) => None,
    })
}

/// One for each of the [`virtual_slots`].
pub fn operands(inst: &InstBuf, vreg: impl Fn(VirtReg) -> VReg) -> Vec<Operand> {
    let operands = virtual_slots(inst).map(|(slot, reg)| {
        let (kind, position) = match (slot.is_def(), slot.is_early_clobber()) {
            (true, false) => (Kind::Def, Pos::Late),
            (true, true) => (Kind::Def, Pos::Early),
            (false, _) => (Kind::Use, Pos::Early),
        };
        Operand::new(vreg(reg), constraint(inst, slot), kind, position)
    });
    operands.collect()
}

fn constraint(inst: &InstBuf, slot: OperandDesc<'_>) -> Constraint {
    let mut members = TARGET.class(slot.reg_class().expect("a register has a class")).members();
    if let (Some(only), None) = (members.next(), members.next()) {
        return Constraint::FixedReg(registers::preg(only));
    }
    let tied_input =
        virtual_slots(inst).position(|(other, _)| slot.tied_to() == Some(other.index()));
    match tied_input {
        Some(input) if slot.is_def() => Constraint::Reuse(input),
        _ => Constraint::Reg,
    }
}

/// The registers that an instruction overwrites besides its `operands`.
pub fn clobbers(inst: &InstBuf, operands: &[Operand]) -> PRegSet {
    let mut clobbers = PRegSet::empty();
    for def in TARGET.instr(inst.opcode()).implicit_defs() {
        clobbers.union_from(registers::allocatable(|reg| TARGET.reg(def).overlaps(reg)));
    }
    for mask in inst.as_slice().iter().filter_map(|operand| operand.as_reg_mask()) {
        clobbers.union_from(registers::allocatable(|reg| !TARGET.mask(mask).preserves(reg)));
    }
    for operand in operands {
        if let (Kind::Def, Constraint::FixedReg(preg)) = (operand.kind(), operand.constraint()) {
            clobbers.remove(preg);
        }
    }
    clobbers
}
