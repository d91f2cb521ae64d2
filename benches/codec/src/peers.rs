//! The hand-written decoders that tdgen is compared with.

use std::{
    fmt::{Display, Write},
    hint::black_box,
};

use raki::{Decode, Isa};
use yaxpeax_arch::{Decoder, U8Reader};
use yaxpeax_arm::armv8::a64;

/// Its jobs go through some code, and give the number of instructions before the first failure.
pub struct Peer {
    pub name: &'static str,
    /// The bytes in an instruction, from its first.
    pub size: fn(u8) -> usize,
    pub decode: fn(&[u8]) -> usize,
    pub print: fn(&[u8]) -> usize,
}

pub const RAKI: Peer = Peer {
    name: "raki",
    size: |first| if first & 3 == 3 { 4 } else { 2 },
    decode: |code| raki_each(code, |inst| _ = black_box(inst)),
    print: |code| raki_each(code, printer()),
};

pub const YAXPEAX: Peer = Peer {
    name: "yaxpeax-arm",
    size: |_| 4,
    decode: |code| yaxpeax_each(code, |inst| _ = black_box(inst)),
    print: |code| yaxpeax_each(code, printer()),
};

#[inline(never)]
fn raki_each(mut code: &[u8], mut visit: impl FnMut(&raki::Instruction)) -> usize {
    let mut count = 0;
    loop {
        let (decoded, size) = match *code {
            [a, b, c, d, ..] if a & 3 == 3 => {
                (u32::from_le_bytes([a, b, c, d]).decode(Isa::Rv64), 4)
            }
            [a, b, ..] => (u16::from_le_bytes([a, b]).decode(Isa::Rv64), 2),
            _ => return count,
        };
        let Ok(inst) = decoded else { return count };
        visit(&inst);
        (code, count) = (&code[size..], count + 1);
    }
}

#[inline(never)]
fn yaxpeax_each(code: &[u8], mut visit: impl FnMut(&a64::Instruction)) -> usize {
    let (decoder, mut reader) = (a64::InstDecoder::default(), U8Reader::new(code));
    let (mut inst, mut count) = (a64::Instruction::default(), 0);
    while decoder.decode_into(&mut inst, &mut reader).is_ok() {
        visit(&inst);
        count += 1;
    }
    count
}

fn printer<T: Display>() -> impl FnMut(&T) {
    let mut text = String::new();
    move |inst| {
        text.clear();
        write!(text, "{inst}").unwrap();
        black_box(&text);
    }
}
