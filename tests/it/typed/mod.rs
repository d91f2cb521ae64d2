//! Typed instructions in users' crates: what they do, and what rustc refuses.

use std::fs;

use crate::support::{Project, root};

/// With the machine of `tests/cases/strict`.
fn project(name: &str) -> Project {
    let project = Project::new(name);
    project.write("target.td", &case("strict/target.td"));
    project
}

fn case(path: &str) -> String {
    fs::read_to_string(root().join("tests/cases").join(path)).unwrap()
}

#[test]
fn typed_instructions_work_whatever_their_names() {
    let project = project("typed-awkward");
    let script = r#"fn main() -> Result<(), tdgen::Error> {
        tdgen::Compiler::new("awkward.td").constructors().typed(["*"]).build()
    }"#;
    project.write("awkward.td", &case("typed/awkward.td")).write("build.rs", script);
    project.write("src/lib.rs", &case("typed/user.rs"));
    let results = project.cargo("test").exits(0).stdout;
    assert!(results.contains("ok. 4 passed") && results.contains("running 0 tests"), "{results}");
    if project.cargo("clippy --version").status == Some(0) {
        project.cargo("clippy").exits(0);
    }
}

#[test]
fn rustc_refuses_a_wrong_class_a_missing_operand_and_a_forgotten_variant() {
    let project = project("typed-refused");
    project.manifest("[dependencies]\ntdgen = { version = \"0.1\", default-features = false }");
    project.write("src/lib.rs", "");
    project.tdgen("gen target.td --typed MOV{32,64}rr --typed LEA -o src/x64.rs").exits(0);
    let valid = "pub mod x64;
        use x64::typed::{Instr, build, class::*};
        pub fn wide() -> Instr { build::MOV64rr(GR64::RAX, Index::RCX) }
        pub fn narrow() -> Instr { build::MOV32rr(GR32::EAX, GR32::ECX) }
        pub fn index() -> Index { Index::RAX.into() }
        pub fn is_move(instr: Instr) -> bool {
            match instr { Instr::MOV32rr { .. } | Instr::MOV64rr { .. } => true, Instr::LEA { .. } => false }
        }";
    project.write("src/lib.rs", valid).cargo("check").exits(0);
    for (right, wrong, error) in [
        ("Index::RCX", "GR32::ECX", "error[E0277]"),
        ("Index::RAX.into()", "GR64::RAX.into()", "error[E0277]"),
        ("Index::RCX", "Index::RSP", "error[E0599]"),
        (", GR32::ECX", "", "error[E0061]"),
        ("Instr::LEA { .. } => false", "", "error[E0004]"),
    ] {
        project.write("src/lib.rs", &valid.replace(right, wrong));
        project.cargo("check").exits(101).complains(error).complains("due to 1 previous error");
    }
}

#[test]
fn a_pattern_must_match_something_and_not_too_much() {
    let project = project("typed-patterns");
    let generate = |flags| project.tdgen(&format!("gen target.td -o out.rs {flags}"));
    generate("--typed * --typed MOV64rx").exits(1).complains("no instruction matches `MOV64rx`");
    let run = generate("--typed MOV64* --limit typed-instructions=3").exits(1);
    run.complains("4 match").complains("narrower pattern");
    assert!(!project.folder.join("out.rs").exists());

    generate("--typed MOV64* --typed MOV64rr --limit typed-instructions=4").exits(0);
    assert!(project.read("out.rs").contains("pub mod typed"));
    generate("").exits(0);
    assert!(!project.read("out.rs").contains("typed"));
}
