//! Runs the cases on descriptions, with the built-in prelude standing in for LLVM's.
//!
//! A case opens with one `// expect: SEVERITY CODE` for each diagnostic, or `// expect: ok`. The
//! n-th `<- here` marks the line of the n-th diagnostic, and may be followed by the underlined
//! text in backticks.

mod bundled;
mod lints;
mod reporting;
mod suggestions;
mod tables;

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::support::{Project, Run, files_under, root, tdgen};

#[test]
fn constraint_cases() {
    run_folder("constraints", "");
}

#[test]
fn mistakes_that_get_a_warning() {
    run_folder("lints", "");
}

#[test]
fn mistakes_of_rules_that_are_asked_for() {
    run_folder("lints/opt-in", &OPT_IN_RULES.map(|code| format!("--warn {code} ")).concat());
}

#[test]
fn cases_from_public_reports() {
    run_folder("reports", "");
}

#[test]
fn malformed_descriptions_and_exact_places() {
    run_folder("descriptions", "");
}

#[test]
fn a_shared_mistake_is_counted() {
    let run =
        run_case(&prelude("shared-mistake"), &case("descriptions/shared-mistake.td"), "check");
    run.exits(1).complains("1000 definitions have this mistake").complains("and 987 more");
}

#[test]
fn a_diagnostic_shows_the_declaration_the_defm_and_a_repair() {
    let project = prelude("whole-diagnostic");
    run_case(&project, &case("constraints/earlyclobber-input-multiclass.td"), "check")
        .exits(1)
        .complains("`$b` is an input of `DIV_rr`")
        .complains("declared as an input here")
        .complains("defm DIV")
        .complains("`$b = $b_wb`");
    run_case(&project, &case("constraints/name-misspelt-in-tie.td"), "check")
        .complains("did you mean `$src`?")
        .complains("`$dst` and `$src`");
    run_case(&project, &case("reports/tie-pair-to-single.td"), "check")
        .complains("`$acc` is in `Int`")
        .complains("`$sum` is in `Wide`");
}

#[test]
fn a_rule_can_be_allowed_or_given_another_level() {
    let project = prelude("levels");
    let error = case("constraints/tie-disjoint-banks.td");
    let warning = case("constraints/outs-immediate.td");
    assert_eq!(run_case(&project, &error, "check --allow tie-class-mismatch").exits(0).stderr, "");
    run_case(&project, &error, "check --warn tie-class-mismatch").exits(0).complains("warning[");
    run_case(&project, &warning, "check --deny non-register-output").exits(1).complains("error[");
}

#[test]
fn every_rule_has_a_case() {
    let paths = files_under(&case(""), "td");
    let cases: String = paths.iter().filter_map(|path| fs::read_to_string(path).ok()).collect();
    // A unit test holds these sections to the rules that are registered.
    let page =
        |name| fs::read_to_string(root().join(format!("docs/diagnostics/{name}.md"))).unwrap();
    let pages = ["operands", "flags", "patterns", "other-defs", "encodings"].map(page).concat();
    for rule in pages.lines().filter_map(|line| line.strip_prefix("## ")) {
        let is_expected = |severity| cases.contains(&format!("// expect: {severity} {rule}\n"));
        assert!(is_expected("error") || is_expected("warning"), "no case expects `{rule}`");
    }
}

const OPT_IN_RULES: [&str; 5] = [
    "let-discards-inherited",
    "mapped-forms-differ",
    "memory-operand-unused",
    "return-not-barrier",
    "sibling-lacks-access",
];

/// The start of a small description.
const HEAD: &str = r##"include "tdgen/Target.td"
def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
class Inst<dag results, dag inputs> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
}
class Regs<dag members> : RegisterClass<"Toy", [i32], 32, members>;
foreach n = 0...3 in def R#n : Register<"r"#n>;
def GPR : Regs<(sequence "R%u", 0, 3)>;
def addr : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }
"##;

/// A folder whose `Toy.td` has some text after [`HEAD`].
fn toy(name: &str, text: &str) -> Project {
    let project = Project::new(&format!("descriptions-{name}"));
    project.write("Toy.td", &format!("{HEAD}{text}\n"));
    project
}

fn case(path: &str) -> PathBuf {
    root().join("tests/cases").join(path)
}

fn prelude(name: &str) -> Project {
    let project = Project::new(&format!("descriptions-{name}"));
    project.write("llvm/Target/Target.td", "include \"tdgen/Target.td\"\n");
    project
}

fn run_case(prelude: &Project, path: &Path, command: &str) -> Run {
    Run::of(tdgen().args(command.split_whitespace()).arg("-I").arg(&prelude.folder).arg(path))
}

fn run_folder(name: &str, options: &str) {
    let prelude = prelude(&name.replace('/', "-"));
    let mut count = 0;
    let mut faults = Vec::new();
    for entry in fs::read_dir(case(name)).unwrap() {
        let path = entry.unwrap().path();
        let text = if path.is_dir() { String::new() } else { fs::read_to_string(&path).unwrap() };
        if text.starts_with("// expect:") {
            count += 1;
            let fault = judge(&prelude, &path, &text, options).err();
            faults.extend(fault.map(|fault| format!("{}: {fault}", path.display())));
        }
    }
    assert!(count > 0 && faults.is_empty(), "{}", faults.join("\n\n"));
}

fn judge(prelude: &Project, path: &Path, text: &str, options: &str) -> Result<(), String> {
    let command = if text.contains("// run: records") { "--null-backend" } else { "check" };
    let run = run_case(prelude, path, &format!("{command} {options} --message-format json"));
    let found: Vec<Value> =
        run.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let rendered: String = found.iter().filter_map(|it| it["rendered"].as_str()).collect();
    let fail = |what: String| Err(format!("{what}\n{rendered}{}", run.stderr));

    let expected = text.lines().filter_map(|line| line.strip_prefix("// expect: "));
    let expected: Vec<&str> = expected.filter(|&it| it != "ok").collect();
    let kind = |it: &Value| format!("{} {}", it["severity"], it["code"]).replace('"', "");
    if expected != ["error"] && found.iter().map(kind).ne(expected.iter().copied()) {
        return fail(format!("expected {expected:?}"));
    }
    if run.status != Some(expected.iter().any(|it| it.starts_with("error")).into()) {
        return fail(format!("the status is {:?}", run.status));
    }

    let marks = text.lines().zip(1..).flat_map(|(line, number)| {
        line.split("<- here").skip(1).map(move |rest| (line, number, rest.split('`').nth(1)))
    });
    for (nth, (line, number, underlined)) in marks.enumerate() {
        let diagnostic = found.get(nth).unwrap_or(&Value::Null);
        if diagnostic["line"] != number || diagnostic["file"].as_str().map(Path::new) != Some(path)
        {
            return fail(format!("diagnostic {nth} is not on line {number}"));
        }
        let column = |field: &str| diagnostic[field].as_u64().unwrap() as usize - 1;
        if underlined.is_some() && line.get(column("column")..column("end_column")) != underlined {
            return fail(format!("diagnostic {nth} does not underline {underlined:?}"));
        }
    }
    Ok(())
}
