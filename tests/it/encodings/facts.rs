//! What each field of `OperandEncoding` and `InstructionFacts` means, and the mistakes in them.

use tdgen::Codec;

use super::{agree, bytes, compiler, hex, machine, raw, refusal, spelt};

#[test]
fn a_formula_takes_just_the_values_that_it_gives() {
    // Each case is the fields of an operand with four bits, the legal values, and those in words.
    let cases: [(&str, &[i64], &str); 9] = [
        ("let Width = 2;", &[0, 1, 2, 3], "from 0 to 3"),
        ("let Width = 2; let Signed = 1;", &[-2, -1, 0, 1], "from -2 to 1"),
        ("let Scale = -1; let Bias = 16; let Min = 14;", &[14, 15, 16], "from 14 to 16"),
        (
            "let Scale = 3; let Bias = 1; let Min = 2; let Max = 11;",
            &[4, 7, 10],
            "from 4 to 10 in steps of 3",
        ),
        ("let Max = 4; let Excluded = [0, 2, 9];", &[1, 3, 4], "from 1 to 4 other than 2"),
        ("let Width = 2; let EitherSign = 1;", &[-2, -1, 0, 1, 2, 3], "from -2 to 3"),
        ("let Min = 14; let EitherSign = 1;", &[-2, -1, 14, 15], "from -2 to -1 or from 14 to 15"),
        ("let Values = [8, ?, -1, 40]; let Max = 8;", &[-1, 8], "-1 or 8"),
        ("let Min = 20;", &[], "no number at all"),
    ];
    let defs = cases.iter().enumerate().map(|(n, (fields, ..))| {
        format!(
            "def k{n} : Number, OperandEncoding {{ {fields} }}
             def I{n} : Base<1, (ins k{n}:$a), \"i{n} $a\"> {{
               bits<4> a; bits<8> Inst; let Inst{{7...4}} = {n}; let Inst{{3...0}} = a;
             }}"
        )
    });
    let target = machine("formulas", &defs.collect::<String>());
    let codec = Codec::new(&target).unwrap();
    for (n, (fields, legal, words)) in (0_u8..).zip(cases) {
        let encode = |value: i64| codec.encode(&raw(&target, &format!("I{n} {value}")));
        let taken: Vec<i64> = (-50..50).filter(|&value| encode(value).is_ok()).collect();
        assert_eq!(taken, legal, "{fields}");
        assert_eq!(
            refusal(encode(99)),
            format!("immediate-range: `$a` of `I{n}` must be {words}, not 99")
        );

        let mut encoded: Vec<u8> = legal.iter().map(|&value| encode(value).unwrap()[0]).collect();
        encoded.sort_unstable();
        encoded.dedup();
        let decoded: Vec<u8> =
            (n << 4..=n << 4 | 15).filter(|&it| codec.decode(&[it]).is_ok()).collect();
        assert_eq!(decoded, encoded, "{fields}");
    }
}

