//! What the constructors in generated files of format 1 call.

use super::{InstBuf, Operand};
use crate::desc::{Opcode, Target};

/// What a constructor returns. Its parameters have seen to the number of operands.
pub fn inst(target: &Target, opcode: Opcode, fixed: &[Operand], rest: &[Operand]) -> InstBuf {
    InstBuf::unchecked(target.instr(opcode), [fixed, rest].concat())
}
