//! Where the bits of `Inst` go, and which of several instructions some bytes are.

use tdgen::Codec;

use super::{agree, bytes, compiler, hex, machine, raw, refusal, spelt};

#[test]
fn each_variant_has_its_byte_order() {
    let target = machine(
        "orders",
        r#"def : TargetEncoding { let Triples = ["big*"]; let BigEndian = 1; }
           def : TargetEncoding { let Triples = ["words"]; let WordSize = 2; }
           def : TargetEncoding { let Triples = ["listed"]; let ByteOrder = [3, 2, 0, 1]; }
           def : TargetEncoding { let Triples = ["repeated"]; let ByteOrder = [1, 0]; }
           def X : Base<4, (ins i32imm:$a), "x $a"> { bits<24> a; bits<32> Inst = {0b01000100, a}; }"#,
    );
    let codec = Codec::new(&target).unwrap();
    for (triple, code) in [
        ("big-elf", "44332211"),
        ("words", "33441122"),
        ("listed", "44331122"),
        ("repeated", "22114433"),
    ] {
        agree(&codec.clone().triple(triple), code, "X 3351057", "x 3351057");
    }
    agree(&codec, "44332211", "X 3351057", "x 3351057");
    assert_eq!(target.instr_named("X").unwrap().fixed_bits(), Some((0xff00_0000, 0x4400_0000)));

    let lost = codec.triple("little");
    let expected = "unknown-triple: the target Test has no encoding for the triple `little`";
    assert_eq!(refusal(lost.decode(&bytes("44332211"))), expected);
    assert_eq!(refusal(lost.encode(&raw(&target, "X 1"))), expected);
    assert_eq!(refusal(lost.parse("x 1")), expected);
}

#[test]
fn a_field_may_have_64_bits_and_an_instruction_128() {
    let target = machine(
        "wide",
        r#"def WIDE : Base<16, (ins GPR:$r, i64imm:$a), "wide $r, $a"> {
             bits<4> r; bits<64> a; bits<128> Inst = 0;
             let Inst{7...0} = 0x18; let Inst{95...32} = a; let Inst{123...120} = r; let Inst{127} = 1;
           }"#,
    );
    let codec = Codec::new(&target).unwrap();
    let value = 0x8877_6655_4433_2211_u64.cast_signed();
    let code = "18000000112233445566778800000083";
    agree(&codec, code, &format!("WIDE R3 {value}"), &format!("wide r3, {value}"));
    assert_eq!(
        hex(&codec.encode(&codec.parse("wide r3, 0x8877665544332211").unwrap()).unwrap()),
        code
    );
    assert_eq!(codec.parse("wide r3, 0x18877665544332211").unwrap_err().code(), "immediate-range");
    assert_eq!(codec.decode(&bytes(&code.replace("83", "03"))).unwrap_err().code(), "invalid");
}

