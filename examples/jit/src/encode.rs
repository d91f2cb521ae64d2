//! From instructions to bytes, and from bytes to text.

use tdgen::{CodeBuffer, Codec, CodecError, Function, FunctionBuf, Inst};

use crate::x64::TARGET;

/// The machine code of a function whose registers have been allocated.
///
/// # Errors
/// If an operand does not fit its field.
pub fn encode(function: &FunctionBuf) -> Result<Vec<u8>, CodecError> {
    let codec = Codec::new(&TARGET)?;
    let mut code = CodeBuffer::new(&codec);
    for block in function.blocks() {
        code.bind(block)?;
        for inst in function.block(block) {
            if !TARGET.instr(inst.opcode()).is_meta() {
                code.push(inst)?;
            }
        }
    }
    Ok(code.finish()?.into_bytes())
}

/// The bytes and the text of each instruction. A branch shows its distance.
///
/// # Errors
/// If some bytes are no instruction of the description.
pub fn listing(mut code: &[u8]) -> Result<Vec<(&[u8], String)>, CodecError> {
    let (codec, mut lines) = (Codec::new(&TARGET)?, Vec::new());
    while !code.is_empty() {
        let inst = codec.decode(code)?;
        let (bytes, rest) = code.split_at(inst.size());
        lines.push((bytes, codec.text(&inst)?));
        code = rest;
    }
    Ok(lines)
}
