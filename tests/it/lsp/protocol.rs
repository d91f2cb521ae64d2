//! The life of a session, bad messages, and the spelling of places.

use std::fs;

use serde_json::{Value, json};

use super::{NONE, PARTS, editor::Editor};

#[test]
fn requests_are_taken_only_between_initialize_and_shutdown() {
    let mut editor = Editor::uninitialized("life", PARTS);
    let search = |editor: &mut Editor| editor.call("workspace/symbol", json!({ "query": "" }));
    assert!(search(&mut editor).unwrap_err().starts_with("-32002"));
    editor.initialize(&json!({}));
    assert_eq!(search(&mut editor), Ok(json!([])));
    assert_eq!(editor.call("shutdown", Value::Null), Ok(Value::Null));
    assert!(search(&mut editor).unwrap_err().starts_with("-32600"));
    editor.notify("exit", Value::Null);
    assert_eq!(editor.hang_up(), Some(0));
}

#[test]
fn the_server_ends_with_its_input_even_during_a_run() {
    let endless =
        "foreach a = 0...9999 in foreach b = 0...9999 in foreach c = 0...9999 in assert 1, \"\";";
    let editor = Editor::new("hang-up", &[("main.td", endless)]);
    assert_eq!(editor.hang_up(), Some(1));
}

#[test]
fn bad_messages_do_no_harm() {
    let mut editor = Editor::new("bad-messages", PARTS);
    assert!(editor.call("nothing", Value::Null).unwrap_err().starts_with("-32601"));
    assert!(
        editor
            .call("textDocument/hover", json!({ "position": 3 }))
            .unwrap_err()
            .starts_with("-32602")
    );
    editor.notify("textDocument/didChange", json!({ "textDocument": null }));
    editor.send_bytes(b"Content-Length: 3\r\n\r\n{{{");
    for (file, line) in [("main.td", 9999), ("absent.td", 0)] {
        let position = json!({ "line": line, "character": 9999 });
        let params = json!({ "textDocument": { "uri": editor.uri(file) }, "position": position });
        assert_eq!(editor.call("textDocument/hover", params), Ok(Value::Null));
    }
    assert_eq!(editor.codes(), NONE);
}

#[test]
fn each_answer_is_for_the_text_at_its_request() {
    let mut editor = Editor::new("order", PARTS);
    let mut asked = Vec::new();
    for _ in 0..5 {
        editor.change("main.td", "def Bolt", "\ndef Bolt");
        let params = editor.at("main.td", "[^Bolt");
        asked.push(editor.post("textDocument/definition", params));
    }
    let lines: Vec<_> = asked
        .iter()
        .map(|&id| editor.answer(id).unwrap()[0]["range"]["start"]["line"].clone())
        .collect();
    assert_eq!(lines, [3, 4, 5, 6, 7]);
}

#[test]
fn a_cancelled_request_gives_up_its_run() {
    let endless =
        "foreach a = 0...9999 in foreach b = 0...9999 in foreach c = 0...9999 in assert 1, \"\";";
    let mut editor = Editor::new("cancel", &[("main.td", endless)]);
    let params = editor.at("main.td", "^a =");
    let id = editor.post("textDocument/hover", params);
    editor.notify("$/cancelRequest", json!({ "id": id }));
    editor.change("main.td", endless, "def A : B;");
    assert!(editor.answer(id).unwrap_err().starts_with("-32800"));
    assert_eq!(editor.codes(), ["unknown-class main.td:1:B"]);
}

#[test]
fn columns_count_utf_16_unless_utf_8_is_offered() {
    let files =
        [("main.td", "\u{FEFF}/* \u{e9}\u{1F600} */ class A;\r\n/* \u{1F600} */ def X : A;\r\n")];
    let mut editor = Editor::new("utf-16", &files);
    let found = editor.ask("definition", "main.td", ": ^A");
    assert_eq!(editor.show_all(&found), ["main.td:1:A"]);
    assert_eq!(found[0]["range"]["start"]["character"], 17);

    let mut editor = Editor::uninitialized("utf-8", &files);
    let offers =
        editor.initialize(&json!({ "general": { "positionEncodings": ["utf-16", "utf-8"] } }));
    assert_eq!(offers["capabilities"]["positionEncoding"], "utf-8");
    editor.open("main.td");
    let mut params = editor.at("main.td", ": ^A");
    params["position"]["character"] = 19.into();
    let found = editor.call("textDocument/definition", params).unwrap();
    assert_eq!(found[0]["range"]["start"]["character"], 22);
}

#[test]
fn a_closed_file_may_be_latin_1() {
    let mut editor = Editor::new("latin-1", &[("main.td", "include \"lib.td\"\ndef X : A;\n")]);
    fs::write(editor.project.folder.join("lib.td"), b"/* caf\xE9 \xE9 */ class A;\n").unwrap();
    assert_eq!(editor.codes(), NONE);
    let found = editor.ask("definition", "main.td", ": ^A");
    assert_eq!(editor.show_all(&found), ["lib.td:1:A"]);
}

#[test]
fn odd_paths_and_buffers_without_a_file_work() {
    let mut editor = Editor::new("a b#c%20", PARTS);
    assert_eq!(editor.ask("definition", "main.td", ": ^Part")[0]["uri"], editor.uri("lib.td"));
    editor.open_with("untitled:New-1", "include \"lib.td\"\ndef X : Part<oops>;");
    assert_eq!(editor.codes(), ["unknown-name untitled:New-1:2:oops"]);
}

#[test]
fn a_plain_editor_gets_plain_answers() {
    let mut editor = Editor::uninitialized("plain", PARTS);
    let offers = editor.initialize(&json!({}));
    assert_eq!(offers["capabilities"]["codeActionProvider"], false);
    assert_eq!(editor.ask("hover", "main.td", ": ^Part")["contents"]["kind"], "plaintext");
    let symbols = editor.ask("documentSymbol", "lib.td", "^class");
    assert_eq!(
        (&symbols[1]["name"], &symbols[1]["containerName"]),
        (&json!("size"), &json!("Part"))
    );
    let mut params = editor.at("main.td", "^Pin");
    params["newName"] = "Peg".into();
    assert!(editor.call("textDocument/rename", params).unwrap()["changes"].is_object());
}
