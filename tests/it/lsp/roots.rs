//! Which root a file is read by, and `tdgen.toml`.

use super::{NONE, editor::Editor};
use crate::support::{Project, Run, tdgen};

/// A root that shows which macros it was given, and that needs an include folder.
const FILES: [(&str, &str); 3] = [
    (
        "td/part.td",
        "#ifdef A\ndef : FromA;\n#endif\n#ifdef B\ndef : FromB;\n#endif\ndef : Lacking;\n",
    ),
    ("td/root.td", "include \"base.td\"\ninclude \"part.td\"\n"),
    ("far/base.td", "class Base;\n"),
];
const LACKING: &str = "unknown-class part.td:7:Lacking";

fn editor(name: &str, more: &[(&str, &str)]) -> Editor {
    Editor::new(&format!("roots-{name}"), &[&FILES[..], more].concat())
}

#[test]
fn settings_come_before_a_build_script_which_may_name_a_root_twice() {
    let script = r#"fn main() {
        tdgen::Compiler::new("td/root.td").include_dir("far").build().unwrap();
        tdgen::Compiler::new("td/root.td").include_dir("far").define("B").build().unwrap();
    }"#;
    let settings = "[[root]]\nfile = 'td/root.td'\ninclude = ['far']\ndefine = ['A']\n";
    let mut editor =
        editor("order", &[("Cargo.toml", ""), ("build.rs", script), ("tdgen.toml", settings)]);
    assert_eq!(editor.codes(), ["unknown-class part.td:2:FromA", LACKING]);
    assert!(
        editor.told[0].contains("tdgen check -I ") && editor.told[0].contains(" -D A "),
        "{:?}",
        editor.told
    );

    editor.project.write("tdgen.toml", &settings.replace("define", "defin"));
    assert_eq!(editor.codes(), [LACKING, "unknown-class part.td:5:FromB"]);
    editor.codes();
    let warnings: Vec<_> =
        editor.told.iter().filter(|it| it.starts_with("window/showMessage")).collect();
    assert!(warnings.len() == 1 && warnings[0].contains("tdgen.toml:4"), "{warnings:?}");
}

#[test]
fn a_database_in_a_build_folder_gives_the_include_folders() {
    let database =
        "--- !FileInfo:\n  filepath: \"../td/root.td\"\n  includes: \"../td;../far\"\n".repeat(2);
    let mut editor =
        editor("database", &[("build-debug/tablegen_compile_commands.yml", &database)]);
    assert_eq!(editor.codes(), [LACKING]);
}

#[test]
fn a_folder_gives_the_file_that_defines_a_target_and_a_checkout_its_include_folders() {
    let mut editor = Editor::new(
        "roots-checkout",
        &[
            ("llvm/lib/Target/My/Part.td", "def Use : Shared, Common;\n"),
            (
                "llvm/lib/Target/My/My.td",
                "include \"llvm/T.td\"\ninclude \"Common.td\"\ninclude \"Part.td\"\ndef My : Target;\n",
            ),
            ("llvm/lib/Target/My/Extra.td", "include \"My.td\"\ndef : NotRead;\n"),
            ("llvm/lib/Target/Common.td", "class Common;\n"),
            ("llvm/include/llvm/T.td", "class Target;\nclass Shared;\n"),
        ],
    );
    assert_eq!(editor.codes(), NONE);
    editor.open("llvm/lib/Target/My/Extra.td");
    assert_eq!(editor.codes(), ["unknown-class Extra.td:2:NotRead"]);
}

#[test]
fn a_header_elsewhere_is_read_by_the_root_of_an_open_file() {
    let settings = ("td/tdgen.toml", "[[root]]\nfile = 'root.td'\ninclude = ['../far']\n");
    let mut editor = editor("header", &[settings]);
    editor.change("td/root.td", "include", "class First;\ninclude");
    editor.change("far/base.td", "Base", "Base : First");
    assert_eq!(editor.codes(), [LACKING]);
}

#[test]
fn a_file_whose_include_is_switched_off_still_has_its_own_names() {
    let files = [
        ("off.td", "class A;\ndef X : A, Unknown;\n"),
        ("main.td", "#ifdef NO\ninclude \"off.td\"\n#endif\n"),
    ];
    let mut editor = Editor::new("roots-off", &files);
    let found = editor.ask("definition", "off.td", ": ^A");
    assert_eq!((editor.show_all(&found), editor.codes()), (vec!["off.td:1:A".into()], vec![]));
}

#[test]
fn only_a_named_root_must_have_a_target() {
    let mut editor = Editor::new("roots-target", &[("main.td", "class A;\n")]);
    assert_eq!(editor.codes(), NONE);
    editor.project.write("tdgen.toml", "[[root]]\nfile = 'main.td'\n");
    assert_eq!(editor.codes(), ["missing-target main.td:1:"]);
}

#[test]
fn check_without_a_file_reads_each_root_of_the_nearest_settings() {
    let project = Project::new("check-settings");
    for (file, text) in FILES {
        project.write(file, text);
    }
    let root = "[[root]]\nfile = 'td/root.td'\ninclude = ['far']\n";
    project
        .write("tdgen.toml", &format!("{root}limits = {{ errors = 1 }}\n{root}define = ['A']\n"));
    let run = project.tdgen("check -D B --message-format json").exits(1);
    assert_eq!(
        run.codes(),
        ["unknown-class", "limit-exceeded", "unknown-class", "unknown-class", "unknown-class"]
    );
    Run::of(tdgen().arg("check").current_dir(project.folder.join("far")))
        .exits(1)
        .complains("../td/part.td:7");

    for (settings, complaint) in [
        (format!("{root}allow = ['constraint-spacin']"), "did you mean `constraint-spacing`?"),
        (format!("{root}limits.works = 1"), "tdgen.toml:4:8"),
        (root.replace("td/", ""), "there is no file root.td"),
        (String::new(), "no `[[root]]`"),
    ] {
        project.write("tdgen.toml", &settings).tdgen("check").exits(1).complains(complaint);
    }
}
