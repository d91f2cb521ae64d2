//! What the constructors in generated files of format 1 call.

use super::{Flag, InstBuf, Operand};
use crate::desc::{Opcode, PhysReg, Target};

/// What a constructor returns. Its parameters have seen to the number of operands.
pub fn inst(target: &Target, opcode: Opcode, fixed: &[Operand], rest: &[Operand]) -> InstBuf {
    let desc = target.instr(opcode);
    let mut operands = InstBuf::room_for(desc, fixed.len() + rest.len());
    operands.extend_from_slice(fixed);
    operands.extend_from_slice(rest);
    InstBuf::unchecked(desc, operands)
}

/// The same, where the generator has applied the descriptor with the functions below, so that no
/// table need be read.
#[inline]
pub fn spelt<const N: usize>(opcode: Opcode, operands: [Operand; N]) -> InstBuf {
    InstBuf::of(opcode, operands.into())
}

/// An operand in the slot of a result.
#[inline]
pub fn def(mut operand: Operand) -> Operand {
    operand.default_role(!operand.is_implicit());
    operand
}

/// An operand in the slot of an early-clobber result.
#[inline]
pub fn early(operand: Operand) -> Operand {
    def(operand).with(Flag::EarlyClobber, operand.is_early_clobber() || !operand.is_implicit())
}

/// An operand in the slot of an input.
#[inline]
pub fn read(mut operand: Operand) -> Operand {
    operand.default_role(false);
    operand
}

/// An operand in the slot of an input that is tied to the result at a position.
#[inline]
pub fn tied(operand: Operand, def: usize) -> Operand {
    let mut operand = read(operand);
    if operand.is_reg() && !operand.is_implicit() {
        operand.default_tie(def);
    }
    operand
}

/// A register of `Defs`, by its number.
#[inline]
pub fn implicit_def(reg: u32) -> Operand {
    Operand::def(PhysReg(reg)).implicit()
}

/// A register of `Uses`, by its number.
#[inline]
pub fn implicit_use(reg: u32) -> Operand {
    Operand::read(PhysReg(reg)).implicit()
}
