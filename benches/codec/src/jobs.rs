//! One pass of each of tdgen's jobs. Each gives the number of instructions that it has done.

use std::{fmt::Write, hint::black_box};

use tdgen::{CodeBuffer, Codec, Decoded, Inst, Opcode, Operand};

/// An instruction as a back end might hold it. Like LLVM's `MCInst`, it has its operands inline.
pub struct Stored {
    opcode: Opcode,
    count: usize,
    operands: [Operand; 6],
}

impl Stored {
    pub fn of(inst: &impl Inst) -> Self {
        let mut stored = Self { opcode: inst.opcode(), count: 0, operands: [Operand::imm(0); 6] };
        inst.operands(|operand| {
            stored.operands[stored.count] = operand;
            stored.count += 1;
        });
        stored
    }
}

impl Inst for Stored {
    fn opcode(&self) -> Opcode {
        self.opcode
    }

    fn operands(&self, visit: impl FnMut(Operand)) {
        self.operands[..self.count].iter().copied().for_each(visit);
    }
}

#[inline(never)]
pub fn opcodes(codec: &Codec<'_>, code: &[u8]) -> usize {
    for_each_decoded(codec, code, |found| _ = black_box(found.opcode()))
}

#[inline(never)]
pub fn decode(codec: &Codec<'_>, code: &[u8]) -> usize {
    for_each_decoded(codec, code, |found| {
        black_box(found.opcode());
        found.operands(|operand| _ = black_box(operand));
    })
}

#[inline(never)]
pub fn print(codec: &Codec<'_>, code: &[u8]) -> usize {
    let mut text = String::new();
    for_each_decoded(codec, code, |found| {
        text.clear();
        write!(text, "{}", codec.display(found)).unwrap();
        black_box(&text);
    })
}

/// As for LLVM, the bytes go to a buffer that earlier passes have grown.
#[inline(never)]
pub fn encode(codec: &Codec<'_>, insts: &[Stored], code: &mut Vec<u8>) -> usize {
    code.clear();
    for inst in insts {
        code.extend_from_slice(&codec.encode(inst).unwrap());
    }
    insts.len()
}

/// The same through a buffer that also takes labels, as LLVM's encoder takes fixups.
#[inline(never)]
pub fn push(codec: &Codec<'_>, insts: &[Stored]) -> usize {
    let mut buffer = CodeBuffer::new(codec);
    for inst in insts {
        buffer.push(inst).unwrap();
    }
    black_box(buffer.offset());
    insts.len()
}

#[inline(never)]
pub fn parse(codec: &Codec<'_>, lines: &[&String]) -> usize {
    lines.iter().filter(|line| black_box(codec.parse(line)).is_ok()).count()
}

#[inline(always)]
fn for_each_decoded(
    codec: &Codec<'_>,
    mut code: &[u8],
    mut visit: impl FnMut(&Decoded<'_>),
) -> usize {
    let mut count = 0;
    while let Ok(found) = codec.decode(code) {
        visit(&found);
        (code, count) = (&code[found.size()..], count + 1);
    }
    count
}
