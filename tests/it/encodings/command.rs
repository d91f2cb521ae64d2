//! `tdgen asm` and `tdgen disasm`.

use std::fs;

use crate::support::{Project, Run, root};

fn project(name: &str) -> Project {
    let project = Project::new(&format!("encodings-{name}"));
    project.write("toy.td", &fs::read_to_string(root().join("tests/cases/codec/toy.td")).unwrap());
    project
}

fn run(project: &Project, command: &str, input: &str) -> Run {
    project.write("input", input).tdgen(&format!("{command} --td toy.td input"))
}

const LOOP: &str = "# counts down\n\ntop: again:\tbeqz r1, done ; leave\n  li r2, 0x300 // long\nbeqz r0, top\ndone:";

#[test]
fn a_program_is_assembled_and_read_back() {
    let project = project("loop");
    let hex = run(&project, "asm", LOOP).exits(0).stdout;
    assert_eq!(hex, "0461\n00820003\nfd60\n");
    let saved_on_windows = format!("\u{feff}{}", LOOP.replace('\n', "\r\n"));
    assert_eq!(run(&project, "asm", &saved_on_windows).exits(0).stdout, hex);

    let listing = "   0:  04 61        beqz r1, 8  ; to 8
   2:  00 82 00 03  li r2, 0x300
   6:  fd 60        beqz r0, -6  ; to 0\n";
    assert_eq!(run(&project, "disasm", &hex).exits(0).stdout, listing);
    let as_llvm_mc = "[0x04,0x61] # one\n0x0 0x82 0x00 0x3 FD 60";
    assert_eq!(run(&project, "disasm", as_llvm_mc).exits(0).stdout, listing);

    run(&project, "asm -o code", LOOP).exits(0);
    assert_eq!(project.tdgen("disasm --td toy.td --binary code").exits(0).stdout, listing);
    project.tdgen("disasm --td toy.td code").exits(1).complains("add --binary");
}

#[test]
fn an_instruction_after_a_semicolon_is_not_dropped_in_silence() {
    let project = project("semicolon");
    let lines = "nop; add r1, r2, r3; nop\n; nop\nnop ; no more\nnop // nop\n";
    let found = run(&project, "asm", lines).exits(0).complains("input:1:6");
    assert_eq!(found.stderr.matches("warning[ignored-input]").count(), 1);
    assert_eq!(found.stdout.lines().count(), 3);
}

#[test]
fn each_wrong_line_is_pointed_at_and_nothing_is_written() {
    let project = project("wrong-lines");
    let lines = "first: ad r1, r2, r3\nload r1, 7(r2)\nbeqz r1, frist\nfirst:\nnop\n";
    let found = run(&project, "asm -o code --message-format json", lines).exits(1);
    let place = |line| {
        let error: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{}:{} {}", error["line"], error["column"], error["suggestions"][0]["replacement"])
    };
    assert_eq!(
        found.codes(),
        ["unknown-instruction", "immediate-range", "unbound-label", "label-bound-twice"]
    );
    let places: Vec<_> = found.stdout.lines().map(place).collect();
    assert_eq!(places, ["1:8 \"add\"", "2:10 null", "3:10 \"first\"", "4:1 null"]);
    assert!(!project.folder.join("code").exists());

    let far = format!("nop\nbeqz r1, end\n{}end:", "nop\n".repeat(127));
    run(&project, "asm", &far).exits(1).complains("not 256").complains("input:2:1");
    run(&project, "asm -o input", "nop").exits(2).complains("would replace the input");
}

#[test]
fn disassembly_goes_on_past_what_it_cannot_read() {
    let project = project("wrong-bytes");
    let found =
        run(&project, "disasm", "0000 2671 0010 008112").exits(1).complains("7 of the 9 bytes");
    let texts: Vec<_> = found.stdout.lines().map(|line| &line[20..]).collect();
    assert_eq!(texts, ["<invalid>", "<`TEST` needs a hook to be decoded>", "nop", "<truncated>"]);
    run(&project, "disasm", "0010 123").exits(1).complains("input:1:6");
    run(&project, "disasm", "0x1000").exits(1).complains("one byte");
}

