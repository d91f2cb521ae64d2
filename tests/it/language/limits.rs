//! The limits, and growth. Tests are unoptimised, so they also show that no stack runs out.

use std::thread;

use tdgen::Compiler;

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
fn a_raised_limit_on_recursion_is_not_bounded_by_one_stack() {
    let project = Project::new("limits-stacks");
    let class = "class Sum<int n> { int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); }";
    project.write("input.td", &format!("{class} def a {{ int total = Sum<15000>.v; }}"));
    let run = project.tdgen("--limit recursion=200000 input.td").exits(0);
    assert!(run.stdout.contains("int total = 112507500;"));

    let fields: String = (1..=9000).map(|n| format!("int f{n}; let f{} = f{n}; ", n - 1)).collect();
    project.write("input.td", &format!("def a {{ int f0; {fields} let f9000 = 7; }}"));
    assert!(project.tdgen("input.td").exits(0).stdout.contains("int f0 = 7;"));
}

#[test]
fn multiclasses_nest_their_loops_beyond_any_text() {
    let mut input =
        String::from("class C { int v = 0; } multiclass M0<list<int> l> { def x : C; }");
    for n in 1..=12 {
        let inner = format!("defm \"\" : M{}<l>;", n - 1);
        let loops = nest("if !size(l) then ", &inner, "", 300);
        input += &format!("multiclass M{n}<list<int> l> {{ {loops} }}\n");
    }
    input += "let v = 1 in defm a : M12<[0]>;";
    let run = Project::new("limits-loops").write("input.td", &input).tdgen("input.td").exits(0);
    assert!(run.stdout.contains("def ax {\t// C\n  int v = 1;"));
}

