//! Random edits: no request fails, and the diagnostics stay those of `tdgen check`.

use serde_json::{Value, json};

use super::{MACHINE, OPS, PARTS, editor::Editor};
use crate::support::Random;

const NOISE: &[&str] = &[
    "",
    "",
    "{",
    "}",
    "<",
    ">",
    "(",
    ")",
    "[",
    "]",
    ";",
    ":",
    ",",
    ".",
    "=",
    "\"",
    "$",
    "#",
    "!",
    "\\",
    "\n",
    "def ",
    "class ",
    "let ",
    " in ",
    "if ",
    " else ",
    "multiclass M ",
    "defset ",
    "foreach i = ",
    "/*",
    "//",
    "[{",
    "!foldl(",
    "list<",
    "\u{e9}",
    "\u{1F600}",
    "\n#ifdef X\n",
    "\n#endif\n",
    "include ",
];

const FEATURES: &[&str] = &[
    "definition",
    "references",
    "hover",
    "completion",
    "signatureHelp",
    "prepareRename",
    "rename",
    "documentSymbol",
    "documentLink",
    "semanticTokens/full",
];

#[test]
fn no_text_breaks_a_request_or_parts_the_server_from_check() {
    for (files, edited, root) in [(PARTS, "lib.td", "main.td"), (MACHINE, OPS, "td/Machine.td")] {
        let mut editor = Editor::new("random", files);
        let (mut random, sound) = (Random::new(7), editor.text(edited));
        for _ in 0..12 {
            for _ in 0..=random.below(4) {
                scribble(&mut editor, edited, &mut random);
            }
            let text = editor.text(edited);
            let shown =
                editor.diagnostics().into_iter().map(|it| it["code"].as_str().unwrap().to_owned());
            let mut shown: Vec<_> = shown.collect();
            let run = editor
                .project
                .write(edited, &text)
                .tdgen(&format!("check --message-format json {root}"));
            let mut wanted = run.codes();
            wanted.retain(|code| code != "missing-target");
            shown.sort();
            wanted.sort();
            assert_eq!(shown, wanted, "of:\n{text}");
            editor.splice(edited, 0, text.len(), &sound);
        }
    }
}

/// Makes one edit, and asks every question near it.
fn scribble(editor: &mut Editor, file: &str, random: &mut Random) {
    let boundary = |text: &str, at: usize| {
        (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap()
    };
    let text = editor.text(file);
    let start = boundary(&text, random.below(text.len() + 1));
    let end = boundary(&text, start + random.pick(&[0, 0, 1, 5, 30, 999]));
    editor.splice(file, start, end, random.pick::<&str>(NOISE));

    let text = editor.text(file);
    for feature in FEATURES {
        let mut params: Value =
            editor.at_offset(file, boundary(&text, (start + random.below(12)).saturating_sub(4)));
        params["context"] = json!({ "includeDeclaration": true });
        params["newName"] = "fresh".into();
        if let Err(error) = editor.call(&format!("textDocument/{feature}"), params) {
            assert!(
                error.contains("cannot rename"),
                "{feature}: {error} {:?} in:\n{text}",
                editor.told.last()
            );
        }
    }
}
