//! Hovers, symbols, links and semantic tokens.

use serde_json::{Value, json};

use super::{
    MACHINE, OPS, PARTS,
    editor::{Editor, list, offset},
};

/// The text of a hover, without its fences and blank lines.
fn hover(editor: &mut Editor, file: &str, cursor: &str) -> String {
    let answer = editor.ask("hover", file, cursor);
    let lines = answer["contents"]["value"].as_str().unwrap().lines();
    lines.filter(|line| !line.is_empty() && !line.starts_with("```")).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_hover_gives_the_declaration_and_what_came_of_it() {
    let mut editor = Editor::new("hover", PARTS);
    for (cursor, wanted) in [
        (": ^Part", "// Something to count.\nclass Part<int size, string finish = \"raw\">"),
        ("<^gross", "defvar gross = !mul(12, 12);\nint gross = 144"),
        (
            "^Weight = 7",
            "// In grams.\nint Weight = size;\nField of `Part`, lib.td:3\nNut.Weight = 7 // main.td:4",
        ),
        (
            "defm ^Screw",
            "defm Screw : Sizes<3>;\nIt makes 2 records:\ndef Screw_short : Part\ndef Screw_long : Part",
        ),
        ("^def M#n", "It makes 2 records:\ndef M6 : Part\ndef M8 : Part"),
        (
            "^Screw_long",
            "defm Screw : Sizes<3>;\nWritten at lib.td:13, and instantiated at main.td:7\n\
             int Weight = 6; // lib.td:13\nstring Finish = \"raw\"; // lib.td:2\n\
             // As declared:\nbit IsMetal = 1;",
        ),
    ] {
        assert_eq!(hover(&mut editor, "main.td", cursor), wanted);
    }
}

#[test]
fn an_instruction_starts_with_its_page_even_beside_a_mistake() {
    let mut editor = Editor::new("hover-instruction", MACHINE);
    let page =
        editor.project.tdgen("describe td/Machine.td NEG").exits(0).stdout.replace("\n\n", "\n");
    for mistake in ["", "def Bad : Nowhere;", "def Worse : ;"] {
        editor.change(OPS, "", mistake);
        let shown = hover(&mut editor, OPS, "^NEG");
        assert!(shown.starts_with(&page), "{shown}");
    }
    let row = hover(&mut editor, OPS, "= $^arg");
    assert!(row.contains("tied to $out") && !row.contains("tied to $arg"), "{row}");
}

#[test]
fn symbols_are_a_tree_and_a_search_finds_generated_names() {
    fn names(symbols: &Value) -> String {
        let name =
            |it: &Value| format!("{}({})", it["name"].as_str().unwrap(), names(&it["children"]));
        list(symbols).iter().map(name).collect::<Vec<_>>().join(" ").replace("()", "")
    }
    let mut editor = Editor::new("symbols", PARTS);
    let tree = editor.ask("documentSymbol", "main.td", "^include");
    assert_eq!(names(&tree), "gross Bolt Nut Pin Kit(First) Screw n(M#n) Spare Crate(Weight)");

    let found = editor.call("workspace/symbol", json!({ "query": "screwl" })).unwrap();
    assert_eq!((list(&found).len(), &found[0]["name"]), (1, &json!("Screw_long")));
    assert_eq!(editor.show(&found[0]["location"]), "main.td:7:Screw");
    assert_eq!(
        editor.ask("documentLink", "main.td", "^include")[0]["target"],
        editor.uri("lib.td")
    );
}

#[test]
fn tokens_follow_the_meaning_and_the_preprocessor() {
    let guarded = "#ifndef G\n#define G\nclass A<int n> { int F = n; } // c\n#else\n#endif\n\
                   #ifdef NO\ndef B [{\n#endif\n";
    let main = "include \"g.td\"\ninclude \"g.td\"\n";
    let mut editor = Editor::uninitialized("tokens", &[("g.td", guarded), ("main.td", main)]);
    let offers = editor.initialize(&json!({}));
    let legend = &offers["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"];
    editor.change("g.td", "#else\n", "def D : A<!size(\"a ${b}\")>;\n");
    let text = editor.text("g.td");

    let answer = editor.ask("semanticTokens/full", "g.td", "^class");
    let numbers: Vec<u64> = list(&answer["data"]).iter().map(|it| it.as_u64().unwrap()).collect();
    let (mut line, mut column, mut shown) = (0, 0, Vec::new());
    for token in numbers.chunks(5) {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let start = offset(&text, &json!({ "line": line, "character": column }));
        let kind = legend[token[3] as usize].as_str().unwrap();
        shown.extend(
            (kind != "keyword").then(|| format!("{kind} {}", &text[start..][..token[2] as usize])),
        );
    }
    let wanted = "class A|parameter n|property F|parameter n|comment // c|enumMember D|class A|function !size|\
                  string \"a |variable ${b}|string \"|comment def B [{";
    assert_eq!(shown.join("|"), wanted);
}
