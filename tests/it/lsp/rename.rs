//! A rename is safe, or it is refused with the reason.

use super::{MACHINE, NONE, OPS, PARTS, editor::Editor};

/// Renames, and gives how often each of some files then has the new name.
fn rename(
    editor: &mut Editor,
    file: &str,
    cursor: &str,
    name: &str,
    counted: &[&str],
) -> Result<Vec<usize>, String> {
    let mut params = editor.at(file, cursor);
    params["newName"] = name.into();
    let edit = editor.call("textDocument/rename", params)?;
    editor.apply(&edit);
    assert_eq!(editor.codes(), NONE);
    Ok(counted.iter().map(|file| editor.text(file).matches(name).count()).collect())
}

#[test]
fn every_use_is_renamed_and_nothing_else() {
    let mut editor = Editor::new("rename", PARTS);
    for (cursor, name, counts) in [
        (": ^Part", "Piece", [4, 5]),
        ("^Weight = 7", "Mass", [3, 2]),
        ("^finish =", "coat", [1, 2]),
        ("[^Bolt", "Stud", [2, 0]),
        ("<^gross", "lot", [2, 0]),
        (": ^Sizes", "Lengths", [1, 1]),
    ] {
        assert_eq!(
            rename(&mut editor, "main.td", cursor, name, &["main.td", "lib.td"]),
            Ok(counts.into())
        );
    }
}

#[test]
fn an_operand_is_renamed_in_every_instruction_that_shares_it() {
    let mut editor = Editor::new("rename-operand", MACHINE);
    let files = [OPS, "td/Machine.td"];
    assert_eq!(rename(&mut editor, OPS, "\"$^out", "made", &files), Ok(vec![2, 2]));
    assert_eq!(rename(&mut editor, OPS, "${^b}", "right", &files), Ok(vec![2, 0]));
}

#[test]
fn other_roots_that_read_the_declaration_are_edited_too() {
    let other = ("more/other.td", "include \"../lib.td\"\ndef X : Part<1>;\n");
    let mut editor = Editor::new("rename-roots", &[PARTS, &[other]].concat());
    assert_eq!(rename(&mut editor, "main.td", ": ^Part", "Piece", &[other.0]), Ok(vec![1]));
}

#[test]
fn a_place_that_sets_two_fields_renames_both() {
    let mut editor = Editor::new("rename-shared", PARTS);
    editor.change("main.td", "", "let Weight = 5 in { def A : Part<1>; def B : Crate; }\n");
    assert_eq!(
        rename(&mut editor, "main.td", "^Weight = 99", "Mass", &["main.td", "lib.td"]),
        Ok(vec![5, 2])
    );
}

#[test]
fn what_would_change_the_language_s_meaning_is_refused() {
    for (added, cursor, name, reason) in [
        ("", ": ^Part", "class", "cannot be a name"),
        ("", ": ^Part", "Bag", "defined twice"),
        ("", "^Screw_long", "New", "is computed"),
        ("", "defm ^Screw", "New", "only a part"),
        ("def Bad : Nowhere;", ": ^Part", "New", "has an error, at main.td:11"),
        ("#ifdef NO\ndef X : Part<1>;\n#endif", ": ^Part", "New", "switched off, at main.td:12"),
        ("def X { string Filter = \"Part\"; }", ": ^Part", "New", "also a string"),
        ("def X { bit Has = !exists<Part>(\"P\" # \"in\"); }", "^Pin", "New", "`X` would change"),
        ("multiclass Unused<int by> { def : Part<gross>; }", "^by", "gross", "would hide"),
    ] {
        let mut editor = Editor::new("rename-refused", PARTS);
        editor.change("main.td", "", added);
        let refusal = rename(&mut editor, "main.td", cursor, name, &[]).unwrap_err();
        assert!(refusal.starts_with("-32803") && refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn what_would_change_the_target_is_refused() {
    const ENCODED: &str = "def INC : Op<(outs R:$rd), (ins), \"\"> { bits<1> rd; }";
    const PASTED: &str = "def CP : Op<(outs R:$to), (ins), \"\"> { string Note = \"$t\" # \"o\"; }";
    for (added, file, cursor, reason) in [
        ("", "td/Machine.td", "^R0", "R0"),
        ("", "td/Machine.td", ": ^Instruction", "built into tdgen"),
        (ENCODED, OPS, "$^rd", "ties an operand to the field"),
        (ENCODED, OPS, "> ^rd", "ties an operand to the field"),
        (PASTED, OPS, "$^to", "`CP` would still have the old one"),
    ] {
        let mut editor = Editor::new("rename-target", MACHINE);
        editor.change(OPS, "", added);
        let refusal = rename(&mut editor, file, cursor, "fresh", &[]).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
