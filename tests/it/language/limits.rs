//! The limits. Tests are unoptimised, so they also show that the stacks are large enough.

use crate::support::Project;

fn nest(open: &str, middle: &str, close: &str, depth: usize) -> String {
    format!("{}{middle}{}", open.repeat(depth), close.repeat(depth))
}

fn nestings(depth: usize) -> Vec<String> {
    let value = |text: String| {
        format!("def op; class C<int n> {{ int v = n; }} defvar l = [0]; defvar x = {text};")
    };
    vec![
        value(nest("!add(1, ", "0", ")", depth)),
        value(nest("!cond(true : ", "0", ")", depth)),
        value(nest("(op ", "1", ")", depth)),
        value(nest("[", "1", "]", depth)),
        value(nest("{", "1", "}", depth)),
        value(nest("l[", "0", "]", depth)),
        value(nest("C<n = ", "0", ">.v", depth)),
        value(nest("\"x\" # ", "\"\"", "", depth)),
        format!("def a {{ {} v; }}", nest("list<", "int", ">", depth)),
        format!("class C {{ int v; }} {}", nest("let v = 1 in ", "def a : C;", "", depth)),
        nest("foreach i = [1] in ", "def a;", "", depth),
        nest("if false then def b; else ", "def a;", "", depth),
        nest("if true then {", "def a;", "}", depth),
    ]
}

fn refuses(project: &Project, text: &str, flags: &str, limit: &str) {
    let run = project.write("input.td", text).tdgen(&format!("{flags} input.td")).exits(1);
    run.complains("[limit-exceeded]")
        .complains(&format!("--limit {limit}="))
        .complains("input.td:");
}

#[test]
fn nesting_works_up_to_its_limit_and_is_refused_beyond() {
    let project = Project::new("limits-nesting");
    for (index, text) in nestings(990).iter().enumerate() {
        // The last form takes two levels for each step.
        let flags = if index == 12 { "--limit nesting=2000" } else { "" };
        project.write("input.td", text).tdgen(&format!("{flags} input.td")).exits(0);
    }
    for text in nestings(1001) {
        refuses(&project, &text, "", "nesting");
    }
    let aliases: String =
        (0..1001).map(|n| format!("deftype T{} = list<T{n}>;\n", n + 1)).collect();
    refuses(&project, &format!("deftype T0 = int;\n{aliases}"), "", "nesting");
    refuses(
        &project,
        "def op; defvar d = !foldl((op), !range(2000), d, i, (op d));",
        "",
        "nesting",
    );
}

#[test]
fn endless_recursion_is_refused_before_the_stack_ends() {
    let project = Project::new("limits-recursion");
    for step in [
        "C<n>.v",
        "!cond(!eq(n, -1) : 0, true : C<!add(n, 1)>.v)",
        "!head(!foreach(i, [n], C<!add(i, 1)>.v))",
        "!foldl(0, [n], a, i, C<!add(i, 1)>.v)",
        "!size(\"a\" # !cast<bits<8>>(C<!add(n, 1)>.v))",
    ] {
        refuses(
            &project,
            &format!("class C<int n> {{ int v = {step}; }} def a : C<0>;"),
            "",
            "recursion",
        );
        let late = format!("class C<int m> {{ int n = m; int v = {step}; }} def a : C<0>;");
        refuses(&project, &late, "", "recursion");
    }
    let deep = |count| {
        format!(
            "class C<int n> {{ field int v = !foldl(n, !range({count}), a, i, !add(a, i)); }}\n"
        )
    };
    project.write("input.td", &(deep(19_000) + "def a : C<1>; def b : C<?>;"));
    assert!(project.tdgen("input.td").exits(0).stdout.contains("v = 180490501;"));
    project.tdgen("--dump-json input.td").exits(0);
    refuses(&project, &deep(21_000), "", "recursion");
}

#[test]
fn each_other_limit_names_itself_and_can_be_raised() {
    let project = Project::new("limits-others");
    for (limit, low, text) in [
        ("size", 100, "defvar l = !range(101);"),
        ("size", 100, "defvar s = !foldl(\"ab\", !range(8), s, i, s # s);"),
        ("size", 100, "def op; defvar d = !foldl((op), !range(14), d, i, (op d, d));"),
        ("size", 100, "def a { bits<101> b; }"),
        ("size", 100, "defvar c = !cond(true : [1], false : !range(101));"),
        ("records", 100, "foreach i = 0...100 in def;"),
        ("records", 100, "class C<int n>; defvar l = !foreach(i, !range(101), C<i>);"),
        ("memory", 1, "defvar l = !range(100000);"),
        ("memory", 1, &format!("defvar l = [{}];", "0,".repeat(20_000))),
        ("work", 1, "foreach i = 0...299 in foreach j = !range(i) in if !lt(j, 0) then def;"),
    ] {
        refuses(&project, text, &format!("--limit {limit}={low}"), limit);
        project.tdgen("--null-backend input.td").exits(0);
    }
}

#[test]
fn a_runaway_count_of_errors_is_cut_short() {
    let project = Project::new("limits-errors");
    for line in ["def : Missing;\n", "def a b;\n", "'\n"] {
        let run =
            project.write("input.td", &line.repeat(5000)).tdgen("--message-format json input.td");
        let codes = run.exits(1).codes();
        assert_eq!((codes.len(), codes[25].as_str()), (26, "limit-exceeded"));
    }
}
