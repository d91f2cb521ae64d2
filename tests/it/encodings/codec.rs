//! The codec's four jobs, and its errors, on one small machine.

use tdgen::{Block, Codec, Inst, Operand, VirtReg};

use super::{Raw, agree, bytes, compiler, hex, machine, raw, refusal, spelt, toy};

#[test]
fn bytes_operands_and_text_give_each_other() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "2311", "ADD R1 R2 R3", "add r1, r2, r3");
    agree(&codec, "8021", "LI R1 -128", "li r1, -128");
    agree(&codec, "00823412", "LIW R2 4660", "li r2, 0x1234");
    agree(&codec, "f341", "LOAD R1 R15 6", "load r1, 6(r15)");
    agree(&codec, "2331", "MAC R1 R1 R2 R3", "mac r1, r2, r3");
    agree(&codec, "0150", "PUSH R9", "push r9");
    agree(&codec, "8061", "BEQZ R1 -256", "beqz r1, -256");
    // It has more fixed bits than `ADD`.
    agree(&codec, "0010", "NOP", "nop");
}

#[test]
fn encoding_names_the_operand_and_what_is_legal() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    for (inst, expected) in [
        ("LI R1 128", "immediate-range: `$k` of `LI` must be from -128 to 127, not 128"),
        (
            "BEQZ R1 3",
            "immediate-range: `$to` of `BEQZ` must be a multiple of 2 from -256 to 254, not 3",
        ),
        (
            "LIW R1 -32769",
            "immediate-range: `$k` of `LIW` must be from -32768 to 65535, not -32769",
        ),
        (
            "PUSH R1",
            "register-class: `$r` of `PUSH` must be R8, R9, R10, R11, R12, R13, R14 or R15, not R1",
        ),
        ("PUSH 1", "operand-kind: `$r` of `PUSH` must be a physical register, not 1"),
        ("LI R1 R2", "operand-kind: `$k` of `LI` must be a number, not R2"),
        (
            "MAC R1 R2 R3 R4",
            "tied-operands-differ: `$c` of `MAC` is tied to `$d`, and so must be R1, not R2",
        ),
        ("ADD R1 R2", "operand-count: `ADD` takes 3 operands, not 2"),
        ("PUSH R8 R9", "operand-count: `PUSH` takes 1 operand, not 2"),
        ("COPY R1 R2", "not-encoded: `COPY` has no encoding"),
    ] {
        assert_eq!(refusal(codec.encode(&raw(&target, inst))), expected);
    }
    let error = codec.encode(&raw(&target, "LI R1 128")).unwrap_err();
    assert_eq!((error.opcode(), error.operand()), (Some(raw(&target, "LI").0), Some(1)));
}

#[test]
fn encoding_ignores_implicit_operands_and_refuses_unresolved_ones() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    let Raw(opcode, operands) = raw(&target, "BEQZ R1 4");
    let passed = Operand::branch_arg(Block::new(0), VirtReg::new(0));
    let padded = vec![passed, operands[0].killed(), operands[1], operands[0].implicit()];
    assert_eq!(hex(&codec.encode(&Raw(opcode, padded)).unwrap()), "0261");

    let unresolved = [Operand::block(Block::new(0)), Operand::symbol(0), Operand::frame_index(0)];
    for operand in unresolved {
        let error = codec.encode(&Raw(opcode, vec![operands[0], operand])).unwrap_err();
        assert_eq!(error.code(), "operand-kind");
    }
    let virtual_reg = Raw(opcode, vec![Operand::reg(VirtReg::new(3)), operands[1]]);
    assert_eq!(codec.encode(&virtual_reg).unwrap_err().code(), "operand-kind");
    assert_eq!(codec.display(&virtual_reg).to_string(), "beqz %3, 4");
    let many = Raw(opcode, vec![operands[0]; 100]);
    assert_eq!(refusal(codec.encode(&many)), "operand-count: `BEQZ` takes 2 operands, not 100");
}

#[test]
fn too_few_bytes_are_truncated_only_if_more_could_help() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    let code = |hex| codec.decode(&bytes(hex)).unwrap_err().code();
    assert_eq!(["", "00", "0082", "008234"].map(code), ["truncated"; 4]);
    assert_eq!(["0000", "0182", "01820000", "00f0ffffff"].map(code), ["invalid"; 4]);
    assert_eq!(codec.decode(&[0x23, 0x11, 0xff].repeat(9)).unwrap().size(), 2);
}

#[test]
fn a_branch_knows_its_target() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    assert_eq!(codec.decode(&bytes("fe61")).unwrap().branch_target(100), Some(96));
    assert_eq!(codec.decode(&bytes("fe21")).unwrap().branch_target(100), None);
}

#[test]
fn parsing_is_lenient_in_spelling_and_takes_the_shortest() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    for (text, inst) in [
        ("  ADD\tR1 ,r2,  SP ", "ADD R1 R2 R15"),
        ("load r1,0X1E ( r10 )", "LOAD R1 R10 30"),
        ("li r1, - 0x80", "LI R1 -128"),
        ("li r1, +127", "LI R1 127"),
        ("li r1, 128", "LIW R1 128"),
        ("li r1, -129", "LIW R1 -129"),
    ] {
        assert_eq!(spelt(&target, &codec.parse(text).unwrap()), inst);
    }
}