#[test]
fn each_question_gets_one_answer() {
    let project = project("json");
    let converse = |command, pairs: &[(&str, &str)], status| {
        let questions: String = pairs.iter().map(|(question, _)| format!("{question}\n")).collect();
        let answers = run(&project, command, &questions).exits(status).stdout;
        assert_eq!(answers.lines().count(), pairs.len());
        for (answer, (_, start)) in answers.lines().zip(pairs) {
            assert!(answer.starts_with(start), "{answer}");
            serde_json::from_str::<serde_json::Value>(answer).unwrap();
        }
    };
    let found = [
        (
            r#"{"bytes":"fb21ff"}"#,
            r#"{"opcode":"LI","size":2,"operands":["R1",-5],"text":"li r1, -5"}"#,
        ),
        (r#"{"bytes":"2671"}"#, r#"{"opcode":"TEST","size":2,"operands":null,"text":null}"#),
    ];
    converse("disasm --json", &found, 0);
    let refused = [
        (r#"{"bytes":"0000"}"#, r#"{"opcode":null,"error":"invalid"}"#),
        (r#"{"bytes":"00"}"#, r#"{"opcode":null,"error":"truncated"}"#),
        (r#"{"bytes":"0"}"#, r#"{"opcode":null,"error":"bad-question""#),
        ("", r#"{"opcode":null,"error":"bad-question""#),
    ];
    converse("disasm --json", &refused, 1);
    let assembled = [
        (r#"{"text":"li r1, -5"}"#, r#"{"bytes":"fb21"}"#),
        (r#"{"opcode":"LI","operands":["R1",-5]}"#, r#"{"bytes":"fb21"}"#),
        (
            r#"{"opcode":"LI","operands":["R1",500]}"#,
            r#"{"error":"immediate-range","message":"`$k`"#,
        ),
        (
            r#"{"opcode":"LI","operands":["R1",18446744073709551615]}"#,
            r#"{"error":"immediate-range""#,
        ),
        (r#"{"opcode":"LI","operands":[null,1]}"#, r#"{"error":"register-class""#),
        (r#"{"opcode":"LI","operands":["Q",1]}"#, r#"{"error":"unknown-register""#),
        (r#"{"opcode":"L"}"#, r#"{"error":"unknown-instruction""#),
        (r#"{"text":"nop","opcode":"NOP"}"#, r#"{"error":"bad-question""#),
    ];
    converse("asm --json", &assembled, 1);
}

#[test]
fn features_are_named_on_the_command_line() {
    let project = project("features-flag");
    run(&project, "asm --features HasMul", "mac r1, r2, r3").exits(0);
    run(&project, "asm --features=", "mac r1, r2, r3").exits(1).complains("with `HasMul`");
    run(&project, "asm --features hasmul", "").exits(2).complains("did you mean `HasMul`?");
}

#[test]
fn a_class_of_the_users_own_does_not_opt_in() {
    let project = Project::new("encodings-own-class");
    let description = "include \"tdgen/Target.td\"
        def Info : InstrInfo;
        def Own : Target { let InstructionSet = Info; }
        class TargetEncoding { string WordSize = \"wide\"; }
        def : TargetEncoding;";
    let tables = project.write("own.td", description).tdgen("gen own.td").exits(0).stdout;
    assert!(!tables.contains("ENCODINGS"));
    project.tdgen("check own.td --encodings").exits(0);
}

#[test]
fn a_description_that_does_not_opt_in_gets_tables_only_on_request() {
    let project = project("flag");
    project.write("toy.td", &project.read("toy.td").replace("def : TargetEncoding;", ""));
    assert!(!project.tdgen("gen toy.td").exits(0).stdout.contains("ENCODINGS"));
    assert!(project.tdgen("gen toy.td --encodings").exits(0).stdout.contains("ENCODINGS"));
    assert_eq!(run(&project, "asm", "nop").exits(0).stdout, "0010\n");
}
