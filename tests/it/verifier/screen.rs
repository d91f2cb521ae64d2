//! The quick ways through the verifier and the constructors give what the long ways do. With debug
//! assertions, the verifier also makes every check on each instruction that its screen passes.

use tdgen::{
    Block, Inst, InstBuf, Opcode, Operand, OperandDesc, Reg, Target, Verifier, VirtReg,
    bundled::{avr, bpf, ppc, riscv},
};

use super::{TOY, strict::X64};
use crate::support::Random;

struct Raw {
    opcode: Opcode,
    operands: Vec<Operand>,
    lists_implicit: bool,
}

impl Inst for Raw {
    fn opcode(&self) -> Opcode {
        self.opcode
    }

    fn operands(&self, visit: impl FnMut(Operand)) {
        self.operands.iter().copied().for_each(visit);
    }

    fn lists_implicit_operands(&self) -> bool {
        self.lists_implicit
    }
}

/// An instruction that is right, or nearly so.
fn nearly_right(random: &mut Random, target: &Target) -> Raw {
    let desc = target.instr_at(random.below(target.instrs().len())).unwrap();
    let mut operands: Vec<Operand> = Vec::new();
    for slot in desc.operands() {
        let tied = slot.tied_to().and_then(|def| operands.get(def).copied());
        operands.push(tied.unwrap_or_else(|| suitable(random, target, slot)));
    }
    let lists_implicit = random.below(2) == 0;
    if lists_implicit {
        operands.extend(desc.implicit_defs().map(|reg| Operand::def(reg).implicit()));
        operands.extend(desc.implicit_uses().map(|reg| Operand::reg(reg).implicit()));
    }
    for _ in 0..random.below(3) {
        let at = random.below(operands.len() + 1);
        match (random.below(4), operands.get(at)) {
            (0, Some(_)) => drop(operands.remove(at)),
            (1, Some(_)) => operands[at] = anything(random, target),
            (2, Some(&operand)) => operands[at] = flagged(random, operand),
            _ => operands.insert(at, anything(random, target)),
        }
    }
    Raw { opcode: desc.opcode(), operands, lists_implicit }
}

fn suitable(random: &mut Random, target: &Target, slot: OperandDesc<'_>) -> Operand {
    match slot.reg_class() {
        Some(class) => (*random.pick(&Vec::from_iter(target.class(class).members()))).into(),
        None => 4.into(),
    }
}

fn anything(random: &mut Random, target: &Target) -> Operand {
    let physical = target.reg_at(1 + random.below(target.regs().len())).unwrap().id();
    let reg: Reg = *random.pick(&[physical.into(), physical.into(), VirtReg::new(0).into()]);
    let mask = target.masks().next().map_or(Operand::no_reg(), |mask| mask.id().into());
    let operand = *random.pick(&[
        Operand::reg(reg),
        Operand::def(reg),
        Operand::read(reg).implicit(),
        Operand::def(reg).implicit(),
        Operand::branch_arg(Block::new(0), reg),
        Operand::no_reg(),
        Operand::imm(1 << 20),
        Operand::block(Block::new(0)),
        Operand::frame_index(0),
        Operand::symbol(0),
        mask,
    ]);
    if random.below(3) == 0 { flagged(random, operand) } else { operand }
}

fn flagged(random: &mut Random, operand: Operand) -> Operand {
    *random.pick(&[
        operand.killed(),
        operand.dead(),
        operand.undef(),
        operand.implicit(),
        operand.early_clobber(),
        operand.renamable(),
        operand.with_tie(0),
        operand.with_tie(1),
    ])
}

#[test]
fn an_edit_agrees_with_the_verifier_on_nearly_right_instructions() {
    for target in [&*TOY, &*X64, &avr::TARGET, &bpf::TARGET, &ppc::TARGET, &riscv::TARGET] {
        let (lax, strict) = (Verifier::new(target), Verifier::new(target).strict());
        let (mut random, mut valid) = (Random::new(13), 0);
        for _ in 0..1500 {
            let raw = nearly_right(&mut random, target);
            let (verdict, copy) = (lax.verify_inst(&raw), InstBuf::from_inst(target, &raw));
            assert_eq!(verdict.as_ref().err(), copy.as_ref().err().and_then(|it| it.findings()));
            assert!(verdict.is_ok() || strict.verify_inst(&raw).is_err(), "{verdict:?}");
            let Ok(copy) = copy else { continue };
            valid += 1;
            // `from_inst` spells the operands out, and `new` leaves that to the screen.
            let built = InstBuf::new(target.instr(raw.opcode), raw.operands.iter().copied());
            if raw.operands.iter().all(|operand| !operand.is_renamable()) {
                assert_eq!(built.as_ref(), Ok(&copy));
            }
            let (mut edited, at) = (copy.clone(), random.below(copy.as_slice().len() + 1));
            match edited.set_operand(target, at, anything(&mut random, target)) {
                Ok(()) => lax.verify_inst(&edited).unwrap(),
                Err(_) => assert_eq!(edited, copy),
            }
        }
        assert!((300..1200).contains(&valid), "{valid} are valid for {}", target.name());
    }
}

#[test]
fn a_generated_constructor_gives_what_new_does() {
    use avr::{build, op, reg};

    let (sum, source) = (Operand::reg(reg::R2), Operand::reg(reg::R3).killed());
    let (pair, pointer) = (Operand::reg(reg::R25R24), Operand::reg(reg::R31R30));
    for (built, opcode, operands) in [
        (build::ADCRdRr(sum.dead(), sum, source), op::ADCRdRr, vec![sum.dead(), sum, source]),
        (build::LDWRdPtrPi(pair, pointer, pointer), op::LDWRdPtrPi, vec![pair, pointer, pointer]),
        (build::LDIRdK(reg::R16, 7), op::LDIRdK, vec![reg::R16.into(), 7.into()]),
    ] {
        assert_eq!(Ok(built), InstBuf::new(avr::TARGET.instr(opcode), operands));
    }
}
