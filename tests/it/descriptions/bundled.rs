//! The prelude and the bundled targets. `tests/llvm/check-bundled` compares them with LLVM's.

use tdgen::{
    Compiler, FunctionBuf, InstBuf, Operand, PhysReg, Target, Verifier,
    bundled::{avr, bpf, ppc, riscv},
};

use crate::support::Project;

/// The codes that the verifier gives to a function of one block.
fn faults<const N: usize>(target: &Target, live: &[PhysReg], insts: [InstBuf; N]) -> Vec<String> {
    let mut function = FunctionBuf::new("f");
    let entry = function.add_block();
    function.set_live_ins(entry, live.iter().copied());
    function.insts_mut(entry).extend(insts);
    let findings = Verifier::new(target).verify(&function).err();
    findings.iter().flat_map(|all| all.iter()).map(|finding| finding.code().into()).collect()
}

#[test]
fn each_description_passes_every_rule_in_silence() {
    let project = Project::new("bundled-check");
    for name in ["avr", "bpf", "ppc", "riscv"] {
        let run = project.tdgen(&format!("check --target {name}")).exits(0);
        assert_eq!(run.stdout + &run.stderr, "");
    }
}

#[test]
fn the_prelude_alone_has_just_the_generic_opcodes() {
    let project = Project::new("bundled-prelude");
    let twice = "include \"tdgen/Target.td\"\ninclude \"tdgen/Target.td\"\n";
    let target = "def Info : InstrInfo;\ndef Bare : Target { let InstructionSet = Info; }\n";
    project.write("Bare.td", &format!("{twice}{target}"));
    let target = Compiler::new(project.folder.join("Bare.td")).load().unwrap();
    let names: Vec<_> = target.instrs().map(|instr| instr.name()).collect();
    let expected = "PHI INLINEASM INLINEASM_BR CFI_INSTRUCTION EH_LABEL KILL EXTRACT_SUBREG \
                    INSERT_SUBREG IMPLICIT_DEF SUBREG_TO_REG DBG_VALUE DBG_VALUE_LIST DBG_LABEL \
                    REG_SEQUENCE COPY BUNDLE";
    assert_eq!(names.join(" "), expected);
}

#[test]
fn avr_keeps_a_loaded_word_out_of_its_pointer() {
    use avr::{build::LDWRdPtr, reg::*};
    assert!(faults(&avr::TARGET, &[R31R30], [LDWRdPtr(R25R24, R31R30)]).is_empty());
    let onto_pointer = faults(&avr::TARGET, &[R31R30], [LDWRdPtr(R31R30, R31R30)]);
    assert_eq!(onto_pointer, ["early-clobber-overlap"]);
    assert_eq!(avr::TARGET.reg(R26R25).sub_reg(avr::subreg::sub_hi), Some(R26));
}

#[test]
fn bpf_wants_the_result_of_an_atomic_add_dead() {
    use bpf::{build, reg::*};
    let dead = Operand::reg(W2).dead();
    assert!(faults(&bpf::TARGET, &[R2], [build::XADDW32(dead, R10, -8, W2)]).is_empty());
    assert!(faults(&bpf::TARGET, &[R2], [build::XFADDW32(W2, R10, -8, W2)]).is_empty());
    let live = faults(&bpf::TARGET, &[R2], [build::XADDW32(W2, R10, -8, W2)]);
    assert_eq!(live, ["result-must-be-dead"]);
}

#[test]
fn bpf_reads_the_value_of_a_relocated_store() {
    use bpf::{build::CORE_ST, reg::*};
    let store = || CORE_ST(R2, 0, R1, Operand::symbol(0));
    assert!(faults(&bpf::TARGET, &[R1, R2], [store()]).is_empty());
    assert_eq!(faults(&bpf::TARGET, &[R1], [store()]), ["undefined-physreg"]);
}

#[test]
fn ppc_ties_an_updated_address_to_its_base() {
    use ppc::{build::LBZU, reg::*};
    assert!(faults(&ppc::TARGET, &[X3], [LBZU(R4, X3, 1, X3)]).is_empty());
    assert_eq!(faults(&ppc::TARGET, &[X3], [LBZU(R4, X5, 1, X3)]), ["tied-registers-differ"]);
}

#[test]
fn ppc_maps_each_a_form_to_its_m_form() {
    let mapping = ppc::TARGET.mapping(ppc::mapping::getAltVSXFMAOpcode);
    assert_eq!(mapping.keys().count(), 16);
    assert_eq!(mapping.get(ppc::op::XSMADDADP, 0), Some(ppc::op::XSMADDMDP));
    assert_eq!(mapping.get(ppc::op::XVNMSUBASP, 0), Some(ppc::op::XVNMSUBMSP));
    let addend = ppc::TARGET.instr(ppc::op::XSMADDADP).operand_named("XTi").unwrap();
    assert_eq!((addend.tied_to(), addend.is_encoded()), (Some(0), false));
}

#[test]
fn riscv_always_has_zero_and_the_stack_pointer() {
    use riscv::{build, reg::*};
    assert!(faults(&riscv::TARGET, &[], [build::SD(X0, X2, 8)]).is_empty());
    assert_eq!(faults(&riscv::TARGET, &[], [build::SD(X10, X2, 8)]), ["undefined-physreg"]);
}