#[test]
fn a_parse_error_is_that_of_the_closest_match() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    for (text, expected) in [
        ("", "syntax: there is no instruction"),
        ("addr1, r2, r3", "unknown-instruction: no instruction starts with `addr1`"),
        ("sub r1", "unknown-instruction: no instruction starts with `sub`"),
        ("add r1, r2", "syntax: expected `,`, not the end of the line"),
        ("add r1, r2, r16", "syntax: expected a register, not `r16`"),
        ("add r 1, r2, r3", "syntax: expected a register, not `r`"),
        ("nop 1", "syntax: expected the end of the line, not `1`"),
        ("li r1, 010", "syntax: expected a number with no leading 0, not `010`"),
        ("li r1, 65536", "immediate-range: `$k` of `LIW` must be from -32768 to 65535, not 65536"),
        ("beqz r1, r2", "syntax: expected a number or a label, not `r2`"),
    ] {
        assert_eq!(refusal(codec.parse(text)), expected);
    }
    assert!(refusal(codec.parse("push r1")).ends_with("r14 or r15, not r1"));
    let huge = format!("li r1, {}", "9".repeat(100));
    assert_eq!(codec.parse(&huge).unwrap_err().code(), "immediate-range");
}

#[test]
fn display_pads_and_falls_back_on_the_records() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    assert_eq!(format!("[{:>9}]", codec.display(&raw(&target, "PUSH R9"))), "[  push r9]");
    assert_eq!(codec.display(&raw(&target, "COPY R1 R2")).to_string(), "COPY R1, R2");
    assert_eq!(codec.display(&raw(&target, "ADD R1")).to_string(), "ADD R1");
    assert_eq!(codec.text(&raw(&target, "ADD R1")).unwrap_err().code(), "operand-count");
}

#[test]
fn predicates_are_tested_once_features_are_named() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    let (with, without) = (codec.clone().features(["+HasMul"]), codec.clone().features([""; 0]));
    let (with, without) = (with.unwrap(), without.unwrap());
    agree(&with, "2331", "MAC R1 R1 R2 R3", "mac r1, r2, r3");
    let missing = "missing-feature: `MAC` needs a machine with `HasMul`";
    assert_eq!(refusal(without.encode(&raw(&target, "MAC R1 R1 R2 R3"))), missing);
    assert_eq!(refusal(without.parse("mac r1, r2, r3")), missing);
    assert_eq!(without.decode(&bytes("2331")).unwrap_err().code(), "invalid");
    assert_eq!(
        refusal(codec.features(["m"])),
        "unknown-feature: the target Toy has no feature `m`"
    );
}

#[test]
fn descriptors_say_what_fits() {
    let target = toy();
    let branch = target.instr_named("BEQZ").unwrap();
    let [register, distance] = [0, 1].map(|index| branch.operand(index).unwrap());
    assert_eq!(branch.fixed_bits(), Some((0xf000, 0x6000)));
    assert_eq!((distance.range(), distance.is_pc_relative()), (Some(-256..=254), true));
    assert_eq!([-258, -256, 3, 254].map(|it| distance.accepts(it)), [false, true, false, true]);
    assert_eq!(
        (register.range(), register.is_pc_relative(), register.accepts(1)),
        (None, false, false)
    );
    assert_eq!(
        target.instr_named("LIW").unwrap().operand(1).unwrap().range(),
        Some(-32768..=65535)
    );
    assert_eq!(target.instr_named("COPY").unwrap().fixed_bits(), None);
}

#[test]
fn nothing_is_added_without_opting_in() {
    let more = r#"def s12 : Number, SImm<12>; def X : One<1, s12, "x $a">;"#;
    let target = compiler("not-opted-in", more).load().unwrap();
    assert!(!target.has_encodings());
    assert_eq!(Codec::new(&target).unwrap_err().code(), "no-encodings");
    let instr = target.instr_named("X").unwrap();
    assert_eq!((instr.fixed_bits(), instr.operand(0).unwrap().range()), (None, None));

    let target = machine("asked", more);
    assert_eq!(target.instr_named("X").unwrap().operand(0).unwrap().range(), Some(-2048..=2047));
}

#[test]
fn ids_of_another_target_are_errors() {
    let target = toy();
    let codec = Codec::new(&target).unwrap();
    let other = &tdgen::bundled::ppc::TARGET;
    let foreign = Raw(other.instrs().last().unwrap().opcode(), vec![]);
    assert_eq!(codec.encode(&foreign).unwrap_err().code(), "not-encoded");
    assert!(codec.display(&foreign).to_string().starts_with("Opcode("));
    let push =
        Raw(raw(&target, "PUSH").opcode(), vec![Operand::reg(other.regs().last().unwrap().id())]);
    assert_eq!(codec.encode(&push).unwrap_err().code(), "register-class");
    assert!(codec.display(&push).to_string().starts_with("push PhysReg("));
}
