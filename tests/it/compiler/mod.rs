//! `Compiler` outside a build script: its settings, exported fields, and the records.

mod build_script;
mod own_diagnostics;

use tdgen::{Compiler, Dag, Error, FieldType, Record, Records, Value};

use crate::{command::toy, support::Project};

#[track_caller]
fn fails<T>(result: Result<T, Error>, parts: &[&str]) -> String {
    let error = result.err().expect("no error");
    let text = error.to_string();
    assert_eq!(text, format!("{error:?}"));
    assert!(parts.iter().all(|part| text.contains(part)), "not all of {parts:?} in:\n{text}");
    text
}

#[test]
fn settings_reach_the_description() {
    let project = toy("compiler-settings");
    project
        .write("td/root.td", "#ifdef BAD\ninclude \"bad.td\"\n#else\ninclude \"odd.td\"\n#endif\n");
    let compiler = || Compiler::new(project.folder.join("td/root.td")).include_dir(&project.folder);
    assert!(compiler().load().unwrap().instr_named("EXTRA").is_some());
    fails(compiler().deny("constraint-spacing").load(), &["error[constraint-spacing]"]);
    fails(compiler().define("BAD").load(), &["error[earlyclobber-on-input]", "bad.td:2:34"]);
    compiler().define("BAD").warn("earlyclobber-on-input").load().unwrap();
    compiler().define("BAD").allow("earlyclobber-on-input").load().unwrap();
    fails(compiler().limit("records", 10).load(), &["more than 10 records"]);

    fails(compiler().allow("tied-twise").load(), &["bad-setting", "did you mean `tied-twice`"]);
    fails(compiler().limit("wrok", 10).records(), &["bad-setting", "wrok"]);
    fails(compiler().name("../up").build(), &["bad-setting", "\"../up\""]);
    fails(compiler().build(), &["bad-setting", "OUT_DIR"]);
    fails(Compiler::new("absent.td").load(), &["absent.td"]);
}

#[test]
fn warnings_come_with_the_records() {
    let project = toy("compiler-warnings");
    project.write("dump.td", "dump \"hello\";");
    let (target, records) =
        Compiler::new(project.folder.join("odd.td")).load_with_records().unwrap();
    let warnings: Vec<String> = records.warnings().collect();
    assert!(target.instr_named("EXTRA").is_some());
    assert!(matches!(&warnings[..], [one] if one.starts_with("warning[constraint-spacing]")));
    let records = Compiler::new(project.folder.join("dump.td")).records().unwrap();
    assert!(records.warnings().next().unwrap().contains("hello"));
}

#[test]
fn mistakes_that_are_not_shown_are_counted() {
    let project = toy("compiler-many-exports");
    let slow = "include \"toy.td\"\nforeach n = 300...313 in let Latency = n in\n\
                def SLOW#n : Inst<(outs), (ins), \"\">;\n";
    project.write("slow.td", slow);
    let compiler = Compiler::new(project.folder.join("slow.td"));
    let text = fails(compiler.export_instr_field("Latency", FieldType::U8).load(), &["4 more"]);
    assert_eq!(text.matches("error[").count(), 10);
}

#[test]
fn a_bad_export_points_to_the_description() {
    let project = toy("compiler-exports");
    let slow = "include \"toy.td\"\nlet Latency = 300 in\nforeach n = 1...3 in\n\
                def SLOW#n : Inst<(outs), (ins), \"\">;\n";
    project.write("slow.td", slow);
    let compiler = || Compiler::new(project.folder.join("slow.td"));
    let export = |field, kind| compiler().export_instr_field(field, kind).load();
    export("Latency", FieldType::U16).unwrap();

    let parts = ["error[field-type]", "slow.td:2:", "is `300`", "from 0 to 255", "2 more"];
    assert_eq!(fails(export("Latency", FieldType::U8), &parts).matches("error[").count(), 1);
    let parts = ["error[field-type]", "must be a string", "8 more"];
    assert_eq!(fails(export("Latency", FieldType::Str), &parts).matches("error[").count(), 1);
    fails(export("Latncy", FieldType::U8), &["error[missing-field]", "did you mean `Latency`"]);
    fails(export("Carry", FieldType::Bool), &["`LOAD_POST` has no field `Carry`", "toy.td:"]);
    fails(compiler().export_reg_field("Latency", FieldType::U8).load(), &["error[missing-field]"]);
    let once = compiler().export_reg_field("Dwarf", FieldType::U8);
    fails(once.export_reg_field("Dwarf", FieldType::U8).load(), &["exported twice"]);
}

