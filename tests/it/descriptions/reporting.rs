//! Diagnostics count truly, keep to their limits, and are not lost.

use std::{fmt::Write, thread};

use tdgen::Compiler;

use super::toy;

#[test]
fn every_record_with_a_mistake_is_counted_and_hides_no_other() {
    let text = "foreach n = 1...5100 in def I#n : Inst<(outs), (ins R0:$a)>;
                def Last : Inst<(outs R1:$d), (ins)>;";
    toy("counted", text)
        .tdgen("check Toy.td")
        .exits(1)
        .complains("5100 definitions")
        .complains("`Last`");
}

#[test]
fn the_limit_on_errors_holds_for_the_model_and_the_rules_together() {
    let mut text = String::from("def Bad : Regs<(add i32)>;\n");
    for n in 0..5 {
        writeln!(text, "def I{n} : Inst<(outs), (ins GPR)>;").unwrap();
    }
    let project = toy("limit", &text);
    let codes = |most| {
        project
            .tdgen(&format!("check Toy.td --message-format json --limit errors={most}"))
            .exits(1)
            .codes()
    };
    assert_eq!(codes(2), ["bad-register-set", "unnamed-operand", "limit-exceeded"]);
    assert_eq!(codes(6).last().unwrap(), "unnamed-operand");
}

#[test]
fn the_mistakes_of_one_record_are_cut_short_with_a_count() {
    let names: String = (0..130).map(|n| format!(" $missing{n}")).collect();
    let text = format!("def A : Inst<(outs), (ins GPR)> {{ let AsmString = \"{names}\"; }}");
    let run = toy("cut-short", &text).tdgen("check Toy.td --warn asm-unknown-operand");
    assert_eq!(run.stderr.matches("warning[asm-unknown-operand]").count(), 100);
    run.exits(1).complains("not shown: 30 in all").complains("error[unnamed-operand]");
}

#[test]
fn describe_warns_of_each_constraint_that_it_drops_and_of_nothing_else() {
    let text = r#"def A : Inst<(outs GPR:$d, i32imm:$k), (ins GPR:$a, GPR:$b, addr:$at)> {
                    let Constraints = "$d=$a,$d = $b,$a = $b,$d = $x,$d = $at,@earlyclobber $b,?";
                  }"#;
    let run = toy("dropped", text).tdgen("describe Toy.td A").exits(0);
    let titles =
        run.stderr.lines().filter_map(|line| line.strip_prefix("warning[")?.split_once(']'));
    let codes: Vec<_> = titles.map(|(code, _)| code).collect();
    let expected = "tied-twice tie-same-direction unknown-operand needs-sub-operand \
                    earlyclobber-on-input constraint-syntax";
    assert_eq!(codes.join(" "), expected);
}

#[test]
fn a_header_of_another_release_is_not_ignored_in_silence() {
    let project = toy("header", "");
    let text = r#"class InstrInfo; class Target { InstrInfo InstructionSet; }
        def outs; def ins; def Info : InstrInfo; def Toy : Target { let InstructionSet = Info; }
        class Instruction {
          string Namespace = "TargetOpcode"; dag OutOperandList = (outs); dag InOperandList = (ins);
        }
        def PHI : Instruction;"#;
    let check = |opcode: &str| {
        let header = format!("HANDLE_TARGET_OPCODE({opcode})\n");
        project.write("Own.td", text).write("include/llvm/Support/TargetOpcodes.def", &header);
        project.tdgen("check Own.td -I include").exits(0)
    };
    assert_eq!(check("PHI").stderr, "");
    check("G_ADD").complains("warning[ignored-input]").complains("`G_ADD`");
}

#[test]
fn assembly_text_that_is_not_utf_8_is_not_replaced_in_silence() {
    let project = toy("latin-1", "");
    let mut bytes = project.read("Toy.td").into_bytes();
    bytes.extend(b"def A : Inst<(outs), (ins)> { let AsmString = \"caf\xe9\"; }\n");
    std::fs::write(project.folder.join("Toy.td"), bytes).unwrap();
    project.tdgen("check Toy.td").exits(0).complains("not UTF-8");
}

#[test]
fn deep_sets_and_patterns_need_no_large_stack() {
    let text = r##"def Top : Regs<(sequence "Saved%u", 5000, 5000)>;
        def Saved0 : CalleeSavedRegs<(add R2)>;
        foreach n = 1...5000 in
        def Saved#n : CalleeSavedRegs<(add !cast<CalleeSavedRegs>("Saved"#!sub(n, 1)))>;
        def step0 : PatFrag<(ops node:$x), (load node:$x)>;
        foreach n = 1...990 in
        def step#n : PatFrag<(ops node:$x), (!cast<PatFrag>("step"#!sub(n, 1)) node:$x)>;
        def A : Inst<(outs GPR:$d), (ins GPR:$a)> {
          let Pattern = [(set GPR:$d, (step990 GPR:$a))];
        }
        def B : Inst<(outs GPR:$d), (ins GPR:$a)> {
          let Pattern = [(set GPR:$d, !foldl((load GPR:$a), !range(900), tree, n, (sext tree)))];
        }"##;
    let compiler = Compiler::new(toy("deep", text).folder.join("Toy.td"));
    let small = thread::Builder::new().stack_size(256 << 10);
    let target = small.spawn(move || compiler.load().unwrap()).unwrap().join().unwrap();
    let members: Vec<_> = target.class_named("Top").unwrap().members().collect();
    assert_eq!(members, [target.reg_named("R2").unwrap().id()]);
    assert!(["A", "B"].iter().all(|name| target.instr_named(name).unwrap().may_load()));
}
