//! Building and editing instructions.

use tdgen::{
    Block, Check, EditError, Function, FunctionBuf, Inst, InstBuf, MemOperand, Opcode, Operand,
    Reg, Verifier, VirtReg, all_defs_dead, inst_to_mir,
};

use super::{TOY, class, inst, load, op, part, reg, with_facts};
use crate::support::Random;

fn text(inst: &InstBuf) -> String {
    inst_to_mir(&TOY, inst)
}

fn r(name: &str) -> Operand {
    reg(name).into()
}

fn v(number: u32) -> Operand {
    VirtReg::new(number).into()
}

#[test]
fn building_applies_the_descriptor() {
    assert_eq!(text(&inst("CMP", [r("R0"), r("R1")])), "CMP $r0, $r1, implicit-def $flags");
    let wide = inst("LOAD2", [r("P1").renamable(), r("R0").renamable()]);
    assert_eq!(text(&wide), "early-clobber $p1 = LOAD2 renamable $r0");
    assert_eq!(inst("ADD", [v(0), v(1), v(2)]).as_slice()[1].tied_to(), Some(0));
}

#[test]
fn a_faulty_instruction_cannot_be_built() {
    for (name, operands, check) in [
        ("CMP", vec![r("R0")], Check::TooFewOperands),
        ("STORE", vec![Operand::def(reg("R0")), r("R1"), 0.into()], Check::UseMarkedDef),
        ("ADD", vec![r("R0"), r("R1"), r("R2")], Check::TiedRegistersDiffer),
        ("LOAD2", vec![r("P0"), r("R0")], Check::EarlyClobberOverlap),
        ("XADD", vec![r("R0"), r("R0"), r("R1")], Check::ResultMustBeDead),
        ("LI", vec![r("SP").renamable(), 0.into()], Check::RenamableReserved),
    ] {
        let error = InstBuf::new(TOY.instr(op(name)), operands).unwrap_err();
        assert!(error.findings().unwrap().contains(check), "{error}");
    }
}

#[test]
fn a_failed_edit_changes_nothing() {
    let before = inst("ADD", [r("R0"), r("R0"), r("R1")]);
    let mut add = before.clone();
    assert!(
        add.set_operand(&TOY, 1, r("R2")).is_err() && add.set_operand(&TOY, 3, r("R2")).is_err()
    );
    assert!(add.add_operand(&TOY, r("R2")).is_err());
    assert!(add.add_memory(&TOY, MemOperand::load(4)).is_err());
    assert!(add.commute(&TOY, 0, 2).is_err() && add.commute(&TOY, 1, 9).is_err());
    assert!(add.substitute(&TOY, reg("R1"), reg("FLAGS"), None).is_err());
    assert!(add.substitute(&TOY, reg("R1"), reg("R2"), Some(part("lo"))).is_err());
    assert_eq!(add, before);
    assert!(inst("CMP", [r("R0"), r("R1")]).commute(&TOY, 0, 1).is_err());
}

/// An edit reads the facts in place, and a verifier merges them beforehand.
#[test]
fn an_edit_applies_the_facts_that_a_verifier_does() {
    struct Given(Opcode, Vec<Operand>);

    impl Inst for Given {
        fn opcode(&self) -> Opcode {
            self.0
        }

        fn operands(&self, visit: impl FnMut(Operand)) {
            self.1.iter().copied().for_each(visit);
        }
    }

    let instrs = r#"
        def Pointer : PointerLikeRegClass<0>;
        def label : Operand<OtherVT> { let OperandType = "OPERAND_PCREL"; }
        def GO : Inst<(outs), (ins label:$to)>;
        def PEEK : Inst<(outs), (ins Pointer:$p)>;
        def LOW : Inst<(outs), (ins Low:$a)>;
        def TAKE : Inst<(outs GPR:$d), (ins)>;"#;
    let strict = r#"def : TargetFacts {
        let Reserved = ["SP", "R3"]; let DeadResults = ["TAKE"];
        let PointerClasses = ["Low"]; let OperandClasses = [["Low", "Pair"]]; }"#;
    let lax = r#"def : TargetFacts {
        let Reserved = ["SP"]; let PCRelativeRegisters = true; let PointerClasses = ["Pair"]; }"#;
    let mut refusals = Vec::new();
    for facts in [String::new(), strict.into(), format!("{strict}{lax}")] {
        let target = load(&with_facts(&format!("{instrs}{facts}"))).unwrap();
        let (verifier, mut refused) = (Verifier::new(&target), Vec::new());
        for desc in ["GO", "PEEK", "LOW", "TAKE"].map(|name| target.instr_named(name).unwrap()) {
            for operand in target.regs().map(|reg| Operand::reg(reg.id()).renamable()) {
                let built = InstBuf::new(desc, [operand]).err();
                let verified = verifier.verify_inst(&Given(desc.opcode(), vec![operand])).err();
                assert_eq!(built.as_ref().and_then(EditError::findings), verified.as_ref());
                refused.push(verified.is_some());
            }
        }
        assert!(!refusals.contains(&refused), "the facts make a difference");
        refusals.push(refused);
    }
}

