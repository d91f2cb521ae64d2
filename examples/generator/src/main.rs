//! Builds a few instructions with the generated constructors, and lists them with their exported
//! fields and their machine code.

/// The tables that `build.rs` had tdgen write.
mod tiny {
    tdgen::include_target!("Tiny");
}

use tdgen::{Inst, InstBuf, Opcode, Reg};
use tiny::{TARGET, build, instr_field, op, reg, reg_field};

fn main() -> Result<(), tdgen::Findings> {
    for inst in program() {
        tdgen::Verifier::new(&TARGET).verify_inst(&inst)?;
        let word = encode(&inst).expect("each is a real instruction on physical registers");
        let extension = instr_field::Extension(inst.opcode()).unwrap_or_default();
        let latency = instr_field::Latency(inst.opcode()).unwrap_or_default();
        let text = tdgen::inst_to_mir(&TARGET, &inst);
        println!("{word:08x}  RV32{extension}  latency {latency}  {text}");
    }
    let arguments = TARGET.regs().filter(|reg| reg_field::IsArgument(reg.id()) == Some(true));
    println!("arguments arrive in {:?}", arguments.map(|reg| reg.asm_name()).collect::<Vec<_>>());
    Ok(())
}

/// A constructor has a parameter for each operand, so leaving one out does not compile.
fn program() -> [InstBuf; 4] {
    [
        build::LW(reg::X5, reg::X10, 8),
        build::MUL(reg::X5, reg::X5, reg::X11),
        build::SUB(reg::X10, reg::X5, reg::X12),
        build::ADDI(reg::X10, reg::X10, -1),
    ]
}

/// The machine code of an instruction, if it has any. An immediate is cut to its field's width.
fn encode(inst: &InstBuf) -> Option<u32> {
    let (mut word, fields) = encoding(inst.opcode())?;
    for (operand, &(lowest, width)) in inst.as_slice().iter().zip(fields) {
        let value = match operand.as_reg() {
            Some(Reg::Phys(reg)) => TARGET.reg(reg).encoding(),
            _ => operand.as_imm()? as u32,
        };
        word |= (value & ((1 << width) - 1)) << lowest;
    }
    Some(word)
}

/// The table that `build.rs` wrote itself.
fn encoding(opcode: Opcode) -> Option<(u32, &'static [(u8, u8)])> {
    include!(concat!(env!("OUT_DIR"), "/encodings.rs"))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected words are those of `llvm-mc -triple=riscv32 -mattr=+m -show-encoding`.
    #[test]
    fn the_machine_code_is_an_assemblers() {
        let expected = [0x0085_2283, 0x02b2_82b3, 0x40c2_8533, 0xfff5_0513];
        assert_eq!(program().each_ref().map(encode), expected.map(Some));
        assert_eq!(encode(&build::COPY(reg::X5, reg::X6)), None);
    }

    #[test]
    fn the_exported_fields_are_the_descriptions() {
        let latencies = [op::ADD, op::LW, op::MUL, op::COPY].map(instr_field::Latency);
        assert_eq!(latencies, [Some(1), Some(2), Some(3), None]);
        assert_eq!(instr_field::Extension(op::MUL), Some("M"));
        assert_eq!([reg::X9, reg::X10].map(reg_field::IsArgument), [Some(false), Some(true)]);
    }
}
