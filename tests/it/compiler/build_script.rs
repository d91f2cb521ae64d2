//! `Compiler` and `include_target!` in real crates, built by Cargo.

use std::fs;

use crate::{
    command::toy,
    support::{DEPENDENCIES, Project, root},
};

fn case(name: &str) -> String {
    fs::read_to_string(root().join("tests/cases/generated").join(name)).unwrap()
}

fn script(project: &Project, body: &str) {
    project.write("build.rs", &format!("fn main() -> Result<(), tdgen::Error> {{ {body} }}"));
}

#[test]
fn a_crate_follows_its_description() {
    let project = toy("crate-follows");
    project.write("td/Root.td", "include \"part.td\"\n");
    project.write("common/part.td", "include \"toy.td\"\n");
    script(&project, r#"tdgen::Compiler::new("td/Root.td").include_dir("common").build()"#);
    project.write(
        "src/main.rs",
        r#"mod toy { tdgen::include_target!("Root"); }
           fn main() { print!("{}", toy::TARGET.instr_named("EXTRA").is_some()); }"#,
    );
    let reruns = || project.cargo("build -v").exits(0).stderr.contains("build-script-build`");
    assert_eq!(project.cargo("run -q").exits(0).stdout, "false");
    project.write("notes.txt", "The description does not include this.");
    assert!(!reruns());

    project.write("common/part.td", &project.read("odd.td"));
    let run = project.cargo("run").exits(0).complains(": warning[constraint-spacing]");
    assert_eq!(run.complains("2 | let Constraints = \"$d=$a\" in").stdout, "true");

    project.write("common/part.td", &project.read("bad.td"));
    let run = project.cargo("build").exits(101).complains("error[earlyclobber-on-input]");
    run.complains("--> common/part.td:2:34");

    project.write("common/part.td", "include \"toy.td\"\n");
    assert!(reruns());
    project.write("toy.td", &(project.read("toy.td") + "// A change in an included file.\n"));
    assert!(reruns());

    script(
        &project,
        r#"let tables = std::env::var("OUT_DIR").unwrap() + "/toy.tdgen.rs";
           let state = || Some((std::fs::read(&tables).ok()?, std::fs::metadata(&tables).ok()?));
           let before = state();
           tdgen::Compiler::new("toy.td").build()?;
           if let (Some((old, then)), Some((new, now))) = (before, state()) {
               assert!(old != new || then.modified().ok() == now.modified().ok(), "rewritten");
           }
           tdgen::Compiler::new("odd.td").name("TOY").build()"#,
    );
    // A failed script runs again, and the second time finds its tables unchanged.
    for _ in 0..2 {
        project.cargo("build").exits(101).complains("already built a target named `TOY`");
    }
}

#[test]
fn an_incremental_build_gives_what_a_clean_one_gives() {
    let project = toy("crate-incremental");
    // Cargo takes only the older form of instructions from such a package.
    let package = "[package]\nname = \"older\"\nedition = \"2021\"\nrust-version = \"1.70\"\n";
    project.manifest(&format!("{package}{DEPENDENCIES}"));
    let instr = |name| format!("def {name} : Inst<(outs), (ins), \"\">;\n");
    project.write("Root.td", "include \"made.td\"\ninclude \"parts/part.td\"\n");
    project.write("vendor/parts/part.td", &instr("VENDOR")).write("parts/README", "");
    project.write("overlays/README", "");
    let build_as = |name: &str| {
        let body = format!(
            r#"let out = std::env::var("OUT_DIR").unwrap();
               std::fs::write(format!("{{out}}/made.td"), "include \"toy.td\"").unwrap();
               tdgen::Compiler::new("Root.td").name("{name}").include_dir(out).include_dir(".")
                   .include_dir("overlays/local").include_dir("vendor").build()"#
        );
        script(&project, &body);
    };
    build_as("Root");
    project.write(
        "src/main.rs",
        r#"mod toy { tdgen::include_target!("Root"); }
           fn main() { print!("{}", toy::TARGET.instrs().last().unwrap().name()); }"#,
    );
    let last_instr = || project.cargo("run -q").exits(0).stdout;
    assert_eq!(last_instr(), "VENDOR");
    assert!(!project.cargo("build -v").exits(0).stderr.contains("build-script-build`"));

    project.write("overlays/local/parts/part.td", &instr("WORKING"));
    assert_eq!(last_instr(), "WORKING");
    project.write("parts/part.td", &instr("ZERO"));
    assert_eq!(last_instr(), "ZERO");

    build_as("Renamed");
    project.cargo("build").exits(101).complains("Root.tdgen.rs");
}

#[test]
fn generated_code_is_safe_for_any_name() {
    let project = toy("crate-awkward");
    let toy = project.read("toy.td").replace(": Register<name>", ": Register<name>, Extra");
    project.write("toy.td", &toy).write("awkward.td", &case("awkward.td"));
    project.write("described.json", &project.tdgen("describe --json awkward.td").exits(0).stdout);
    project.write("src/lib.rs", &case("user.rs")).write("build.rs", &case("build.rs"));
    project.manifest(
        &DEPENDENCIES
            .replace("tdgen = {", "renamed = { package = \"tdgen\",")
            .replace("false }", "false, features = [\"json\"] }"),
    );
    let results = project.cargo("test").exits(0).stdout;
    assert!(results.contains("ok. 4 passed"), "{results}");
    assert!(results.contains("running 0 tests"), "assembly became a doctest:\n{results}");
    project.cargo("doc --no-deps").exits(0);
    if project.cargo("clippy --version").status == Some(0) {
        project.cargo("clippy").exits(0);
    }

    project.write("src/lib.rs", &(case("user.rs") + "fn _short() { _ = toy::build::MOVI(0); }"));
    project.cargo("build").exits(101).complains("takes 2 arguments but 1 argument was supplied");
}

#[test]
fn the_output_of_gen_is_a_module() {
    let project = toy("crate-gen");
    project.write("src/main.rs", "mod toy;\nfn main() { print!(\"{}\", toy::TARGET.name()); }\n");
    project.tdgen("gen toy.td --constructors --instr-field Form:enum -o src/toy.rs").exits(0);
    let run = project.cargo("run -q").exits(0);
    assert_eq!((&*run.stdout, &*run.stderr), ("Toy", ""));
}
