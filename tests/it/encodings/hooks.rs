//! Hooks, on operands and on whole instructions.

use std::fmt::Write;

use tdgen::{Codec, Hook, HookError, Hooks, Operand, Slot, Target};

use super::{agree, bytes, hex, machine, raw, refusal};

fn hooked(name: &str) -> Target {
    machine(
        name,
        r#"def span : Number, OperandEncoding {
             let MIOperandInfo = (ops i8imm, i8imm);
             let PrintMethod = "printSpan";
             let Hook = "Span";
           }
           def SPAN : Base<2, (ins span:$a, GPR:$r), "span $a, $r"> {
             bits<8> a; bits<4> r; bits<16> Inst = {0b0001, r, a};
           }
           def SUM : Base<2, (ins i8imm:$a), "sum $a"> {
             bits<8> a; bits<16> Inst; let Inst{15...12} = 2; let Inst{7...0} = a;
           }
           def : InstructionFacts { let Instructions = ["SUM"]; let Hook = "Parity"; }"#,
    )
}

/// A span is its first and last number, and its field holds the first and the length. Bit 8 of a
/// `SUM` is the parity of its low byte.
struct Mine;

fn parity(word: u128) -> u128 {
    u128::from((word & 0xff).count_ones() & 1) << 8
}

impl Hooks for Mine {
    fn field_of(&self, _: Hook, values: &[Operand]) -> Result<u64, HookError> {
        match [values[0].as_imm(), values[1].as_imm()] {
            [Some(first @ 0..), Some(last)] if (1..16).contains(&(last - first)) => {
                Ok((first << 4 | (last - first)).cast_unsigned())
            }
            _ => Err(HookError::Illegal),
        }
    }

    fn value_of(&self, _: Hook, field: u64, values: &mut [Operand]) -> Result<(), HookError> {
        let (first, length) = (field.cast_signed() >> 4, field.cast_signed() & 15);
        values.copy_from_slice(&[first, first + length].map(Operand::imm));
        if length == 0 { Err(HookError::Illegal) } else { Ok(()) }
    }

    fn print(&self, _: Hook, values: &[Operand], out: &mut dyn Write) -> Result<(), HookError> {
        let [first, last] = [0, 1].map(|at| values[at].as_imm().unwrap());
        Ok(write!(out, "{first}..{last}")?)
    }

    fn parse(&self, _: Hook, text: &str, values: &mut [Operand]) -> Result<usize, HookError> {
        let own = text.split(',').next().unwrap();
        let (first, last) = own.split_once("..").ok_or(HookError::Illegal)?;
        for (value, digits) in values.iter_mut().zip([first, last]) {
            *value = Operand::imm(digits.parse().map_err(|_| HookError::Illegal)?);
        }
        Ok(own.len())
    }

    fn finish(&self, _: Hook, word: u128) -> Result<u128, HookError> {
        Ok(word | parity(word))
    }

    fn prepare(&self, _: Hook, word: u128) -> Result<u128, HookError> {
        if word & 0x100 == parity(word) { Ok(word & !0x100) } else { Err(HookError::Illegal) }
    }
}

#[test]
fn without_code_only_the_opcode_is_known() {
    let target = hooked("no-hooks");
    let codec = Codec::new(&target).unwrap();
    assert_eq!(
        ["Parity", "Span", "X"].map(|it| target.hook_named(it).map(Hook::index)),
        [Some(0), Some(1), None]
    );
    assert_eq!(
        refusal(codec.decode(&bytes("2311"))),
        "needs-hook: `SPAN` needs a hook to be decoded"
    );
    let needed = "needs-hook: `$a.0` of `SPAN` needs the hook `Span`";
    assert_eq!(refusal(codec.encode(&raw(&target, "SPAN 2 5 R1"))), needed);
    assert_eq!(refusal(codec.text(&raw(&target, "SPAN 2 5 R1"))), needed);
    assert_eq!(refusal(codec.parse("span 2..5, r1")), needed);
    assert_eq!(refusal(codec.parse("sum 1")), "needs-hook: `SUM` needs the hook `Parity`");
}

#[test]
fn an_operand_hook_has_all_its_parts() {
    let target = hooked("operand-hook");
    let codec = Codec::new(&target).unwrap().hooks(&Mine);
    agree(&codec, "2311", "SPAN 2 5 R1", "span 2..5, r1");
    assert_eq!(codec.decode(&bytes("2011")).unwrap_err().code(), "invalid");
    assert_eq!(codec.parse("span 5..2, r1").unwrap_err().code(), "hook-refused");
    assert_eq!(codec.parse("span 5, r1").unwrap_err().code(), "syntax");
    let expected = "hook-refused: `$a.0` of `SPAN` has no room for 0x101, from the hook `Span`";
    assert_eq!(refusal(codec.parse("span 16..17, r1")), expected);
}

#[test]
fn an_instruction_hook_has_the_whole_word_even_in_a_patch() {
    let target = hooked("instruction-hook");
    let codec = Codec::new(&target).unwrap().hooks(&Mine);
    agree(&codec, "0121", "SUM 1", "sum 1");
    assert_eq!(codec.decode(&bytes("0120")).unwrap_err().code(), "invalid");
    let mut code = bytes("0121");
    codec.patch(&mut code, Slot::new(0, raw(&target, "SUM").0, 0), 3).unwrap();
    assert_eq!(hex(&code), "0320");
}
