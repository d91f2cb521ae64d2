//! What the cases cannot show of the rules that only warn: their levels, their records, their cost.

use serde_json::{Value, json};

use super::{case, prelude, run_case, toy};
use crate::support::{Project, Run, files_under};

fn diagnostics(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_diagnostic_names_every_def_that_it_stands_for() {
    let text = "let isReturn = true in foreach n = 1...300 in def RET#n : Inst<(outs), (ins)>;";
    let run = toy("records", text).tdgen("check Toy.td --message-format json").exits(0);
    let [shared] = &diagnostics(&run)[..] else { panic!("{}", run.stdout) };
    let names: Vec<String> = (1..=300).map(|n| format!("RET{n}")).collect();
    assert_eq!(shared["records"], json!(names));

    let run = toy("no-records", "def").tdgen("check Toy.td --message-format json").exits(1);
    assert_eq!(diagnostics(&run)[0]["records"], json!([]));
}

#[test]
fn some_rules_are_off_until_asked_for() {
    let project = prelude("off");
    for path in files_under(&case("lints/opt-in"), "td") {
        assert_eq!(run_case(&project, &path, "check").exits(0).stderr, "");
    }
}

#[test]
fn a_rule_is_not_silenced_by_one_that_is_off_or_milder() {
    let text = r#"let Constraints = "$d = $acc" in
                  let Constraints = "@earlyclobber $e", AsmString = "mac $d, $e, $a" in
                  def MAC : Inst<(outs GPR:$d, GPR:$e), (ins GPR:$acc, GPR:$a)>;"#;
    let project = toy("silenced", text);
    let codes =
        |levels| project.tdgen(&format!("check Toy.td --message-format json {levels}")).codes();
    assert_eq!(codes(""), ["hidden-input-untied"]);
    assert_eq!(codes("--allow hidden-input-untied"), ["let-discards-outer"]);
    assert_eq!(codes("--deny let-discards-outer"), ["let-discards-outer", "hidden-input-untied"]);
}

#[test]
fn including_a_bundled_target_gives_no_warning() {
    let project = Project::new("descriptions-including");
    for name in ["avr", "bpf", "ppc", "riscv"] {
        project.write("Mine.td", &format!("include \"tdgen/{name}.td\"\n"));
        assert_eq!(project.tdgen("check Mine.td").exits(0).stderr, "");
    }
}

#[test]
fn alternatives_are_not_multiplied_out() {
    // The last fragment stands for 2^200 trees.
    let text = r##"def choice0 : PatFrag<(ops node:$x, node:$y), (sub node:$x, (load node:$y))>;
        foreach n = 1...200 in {
          defvar inner = !cast<PatFrags>("choice"#!sub(n, 1));
          def choice#n : PatFrags<(ops node:$x, node:$y),
                                  [(inner node:$x, node:$y), (inner node:$y, node:$x)]>;
        }
        let mayLoad = false, mayStore = false, hasSideEffects = false in
        def A : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
        def : Pat<(choice200 GPR:$a, GPR:$b), (A GPR:$a, GPR:$b)>;
        let isCommutable = true, Pattern = [(set GPR:$d, (choice200 GPR:$a, GPR:$b))] in
        def B : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;"##;
    let run = toy("alternatives", text).tdgen("check Toy.td --message-format json");
    assert_eq!(run.exits(0).codes(), ["selection-flag-conflict"]);
}
