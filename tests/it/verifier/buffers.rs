//! `FunctionBuf`, and what a back end asks of a target and a verifier.

use tdgen::{
    Block, Check, Function, FunctionBuf, HwMode, Operand, Reg, Verifier, VirtReg, bundled,
    inst_to_mir,
};

use super::{TOY, as_file, class, codes, inst, load, op, part, reg, report, with_facts};

#[test]
fn blocks_keep_their_numbers_as_the_layout_changes() {
    let mut function = FunctionBuf::new("f");
    let [a, b, c] = [(); 3].map(|()| function.add_block());
    function.push(b, inst("RET", []));
    let d = function.insert_block(b);
    assert!(function.blocks().eq([a, d, b, c]));
    for (block, before, expected) in [
        (a, None, [d, b, c, a]),
        (c, Some(d), [c, d, b, a]),
        (c, Some(a), [d, b, c, a]),
        (b, Some(b), [d, b, c, a]),
    ] {
        function.move_block(block, before);
        assert!(function.blocks().eq(expected));
    }
    assert_eq!(function.block(b), [inst("RET", [])]);

    function.add_successor(a, b);
    function.add_successor(a, c);
    assert!(function.remove_successor(a, b) && !function.remove_successor(a, b));
    assert!(function.successors(a).eq([c]));
}

#[test]
fn mapping_registers_verifies_only_the_result() {
    let pair = VirtReg::new(1);
    let (sum, high) = (Operand::reg(VirtReg::new(0)), Operand::reg(pair).with_sub_reg(part("hi")));
    let mut add = inst("ADD", [sum, sum, high.killed()]);
    add.map_regs(&TOY, |old| reg(if old == pair.into() { "P1" } else { "R0" }).into()).unwrap();
    assert_eq!(inst_to_mir(&TOY, &add), "$r0 = ADD $r0, killed $r3");

    let error = add.map_regs(&TOY, |_| reg("FLAGS").into()).unwrap_err();
    assert!(error.findings().unwrap().contains(Check::PhysregClass));
    assert_eq!(inst_to_mir(&TOY, &add), "$r0 = ADD $r0, killed $r3");
}

#[test]
fn an_allocated_function_has_no_virtual_register() {
    let mut function = FunctionBuf::new("f");
    let (entry, value) = (function.add_block(), function.add_reg(class("GPR")));
    function.push(entry, inst("LI", [value.into(), 1.into()]));
    assert_eq!(Verifier::new(&TOY).verify(&function), Ok(()));
    function.set_allocated(true);
    assert_eq!(codes(Verifier::new(&TOY).verify(&function)), ["property-mismatch"]);
}

#[test]
fn the_verifier_gives_the_facts_that_an_allocator_needs() {
    assert!(Verifier::new(&TOY).reserved().eq([reg("SP")]));
    let x64 = &*super::strict::X64;
    assert!(Verifier::new(x64).callee_saved().eq([x64.mask_named("CSR").unwrap().id()]));
}

#[test]
fn ids_and_operands_are_shown_by_name() {
    let shown = [
        format!("{:>4}", TOY.show(op("LI"))),
        TOY.show(Reg::from(reg("P1"))).to_string(),
        TOY.show(class("Low")).to_string(),
        TOY.show(HwMode::DEFAULT).to_string(),
        TOY.show(Block::new(2)).to_string(),
        TOY.show(Operand::reg(VirtReg::new(3)).with_sub_reg(part("lo")).killed()).to_string(),
    ];
    assert_eq!(shown, ["  LI", "P1", "Low", "DefaultMode", "%bb.2", "killed %3.lo"]);
    let foreign = bundled::avr::reg::R31R30;
    assert_eq!(TOY.show(foreign).to_string(), format!("{foreign:?}"));
}

#[test]
fn an_undefined_read_points_to_what_ended_the_value() {
    for (ending, label) in [
        ("CALL &g, csr", "this call does not preserve it"),
        ("CMP killed $r1, $r2, implicit-def $flags", "killed"),
        ("dead $r1 = LI 0", "written, but marked `dead`"),
    ] {
        let file = as_file(&format!("{ending}\n$r0 = COPY $r1"));
        let text = report(&TOY, &Verifier::new(&TOY), file).to_string();
        assert!(text.contains(&format!("- {label}\n")), "{text}");
    }

    // Without stated live-ins, it may lie in another block.
    let mut function = FunctionBuf::new("f");
    let [entry, next] = [(); 2].map(|()| function.add_block());
    let mask = TOY.mask_named("CSR").unwrap().id();
    function.set_live_ins(entry, [reg("R1")]);
    function.add_successor(entry, next);
    function.push(entry, inst("CALL", [Operand::symbol(0), mask.into()]));
    function.push(next, inst("COPY", [reg("R0").into(), reg("R1").into()]));
    let text = Verifier::new(&TOY).verify(&function).unwrap_err().to_string();
    assert!(text.contains("does not preserve it: bb.0, instruction 0, operand 1"), "{text}");
}

#[test]
fn a_barrier_that_is_no_terminator_is_named_as_such() {
    let target = load(&with_facts(r#"def : TargetFacts { let Jumps = ["JMP"]; }"#)).unwrap();
    let text = report(&target, &Verifier::new(&target), as_file("TRAP")).to_string();
    assert!(text.contains("is `isBarrier`, but not `isTerminator`"), "{text}");
}
