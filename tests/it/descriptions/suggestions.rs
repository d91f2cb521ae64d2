//! The edits that diagnostics suggest: applying them must repair the file.

use serde_json::Value;

use super::{HEAD, toy};
use crate::support::Project;

/// An instruction with one result and three inputs, and some fields of its own.
fn instr(fields: &str) -> String {
    format!("def A : Inst<(outs GPR:$dst), (ins GPR:$src, GPR:$other, addr:$at)> {{ {fields} }}\n")
}

/// The text after all suggested edits, which must be on its one line.
fn repaired(project: &Project, text: &str) -> String {
    project.write("Toy.td", &format!("{HEAD}{text}"));
    let run = project.tdgen("check Toy.td --message-format json");
    assert!(!run.stdout.is_empty(), "nothing is wrong with {text}");
    let mut edits = Vec::new();
    for line in run.stdout.lines() {
        let diagnostic: Value = serde_json::from_str(line).unwrap();
        for edit in diagnostic["suggestions"].as_array().unwrap() {
            assert_eq!(edit["line"], HEAD.lines().count() + 1);
            let offset = |field: &str| edit[field].as_u64().unwrap() as usize - 1;
            let replacement = edit["replacement"].as_str().unwrap().to_owned();
            edits.push((offset("column"), offset("end_column"), replacement));
        }
    }
    edits.sort();
    let mut text = text.to_owned();
    for (start, end, replacement) in edits.into_iter().rev() {
        text.replace_range(start..end, &replacement);
    }
    text
}

#[test]
fn applying_the_edits_repairs_the_file() {
    let constraints = [
        ("$dst = $scr", "$dst = $src"),
        ("$dst = $at.bsae", "$dst = $at.base"),
        ("$dst = $at", "$dst = $at.base"),
        ("$dst = $src,@earlyclobber $src", "$dst = $src,@earlyclobber $dst"),
        ("dst == $src ", "$dst = $src"),
        ("$dst = $src, @earlyclober $dst", "$dst = $src,@earlyclobber $dst"),
        ("$dst=$src, @earlyclobber$dst , ", "$dst = $src,@earlyclobber $dst,"),
        ("@earlyclobber $dst, $dst =$src", "@earlyclobber $dst, $dst = $src"),
    ];
    let constraints = constraints.map(|(wrong, right)| {
        [wrong, right].map(|text| instr(&format!("let Constraints = \"{text}\";")))
    });
    let fields = [
        [r#"let DisableEncoding = "dst";"#, r#"let DisableEncoding = "$dst";"#],
        [
            r#"let AsmString = "{$scr|${scr:hex}}$other$at";"#,
            r#"let AsmString = "{$src|${src:hex}}$other$at";"#,
        ],
        ["let Pattern = [(set GPR:$dts, GPR:$src)];", "let Pattern = [(set GPR:$dst, GPR:$src)];"],
        [r#"let AllowedRules = ["tied-twise"];"#, r#"let AllowedRules = ["tied-twice"];"#],
        [
            r#"let AsmString = "$dst$src$other${at.bsae}";"#,
            r#"let AsmString = "$dst$src$other${at.base}";"#,
        ],
        ["let Pattern = [(set GPR:$dst, GPR:$scr)];", "let Pattern = [(set GPR:$dst, GPR:$src)];"],
    ];
    let sets = ["(add R3, (srl GPR, 1))", "(add R3, (shl GPR, 1))"]
        .map(|members| format!("def C : Regs<{members}>;\n"));

    let types = ["OPERAND_pcrel", "OPERAND_PCREL"]
        .map(|text| format!("def to : Operand<i32> {{ let OperandType = \"{text}\"; }}\n"));

    let project = toy("suggestions", "");
    let fields = fields.map(|pair| pair.map(instr));
    for [wrong, right] in constraints.iter().chain(&fields).chain([&sets, &types]) {
        assert_eq!(repaired(&project, wrong), *right);
        project.write("Toy.td", &format!("{HEAD}{right}"));
        assert_eq!(project.tdgen("check Toy.td").exits(0).stderr, "");
    }
}

#[test]
fn text_that_was_computed_or_is_incomplete_gets_no_edit() {
    let project = toy("no-suggestions", "");
    for fields in [
        r#"let Constraints = "$dst = $s" # "cr";"#,
        r#"let Constraints = "$dst=" # "$src";"#,
        r#"let Constraints = "@earlyclobber";"#,
        r#"let AsmString = !tolower("$SCR");"#,
    ] {
        assert_eq!(repaired(&project, &instr(fields)), instr(fields));
    }
}
