//! The errors and warnings that a user's generator makes, and the fields that `describe` shows.

use serde_json::{Value, json};
use tdgen::Compiler;

use crate::support::Project;

const CALLS: &str =
    "class Call<int n> { int Number = n; }\ndef Read : Call<3>;\ndef Write : Call<3>;\n";

#[test]
fn an_error_takes_further_places_and_a_def_gives_warnings() {
    let project = Project::new("own-diagnostics");
    let read = || Compiler::new(project.write("calls.td", CALLS).folder.join("calls.td")).records();
    let (records, others) = (read().unwrap(), read().unwrap());
    let [first, second] = ["Read", "Write"].map(|name| records.def(name).unwrap());

    let error =
        second.error("taken").field_label(first, "Number", "its number").label(first, "by this");
    let text = error.to_string();
    assert!(
        text.contains("def Read") && text.contains("- its number") && text.contains("by this"),
        "{text}"
    );
    let text = second.error("taken").label(others.def("Read").unwrap(), "elsewhere").to_string();
    assert!(text.contains("note: `Read`: elsewhere"), "{text}");

    for warning in [first.warning("odd"), first.field_warning("Number", "odd")] {
        let text = warning.to_string();
        assert!(text.starts_with("warning[") && text.contains("def Read"), "{text}");
    }
}

#[test]
fn describe_shows_fields_of_the_authors_own() {
    let project = Project::new("own-fields");
    let line = "describe --target bpf JMP R1 --instr-field Size:u8 --reg-field AsmName:str";
    let shown = project.tdgen(line).exits(0).stdout;
    let fields = "instruction field Size\n  JMP  8\n\nregister field AsmName\n  R1  \"r1\"\n";
    assert!(shown.ends_with(fields) && shown.contains("AllowRegisterRenaming"), "{shown}");
    let printed = project.tdgen(&format!("{line} --json")).exits(0).stdout;
    let printed: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!(printed["instr_fields"], json!({"Size": {"JMP": 8}}));
    assert_eq!(printed["reg_fields"], json!({"AsmName": {"R1": "r1"}}));
}
