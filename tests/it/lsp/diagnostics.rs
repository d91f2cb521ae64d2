//! Diagnostics of unsaved text, and their quick fixes.

use serde_json::json;

use super::{
    MACHINE, NONE, OPS, PARTS,
    editor::{Editor, list},
};

#[test]
fn a_broken_rule_is_shown_where_it_was_typed() {
    let mut editor = Editor::new("rule", MACHINE);
    editor.change(OPS, "clobber $out", "clobber $arg");
    assert_eq!(editor.codes(), ["earlyclobber-on-input Ops.td:7:$arg"]);
    let diagnostic = editor.diagnostics().remove(0);
    assert!(diagnostic["message"].as_str().unwrap().contains("\nhelp: "), "{diagnostic}");
    let related = &diagnostic["relatedInformation"][0]["location"];
    assert_eq!(editor.show(related), "Machine.td:12:R:$arg");
    editor.change(OPS, "clobber $arg", "clobber $out");
    assert_eq!(editor.codes(), NONE);
}

#[test]
fn closed_files_get_diagnostics_and_are_read_from_the_disk() {
    let mut editor = Editor::new("closed", PARTS);
    editor.close("main.td");
    editor.change("lib.td", "multiclass Sizes", "multiclass Kinds");
    assert_eq!(editor.codes(), ["unknown-class main.td:7:Sizes"]);
    editor.open("main.td");
    editor.close("lib.td");
    assert_eq!(editor.codes(), NONE);

    // The editor says nothing of this.
    editor.project.write("lib.td", &format!("{}def Late : Nowhere;", PARTS[1].1));
    assert_eq!(editor.codes(), ["unknown-class lib.td:15:Nowhere"]);
}

#[test]
fn text_after_a_syntax_error_adds_no_error_of_meaning() {
    let mut editor = Editor::new("muted", PARTS);
    editor.change("main.td", "def Bolt : ", "def Bolt : : ");
    editor.change("main.td", "", "def Last : Nowhere;\n");
    assert_eq!(editor.codes(), ["syntax main.td:3::"]);
}

#[test]
fn errors_stop_at_the_limit_and_names_go_on() {
    let text = "def : Nowhere;\n".repeat(40) + "class Last;\ndef X : Last;\n";
    let mut editor = Editor::new("limit", &[("main.td", &text)]);
    let codes = editor.codes();
    assert_eq!((codes.len(), codes[25].as_str()), (26, "limit-exceeded main.td:26:Nowhere"));
    assert!(editor.ask("hover", "main.td", "def ^X").to_string().contains("def X : Last"));
}

#[test]
fn a_missing_include_names_the_settings_and_goes_when_the_file_comes() {
    let mut editor = Editor::new("include", &[("main.td", "include \"late.td\"\n")]);
    assert!(editor.diagnostics()[0]["message"].as_str().unwrap().contains("tdgen.toml"));
    editor.project.write("late.td", "");
    assert_eq!(editor.codes(), NONE);
}

#[test]
fn a_mistake_within_the_prelude_goes_on_the_first_line_of_the_root() {
    let text = "// First.\nclass Register { int A; }\ninclude \"tdgen/Target.td\"\n";
    let mut editor = Editor::new("in-prelude", &[("main.td", text)]);
    assert_eq!(editor.codes()[0], "redefinition main.td:1:// First.");
}

#[test]
fn quick_fixes_restore_the_text() {
    for (right, wrong) in [
        (": OneInput", ": OneInptu"),
        ("= $arg", "= $arh"),
        ("$sum = $a", "$sum=$a"),
        ("$val\";", "$val\""),
    ] {
        let mut editor = Editor::new("fix", MACHINE);
        editor.change(OPS, right, wrong);
        let diagnostic = editor.diagnostics().remove(0);
        let context = json!({ "diagnostics": [] });
        let params = json!({ "textDocument": { "uri": diagnostic["uri"] }, "range": diagnostic["range"], "context": context });
        let actions = editor.call("textDocument/codeAction", params).unwrap();
        assert_eq!(list(&actions).len(), 1, "{wrong}: {actions}");
        editor.apply(&actions[0]["edit"]);
        assert_eq!(editor.text(OPS), MACHINE[0].1);
    }
}