#[test]
fn an_edit_can_repair_what_a_constructor_made() {
    use tdgen::bundled::bpf::{TARGET, build, reg};
    let mut add = build::ADD_ri(reg::R1, reg::R2, 8);
    assert!(add.set_operand(&TARGET, 2, 4.into()).is_err());
    add.set_operand(&TARGET, 1, reg::R1.into()).unwrap();
    assert_eq!(add, build::ADD_ri(reg::R1, reg::R1, 8));
}

#[test]
fn a_dead_def_covers_its_parts() {
    let with = |def: Operand| inst("ADD", [r("R0"), r("R0"), r("R2"), def.implicit()]);
    assert!(all_defs_dead(&TOY, &with(Operand::def(reg("P0")).dead())));
    assert!(!all_defs_dead(&TOY, &with(Operand::def(reg("P1")).dead())));
    assert!(!all_defs_dead(&TOY, &with(Operand::def(reg("P0")))));
    assert!(!all_defs_dead(&TOY, &inst("CMP", [r("R0"), r("R1")])));
}

#[test]
fn commuting_carries_flags_and_a_tied_result() {
    let mut add = inst("ADD", [v(0), v(1).killed(), v(2).undef().internal()]);
    assert_eq!(add.commute(&TOY, 1, 2), Ok(None));
    assert_eq!(text(&add), "%0 = ADD internal undef %2, killed %1");

    let mut add = inst("ADD", [r("R0"), r("R0").killed(), r("R1").killed().renamable()]);
    assert_eq!(add.commute(&TOY, 1, 2), Ok(Some(reg("R1").into())));
    assert_eq!(text(&add), "renamable $r1 = ADD renamable $r1, killed $r0");
}

#[test]
fn substituting_resolves_parts_and_clears_renamable() {
    let mut add = inst("ADDI", [v(0).with_sub_reg(part("hi")).undef(), v(1).killed(), 4.into()]);
    assert_eq!(add.substitute(&TOY, VirtReg::new(1), VirtReg::new(5), Some(part("lo"))), Ok(1));
    assert_eq!(text(&add), "undef %0.hi = ADDI %5.lo, 4");
    add.substitute(&TOY, VirtReg::new(0), reg("P1"), None).unwrap();
    assert_eq!(text(&add), "$r3 = ADDI %5.lo, 4, implicit-def $p1");

    let mut add = inst("ADDI", [r("R1").renamable(), r("R0").renamable(), 4.into()]);
    assert_eq!(add.substitute(&TOY, reg("P0"), reg("P1"), None), Ok(2));
    assert_eq!(text(&add), "$r3 = ADDI $r2, 4");
}

#[test]
fn substituting_composes_indices() {
    let quads = "
        def first : SubRegIndex<64>;
        def second : SubRegIndex<64, 64>;
        def Q0 : RegisterWithSubRegs<\"q0\", [P0, P1]> { let SubRegIndices = [first, second]; }
        def Quad : RegisterClass<\"Toy\", [i128], 128, (add Q0)>;";
    let target = load(&with_facts(quads)).unwrap();
    let index = |name| target.sub_reg_index_named(name).unwrap().id();
    let operands = [v(0), v(1).with_sub_reg(index("hi"))];
    let mut copy = InstBuf::new(target.instr_named("COPY").unwrap(), operands).unwrap();
    copy.substitute(&target, VirtReg::new(1), VirtReg::new(2), Some(index("second"))).unwrap();
    assert_eq!(inst_to_mir(&target, &copy), "%0 = COPY %2.second_then_hi");
    let quad = target.reg_named("Q0").unwrap().id();
    copy.substitute(&target, VirtReg::new(2), quad, None).unwrap();
    assert_eq!(inst_to_mir(&target, &copy), "%0 = COPY $r3");
}

#[test]
fn folding_keeps_only_the_memory_operands_that_the_new_opcode_may_have() {
    let mut load = inst("LOAD", [r("R1"), r("R0"), 0.into()]);
    load.add_memory(&TOY, MemOperand::load(4)).unwrap();
    let mask = TOY.mask_named("CSR").unwrap().id().into();
    let mut call = inst("CALL", [r("R1"), mask, r("R2").implicit(), r("R1").implicit()]);
    assert!(call.clone().fold_load(&call, TOY.instr(op("NOP")), []).is_err());
    let dropped = call.fold_load(&load, TOY.instr(op("CALL")), [Operand::symbol(7)]);
    assert_eq!(dropped, Ok(vec![MemOperand::load(4)]));
    assert_eq!(text(&call), "CALL &sym7, csr, implicit $r2");

    let mut copy = inst("COPY", [r("R2"), r("R1")]);
    let dropped = copy.fold_load(&load, TOY.instr(op("LOAD")), [r("R2"), r("R0"), 0.into()]);
    assert_eq!((dropped, &*text(&copy)), (Ok(vec![]), "$r2 = LOAD $r0, 0 :: (load (s32))"));
}

