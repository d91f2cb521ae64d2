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
