//! Data flows one way through the folders of `src/`, as `docs/architecture.md` says.

use std::{fs, path::Path};

use crate::support::{files_under, root};

/// Each folder, and the others that it may import.
const LAYERS: &[(&str, &[&str])] = &[
    ("util", &[]),
    ("diag", &["util"]),
    ("desc", &["util", "diag"]),
    ("lang", &["util", "diag"]),
    ("compiler", &["util", "diag", "desc", "lang"]),
    ("machine", &["util", "diag", "desc"]),
    ("lsp", &["util", "diag", "desc", "lang", "compiler"]),
    ("cli", &["util", "diag", "desc", "lang", "compiler", "machine", "lsp"]),
];

#[test]
fn src_holds_only_the_layers() {
    let entries = fs::read_dir(root().join("src")).unwrap();
    let mut found: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    let mut expected: Vec<_> = LAYERS.iter().map(|(layer, _)| *layer).collect();
    expected.extend(["lib.rs", "main.rs"]);
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn imports_point_one_way() {
    let mut wrong = Vec::new();
    for (layer, allowed) in LAYERS {
        for path in files_under(&root().join("src").join(layer), "rs") {
            let text = fs::read_to_string(&path).unwrap();
            for name in imports(&text, depth(&path)) {
                // A public name, such as `crate::Target`, would hide the folder that it is from.
                if name != *layer && !allowed.contains(&name.as_str()) {
                    wrong.push(format!("{} imports `crate::{name}`", path.display()));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn imports_are_found_however_they_are_written() {
    let text = "use crate::{a::{x, y}, b};\n/// [`crate::Doc`]\nfn f() { $crate::c::g(); }\n\
                use super::{super::d, z};\nuse super::super::e;\npub(crate) fn h() {}";
    assert_eq!(imports(text, 2), ["a", "b", "c", "d", "e"]);
}

/// How many times a file would write `super` to reach the crate's root.
fn depth(path: &Path) -> usize {
    let steps = path.strip_prefix(root().join("src")).unwrap().components().count();
    steps - usize::from(path.ends_with("mod.rs"))
}

/// The names at the crate's root that a file uses. Comments and its unit tests do not count.
fn imports(text: &str, depth: usize) -> Vec<String> {
    let lines = text.lines().take_while(|line| !line.starts_with("mod tests"));
    let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    let mut names = Vec::new();
    // How far the path so far is from the root, if it started at `crate` or `super`.
    let mut distance: Option<usize> = None;
    // The same, at each `{` that is open.
    let mut groups = Vec::new();
    let code = code.join(" ").replace("::", "§");
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
        distance = match (word, distance) {
            ("", _) => distance,
            ("crate", _) => Some(0),
            ("super", _) => Some(distance.unwrap_or(depth).saturating_sub(1)),
            (name, Some(0)) => {
                names.push(name.to_owned());
                None
            }
            _ => None,
        };
        match &piece[word.len()..] {
            "§" => {}
            " " if word.is_empty() => {}
            "{" => groups.push(distance),
            "," => distance = groups.last().copied().flatten(),
            "}" => distance = groups.pop().and(None),
            _ => distance = None,
        }
    }
    names
}
