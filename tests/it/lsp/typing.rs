//! Completion and signature help, in text that is being typed.

use serde_json::Value;

use super::{
    MACHINE, OPS, PARTS,
    editor::{Editor, list},
};

/// Appends a text, asks at its `^`, and takes it away again.
fn ask_in(editor: &mut Editor, feature: &str, file: &str, text: &str) -> Value {
    let (end, plain) = (editor.text(file).len(), text.replace('^', ""));
    editor.change(file, "", &plain);
    let params = editor.at_offset(file, end + text.find('^').unwrap());
    let answer = editor.call(&format!("textDocument/{feature}"), params).unwrap();
    editor.splice(file, end, end + plain.len(), "");
    answer
}

#[track_caller]
fn assert_offers(editor: &mut Editor, file: &str, cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        let answer = ask_in(editor, "completion", file, text);
        let labels: Vec<_> =
            list(&answer["items"]).iter().map(|it| it["label"].as_str().unwrap()).collect();
        assert_eq!(labels.join(" "), *wanted, "in {text}");
    }
}

#[test]
fn offers_fit_the_place() {
    let cases = [
        ("def X : ^\nclass Later;", "Bag Crate Part"),
        ("defm X : ^", "Sizes"),
        ("def X : Part<1> { int Own; let ^ }", "Weight Finish IsMetal Own"),
        ("let Fi^\ndef X : Part<1>;", "Finish"),
        ("let To^", "Total"),
        ("defvar x = Kit.^", "Items Total First"),
        ("class X<Bag b> : Part<b.Items[0].Is^", "IsMetal Finish"),
        ("defvar x = !cast<Crate>(\"a\").^;", "Weight"),
        ("def X : Bag<[Scr^", "Screw_long Screw_short"),
        ("def X : Part<1, fin^", "finish ="),
        ("class X<int goal> { list<int> L = !foreach(good, [1], go^", "good goal gross"),
        ("defvar x = !listc^", "!listconcat"),
        ("class X { list<Ba^", "Bag"),
        ("foreach i = [1] ^", "in"),
        ("mul^", "multiclass"),
        ("include \"li^\"", "lib.td"),
        ("// def X : ^", ""),
    ];
    assert_offers(&mut Editor::new("completion", PARTS), "main.td", &cases);
}

#[test]
fn defs_of_the_type_that_is_wanted_come_first() {
    let mut editor = Editor::new("completion-types", MACHINE);
    for text in
        ["def X : OneInput<\"\"> { let Defs = [R1, ^", "class C<int a, Register b>; def : C<1, ^"]
    {
        let answer = ask_in(&mut editor, "completion", OPS, text);
        assert_eq!([&answer["items"][0]["label"], &answer["items"][1]["label"]], ["R0", "R1"]);
    }
}

#[test]
fn operands_are_those_of_the_instruction() {
    let cases = [
        ("def X : OneInput<\"$out = $^\">;", "$out $arg"),
        ("def X : OneInput<\"@earlyclobber $^", "$out"),
        ("def X : OneInput<\"@e^\">;", "@earlyclobber"),
        ("def X : Op<(outs R:$x), (ins Unknown:$y), \"x ${^\">;", "x y"),
        ("let Constraints = \"$^\ndef X : Op<(outs R:$x), (ins), \"\">;", "$x"),
    ];
    assert_offers(&mut Editor::new("completion-operands", MACHINE), OPS, &cases);
}

#[test]
fn a_long_list_is_cut_and_says_so() {
    let mut editor =
        Editor::new("completion-long", &[("main.td", "foreach i = 0...999 in def D#i;\n")]);
    let all = ask_in(&mut editor, "completion", "main.td", "defvar x = D^");
    assert_eq!((list(&all["items"]).len(), &all["isIncomplete"]), (200, &true.into()));
    let few = ask_in(&mut editor, "completion", "main.td", "defvar x = D999^");
    assert_eq!((list(&few["items"]).len(), &few["isIncomplete"]), (1, &false.into()));
}

#[test]
fn a_signature_marks_the_argument_that_is_being_given() {
    let mut editor = Editor::new("signature", PARTS);
    for (text, wanted) in [
        ("def X : Part<^>;", "int size"),
        ("def X : Part<!add(1, ^", "int size"),
        ("def X : Part<!add(1, 2), ^", "string finish = \"raw\""),
        ("def X : Part<finish = ^", "string finish = \"raw\""),
        ("def X : Bag<[Part<1>, ^", "list<Part> items"),
        ("defm X : Sizes<^", "int base"),
    ] {
        let help = ask_in(&mut editor, "signatureHelp", "main.td", text);
        let active = help["activeParameter"].as_u64().unwrap() as usize;
        assert_eq!(help["signatures"][0]["parameters"][active]["label"], wanted, "in {text}");
    }
    assert_eq!(
        ask_in(&mut editor, "signatureHelp", "main.td", "class Part2<int a, ^"),
        Value::Null
    );
}
