//! The commands as a user types them: flags, exit status, and what happens to files.

#[cfg(target_os = "linux")]
mod outputs;
mod response_files;

use std::{
    fs,
    io::{Read, Write},
    process::Stdio,
    time::{Duration, SystemTime},
};

use serde_json::{Value, json};

use crate::support::{Project, root, tdgen};

const RECORDS: &str = "------------- Classes -----------------\n\
                       ------------- Defs -----------------\ndef a {\n}\n";

/// `toy.td` is right, `bad.td` has an error and `odd.td` a warning.
pub fn toy(name: &str) -> Project {
    let project = Project::new(name);
    project.write("toy.td", &fs::read_to_string(root().join("tests/compat/format1.td")).unwrap());
    let with = |constraints| {
        format!(
            "include \"toy.td\"\nlet Constraints = \"{constraints}\" in\n\
             def EXTRA : Inst<(outs GPR:$d), (ins GPR:$a), \"extra\">;\n"
        )
    };
    project.write("bad.td", &with("@earlyclobber $a")).write("odd.td", &with("$d=$a"));
    project
}

/// Makes a file look old, and returns a check that it has not been written since.
pub fn watch(path: std::path::PathBuf) -> impl Fn() -> bool {
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    fs::File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
    move || fs::metadata(&path).unwrap().modified().unwrap() == long_ago
}

#[test]
fn takes_the_spellings_of_llvm_tblgen() {
    let project = Project::new("cli-spellings");
    project.write("a.td", "#ifdef ON\ninclude \"b.td\"\n#endif\n").write("inc/b.td", "def a;\n");
    project.write("flags", "-I 'inc'\n-D \"ON\"");
    for flags in
        ["-Iinc -DON", "-I inc -D ON", "-I=inc -D=ON", "--I=inc -DON -print-records", "@flags"]
    {
        assert_eq!(project.tdgen(&format!("{flags} a.td")).exits(0).stdout, RECORDS, "{flags}");
    }
    let dump = project.tdgen("a.td -Iinc -DON -dump-json").exits(0).stdout;
    assert_eq!(serde_json::from_str::<Value>(&dump).unwrap()["a"]["!name"], "a");
    assert_eq!(project.tdgen("-null-backend -Iinc -DON a.td").exits(0).stdout, "");

    project.tdgen("a.td -Iinc -DON -o=out.txt -d out.d --no-warn-on-unused-template-args").exits(0);
    assert_eq!(project.read("out.txt"), RECORDS);
    assert_eq!(project.read("out.d"), "out.txt: inc/b.td\n");
    let is_untouched = watch(project.folder.join("out.txt"));
    project.tdgen("a.td -Iinc -DON -o out.txt --write-if-changed").exits(0);
    assert!(is_untouched());
    project.tdgen("a.td -Iinc -DON -o out.txt").exits(0);
    assert!(!is_untouched());
}

#[test]
fn streams_and_ends_quietly_when_the_reader_leaves() {
    let piped = || Stdio::piped();
    let mut child = tdgen().stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"foreach i = 0...50000 in def a#i;").unwrap();
    let mut start = [0; 21];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!(start, RECORDS.as_bytes()[..21]);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_wrong_command_line_says_what_to_type() {
    let project = toy("cli-wrong");
    for (line, advice) in [
        ("chek toy.td", "did you mean `check`"),
        ("check", "--target"),
        ("check toy.td --target bpf", "cannot be used with"),
        ("check --target bfp", "possible values: avr, bpf, ppc, riscv"),
        ("check toy.td --warn tied-twise", "did you mean `tied-twice`"),
        ("check toy.td --limit work", "a whole number"),
        ("check toy.td --limit wrok=5", "work"),
        ("gen toy.td --instr-field Latency", "FIELD:TYPE"),
        ("gen toy.td --instr-field Latency:u8 --instr-field Latency:u16", "exported twice"),
        ("gen toy.td -d out.d", "-d needs -o"),
        ("gen toy.td -d out -o out", "the same file"),
        ("gen toy.td -d ./out -o out", "the same file"),
        ("gen odd.td -o toy.td", "would replace the input"),
        ("--gen-instr-info toy.td", "tdgen writes no C++"),
        ("explain earlyclobber-on-inputs", "did you mean `earlyclobber-on-input`"),
    ] {
        project.tdgen(line).exits(2).complains(advice);
    }
    project.tdgen("check absent.td").exits(1).complains("absent.td");
    project.tdgen("gen toy.td -o absent/out.rs").exits(1).complains("cannot write absent/out.rs");
    project.tdgen("describe toy.td ADDD").exits(1).complains("did you mean `ADD`");
}

#[test]
fn the_last_level_wins() {
    let project = toy("cli-levels");
    let rule = "earlyclobber-on-input";
    project.tdgen("check bad.td").exits(1).complains(&format!("error[{rule}]"));
    let warned = project.tdgen(&format!("check bad.td --allow {rule} --warn {rule}"));
    warned.exits(0).complains(&format!("warning[{rule}]"));
    let allowed = project.tdgen(&format!("check bad.td --warn {rule} --allow {rule}"));
    assert_eq!(allowed.exits(0).stderr, "");
    project.tdgen("check odd.td").exits(0).complains("warning[constraint-spacing]");
    project.tdgen("check odd.td --deny constraint-spacing").exits(1);
    // `describe` enforces no rule, but says that its tables lack the constraint.
    project.tdgen("describe bad.td EXTRA").exits(0).complains(&format!("warning[{rule}]"));
}

