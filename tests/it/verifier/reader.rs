//! Reading MIR and dumps: what is accepted, where mistakes are placed, and the limits.

use std::fs;

use tdgen::{Function, MirFile};

use super::{TOY, as_file, examples, mir_codes};
use crate::support::{Random, root};

fn case(name: &str) -> String {
    fs::read_to_string(root().join("tests/cases/verifier").join(name)).unwrap().replace('\r', "")
}

#[test]
fn every_form_of_operand_and_note_reads() {
    let file = MirFile::parse(&TOY, "forms.mir", case("forms.mir")).unwrap();
    let names: Vec<&str> = file.functions().map(Function::name).collect();
    assert_eq!(names, ["forms", "it's typed"]);
    assert_eq!(mir_codes(&TOY, case("forms.mir")), [""; 0]);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for name in ["forms.mir", "dump.txt"] {
        let text = case(name).replace("$r0 = COPY %0", "$r0 = COPY %0, 1");
        let utf16 =
            ["\u{feff}", &text].concat().encode_utf16().flat_map(u16::to_le_bytes).collect();
        let variants: [Vec<u8>; 5] = [
            text.replace('\n', "\r\n").into(),
            format!("\u{feff}{text}").into(),
            text.trim_end().into(),
            [b"# caf\xe9\n", text.as_bytes()].concat(),
            utf16,
        ];
        for variant in variants {
            assert_eq!(mir_codes(&TOY, variant), ["extra-operand"], "{name}");
        }
    }
}

#[test]
fn a_syntax_error_says_what_was_expected_and_where() {
    for (line, column, expected) in [
        ("$r0 = ADDI $r1 4", 16, "expected `,` or the end of the line"),
        ("$r0 = ADDI $r1, , 4", 17, "expected an operand"),
        ("$r0 = COPY %0.", 14, "expected a sub-register index after `.`"),
        ("$r0 = COPY $r1(tied)", 15, "expected `(tied-def N)`"),
        ("$r0 = LI 99999999999999999999", 10, "fits 64 bits"),
        ("$r0 = LI \u{2212}1", 10, "U+2212"),
        ("$r0 = LI 0x10", 10, "expected a decimal number"),
        ("JMP %bb.x", 5, "expected a block"),
        ("CALL &\"g", 7, "this quote is never closed"),
        ("$r0 = LOAD $r1, 0 :: (read 4)", 22, "expected a memory operand"),
        ("$r0 ADDI $r1, 4", 1, "expected an instruction"),
        ("BUNDLE {", 8, "never closed"),
        ("}", 1, "closes no bundle"),
    ] {
        let report = MirFile::parse(&TOY, "f.mir", as_file(line)).unwrap_err().to_string();
        let place = format!("f.mir:6:{}\n", column + 4);
        assert!(report.contains(expected) && report.contains(&place), "{line}:\n{report}");
    }
}

#[test]
fn a_file_of_the_wrong_shape_is_told_the_right_one() {
    for (text, expected) in [
        ("bb.0:\n  $r0 = LI 1\n  RET\n", "neither MIR nor a dump"),
        ("name: f\nbody:\n  bb.0:\n    RET\n", "expected `body: |`"),
        ("name: f\nbody: |\n\tbb.0:\n", "spaces, not tabs"),
        ("name: f\nbody: |\n    bb.0:\n  bb.1:\n", "indented neither"),
    ] {
        let report = MirFile::parse(&TOY, "f.mir", text).unwrap_err().to_string();
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
fn one_run_shows_the_mistakes_of_every_line_and_function() {
    let first = as_file("$r0 = ADDX $r1, 4\n$r9 = LI 1");
    let text = format!("{first}---\n{}", first.replace("name: f", "name: g"));
    assert_eq!(mir_codes(&TOY, text), ["unknown-opcode", "unknown-register"].repeat(2));
}

#[test]
fn a_dump_is_found_among_other_output() {
    let dump = case("dump.txt");
    assert_eq!(MirFile::parse(&TOY, "dump", dump.clone()).unwrap().functions().count(), 2);
    assert_eq!(mir_codes(&TOY, dump.clone()), [""; 0]);
    for (right, wrong, code) in [
        ("%2:gpr = ADDI", "ADDI %2:gpr,", "def-marked-use"),
        (
            "$r3 = ADD killed renamable $r3",
            "$r3 = ADD killed renamable $r0",
            "tied-registers-differ",
        ),
        ("<regmask $r3>", "<regmask>", "undefined-physreg"),
        ("[mayload] ", "", "missing-may-load"),
        ("# End machine code for function sum.", "", "mir-syntax"),
    ] {
        assert!(dump.contains(right), "{right}");
        assert!(mir_codes(&TOY, dump.replace(right, wrong)).contains(&code), "{wrong}");
    }
}

#[test]
fn the_limits_refuse_quickly_and_by_name() {
    let report = |text: String| MirFile::parse(&TOY, "f.mir", text).unwrap_err().to_string();
    for nest in ["[", "{a: ", "- ", "[- "] {
        assert!(
            report(format!("name: f\nstack:\n  {}", nest.repeat(100_000))).contains("limit of 32")
        );
    }
    assert!(report(as_file(&format!("NOP {}", "0, ".repeat(400_000)))).contains("limit of 1 MiB"));
    assert!(
        report(as_file(&format!("NOP !DIExpression{}", "(".repeat(50_000)))).contains("error[")
    );
    assert_eq!(report(as_file(&"?\n".repeat(5000))).matches("error[").count(), 100);
}

#[test]
fn damaged_files_never_panic() {
    const PIECES: &[&str] = &[
        "%0",
        "$r0",
        "%bb.1",
        "bb.0:",
        ",",
        " = ",
        "{",
        "}",
        "(",
        ")",
        "'",
        "\"",
        "\n",
        "  ",
        ":",
        "- ",
        "[",
        "]",
        "|",
        "#",
        ";",
        "/*",
        "é",
        "killed ",
        "dead ",
        "implicit ",
        "def ",
        "undef ",
        ".lo",
        "(tied-def 0)",
        "4294967295",
        "-9223372036854775808",
        "PHI",
        "$noreg",
        "\n---\n",
        "\\",
    ];
    let mut seeds: Vec<String> = examples::all().iter().map(|it| as_file(it.2)).collect();
    seeds.extend(std::iter::repeat_n([case("forms.mir"), case("dump.txt")], 20).flatten());
    let (mut random, mut accepted) = (Random::new(1), 0);
    for _ in 0..4000 {
        let mut text: Vec<u8> = seeds[random.below(seeds.len())].clone().into();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len() + 1);
            let end = text.len().min(at + *random.pick(&[0, 0, 1, 5, 20]));
            text.splice(at..end, random.pick(PIECES).bytes().take(*random.pick(&[0, 99, 99])));
        }
        accepted += usize::from(mir_codes(&TOY, text).is_empty());
    }
    assert!((50..3500).contains(&accepted), "{accepted}");
}

#[test]
fn code_that_yaml_would_drop_is_an_error() {
    let function = "name: f\nbody: |\n  bb.0:\n";
    assert!(!mir_codes(&TOY, function.to_string()).contains(&"mir-syntax"));
    for (more, code) in [
        ("bb.1:\n  BOGUS\n", "mir-syntax"),
        ("name: g\nbody: |\n  bb.0:\n    BOGUS\n", "duplicate-definition"),
        ("isSSA: true\nisSSA: false\n", "duplicate-definition"),
    ] {
        assert_eq!(mir_codes(&TOY, format!("{function}{more}")), [code], "{more}");
    }
}