/// A chain of blocks in two-address form, in which each last read is a kill.
fn random_function(random: &mut Random) -> (FunctionBuf, Vec<VirtReg>) {
    let mut f = FunctionBuf::new("f");
    let mut block = f.add_block();
    f.set_live_ins(block, []);
    let (mut all, mut live) = (Vec::new(), Vec::<VirtReg>::new());
    for _ in 0..30 {
        let new = f.add_reg(class("Low"));
        let mut read = |random: &mut Random| {
            let at = random.below(live.len());
            let is_last = random.below(3) == 0;
            if is_last { Operand::reg(live.swap_remove(at)).killed() } else { live[at].into() }
        };
        let choice = if all.len() % 3 < 2 { 0 } else { 1 + random.below(3) };
        let mut next = match choice {
            0 => inst("LI", [new.into(), 1.into()]),
            1 => inst("LOAD", [new.into(), read(random), 0.into()]),
            _ => {
                f.push(block, inst("COPY", [new.into(), read(random)]));
                inst("ADD", [new.into(), Operand::reg(new).killed(), read(random)])
            }
        };
        if choice == 1 {
            next.add_memory(&TOY, MemOperand::load(4)).unwrap();
        }
        f.push(block, next);
        all.push(new);
        live.push(new);
        if random.below(8) == 0 {
            let after = f.add_block();
            f.add_successor(std::mem::replace(&mut block, after), after);
        }
    }
    (f, all)
}

/// Makes an edit, with what its contract leaves to the caller. Returns whether it took effect.
fn random_edit(
    f: &mut FunctionBuf,
    regs: &mut Vec<VirtReg>,
    random: &mut Random,
    kind: usize,
) -> bool {
    let blocks: Vec<Block> = f.blocks().collect();
    let mut insts: Vec<(Block, InstBuf)> = Vec::new();
    for &block in &blocks {
        insts.extend(f.insts_mut(block).iter().map(|inst| (block, inst.clone())));
    }
    let at = random.below(insts.len());
    let substitute = |insts: &mut [(Block, InstBuf)], from: Reg, to: Reg, part| {
        insts.iter_mut().all(|(_, inst)| inst.substitute(&TOY, from, to, part).is_ok())
    };
    let is_made = match (kind, insts[at].1.as_slice().to_vec().as_slice()) {
        (0, [result, _, other]) if other.is_killed() && other.as_reg() != result.as_reg() => {
            let is_free = |(_, inst): &(Block, InstBuf)| {
                inst.as_slice().iter().all(|o| o.as_reg() != other.as_reg())
            };
            insts[at + 1..].iter().all(is_free)
                && result.sub_reg().is_none()
                && insts[at].1.commute(&TOY, 1, 2).is_ok_and(|moved| {
                    substitute(&mut insts[at + 1..], result.as_reg().unwrap(), moved.unwrap(), None)
                })
        }
        (1, _) => {
            let (from, to) = (regs.swap_remove(random.below(regs.len())), f.add_reg(class("Low")));
            regs.push(to);
            substitute(&mut insts, from.into(), to.into(), None)
        }
        (2, _) => {
            let low_pairs = TOY.classes().find(|class| class.members().eq([reg("P0")])).unwrap();
            let (from, to) =
                (regs.swap_remove(random.below(regs.len())), f.add_reg(low_pairs.id()));
            insts.insert(0, (blocks[0], inst("IMPLICIT_DEF", [to.into()])));
            substitute(
                &mut insts,
                from.into(),
                to.into(),
                Some(part(["lo", "hi"][random.below(2)])),
            )
        }
        (3, _) => {
            let to = reg(["R0", "R1"][random.below(2)]).into();
            let is_free =
                insts.iter().flat_map(|(_, inst)| inst.as_slice()).all(|o| o.as_reg() != Some(to));
            is_free && substitute(&mut insts, (*random.pick(regs)).into(), to, None)
        }
        (4, &[result, address, _]) if insts[at].1.opcode() == op("LOAD") => {
            let (load, name) = (insts[at].1.clone(), *random.pick(&["LOAD", "ADDI"]));
            let mut copy = inst("COPY", [result, Operand::reg(VirtReg::new(999))]);
            let dropped = copy.fold_load(&load, TOY.instr(op(name)), [result, address, 0.into()]);
            assert_eq!(dropped.unwrap().len(), usize::from(name == "ADDI"));
            insts[at].1 = copy;
            true
        }
        _ => false,
    };
    if is_made {
        blocks.iter().for_each(|&block| f.insts_mut(block).clear());
        insts.into_iter().for_each(|(block, inst)| f.push(block, inst));
    }
    is_made
}

#[test]
fn edits_leave_valid_code_valid() {
    let (verifier, mut made) = (Verifier::new(&TOY), [0; 5]);
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (mut f, mut regs) = random_function(&mut random);
        for step in 0..25 {
            verifier.verify(&f).unwrap_or_else(|it| panic!("seed {seed}, step {step}:\n{it}"));
            let kind = *random.pick(&[0, 0, 0, 0, 1, 2, 3, 4, 4, 4]);
            made[kind] += usize::from(random_edit(&mut f, &mut regs, &mut random, kind));
        }
    }
    assert!(made.iter().all(|&count| count >= 10), "{made:?}");
}
