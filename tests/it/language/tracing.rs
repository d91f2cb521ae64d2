//! Finding where a value was typed, at depths that the input chooses.

use std::{fmt::Write, thread};

use tdgen::Compiler;

use crate::support::Project;

/// The error for a tie that is typed in `value`, and reaches its instruction through a chain of
/// variables. It is found on a thread with a small stack.
fn error_through(project: &Project, variables: usize, value: &str) -> String {
    let mut text = format!("include \"tdgen/Target.td\"\ndefvar v0 = {value};\n");
    for index in 0..variables {
        writeln!(text, "defvar v{} = v{index};", index + 1).unwrap();
    }
    writeln!(
        text,
        "def R0 : Register<\"r0\">; def GPR : RegisterClass<\"Toy\", [i32], 32, (add R0)>;
         def ToyInfo : InstrInfo; def Toy : Target {{ let InstructionSet = ToyInfo; }}
         def NEG : Instruction {{
           let OutOperandList = (outs GPR:$dst); let InOperandList = (ins GPR:$src);
           let Constraints = v{variables};
         }}"
    )
    .unwrap();
    let path = project.write("input.td", &text).folder.join("input.td");
    let compile = move || Compiler::new(path).load().map(drop).unwrap_err().to_string();
    thread::Builder::new().stack_size(256 << 10).spawn(compile).unwrap().join().unwrap()
}

fn nested(depth: usize) -> String {
    format!("{}\"$dst = $typo\"{}", "!if(true, ".repeat(depth), ", \"\")".repeat(depth))
}

#[test]
fn a_deep_search_does_not_use_the_callers_stack() {
    let project = Project::new("tracing-deep");
    let column = "defvar v0 = ".len() + "!if(true, ".len() * 47 + "\"$dst = $".len();
    let error = error_through(&project, 140, &nested(47));
    assert!(error.contains(&format!("input.td:2:{column}\n")), "{error}");
}

#[test]
fn a_search_that_gives_up_still_reports_the_mistake() {
    let project = Project::new("tracing-too-deep");
    for (variables, depth) in [(5000, 0), (0, 990)] {
        let error = error_through(&project, variables, &nested(depth));
        assert!(error.contains("[unknown-operand]") && error.contains("input.td:"), "{error}");
    }
}

/// Checks that the one error is shown at the `$typo` that is typed in some text.
#[track_caller]
fn assert_finds_typo(project: &Project, text: &str) {
    let text = format!(
        "include \"tdgen/Target.td\"
         def R0 : Register<\"r0\">; def GPR : RegisterClass<\"Toy\", [i32], 32, (add R0)>;
         def ToyInfo : InstrInfo; def Toy : Target {{ let InstructionSet = ToyInfo; }}
         class Op : Instruction {{
           let OutOperandList = (outs GPR:$dst, GPR:$hi); let InOperandList = (ins GPR:$src);
           let Constraints = \"$dst = $src\";
         }}
         {text}"
    );
    let (line, column) = text
        .lines()
        .zip(1..)
        .find_map(|(line, number)| Some((number, line.find("$typo")? + 1)))
        .unwrap();
    let path = project.write("input.td", &text).folder.join("input.td");
    let error = Compiler::new(path).load().map(drop).unwrap_err().to_string();
    let place = error.lines().nth(1).unwrap_or_default();
    assert!(place.ends_with(&format!("input.td:{line}:{column}")), "{error}");
}

#[test]
fn a_mistake_is_found_in_whichever_part_of_a_joined_field_holds_it() {
    let project = Project::new("tracing-joined");
    for text in [
        r#"def A : Op { let append Constraints = ",@earlyclobber $typo"; }"#,
        r#"def A : Op { let prepend Constraints = "@earlyclobber $typo,"; }"#,
        r#"def A : Op { let Constraints = "$dst = $typo"; let append Constraints = ",@earlyclobber $hi"; }"#,
        r#"let append Constraints = ",@earlyclobber $typo" in
           def A : Op { let append Constraints = ",@earlyclobber $hi"; }"#,
        r#"class Tied<string tie> : Op { let Constraints = tie; }
           multiclass M { def rr : Tied<"$dst = $typo">; }
           let prepend Constraints = "@earlyclobber $hi," in defm A : M;"#,
        r#"class Tied : Op { string Ties = "$dst = $typo"; let Constraints = Ties; }
           def A : Tied { let append Ties = ",@earlyclobber $hi"; }"#,
    ] {
        assert_finds_typo(&project, text);
    }
}

#[test]
fn a_mistake_is_found_through_switch_and_sort() {
    let project = Project::new("tracing-switch");
    for text in [
        r#"def A : Op { let Constraints = !switch(2, 1 : "$hi = $src", 2 : "$dst = $typo", ""); }"#,
        r#"def A : Op { let Constraints = !switch(3, 1 : "$hi = $src", "$dst = $typo"); }"#,
        r#"defvar parts = ["@earlyclobber $hi", "$dst = $typo"];
           def A : Op { let Constraints = !interleave(!sort(part, parts, part), ","); }"#,
    ] {
        assert_finds_typo(&project, text);
    }
}
