//! Reading MIR and dumps: what is accepted, where mistakes are placed, and the limits.

use std::{env, fs, num::NonZero, process::Command};

use tdgen::{Function, MirFile, Verifier, bundled::avr};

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
        ("RET /* implicit $r9", 5, "comment is not closed"),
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
    for nest in ["[", "{a: ", "- "] {
        let text = format!("name: f\nstack:\n  {}", nest.repeat(100_000));
        assert!(report(text).contains("deeper than the limit"), "{nest}");
    }
    let doublings = (0..60).map(|n| format!("  - &a{} [*a{n}, *a{n}]\n", n + 1));
    let aliases = format!("name: f\nstack:\n  - &a0 x\n{}", doublings.collect::<String>());
    assert!(report(aliases).contains("limit of 100 times"));
    assert!(report("name: f\nstack: &a [*a]".into()).contains("inside the node that it names"));
    assert!(report(as_file(&format!("NOP {}", "0, ".repeat(400_000)))).contains("limit of 1 MiB"));
    assert!(
        report(as_file(&format!("NOP !DIExpression{}", "(".repeat(50_000)))).contains("error[")
    );
    let many = report(as_file(&"?\n".repeat(5000)));
    assert_eq!(many.matches("error[").count(), 100);
    assert!(many.ends_with("note: 4900 more errors are not shown\n"), "{many}");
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
    let files = ["forms.mir", "dump.txt", "seeds/styles.mir", "seeds/log.txt"].map(case);
    seeds.extend(std::iter::repeat_n(files, 15).flatten());
    let (mut random, mut accepted) = (Random::new(1), 0);
    let verifier = Verifier::new(&TOY);
    for _ in 0..4000 {
        let mut text: Vec<u8> = seeds[random.below(seeds.len())].clone().into();
        for _ in 0..=random.below(3) {
            let at = random.below(text.len() + 1);
            let end = text.len().min(at + *random.pick(&[0, 0, 1, 5, 20]));
            text.splice(at..end, random.pick(PIECES).bytes().take(*random.pick(&[0, 99, 99])));
        }
        let file = MirFile::parse(&TOY, "f.mir", text);
        let (Ok(report) | Err(report)) = file.and_then(|file| file.verify(&verifier));
        if report.codes().next().is_none() {
            accepted += 1;
        } else if random.below(8) == 0 {
            assert!(report.to_string().contains("f.mir"), "{report}");
        }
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

/// All that is said of a file.
fn report(text: &str) -> String {
    let file = MirFile::parse(&TOY, "f.mir", text);
    let (Ok(report) | Err(report)) = file.and_then(|file| file.verify(&Verifier::new(&TOY)));
    report.to_string()
}

/// Asserts that a file has one error, and that it points at the first `marker`.
#[track_caller]
fn assert_error_at(text: &str, code: &str, marker: &str) {
    let before = text.split_once(marker).unwrap().0;
    let line = before.matches('\n').count() + 1;
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let report = report(text);
    let is_right = report.contains(&format!("error[{code}]"))
        && report.contains(&format!("f.mir:{line}:{column}\n"))
        && report.matches("error[").count() == 1;
    assert!(is_right, "{text}\n{report}");
}

#[test]
fn the_seeds_for_fuzzing_are_valid() {
    for name in ["seeds/styles.mir", "seeds/log.txt"] {
        assert_eq!(mir_codes(&avr::TARGET, case(name)), [""; 0], "{name}");
    }
}

#[test]
fn a_mistake_is_placed_in_every_style_of_scalar() {
    for body in [
        "body: |\n  bb.0: ; caf\u{e9}\n    $r0 = LI 1\n    NOP $r9\n",
        "body: !!str &b |2- # \u{e9}\r\n   bb.0:\r\n   NOP $r9\r\n",
        "body: >\n  bb.0:\n\n  $r0 = ADDI\n  $r9, 1\n",
        r#"body: "bb.0: ; \u00e9\"\\\n\t\x24r0\x20= LI 1\n  NOP $r9\n""#,
        "body: \"bb.0:\\n  $r0 = AD\\\n  DI\\\n  \\ $r9, 1\"",
        "body: 'bb.0: ; it''s\n\n  NOP $r9'",
        "machineFunctionInfo: { text: &b \"bb.0:\\n NOP $r9\" }\nbody: *b",
        "machineFunctionInfo: { arguments: { first: [ '$r0', '$r9' ] } }",
        "liveins: [\n{ reg: '$r0' }, # a comment\n\t{ reg: '$r9' },,\n]",
        "callSites:\n- { bb: 0, fwdArgRegs:\n  - { reg: '$r0' }\n  - { reg: '$r9' } }",
    ] {
        assert_error_at(&format!("# \u{4e16}\nname: f\n{body}"), "unknown-register", "r9");
    }
}

#[test]
fn a_mistake_in_one_document_hides_none_in_the_next() {
    let text = format!("name: [\n---\n{}", as_file("BOGUS"));
    assert_eq!(mir_codes(&TOY, text), ["mir-syntax", "unknown-opcode"]);
}

#[test]
fn code_outside_a_body_is_checked_or_refused() {
    let ir = "--- |\n  define void @f() { ret void }\n";
    assert_error_at(&format!("{ir}{}", as_file("BOGUS")), "unknown-opcode", "BOGUS");
    let inside = format!("{ir}  name: f\n  body: |\n    bb.0:\n");
    assert_error_at(&inside, "mir-syntax", "body:");
    for (rest, marker) in [
        ("bdoy: |\n  bb.0:\n    RET\n", "bb.0"),
        ("Body: |\n  $r0 = LI 1\n", "$r0"),
        ("frameInfo:\n  body: \"bb.0:\\n RET\"\n", "bb.0"),
        ("machineFunctionInfo:\n  a:\n    - bb.0: RET\n", "bb.0"),
        ("registers: gpr\n", "gpr"),
        ("stack: [ { id: 0, debug-info-variable: 7 } ]\n", "7"),
        ("liveins: [ '$r9' ]\n", "$r9"),
        ("frameInfo: [ 1 ]\n", "["),
        ("isSSA: [ true ]\n", "["),
    ] {
        assert_error_at(&format!("name: f\n{rest}"), "mir-syntax", marker);
    }
    assert!(report("name: f\nfailedISel: true\n").contains("`f` is not verified"));
}

#[test]
fn a_key_that_hides_no_code_is_a_warning() {
    for rest in ["tracksRegLivenes: true", "colour: red", "frameInfo: { adjustStack: true }"] {
        assert_eq!(mir_codes(&TOY, format!("name: f\n{rest}")), ["mir-unknown-key"], "{rest}");
    }
}

#[test]
fn what_later_releases_write_is_checked() {
    for points in ["'%bb.9'", "[ { point: '%bb.0' }, { point: '%bb.9' } ]"] {
        let text = format!("{}frameInfo:\n  restorePoint: {points}", as_file("RET"));
        assert_error_at(&text, "undefined-reference", "%bb.9");
    }
    for (line, code, marker) in [
        ("INLINEASM &\"\", attdialect, reguse:GRP, $r0", "unknown-register-class", "GRP"),
        ("INLINEASM &\"\", attdialect, reguse:GPR, $r0, imm", "inline-asm-operands", "imm"),
        ("INLINEASM &\"\", maystore attdialect :: (load (i32))", "missing-may-load", "(load"),
        ("CFI_INSTRUCTION llvm_vector_offset $r0, 32, $r9, 64, 0", "unknown-register", "r9"),
        ("CFI_INSTRUCTION offset <mcsymbol >$r9, 8", "unknown-register", "r9"),
        ("$r0 = LI sideeffect attdialect", "mir-syntax", "sideeffect"),
    ] {
        assert_error_at(&as_file(line), code, marker);
    }
}

#[test]
fn a_result_is_tied_only_once() {
    let text = as_file("$r0 = ADD $r0(tied-def 0), $r1(tied-def 0)");
    assert_error_at(&text, "bad-tied-def", "$r1(");
}

#[test]
fn a_dump_is_read_through_what_a_log_adds() {
    let styles: [fn(usize, &str) -> String; 11] = [
        |n, line| format!("2025-03-04T10:11:{n}.5Z {line}"),
        |n, line| format!("test (linux)\tRun llc\t[{}s] {line}", n * 7),
        |n, line| format!("{} 1 00:00:{n} host llc[7]: {line}", if n < 9 { "Jan" } else { "Feb" }),
        |n, line| format!("{n}:{line}"),
        |_, line| format!("> > {line}").trim_end().into(),
        |_, line| format!("# | {line}"),
        |_, line| format!("// {line}"),
        |_, line| if line.starts_with('#') { line.into() } else { format!("# {line}") },
        |_, line| line.replace("# Machine", "error: # Machine"),
        |_, line| line.replace("# ", "").replace("  ", "\u{a0} "),
        |n, line| {
            format!("\x1b[36m#{n}\x1b[0m {}\x1b[K", line.replace("$r1", "\x1b[1;31m$r1\x1b[m"))
        },
    ];
    for style in styles {
        let lines = |dump: String| -> String {
            dump.lines().enumerate().map(|(n, line)| style(n, line) + "\n").collect()
        };
        let log = lines(case("dump.txt"));
        assert_eq!(MirFile::parse(&TOY, "log", log.clone()).unwrap().functions().count(), 2);
        assert_eq!(report(&log), "", "{log}");
        let wrong = lines(case("dump.txt").replace("= ADDI", "= BOGUS"));
        assert_eq!(mir_codes(&TOY, wrong.clone()), ["unknown-opcode"], "{wrong}");
        // A drawn line shows colour codes as text, which moves its columns.
        if !wrong.contains('\x1b') {
            assert_error_at(&wrong, "unknown-opcode", "BOGUS");
        }
    }
}

#[test]
fn no_line_of_a_dump_is_passed_over_in_silence() {
    let dump = |lines: &str| {
        format!(
            "a| # Machine code for function f: IsSSA\n{lines}\na| # End machine code for function f."
        )
    };
    assert!(report(&dump("a| bb.0:\nb| Done.\na| RET")).contains("passed over: 1"));
    for (lines, code, marker) in [
        ("a| bb.0:\n$r0 = BOGUS", "unknown-opcode", "BOGUS"),
        ("a| BB#0: derived from LLVM BB %entry\na| RET", "mir-syntax", "BB#0"),
        ("a| %bb.0: derived from LLVM BB %entry\na| RET", "mir-syntax", "%bb.0"),
        ("a| $r0 = LI 1\na| bb.0:", "mir-syntax", "$r0"),
        ("a| bb.0:\na| RET %R0<imp-use>", "mir-syntax", "<imp-use>"),
        ("a| bb.0:\na| CALL <ga:@g>", "mir-syntax", "<ga"),
    ] {
        assert_error_at(&dump(lines), code, marker);
    }
    assert_error_at("  RET\n# End machine code for function f.", "mir-syntax", "# End");
    assert!(report(&dump("").replace('\n', "\\n")).contains("line ends are written as `\\n`"));
}

#[test]
fn a_dump_is_told_from_mir_that_quotes_one() {
    let quoted: String =
        case("dump.txt").lines().map(|line| format!("# CHECK: {line}\n")).collect();
    assert_eq!(mir_codes(&TOY, quoted + &as_file("BOGUS")), ["unknown-opcode"]);
    let ir = "define void @f() {\nbody:   ; preds = %entry\n}\n";
    assert_eq!(report(&format!("{ir}{}", case("dump.txt"))), "");
}

#[test]
fn a_dump_from_after_allocation_has_its_liveness_checked() {
    let codes = |lines: &str| {
        let start = "# Machine code for function f: NoPHIs, TracksLiveness, NoVRegs";
        mir_codes(&TOY, format!("{start}\n{lines}\n# End machine code for function f."))
    };
    // `$r3` is callee-saved, so it is live once the prologue may have been written.
    assert_eq!(codes("bb.0:\nRET implicit $r3"), [""; 0]);
    assert_eq!(codes("0B bb.0:\n16B RET implicit $r3"), ["undefined-physreg"]);
    assert_eq!(codes("bb.0:\nRET implicit $r2"), ["undefined-physreg"]);
    // A mask that is cut short is known by its size, or else may preserve anything.
    let call = |mask| format!("bb.0:\nliveins: $r0\nCALL @g, <regmask {mask}>\nRET implicit $r0");
    assert_eq!(codes(&call("and 1 more...")), ["undefined-physreg"]);
    assert_eq!(codes(&call("$other and 7 more...")), [""; 0]);
}

/// pest's limit holds for a whole process, so the test runs itself again in one of its own.
#[test]
fn the_call_limit_of_pest_is_named_and_the_file_is_not_blamed() {
    const IS_ALONE: &str = "TDGEN_TEST_IS_ALONE";
    if env::var_os(IS_ALONE).is_none() {
        let mut child = Command::new(env::current_exe().unwrap());
        child.arg("reader::the_call_limit_of_pest_is_named").env(IS_ALONE, "1");
        let output = String::from_utf8(child.output().unwrap().stdout).unwrap();
        return assert!(output.contains("ok. 1 passed"), "{output}");
    }
    pest::set_call_limit(NonZero::new(3));
    let report = MirFile::parse(&avr::TARGET, "f.mir", as_file("RET")).unwrap_err().to_string();
    let errors: Vec<&str> = report.lines().filter(|line| line.starts_with("error[")).collect();
    assert_eq!(errors.len(), 3, "{report}");
    assert!(
        errors.iter().all(|error| error.ends_with("pest stopped on this line: call limit reached"))
    );
}