#[test]
fn a_deep_value_is_shown_whole_on_a_small_stack() {
    let project = Project::new("limits-small-stack");
    let input = "class C<int n> { field int v = !foldl(n, !range(5000), a, i, !add(a, 1)); }";
    project.write("input.td", &format!("{input} def a : C<?>;"));
    let path = project.folder.join("input.td");
    let show = || {
        let records = Compiler::new(path).records().unwrap();
        records.def("a").unwrap().get("v").unwrap().to_string()
    };
    let shown = thread::Builder::new().stack_size(256 << 10).spawn(show).unwrap().join().unwrap();
    assert!(shown == nest("!add(", "?", ", 1)", 5000));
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

/// The limits on work and memory stand in for a clock. The square of these counts passes both.
const LINEAR: &str = "--limit work=20 --limit memory=32";

#[test]
fn a_fold_that_adds_one_item_at_a_time_is_linear() {
    const COUNT: usize = 20_000;
    let project = Project::new("limits-folds");
    let (list, text) = ("[]<int>", "\"\"");
    for (start, step, size) in [
        (list, "!listconcat(all, [x])", COUNT),
        (list, "[x] # all", COUNT),
        (list, "!listconcat([x], all, [!size(all)])", 2 * COUNT),
        (list, "!if(!and(x, 1), all # [x], all)", COUNT / 2),
        (text, "all # \"abc\"", 3 * COUNT),
        (text, "!strconcat(\"<<\", all, \">>\")", 4 * COUNT),
        (text, "!if(!empty(all), \"é\", all # \",\" # \"é\")", 3 * COUNT - 1),
    ] {
        let fold = |count: &str| format!("!size(!foldl({start}, !range({count}), all, x, {step}))");
        let input = format!(
            "def a {{ int own = {}; }}
             class C<int n> {{ int inherited = {}; }} def b : C<{COUNT}>;",
            fold(&COUNT.to_string()),
            fold("n"),
        );
        let run = project.write("input.td", &input).tdgen(&format!("{LINEAR} input.td")).exits(0);
        for field in ["own", "inherited"] {
            assert!(run.stdout.contains(&format!("int {field} = {size};")), "{step}");
        }
    }
}

#[test]
fn a_fold_over_items_that_are_not_yet_known_is_linear() {
    // With so many fields, one is sure to have the mask of a variable of the fold.
    let fields: String = (0..64).map(|n| format!("int f{n} = 1; ")).collect();
    let sum = (0..64).map(|n| format!("f{n}")).collect::<Vec<_>>().join(", ");
    let input = format!(
        "def a {{ {fields} defvar sum = !add({sum});
           int last = !foldl([]<int>, !range(10000), all, x, all # [!add(x, sum)])[9999]; }}"
    );
    let project = Project::new("limits-open-fold");
    let run = project.write("input.td", &input).tdgen(&format!("{LINEAR} input.td")).exits(0);
    assert!(run.stdout.contains("int last = 10063;"));
}

#[test]
fn long_values_that_share_their_items_stay_distinct_and_interned() {
    let input = r#"
        defvar up = !foldl([]<int>, !range(1000), all, x, all # [x]);
        defvar down = !foldl([]<int>, !range(999, -1, -1), all, x, [x] # all);
        defvar text = !foldl("", up, all, x, all # x);
        class Of<list<int> l, string s>;
        defvar whole = Of<!range(1000), !interleave(!range(1000), "")>;
        assert !eq(Of<up, text>, whole), "appended";
        assert !eq(Of<down, !foldl("", up, all, x, !sub(999, x) # all)>, whole), "prepended";
        defvar forks = [up # [1], up # [2], [3] # up, [4] # up, up];
        def a {
          list<list<int>> ends = !foreach(l, forks, [l[0], l[!sub(!size(l), 1)]]);
          list<string> tails = !foreach(s, [text # "a", text # "b", text], !substr(s, 2887));
        }"#;
    let run = Project::new("limits-long").write("input.td", input).tdgen("input.td").exits(0);
    assert!(run.stdout.contains("ends = [[0, 1], [0, 2], [3, 999], [4, 999], [0, 999]];"));
    assert!(run.stdout.contains(r#"tails = ["999a", "999b", "999"];"#));
}

#[test]
fn uses_of_what_a_mistake_left_undefined_are_silent_and_linear() {
    let mut input = String::from("class Broken : Missing; class Base;\n");
    for n in 0..3000 {
        input += &format!("def a{n} : Broken; def b{n}_#\"x\" : Broken;\n");
    }
    for n in 0..3000 {
        input += &format!("defvar c{n} = a{n}; defvar d{n} = b{n}_x;\n");
    }
    input += "defvar e = other;";
    let flags = format!("{LINEAR} --message-format json input.td");
    let run = Project::new("limits-poison").write("input.td", &input).tdgen(&flags).exits(1);
    assert_eq!(run.codes(), ["unknown-class", "unknown-name"]);
}

#[test]
fn lookups_that_fail_in_an_arm_not_taken_and_reads_of_a_long_dag_are_linear() {
    let project = Project::new("limits-lookups");
    let input = r#"
        class Base;
        class User<string n> {
          string v = !cond(!exists<Base>(n) : !cast<string>(!cast<Base>(n)), true : "none");
        }
        foreach i = 0...2999 in def r#i : User<"x" # i>;
        defvar d = !dag(r0, !range(10000), ?);
        def a { int sum = !foldl(0, !range(10000), all, i, !add(all, !getdagarg<int>(d, i))); }"#;
    let run = project.write("input.td", input).tdgen(&format!("{LINEAR} input.td")).exits(0);
    assert!(run.stdout.contains("int sum = 49995000;"));

    let input = "class Base; def target : Base; def a { Base b = !cast<Base>(\"targte\"); }";
    project.write("input.td", input).tdgen("input.td").exits(1).complains("did you mean `target`?");
}

#[test]
fn endless_recursion_names_its_field() {
    let input = "class F<int n> { int v = !add(1, F<!add(n, 1)>.v); } def a { int v = F<0>.v; }";
    let run = Project::new("limits-field").write("input.td", input).tdgen("input.td").exits(1);
    assert!(run.stderr.contains("`v` is set here"), "{}", run.stderr);
}

#[test]
fn a_pattern_is_too_deep_even_if_its_inside_is_known() {
    let input = r#"
        include "tdgen/Target.td"
        def Toy : Target { let InstructionSet = InstrInfo<>; }
        def R0 : Register<"r0">;
        def GPR : RegisterClass<"Toy", [i32], 32, (add R0)>;
        class Inst<dag value> : Instruction {
          let OutOperandList = (outs GPR:$d);
          let InOperandList = (ins GPR:$a);
          let Pattern = [(set GPR:$d, value)];
        }
        defvar inner = (add (add (add GPR:$a, 1), 1), 1);
        def A : Inst<inner>;
        def B : Inst<!foldl(inner, !range(998), sum, i, (add sum, 2))>;"#;
    let project = Project::new("limits-pattern");
    let run =
        project.write("input.td", input).tdgen("check --limit nesting=5000 input.td").exits(1);
    assert!(run.stderr.contains("nest more than 1000 deep"), "{}", run.stderr);
}
