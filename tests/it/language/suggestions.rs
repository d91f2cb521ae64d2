//! Suggestions are exact edits: making one repairs the text.

use serde_json::Value;

use crate::support::Project;

const PRELUDE: &str = r#"class Reg<string name, int size = 4> { string Name = name; int Size = size; }
multiclass Pair { def Lo : Reg<"lo">; }
deftype Number = int;
def zero : Reg<"zero">;
"#;

/// The first diagnostic for a line that follows the prelude.
fn diagnose(project: &Project, line: &str) -> Value {
    project.write("input.td", &format!("{PRELUDE}{line}\n"));
    let run = project.tdgen("--null-backend --message-format json input.td").exits(1);
    serde_json::from_str(run.stdout.lines().next().unwrap()).unwrap()
}

/// Makes an edit as an editor would, from its lines and columns.
fn apply(text: &str, edit: &Value) -> String {
    let offset = |line: &str, column: &str| {
        let [line, column] = [line, column].map(|key| edit[key].as_u64().unwrap() as usize - 1);
        let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        line_start + text[line_start..].char_indices().nth(column).unwrap().0
    };
    let mut edited = text.to_owned();
    let range = offset("line", "column")..offset("end_line", "end_column");
    edited.replace_range(range, edit["replacement"].as_str().unwrap());
    edited
}

fn assert_repairs(project: &Project, cases: &[(&str, &str)]) {
    for (wrong, right) in cases {
        let diagnostic = diagnose(project, wrong);
        let [edit] = &diagnostic["suggestions"].as_array().unwrap()[..] else {
            panic!("not one suggestion for {wrong:?}: {diagnostic}");
        };
        assert_eq!(edit["file"], "input.td");
        let repaired = apply(&project.read("input.td"), edit);
        assert_eq!(repaired, format!("{PRELUDE}{right}\n"));
        project.write("input.td", &repaired).tdgen("--null-backend input.td").exits(0);
    }
}

#[test]
fn a_misspelt_name_is_replaced_exactly() {
    let project = Project::new("suggestions-names");
    project.write("parts/registers.td", "def included;");
    assert_repairs(
        &project,
        &[
            (r#"def a : Rge<"a">;"#, r#"def a : Reg<"a">;"#),
            (r#"defvar a = Rge<"a">.Size;"#, r#"defvar a = Reg<"a">.Size;"#),
            ("def a { list<Rge> l = []; }", "def a { list<Reg> l = []; }"),
            ("def a { strnig s; }", "def a { string s; }"),
            ("def a { Numbre n; }", "def a { Number n; }"),
            ("defm a : Piar;", "defm a : Pair;"),
            ("defvar a = zeor.Size;", "defvar a = zero.Size;"),
            ("class C<int width> { int w = widht; }", "class C<int width> { int w = width; }"),
            ("defvar a = zero.Szie{0};", "defvar a = zero.Size{0};"),
            (r#"def a : Reg<"a"> { let Szie = 8; }"#, r#"def a : Reg<"a"> { let Size = 8; }"#),
            ("let Szie = 8 in defm a : Pair;", "let Size = 8 in defm a : Pair;"),
            (r#"def a : Reg<"a", sise = 2>;"#, r#"def a : Reg<"a", size = 2>;"#),
            (r#"def a : Reg<"é", "sise" = 2>;"#, r#"def a : Reg<"é", size = 2>;"#),
            ("defvar a = !ad(1, 2);", "defvar a = !add(1, 2);"),
            ("defvar a = !sh1(1, 2);", "defvar a = !shl(1, 2);"),
            ("dfe a;", "def a;"),
            ("if true thne def a;", "if true then def a;"),
            (r#"include "parts/regsiters.td""#, r#"include "parts/registers.td""#),
        ],
    );
}

#[test]
fn a_slip_of_punctuation_is_repaired() {
    assert_repairs(
        &Project::new("suggestions-punctuation"),
        &[
            ("def a { int n = 1\n}", "def a { int n = 1;\n}"),
            ("def a {};", "def a {}"),
            ("defvar a = (zero zero:x);", "defvar a = (zero zero:$x);"),
            ("foreach i = 0..3 in def;", "foreach i = 0...3 in def;"),
            ("foreach i = 0\u{2026}3 in def;", "foreach i = 0...3 in def;"),
            ("defvar a = \u{2212}1;", "defvar a = -1;"),
            ("def\u{a0}a;", "def a;"),
            ("def \u{200b}a;", "def a;"),
        ],
    );
}

#[test]
fn a_guess_that_cannot_be_written_in_place_is_no_edit() {
    let project = Project::new("suggestions-none");
    let diagnostic = diagnose(&project, r#"def "load.byte"; defvar a = loadbyte;"#);
    assert_eq!(diagnostic["help"][0], "did you mean `load.byte`?");
    assert_eq!(diagnostic["suggestions"], Value::Array(Vec::new()));
}
