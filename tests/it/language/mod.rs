//! The language: its cases, its messages, its limits and its properties.

use std::{
    env, fs,
    num::NonZero,
    path::{Path, PathBuf},
    process::Command,
};

use crate::support::{Project, Run, root, tdgen};

mod limits;
mod programs;
mod properties;
mod suggestions;
mod tracing;

/// The files of a folder of `tests/cases` that say what they expect.
fn cases(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(root().join("tests/cases").join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths
        .filter(|path| path.is_file() && fs::read(path).unwrap().starts_with(b"// expect:"))
        .collect();
    paths.sort();
    assert!(!paths.is_empty());
    paths
}

fn run_case(path: &Path, flags: &[&str]) -> Run {
    Run::of(tdgen().args(flags).arg(path.file_name().unwrap()).current_dir(path.parent().unwrap()))
}

/// The code and the line of each error. A case marks its errors as `// <- here CODE`.
fn errors(path: &Path) -> Vec<(String, usize)> {
    let run = run_case(path, &["--null-backend", "--message-format", "json"]).exits(1);
    let objects =
        run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    objects
        .map(|each| {
            (each["code"].as_str().unwrap().into(), each["line"].as_u64().unwrap() as usize)
        })
        .collect()
}

fn marks(path: &Path) -> Vec<(String, usize)> {
    let text = fs::read_to_string(path).unwrap();
    text.lines()
        .zip(1..)
        .filter_map(|(line, number)| Some((line.split_once("<- here")?.1.trim().into(), number)))
        .collect()
}

/// Each `.records` file is the output of llvm-tblgen.
#[test]
fn cases_give_their_records_or_fail_on_the_marked_line() {
    for path in cases("language") {
        match fs::read_to_string(path.with_extension("records")) {
            Ok(records) => assert_eq!(run_case(&path, &[]).exits(0).stdout, records, "{path:?}"),
            Err(_) => assert_eq!(errors(&path)[0].1, marks(&path)[0].1, "{path:?}"),
        }
    }
}

/// `TDGEN_UPDATE=1` writes the `.stderr` files anew.
#[test]
fn every_mistake_is_reported_once_and_reads_as_before() {
    for path in cases("mistakes") {
        assert_eq!(errors(&path), marks(&path), "{path:?}");
        let (shown, stored) = (run_case(&path, &[]).stderr, path.with_extension("stderr"));
        if env::var_os("TDGEN_UPDATE").is_some() {
            fs::write(&stored, &shown).unwrap();
        }
        assert_eq!(shown, fs::read_to_string(stored).unwrap());
    }
}

#[test]
fn too_many_bits_for_the_parent_of_a_multiclass_lose_the_high_ones_with_a_warning() {
    let project = Project::new("language-parent-width");
    let text = |width: u32| {
        format!(
            "multiclass Forms<bits<3> major> {{ def rr {{ bits<3> Major = major; }} }}
             multiclass Short<bits<{width}> minor> : Forms<minor>;
             defm XOR : Short<-2>;"
        )
    };
    let run = project.write("wide.td", &text(4)).tdgen("wide.td").exits(0);
    assert!(run.stdout.contains("bits<3> Major = { 1, 1, 0 };"), "{}", run.stdout);
    run.complains("warning[parent-argument-width]").complains("wide.td:2:");
    project.write("narrow.td", &text(2)).tdgen("narrow.td").exits(1).complains("[type-mismatch]");
}

#[test]
fn files_as_editors_save_them_give_the_same_records() {
    let project = Project::new("language-saved");
    let clean = "// caf\u{e9}\n#ifndef A\nclass C<int n> { int v = n; }\ndef a : C<1>;\n#endif\n";
    let records = project.write("clean.td", clean).tdgen("clean.td").exits(0).stdout;
    assert!(records.contains("int v = 1;"));
    let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let forms: [Vec<u8>; 6] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        clean.chars().map(|character| character as u8).collect(),
        clean.replace('\n', "\r").into(),
        clean.trim_end().into(),
    ];
    project.write("outer.td", "include \"saved.td\"");
    for form in forms {
        fs::write(project.folder.join("saved.td"), form).unwrap();
        assert_eq!(project.tdgen("saved.td").exits(0).stdout, records);
        assert_eq!(project.tdgen("outer.td").exits(0).stdout, records);
    }
}

#[test]
fn an_error_in_an_included_file_shows_the_includes() {
    let project = Project::new("language-includes");
    project
        .write("a.td", "include \"b.td\"\n")
        .write("b.td", "\ninclude \"c.td\"\n")
        .write("c.td", "def x : Y;\n");
    project.tdgen("a.td").exits(1).complains("c.td:1:9").complains("b.td:2").complains("a.td:1");
    project.write("c.td", "include \"a.td\"\n").tdgen("a.td").exits(1).complains("[include-cycle]");
    project
        .write("c.td", "#ifndef C\n#define C\ninclude \"a.td\"\ndef once;\n#endif\n")
        .tdgen("a.td")
        .exits(0);
}

#[test]
fn a_macro_on_the_command_line_is_a_name_and_a_folder_may_be_empty() {
    let project = Project::new("language-flags");
    project
        .write("a.td", "#ifdef X\ndef x;\n#endif\n")
        .tdgen("-DX=1 a.td")
        .exits(1)
        .complains("`X=1`");
    let run = Run::of(tdgen().args(["-I", "", "-DX", "a.td"]).current_dir(&project.folder));
    assert!(run.exits(0).stdout.contains("def x"));
}

/// pest's limit holds for a whole process, so the test runs itself again in one of its own.
#[test]
fn the_call_limit_of_pest_is_named_once_and_the_description_is_not_blamed() {
    const IS_ALONE: &str = "TDGEN_TEST_IS_ALONE";
    if env::var_os(IS_ALONE).is_none() {
        let mut child = Command::new(env::current_exe().unwrap());
        child.arg("language::the_call_limit_of_pest").env(IS_ALONE, "1");
        let run = Run::of(&mut child);
        return assert!(run.stdout.contains("ok. 1 passed"), "{}", run.stdout);
    }
    let project = Project::new("language-call-limit");
    // Long enough to be parsed in several batches, each with a piece that passes the limit.
    let statement = format!("def {{ list<int> numbers = [{}]; }}\n", "1, ".repeat(1000));
    let path = project.write("long.td", &statement.repeat(10)).folder.join("long.td");
    pest::set_call_limit(NonZero::new(1000));
    let report = tdgen::Compiler::new(path).load().map(drop).unwrap_err().to_string();
    let errors: Vec<&str> = report.lines().filter(|line| line.starts_with("error[")).collect();
    assert_eq!(
        errors,
        ["error[limit-exceeded]: the parser library pest stopped: call limit reached"]
    );
}

#[test]
fn the_generated_parsers_are_fresh() {
    for grammar in fs::read_dir(root().join("grammar")).unwrap().map(|entry| entry.unwrap().path())
    {
        let bytes = fs::read(&grammar).unwrap().into_iter().filter(|&byte| byte != b'\r');
        let sum = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |sum, byte| {
            (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        let parser = root()
            .join("generated/parsers")
            .join(grammar.with_extension("rs").file_name().unwrap());
        assert!(
            fs::read_to_string(parser).unwrap().contains(&format!("{sum:016x}")),
            "run tools/parsers for {grammar:?}"
        );
    }
}