fn records(name: &str) -> Records {
    let project = Project::new(name);
    project.write("base.td", "class Call<int n> { int Number = n; }\ndef op;\n").write(
        "calls.td",
        r#"include "base.td"
def call10 : Call<-1>;
def call9 : Call<300> {
  bits<4> Known = 0b1010;
  bits<2> Half = { 1, ? };
  string Unset;
  list<list<string>> Names = [["a"], []];
  Call Other = call10;
  dag Tree = (op:$root 1:$x, $y, (op));
}
"#,
    );
    Compiler::new(project.folder.join("calls.td")).records().unwrap()
}

#[test]
fn records_give_typed_values() -> Result<(), Error> {
    let records = records("records-values");
    assert!(records.files()[0].ends_with("calls.td") && records.files()[1].ends_with("base.td"));
    assert_eq!(records.defs_of("Call").map(Record::name).collect::<Vec<_>>(), ["call9", "call10"]);
    assert_eq!((records.defs_of("Absent").len(), records.def("Call")), (0, None));

    let def = records.def("call9").unwrap();
    assert!(def.is_a("Call") && !def.is_a("Absent") && def.get("Absent").is_none());
    assert_eq!((def.field::<u16>("Number")?, def.field::<u8>("Known")?), (300, 10));
    assert_eq!(def.field::<Option<&str>>("Unset")?, None);
    assert_eq!(def.field::<Vec<Vec<&str>>>("Names")?, [vec!["a"], vec![]]);
    assert_eq!(def.field::<Record>("Other")?.field::<i8>("Number")?, -1);
    assert!(def.field::<Value>("Half")?.bits().unwrap().eq([None, Some(true)]));

    let tree: Dag = def.field("Tree")?;
    assert_eq!((tree.operator().to(), tree.name()), (records.def("op"), Some("root")));
    let args: Vec<_> = tree.args().map(|(value, name)| format!("{value} {name:?}")).collect();
    assert_eq!(args, ["1 Some(\"x\")", "? Some(\"y\")", "(op) None"]);
    Ok(())
}

#[test]
fn a_generators_errors_have_places() {
    let records = records("records-errors");
    let def = records.def("call9").unwrap();
    fails(def.field::<u8>("Number"), &["error[field-type]", "from 0 to 255"]);
    fails(def.field::<u8>("Half"), &["error[field-type]", "calls.td:5:"]);
    fails(def.field::<&str>("Unset"), &["is `?`, but must be a string"]);
    fails(def.field::<Vec<i64>>("Names"), &["a list in which each item is an integer"]);
    fails(def.field::<u8>("number"), &["error[missing-field]", "did you mean `Number`"]);
    fails::<()>(Err(def.error("too late")), &["error[generator]: too late", "calls.td:3:5"]);
    fails::<()>(Err(def.field_error("Other", "a loop")), &["a loop", "calls.td:8:"]);
}

#[test]
fn deep_values_need_no_large_stack() {
    let project = Project::new("records-deep");
    let deep = format!("{}1{}", "(op ".repeat(900), ")".repeat(900));
    project.write("deep.td", &format!("def op;\ndef tree {{ dag Shape = {deep}; }}\n"));
    let read = move || {
        let records = Compiler::new(project.folder.join("deep.td")).records().unwrap();
        let tree = records.def("tree").unwrap();
        assert_eq!(tree.get("Shape").unwrap().to_string(), deep);
        assert_eq!(format!("{:?}", tree.field::<Dag>("Shape").unwrap()), deep);
        fails(tree.field::<u8>("Shape"), &["error[field-type]", "deep.td:2:"]);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(read).unwrap().join().unwrap();
}

// What a build script holds can cross threads.
const _: () = {
    const fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Compiler, Error, Records)>();
};