#[test]
fn unset_and_soft_bits_are_ignored_in_decoding() {
    let target = machine(
        "ignored",
        r#"def X : Base<1, (ins), "x"> { bits<8> Inst = {1, 0, 1, 0, 1, 1, ?, ?}; bits<8> SoftFail = 4; }"#,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "ac", "X", "x");
    let found: Vec<u8> = (0..=255).filter(|&byte| codec.decode(&[byte]).is_ok()).collect();
    assert_eq!(found, (0xa8..=0xaf).collect::<Vec<_>>());
}

#[test]
fn a_target_may_number_its_bits_from_the_top() {
    let more = r#"def X : Base<1, (ins i8imm:$a), "x $a"> { bits<4> a; bits<8> Inst; let Inst{0...3} = 0b1100; let Inst{4...7} = a; }"#;
    let project = crate::support::Project::new("encodings-reversed");
    let base = super::BASE
        .replace("Info : InstrInfo;", "Info : InstrInfo { bit isLittleEndianEncoding = 1; }");
    project.write("test.td", &format!("{base}{more}"));
    let target = tdgen::Compiler::new(project.folder.join("test.td")).encodings().load().unwrap();
    agree(&Codec::new(&target).unwrap(), "c1", "X 1", "x 1");
}

#[test]
fn namespaces_go_first_then_size_then_fixed_bits() {
    let target = machine(
        "priority",
        r#"def Newer : Predicate<"">;
           def : TargetEncoding { let Namespaces = ["New if Newer", ""]; }
           def NonZero : Number, OperandEncoding { let Excluded = [0]; }
           def ANY : One<1, i16imm, "any $a">;
           def SOME : Base<2, (ins NonZero:$a), "some $a"> { bits<4> a; bits<16> Inst = {0b000100000000, a}; }
           let DecoderNamespace = "New" in def NEW : One<1, i16imm, "new $a">;
           let DecoderNamespace = "Unlisted" in def OLD : One<2, i16imm, "old $a">;
           let isCodeGenOnly = 1 in def TWIN : One<3, i16imm, "twin $a">;
           let isAsmParserOnly = 1 in def ALIAS : One<1, i16imm, "alias $a">;"#,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "0110", "SOME 1", "some 1");
    agree(&codec, "0010", "ANY 0", "any 0");
    assert_eq!(codec.parse("new 1").unwrap_err().code(), "unknown-instruction");
    agree(&codec.clone().features(["Newer"]).unwrap(), "0110", "NEW 1", "new 1");

    assert_eq!(spelt(&target, &codec.parse("alias 0").unwrap()), "ALIAS 0");
    for (inst, code, text) in [("OLD 1", "0120", "old 1"), ("TWIN 1", "0130", "twin 1")] {
        assert_eq!(hex(&codec.encode(&raw(&target, inst)).unwrap()), code);
        assert_eq!(codec.decode(&bytes(code)).unwrap_err().code(), "invalid");
        assert_eq!(codec.parse(text).unwrap_err().code(), "unknown-instruction");
    }
}

const DAG_OPERATORS: &str = "def ascend; def descend; def operand; def slice; def encoder;";

#[test]
fn a_dag_flattens_to_bits() {
    let more = r#"def : TargetEncoding { let ByteOrder = [1, 0]; }
        def : SImm<16> { let Methods = ["putWord"]; }
        def mem : Number, OperandEncoding { let MIOperandInfo = (ops i16imm:$disp, GPR:$reg); let Format = "($0,$1)"; }
        def SHORT : Base<0, (ins GPR:$r), "short $r"> {
          dag Inst = (descend 0b0100, (slice "$r", 3, 3), 1, 0b0000000, (operand "$r", 3, (encoder "")));
        }
        def LONG : Base<0, (ins mem:$at), "long $at"> {
          dag Inst = (ascend (descend 0b110100000000, (operand "$at.reg", 4)),
                             (operand "$at.disp", 16, (encoder "putWord")));
        }
        def ODD : Base<0, (ins i8imm:$a), "odd $a"> {
          dag Inst = (descend 0b11111111, (operand "$a", 8, (encoder "putOdd")));
        }"#;
    let target = machine("dag", &format!("{DAG_OPERATORS}{more}"));
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "4c01", "SHORT R9", "short r9");
    agree(&codec, "d002fffe", "LONG -2 R2", "long (-2,r2)");
    assert_eq!(codec.decode(&bytes("ff00")).unwrap_err().code(), "needs-hook");
}

#[test]
fn a_malformed_dag_is_an_error() {
    for inst in
        ["(ascend \"x\")", "(operand \"a\", 4)", "(slice \"$a\", 4)", "(encoder 1)", "(ascend 2)"]
    {
        let more = format!(
            "{DAG_OPERATORS} def X : Base<0, (ins GPR:$a), \"x\"> {{ dag Inst = {inst}; }}"
        );
        let error = compiler("bad-dag", &more).encodings().load().unwrap_err().to_string();
        assert!(error.contains("`Inst` of `X` must be `bits`, or a dag"), "{inst}: {error}");
    }
}

#[test]
fn a_size_that_would_lose_bits_leaves_no_encoding() {
    let target = machine(
        "sizes",
        r#"def CUT : One<1, GPR, "cut $a"> { let Size = 1; }
           def PAST : One<2, GPR, "past $a"> { let Size = 3; }
           def ZERO : One<3, GPR, "zero $a"> { let Size = 0; }"#,
    );
    let codec = Codec::new(&target).unwrap();
    for inst in ["CUT R1", "PAST R1", "ZERO R1"] {
        assert_eq!(codec.encode(&raw(&target, inst)).unwrap_err().code(), "not-encoded");
    }
    assert_eq!(codec.decode(&bytes("011000")).unwrap_err().code(), "invalid");
}