#[test]
fn a_bit_that_inst_leaves_out_must_be_zero() {
    let target = machine(
        "gaps",
        r#"def s8 : Number, SImm<8>;
           def GAP : Base<1, (ins i8imm:$a), "gap $a"> { bits<4> a; bits<8> Inst = {0b00000, a{3}, a{1...0}}; }
           def CUT : Base<1, (ins s8:$a), "cut $a"> { bits<4> a; bits<8> Inst = {0b0001, a}; }
           def TWICE : Base<1, (ins i8imm:$a), "twice $a"> { bits<2> a; bits<8> Inst = {0b0010, a, a}; }"#,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "05", "GAP 9", "gap 9");
    let expected = "immediate-range: `$a` of `GAP` must be from 0 to 11 with none of the bits 0x4 in its field, not 4";
    assert_eq!(refusal(codec.parse("gap 4")), expected);
    assert_eq!(target.instr_named("CUT").unwrap().operand(0).unwrap().range(), Some(0..=15));
    agree(&codec, "2a", "TWICE 2", "twice 2");
    assert_eq!(codec.decode(&[0x26]).unwrap_err().code(), "invalid");
}

#[test]
fn registers_go_by_their_numbers_or_by_a_table() {
    let target = machine(
        "registers",
        r#"def Even : RegisterClass<"Test", [i16], 16, (decimate GPR, 2)>, OperandEncoding { let Scale = 2; }
           def Only : RegisterClass<"Test", [i16], 16, (add R15)>;
           def index : RegisterOperand<GPR>, OperandEncoding {
             let Registers = ["R3 R4", "", "-", "R0"];
             let Names = [?, ?, "none"];
           }
           def bare : RegisterOperand<GPR>, OperandEncoding { let Style = "d"; }
           def PAIR : One<1, Even, "pair $a">;
           def INDEX : One<2, index, "index $a">;
           def BARE : One<3, bare, "bare $a">;
           def SP : Base<2, (ins Only:$a), "sp $a"> { bits<16> Inst = 0x4000; }
           def CLASH : Base<1, (ins GPR:$a), "clash $a"> { bits<3> a; bits<8> Inst = {0b11111, a}; }"#,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "0310", "PAIR R6", "pair r6");
    agree(&codec, "0020", "INDEX R3", "index r3");
    assert_eq!(hex(&codec.encode(&raw(&target, "INDEX R4")).unwrap()), "0020");
    agree(&codec, "0220", "INDEX -", "index none");
    assert_eq!(codec.decode(&bytes("0120")).unwrap_err().code(), "invalid");
    agree(&codec, "0c30", "BARE R12", "bare 12");
    assert_eq!(spelt(&target, &codec.parse("bare alt12").unwrap()), "BARE R12");
    agree(&codec, "0040", "SP R15", "sp r15");
    // R9 would come back as R1.
    agree(&codec, "f9", "CLASH R1", "clash r1");
    assert_eq!(codec.parse("clash r9").unwrap_err().code(), "register-class");
}

#[test]
fn parts_may_share_a_field_and_have_names() {
    let target = machine(
        "parts",
        r##"def mem : Number, OperandEncoding {
             let MIOperandInfo = (ops GPR, i8imm);
             let Parts = [?, SImm<8>];
             let Bits = [[11, 8], [7, 0]];
             let Format = "[$0 $1]";
           }
           def : OperandEncoding { let Instructions = ["LOAD"]; let Slot = "$a.1"; let Style = "+d"; }
           def mode : Number, OperandEncoding {
             let MIOperandInfo = (ops i1imm, i1imm);
             let Bits = [[1, 1], [0, 0]];
             let Names = ["", ".s", ?, ".su"];
             let Format = ".$0.$1";
           }
           def undivided : Number { let MIOperandInfo = (ops GPR, GPR); }
           def LOAD : One<1, mem, "load $a">;
           def MODE : Base<1, (ins mode:$a), "mode$a"> { bits<2> a; bits<8> Inst = {0b111111, a}; }
           def BOTH : One<2, undivided, "both $a">;"##,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "f81a", "LOAD R10 -8", "load [r10 -8]");
    agree(&codec, "081a", "LOAD R10 8", "load [r10 +8]");
    assert_eq!(codec.parse("load [r10]").unwrap_err().code(), "syntax");
    agree(&codec, "fc", "MODE 0 0", "mode");
    agree(&codec, "ff", "MODE 1 1", "mode.su");
    agree(&codec, "fe", "MODE 1 0", "mode.1.0");
    let expected = "needs-hook: `BOTH` cannot be encoded, since no `Bits` divide the field of `$a`";
    assert_eq!(refusal(codec.encode(&raw(&target, "BOTH R1 R2"))), expected);
}

#[test]
fn text_has_prefixes_scales_and_optional_words() {
    let target = machine(
        "text",
        r##"def : TargetEncoding {
             let AsmVariant = 1; let AltName = "0"; let RegisterPrefix = "%"; let ImmediatePrefix = "#";
           }
           def words : Number, SImm<12> { let TextScale = 4; let TextBias = 4; let Prefix = "."; let Style = "+d"; }
           def mask : Number, SImm<12> { let Style = "x"; }
           def hint : Number, OperandEncoding { let Max = 1; let Names = ["", "likely"]; }
           def REG : One<1, GPR, "{a|b}{c} \\{$a\\}">;
           def JUMP : One<2, words, "jump $a">;
           def MASK : One<3, mask, "$a => mask">;
           def HINT : One<4, hint, "hint $a  now">;"##,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "0110", "REG R1", "b {%alt1}");
    assert_eq!(spelt(&target, &codec.parse("b{%r1}").unwrap()), "REG R1");
    assert_eq!(refusal(codec.parse("b {r1}")), "syntax: expected a register after `%`, not `r1}`");
    agree(&codec, "0220", "JUMP 2", "jump .+12");
    let expected =
        "immediate-range: `$a` of `JUMP` must be a multiple of 4 from -8188 to 8192, not .+6";
    assert_eq!(refusal(codec.parse("jump .+6")), expected);
    agree(&codec, "f03f", "MASK -16", "#-0x10 => mask");
    agree(&codec, "0040", "HINT 0", "hint now");
    agree(&codec, "0140", "HINT 1", "hint likely now");
    // Every value has a name, so none is written as a number.
    assert_eq!(codec.parse("hint #1 now").unwrap_err().code(), "syntax");
}

#[test]
fn an_empty_name_takes_its_comma_and_names_may_be_the_only_text() {
    let target = machine(
        "names",
        r#"def shift : Number, OperandEncoding { let Names = ["", "once"]; }
           def system : Number, OperandEncoding { let Names = [?, "timer"]; let Style = "-"; }
           def SHIFT : One<1, shift, "shift [x, $a]">;
           def LONG : One<3, GPR, !interleave(!listsplat("a long text", 8), " ") # " $a">;
           def READ : One<2, system, "read $a">;"#,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "0010", "SHIFT 0", "shift [x]");
    agree(&codec, "0110", "SHIFT 1", "shift [x, once]");
    agree(&codec, "0210", "SHIFT 2", "shift [x, 2]");
    agree(&codec, "0130", "LONG R1", &("a long text ".repeat(8) + "r1"));
    agree(&codec, "0120", "READ 1", "read timer");
    assert_eq!(codec.text(&raw(&target, "READ 2")).unwrap_err().code(), "needs-hook");
    assert_eq!(codec.parse("read 2").unwrap_err().code(), "needs-hook");
}

#[test]
fn text_is_never_taken_for_a_neighbouring_instruction() {
    let target = machine(
        "neighbours",
        r##"def address : Number, SImm<12> { let Style = "ux"; }
           def GO : One<1, address, "go $a">;
           def UNLIKELY : One<2, address, "go- $a">;
           class Lanes<string suffix> : RegisterOperand<GPR>, OperandEncoding {
             let Names = !foreach(n, !range(16), "v"#n#suffix);
           }
           def bytes : Lanes<".b">;
           def halves : Lanes<".h">;
           def NEGB : One<3, bytes, "neg $a">;
           def NEGH : One<4, halves, "neg $a">;
           def NOT : One<5, bytes, "not $a">;"##,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "fc1f", "GO -4", "go 0xfffffffffffffffc");
    agree(&codec, "0420", "UNLIKELY 4", "go- 0x4");
    assert_eq!(spelt(&target, &codec.parse("go -4").unwrap()), "GO -4");
    assert_eq!(codec.parse("go- 2048").unwrap_err().code(), "immediate-range");

    assert_eq!(spelt(&target, &codec.parse("not r1").unwrap()), "NOT R1");
    assert_eq!(refusal(codec.parse("neg r1")), "syntax: this could be `neg v1.b` or `neg v1.h`");
}

#[test]
fn a_later_fact_overrides_field_by_field() {
    let target = machine(
        "order",
        r#"def : OperandEncoding { let AppliesTo = ["k*"]; let Width = 4; let Scale = 2; }
           def k : Number, OperandEncoding { let Scale = 4; }
           def : OperandEncoding { let Instructions = ["B"]; let Slot = "$a"; let Signed = 1; }
           def A : One<1, k, "a $a">;
           def B : One<2, k, "b $a">;"#,
    );
    let range = |name| target.instr_named(name).unwrap().operand(0).unwrap().range().unwrap();
    assert_eq!([range("A"), range("B")], [0..=60, -32..=28]);
}

#[test]
fn a_method_that_no_fact_covers_is_never_guessed_at() {
    let target = machine(
        "methods",
        r#"class Coded<string decoder> : Number { let EncoderMethod = "put"; let DecoderMethod = decoder; }
           def plain : Coded<"take<12>">;
           def odd : Coded<"takeOdd">;
           def pretty : Number { let PrintMethod = "printPretty"; }
           def : SImm<12> { let Methods = ["put", "take<*>"]; }
           def PLAIN : One<1, plain, "plain $a">;
           def ODD : One<2, odd, "odd $a">;
           def PRETTY : One<3, pretty, "pretty $a">;
           def WHOLE : One<4, GPR, "whole $a"> { string DecoderMethod = "takeWhole"; }
           def ONES : Base<2, (ins), "ones"> {
             bits<16> Inst; let Inst{15...12} = 5; string PostEncoderMethod = "fill";
           }
           def : InstructionFacts { let Methods = ["fill"]; let UnsetOnes = 1; }
           def LOST : Base<1, (ins GPR:$a), "lost $a"> { bits<8> Inst = 0xee; }
           def SPARE : Base<1, (ins i8imm:$a), "spare"> { bits<8> Inst = 0xef; let DisableEncoding = "$a"; }"#,
    );
    let codec = Codec::new(&target).unwrap();
    agree(&codec, "ff1f", "PLAIN -1", "plain -1");
    agree(&codec, "ff5f", "ONES", "ones");
    assert_eq!(spelt(&target, &codec.decode(&bytes("0050")).unwrap()), "ONES");

    for (code, inst, cause) in [
        ("0120", "ODD 1", "no fact stands in for the C++ method `takeOdd` of `$a`"),
        ("0140", "WHOLE R1", "no fact stands in for its C++ method `takeWhole`"),
        ("ee", "LOST R1", "`$a` has no bits in its `Inst`"),
    ] {
        let (error, inst) = (codec.decode(&bytes(code)).unwrap_err(), raw(&target, inst));
        assert_eq!(
            (error.code(), error.opcode(), error.size()),
            ("needs-hook", Some(inst.0), Some(code.len() / 2))
        );
        assert!(refusal(codec.encode(&inst)).ends_with(cause), "{cause}");
    }
    assert_eq!(codec.parse("odd 1").unwrap_err().code(), "needs-hook");

    let found = codec.decode(&bytes("0730")).unwrap();
    assert_eq!(hex(&codec.encode(&found).unwrap()), "0730");
    assert_eq!(codec.text(&found).unwrap_err().code(), "needs-hook");
    assert_eq!(codec.display(&found).to_string(), "PRETTY 7");

    assert_eq!(hex(&codec.encode(&raw(&target, "SPARE 9")).unwrap()), "ef");
    assert_eq!(codec.decode(&[0xef]).unwrap_err().code(), "needs-hook");
}

#[test]
fn a_fact_with_no_meaning_is_an_error_where_it_was_typed() {
    let instr = r#"def k : Number; def X : One<1, k, "x $a">;"#;
    let on_k = |fields| format!("def : OperandEncoding {{ let AppliesTo = [\"k\"]; {fields} }}");
    for (fact, expected) in [
        (on_k("let Width = 65;"), "must be an integer from 1 to 64"),
        (on_k("let Scale = 0;"), "must be an integer other than 0"),
        (on_k("let Style = \"o\";"), "must be \"d\", \"+d\", \"x\", \"ux\" or \"-\""),
        (on_k("let Format = \"$a\";"), "`$` starts `$0`"),
        (on_k("let Format = \"$1\";"), "it applies to `k` with 1 part"),
        (on_k("let Parts = [?, ?];"), "`Parts` must have an item for each part"),
        (on_k("let Bits = [[0, 1]];"), "a list of `[high, low]`"),
        (on_k("let Registers = [\"r1\"];"), "did you mean `R1`?"),
        (on_k("let Slot = \"$b\";"), "no operand of those instructions is named `$b`"),
        (on_k("let Methods = [\"get*\"];"), "no method matches `get*`"),
        (on_k("let Instructions = [\"Y\"];"), "no instruction is named `Y`"),
        ("def : SImm<4> { let AppliesTo = [\"j\"]; }".into(), "no operand's def is named `j`"),
        ("def : SImm<4> { let Instructions = [\"X\"]; }".into(), "say which operand"),
        ("def : InstructionFacts;".into(), "neither `Instructions` nor `Methods`"),
        ("def : TargetEncoding { let ByteOrder = [0, 2]; }".into(), "each once"),
        (
            "def : TargetEncoding { let Namespaces = [\"Old\"]; }".into(),
            "no `DecoderNamespace` is named",
        ),
        (
            "def : TargetEncoding { let Namespaces = [\" if m\"]; }".into(),
            "no feature is named `m`",
        ),
        ("def : TargetEncoding { let AltName = \"ABI\"; }".into(), "no `RegAltNameIndex` is named"),
        ("def : TargetEncoding; def : TargetEncoding;".into(), "has the same `Triples`"),
    ] {
        let error = compiler("mistakes", &format!("{instr}\n{fact}"))
            .encodings()
            .load()
            .unwrap_err()
            .to_string();
        let line = super::BASE.lines().count() + 3;
        assert!(
            error.contains(expected) && error.contains(&format!("test.td:{line}:")),
            "{fact}\n{error}"
        );
    }
}
