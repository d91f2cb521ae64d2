//! What the constructors in generated files of format 1 call.

use super::{InstBuf, Operand};
use crate::desc::{Opcode, Target};

/// What a constructor returns. Its parameters have seen to the number of operands.
pub fn inst(target: &Target, opcode: Opcode, fixed: &[Operand], rest: &[Operand]) -> InstBuf {
    let desc = target.instr(opcode);
    let mut operands = InstBuf::room_for(desc, fixed.len() + rest.len());
    operands.extend_from_slice(fixed);
    if !rest.is_empty() {
        operands.extend_from_slice(rest);
    }
    InstBuf::unchecked(desc, operands)
}
