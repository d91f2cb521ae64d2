//! Uses the typed instructions of awkward.td.

#![no_std]
#![deny(warnings, missing_docs, unreachable_pub, clippy::pedantic)]

/// The tables.
pub mod x64 {
    tdgen::include_target!("awkward");
}

/// The same tables, where nothing has its usual meaning.
#[no_implicit_prelude]
#[allow(nonstandard_style, dead_code)]
mod hostile {
    mod core {}
    mod v1 {}
    struct i64;
    struct Option;
    struct Some;
    trait Into {}
    const dst: () = ();

    ::tdgen::include_target!("awkward");
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::format;

    use tdgen::{Block, Function, FunctionBuf, Inst, InstBuf, Operand, Verifier, VirtReg};

    use crate::x64::{
        self, TARGET, class, mask, op, reg, subreg,
        typed::{
            Instr, OrFrame, PcRelative, build,
            class::{GR32, GR64, Index},
            mem,
        },
    };

    const LOCAL: mem = mem { base: OrFrame::Frame(2), scale: 1, index: None, disp: 8 };

    #[test]
    fn an_instruction_prints_as_mir_and_reads_back() {
        let indexed = mem { base: Index::RSI.into(), scale: 4, index: Some(Index::RCX), disp: -1 };
        let call = [Operand::reg_mask(mask::CSR), Operand::read(reg::RDI).implicit()];
        for (instr, text) in [
            (build::MOV64rm(GR64::RAX, LOCAL), "$rax = MOV64rm %stack.2, 1, $noreg, 8"),
            (build::MOV32mr(indexed, GR32::EDX), "MOV32mr $rsi, 4, $rcx, -1, $edx"),
            (build::MOV64ri(Index::RAX, 1 << 31), "$rax = MOV64ri 2147483648"),
            (build::JCC(Block::new(3), 4, &[]), "JCC %bb.3, 4, implicit $flags"),
            (build::COPY(GR64::RAX, VirtReg::new(1)), "$rax = COPY %1"),
            (build::UD2(), "UD2"),
            (
                build::CALL(PcRelative::Symbol(1), &call),
                "CALL &sym1, csr, implicit $rdi, implicit $rsp",
            ),
        ] {
            assert_eq!(format!("{instr:?}"), text);
            assert_eq!(Instr::from_inst(&instr).as_ref(), Some(&instr));
            let through_buffer = Instr::from_inst(&InstBuf::from_inst(&TARGET, &instr).unwrap());
            assert_eq!(format!("{:?}", through_buffer.unwrap()), text);
        }
    }

    #[test]
    fn what_a_variant_cannot_hold_is_not_read() {
        let part = Operand::reg(VirtReg::new(0)).with_sub_reg(subreg::low32);
        let mut extra = x64::build::MOV64rr(reg::RAX, reg::RCX);
        assert!(matches!(Instr::from_inst(&extra), Some(Instr::MOV64rr { src: GR64::RCX, .. })));
        extra.add_operand(&TARGET, Operand::def(reg::FLAGS).implicit()).unwrap();
        for inst in [
            x64::build::MOV64rr(reg::RAX, reg::ECX),
            x64::build::MOV64rr(reg::RAX, 1),
            x64::build::MOV64rr(reg::RAX, Operand::no_reg()),
            x64::build::MOV32rr(reg::EAX, part),
            extra,
        ] {
            assert_eq!(Instr::from_inst(&inst), None);
        }
    }

    #[test]
    fn a_register_has_its_class() {
        assert_eq!([reg::RAX, reg::RSP].map(Index::new), [Some(Index::RAX), None]);
        assert_eq!(GR64::from(Index::RBX), GR64::RBX);

        let mut function = FunctionBuf::new("f");
        let (block, narrow) = (function.add_block(), function.add_typed_reg::<GR32>());
        assert_eq!(format!("{narrow:?}"), "%0");
        assert_eq!(function.reg_class(VirtReg::new(0)), Some(class::GR32));
        let trusting = build::MOV64ri(GR64::virt(VirtReg::new(0)), 1);
        function.push(block, InstBuf::from_inst(&TARGET, &trusting).unwrap());
        let findings = Verifier::new(&TARGET).verify(&function).unwrap_err();
        assert!(findings.contains(tdgen::Check::VregClass));
    }

    #[test]
    fn a_name_that_is_taken_gets_a_suffix() {
        use x64::typed::{Instr_2, class::Reg, mem_2};

        let parts = Instr_2 { self_: Reg::new_2, part1: 5, __visit_2: GR64::RAX };
        let instr = build::USE_Instr(x64::typed::class::Option::None, parts);
        assert_eq!(format!("{instr:?}"), "$none = USE_Instr $new, 5, $rax");
        let at = mem_2 { base: None, scale: 1, index: None, disp: 0 };
        assert_eq!(build::NO_BASE(at).opcode(), op::NO_BASE);
    }
}