#[test]
fn json_diagnostics_give_the_place() {
    let run = toy("cli-json").tdgen("check --message-format json bad.td").exits(1);
    let found: Value = serde_json::from_str(&run.stdout).unwrap();
    let keys = ["severity", "code", "file", "line", "column", "end_column"];
    assert_eq!(
        json!(keys.map(|key| &found[key])),
        json!(["error", "earlyclobber-on-input", "bad.td", 2, 34, 36])
    );
    assert_eq!(run.stderr, "");
}

#[test]
fn gen_leaves_a_file_alone_unless_it_has_better() {
    let project = toy("cli-gen");
    project.tdgen("gen odd.td -o out.rs -d out.d").exits(0);
    assert_eq!(project.read("out.d"), "out.rs: toy.td\n");
    assert_eq!(project.read("out.rs"), project.tdgen("gen odd.td").stdout);
    let is_untouched = watch(project.folder.join("out.rs"));
    project.tdgen("gen odd.td -o out.rs").exits(0);
    project.tdgen("gen bad.td -o out.rs").exits(1);
    assert!(is_untouched());
    assert_eq!(fs::read_dir(&project.folder).unwrap().count(), 5, "a draft was left behind");
}

#[test]
fn only_the_subcommands_search_the_folder_of_the_root() {
    let project = toy("cli-search");
    project.write("td/root.td", "include \"part.td\"").write("td/part.td", "include \"toy.td\"");
    project.tdgen("check td/root.td").exits(0);
    project.tdgen("--null-backend td/root.td").exits(1).complains("part.td");
    project.write("first/part.td", "include \"bad.td\"");
    project.tdgen("check td/root.td -I first").exits(1);
}

#[test]
fn a_limit_can_be_changed() {
    let project = Project::new("cli-limit");
    project.write("a.td", "def a { list<list<list<list<int>>>> v = [[[[1]]]]; }");
    project.tdgen("a.td").exits(0);
    project.tdgen("a.td --limit nesting=2").exits(1).complains("nesting");
}

#[test]
fn every_command_takes_a_bundled_target() {
    let project = Project::new("cli-target");
    for (line, text) in [
        ("check --target avr", ""),
        ("gen --target bpf", "pub const XADDW32: Opcode"),
        ("describe --target avr LDWRdPtr R0", "instruction LDWRdPtr"),
        ("describe --target ppc", "XSMADDADP"),
        ("describe --json --target riscv ADD", "\"name\":\"ADD\""),
        ("--print-records --target riscv", "def ADD {"),
    ] {
        let run = project.tdgen(line).exits(0);
        assert!(run.stdout.contains(text) && run.stderr.is_empty(), "{line}: {run:?}");
    }
}

#[test]
fn only_verify_takes_the_opt_in_instructions_of_a_bundled_target() {
    let project = Project::new("cli-opt-in");
    project
        .write("f.mir", "name: f\nbody: |\n  bb.0:\n    $r0 = LDIMM64 1\n    RET implicit $r0\n");
    project.tdgen("verify --target bpf f.mir").exits(0);
    project.tdgen("describe --target bpf LDIMM64").exits(1).complains("nothing named");
}

#[test]
fn describe_shows_each_kind_of_item() {
    let project = toy("cli-describe");
    let shown =
        project.tdgen("describe toy.td LOAD_POST D0 GPR sub_hi CSR Ints withCarry").exits(0);
    assert_eq!(shown.stdout, fs::read_to_string(root().join("tests/cases/describe.txt")).unwrap());
    let chosen = project.tdgen("describe toy.td --json ADD R1").exits(0).stdout;
    let chosen: Value = serde_json::from_str(&chosen).unwrap();
    let count = |list: &str| chosen[list].as_array().unwrap().len();
    assert_eq!(["instructions", "registers", "register_classes"].map(count), [1, 1, 0]);
}

#[test]
fn explain_lists_the_codes_and_shows_each() {
    let project = Project::new("cli-explain");
    let index = project.tdgen("explain").exits(0).stdout;
    for code in ["earlyclobber-on-input", "too-few-operands", "missing-field"] {
        assert!(index.contains(&format!("\n  {code}\n")), "{index}");
    }
    let text = project.tdgen("explain earlyclobber-on-input").exits(0).stdout;
    assert!(text.contains("Wrong:\n") && text.contains("Right:\n") && !text.contains("```"));
}

#[test]
fn completions_know_the_commands_and_the_targets() {
    let project = Project::new("cli-completions");
    for shell in ["bash", "zsh", "fish"] {
        let script = project.tdgen(&format!("completions {shell}")).exits(0).stdout;
        assert!(script.contains("describe") && script.contains("riscv"), "{shell}");
    }
}
