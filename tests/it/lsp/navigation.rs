//! Definitions and references, in sound text and in broken.

use serde_json::json;

use super::{MACHINE, OPS, PARTS, editor::Editor};

#[track_caller]
fn assert_leads(editor: &mut Editor, file: &str, cases: &[(&str, &str)]) {
    for (cursor, wanted) in cases {
        let found = editor.ask("definition", file, cursor);
        assert_eq!(editor.show_all(&found).join(" "), *wanted, "from {cursor}");
    }
}

fn references(editor: &mut Editor, file: &str, cursor: &str) -> String {
    let mut params = editor.at(file, cursor);
    params["context"] = json!({ "includeDeclaration": false });
    let found = editor.call("textDocument/references", params).unwrap();
    editor.show_all(&found).join(" ")
}

const IN_MAIN: &[(&str, &str)] = &[
    ("Bolt : Part^", "lib.td:2:Part"),
    ("^finish =", "lib.td:2:finish"),
    ("<^gross", "main.td:2:gross"),
    ("let ^Weight = 7", "lib.td:3:Weight"),
    ("let ^Weight = 1", "lib.td:3:Weight"),
    ("= ^Items", "lib.td:8:Items"),
    ("].^Weight", "lib.td:3:Weight"),
    (", ^Nut", "main.td:4:Nut"),
    (": ^Sizes", "lib.td:11:Sizes"),
    ("<^n>", "main.td:8:n"),
    ("^Weight = 99", "main.td:10:Weight"),
];

#[test]
fn each_kind_of_name_leads_to_its_declaration() {
    let mut editor = Editor::new("definition", PARTS);
    assert_leads(&mut editor, "main.td", IN_MAIN);
    assert_leads(
        &mut editor,
        "main.td",
        &[("^Screw_long", "main.td:7:Screw"), ("^M8", "main.td:8:M#n")],
    );
    let in_lib = [
        ("(^sum", "lib.td:9:sum"),
        ("^item.", "lib.td:9:item"),
        ("item.^Weight", "lib.td:3:Weight"),
        ("<^base", "lib.td:11:base"),
    ];
    assert_leads(&mut editor, "lib.td", &in_lib);
}

#[test]
fn names_lead_on_when_the_class_behind_every_record_is_broken() {
    for (right, wrong) in
        [("= true", "= nonsense"), ("= true;", "= (;"), ("IsMetal = true;\n}", "IsMetal;\n ")]
    {
        let mut editor = Editor::new("definition-broken", PARTS);
        editor.change("lib.td", right, wrong);
        assert_leads(&mut editor, "main.td", IN_MAIN);
        assert_eq!(references(&mut editor, "main.td", "^gross"), "main.td:4:gross");
    }
}

#[test]
fn names_lead_on_within_and_below_unfinished_statements() {
    let unfinished = [
        "def A : Part<gross, ",
        "def A : Part<gross> { let",
        "def A : Part<gross, \"open",
        "multiclass Open {\n  def A : Part<gross>;",
        "let Weight = gross in",
        "defvar a = !add(gross",
        "def A : : Part<gross> { ) }",
        "include \"absent.td\" defvar a = gross;",
    ];
    for text in unfinished {
        let mut editor = Editor::new("definition-unfinished", PARTS);
        editor.change("main.td", "def Nut : Part<gross>", "def Nut : Part<1>");
        editor.change(
            "main.td",
            "",
            &format!("{text}\ndefm Low : Sizes<1>;\ndef Last : Bag<[Low_long]>;\ndef : ;"),
        );
        let low = format!("main.td:{}:Low", 11 + text.lines().count());
        assert_leads(&mut editor, "main.td", &[("[^Low_long", &low)]);
        let offset = editor.text("main.td").rfind("gross").unwrap();
        let found =
            editor.call("textDocument/definition", editor.at_offset("main.td", offset)).unwrap();
        assert_eq!(editor.show_all(&found), ["main.td:2:gross"], "in {text}");
    }
}

#[test]
fn unrelated_fields_of_one_name_are_distinct() {
    let mut editor = Editor::new("references", PARTS);
    let uses = "lib.td:9:Weight main.td:4:Weight main.td:5:Weight main.td:6:Weight";
    assert_eq!(references(&mut editor, "lib.td", "int ^Weight"), uses);
    assert_eq!(references(&mut editor, "main.td", "^Weight = 99"), "");
    assert_eq!(references(&mut editor, "main.td", "defm ^Screw"), "main.td:9:Screw_long");

    editor.change("main.td", "", "let Weight = 5 in { def A : Part<1>; def B : Crate; }\n");
    assert_leads(&mut editor, "main.td", &[("^Weight = 5", "lib.td:3:Weight main.td:10:Weight")]);
}

#[test]
fn a_name_in_a_string_leads_to_its_operand() {
    let mut editor = Editor::new("operands", MACHINE);
    let cases = [
        ("= $^a", "Ops.td:2:a"),
        ("${^b}", "Ops.td:2:b"),
        ("clobber ^$val", "Ops.td:3:val"),
        ("= $^arg", "Machine.td:12:arg"),
    ];
    assert_leads(&mut editor, OPS, &cases);
    assert_eq!(
        references(&mut editor, OPS, "\"$^out"),
        "Machine.td:12:out Ops.td:6:out Ops.td:7:out"
    );
}

#[test]
fn a_jump_into_the_prelude_opens_a_copy_that_works_too() {
    let mut editor = Editor::new("prelude", MACHINE);
    let found = editor.ask("definition", "td/Machine.td", ": ^Instruction");
    assert!(editor.show(&found[0]).ends_with(":Instruction"));
    let copy = format!(".cache/tdgen/{}/tdgen/Target.td", env!("CARGO_PKG_VERSION"));
    assert!(editor.project.folder.join(&copy).metadata().unwrap().permissions().readonly());
    assert!(references(&mut editor, &copy, "class ^InstrInfo").contains("Machine.td:2:InstrInfo"));
}
