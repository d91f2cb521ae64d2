//! The strict checks, mostly on the machine of `tests/cases/strict`.

use std::{fs, sync::LazyLock};

use tdgen::{Check, Compiler, FunctionBuf, InstBuf, Operand, Target, Transfer, Verifier, to_mir};

use super::{as_file, codes, load, report, with_facts};
use crate::support::{Project, Run, files_under, root, tdgen};

pub(super) static X64: LazyLock<Target> =
    LazyLock::new(|| x64().define("STRICT_FACTS").load().unwrap());

fn x64() -> Compiler {
    Compiler::new(root().join("tests/cases/strict/target.td"))
}

fn strict_codes(target: &Target, text: &str) -> Vec<&'static str> {
    report(target, &Verifier::new(target).strict(), text).codes().collect()
}

fn r(name: &str) -> Operand {
    X64.reg_named(name).unwrap().id().into()
}

fn inst(name: &str, operands: &[Operand]) -> InstBuf {
    InstBuf::new(X64.instr_named(name).unwrap(), operands.iter().copied()).unwrap()
}

/// Runs `tdgen verify` among the cases.
fn verify(line: &str) -> Run {
    let mut command = tdgen();
    command.args(["verify", "--td", "target.td", "-DSTRICT_FACTS"]).args(line.split(' '));
    Run::of(command.current_dir(root().join("tests/cases/strict")))
}

#[test]
fn each_case_fails_only_its_check_and_only_when_asked() {
    let mut count = 0;
    for path in files_under(&root().join("tests/cases/strict"), "mir") {
        let text = fs::read_to_string(&path).unwrap();
        if path.file_name().unwrap().to_string_lossy().starts_with("allocation-") {
            continue;
        }
        let expected = text.lines().next().and_then(|line| line.strip_prefix("# expect: "));
        let found = report(&X64, &Verifier::new(&X64).strict(), &*text);
        let mut codes = Vec::from_iter(found.codes());
        codes.dedup();
        assert_eq!(codes, Vec::from_iter(expected), "{path:?}: {found}");
        if expected.is_some() {
            let shown = found.to_string();
            let place = shown.split_once("test.mir:").unwrap().1.split_once(':').unwrap().0;
            let line = text.lines().nth(place.parse::<usize>().unwrap() - 1).unwrap();
            assert!(shown.starts_with("error") && line.ends_with("<- here"), "{shown}");
            count += 1;
        }
        assert_eq!(report(&X64, &Verifier::new(&X64), text).codes().count(), 0, "{path:?}");
    }
    assert_eq!(count, 26);
}

#[test]
fn one_check_can_be_enabled_and_edits_apply_none() {
    let add = inst("ADD64rr", &[r("RAX"), r("RAX"), Operand::no_reg()]);
    let found = |verifier: Verifier<'_>| codes(verifier.verify_inst(&add));
    assert!(found(Verifier::new(&X64).enable(Check::OperandKind)).is_empty());
    assert_eq!(found(Verifier::new(&X64).enable(Check::UnexpectedNoreg)), ["unexpected-noreg"]);
    assert!(found(Verifier::new(&X64).strict().allow(Check::UnexpectedNoreg)).is_empty());
}

#[test]
fn no_strict_check_repeats_an_older_finding() {
    for (body, expected) in [
        ("bb.0:\n  $rax = MOV64rr 1\n  RET", "expected-register"),
        ("bb.0:\n  RET implicit $rax", "undefined-physreg"),
        ("bb.0:\n  liveins: $flags\n  JCC %bb.0, 0, implicit $flags", "fallthrough-not-successor"),
        ("bb.0:\n  liveins: $rax\n  JMP $rax", "expected-non-register"),
        ("bb.0:\nbb.1:\n  liveins: $flags\n  RET", "live-in-not-live-out"),
    ] {
        assert_eq!(strict_codes(&X64, &as_file(body)), [expected], "{body}");
    }
}

#[test]
fn a_strict_file_is_judged_as_a_function_is() {
    let file = as_file("bb.0:\n  %1:gr64 = MOV64rr %0:gr64\n  %0 = MOV64ri 0\n  RET");
    assert_eq!(report(&X64, &Verifier::new(&X64), &*file).codes().count(), 0);
    assert_eq!(strict_codes(&X64, &file), ["def-does-not-dominate"]);
}

#[test]
fn without_strict_facts_sizes_show_which_registers_their_parts_cover() {
    let target = x64().load().unwrap();
    for (read, expected) in [("$ax", None), ("$eax", Some("undefined-bits"))] {
        let file = as_file(&format!("bb.0:\n  liveins: $al, $ah\n  RET implicit {read}"));
        assert_eq!(strict_codes(&target, &file), Vec::from_iter(expected));
    }
}

#[test]
fn bits_are_followed_into_blocks_that_state_no_live_ins() {
    for (on_one_side, expected) in [("MOV32ri", None), ("MOV8ri", Some("undefined-bits"))] {
        let mut function = FunctionBuf::new("f");
        let [entry, side, join] = [(); 3].map(|()| function.add_block());
        function.set_live_ins(entry, [X64.reg_named("RCX").unwrap().id()]);
        function.push(entry, inst("MOV64ri", &[r("RAX"), 0.into()]));
        function.push(entry, inst("JRCXZ", &[join.into()]));
        let written = r(if on_one_side == "MOV8ri" { "AL" } else { "EAX" });
        function.push(side, inst("MOV64ri", &[r("RAX").dead(), 0.into()]));
        function.push(side, inst(on_one_side, &[written, 1.into()]));
        function.push(join, inst("RET", &[r("RAX").implicit()]));
        for (from, to) in [(entry, side), (entry, join), (side, join)] {
            function.add_successor(from, to);
        }
        assert_eq!(codes(Verifier::new(&X64).strict().verify(&function)), Vec::from_iter(expected));
    }
}

#[test]
fn a_function_states_its_convention_and_its_own_transfers() {
    let verifier = Verifier::new(&X64).strict();
    let lea = |to, from| inst("LEA", &[r(to), r(from), 1.into(), Operand::no_reg(), 0.into()]);
    let mut function = FunctionBuf::new("f");
    let entry = function.add_block();
    function.set_live_ins(entry, []);
    let is_skipped = |function: &FunctionBuf| {
        verifier.skipped(function).iter().any(|it| it.check() == Check::CalleeSavedClobbered)
    };
    assert!(is_skipped(&function));
    function.set_callee_saved(X64.mask_named("CSR").unwrap().id());
    assert!(!is_skipped(&function));

    *function.insts_mut(entry) = vec![lea("RDX", "RBX"), lea("RBX", "RDX"), inst("RET", &[])];
    let text = verifier.verify(&function).unwrap_err().to_string();
    assert!(
        text.contains("`$rbx` is callee-saved")
            && text.contains("last written: bb.0, instruction 1")
    );
    assert_eq!(strict_codes(&X64, &to_mir(&X64, &function)), ["callee-saved-clobbered"]);

    for inst in &mut function.insts_mut(entry)[..2] {
        inst.set_transfer(Some(Transfer::Copy));
    }
    assert_eq!(verifier.verify(&function), Ok(()));
}

#[test]
fn a_saved_value_must_survive_every_turn_of_a_loop() {
    let file = |in_loop: &str| {
        format!(
            "name: f
frameInfo: {{ isCalleeSavedInfoValid: true }}
stack: [{{ id: 0, size: 8 }}]
fixedStack: [{{ id: 0, size: 8 }}]
body: |
  bb.0:
    MOV64mr %stack.0, 1, $noreg, 0, $rbx
  bb.1:
    {in_loop}
    $rbx = MOV64ri 1
    JRCXZ %bb.1, implicit $rcx
  bb.2:
    $rbx = MOV64rm %stack.0, 1, $noreg, 0
    RET"
        )
    };
    for (in_loop, is_kept) in [
        ("MOV64mr %stack.0, 1, $noreg, 8, $rbx", true),
        ("MOV64mr %fixed-stack.0, 1, $noreg, 0, $rbx", true),
        ("MOV64mr %stack.0, 1, $noreg, 0, $rbx", false),
        ("MOV32mr %stack.0, 1, $noreg, 0, $eax", false),
    ] {
        let expected = Vec::from_iter((!is_kept).then_some("callee-saved-clobbered"));
        assert_eq!(strict_codes(&X64, &file(in_loop)), expected, "{in_loop}");
    }
}

#[test]
fn a_call_whose_defs_cover_the_rest_needs_no_mask() {
    let target = &*super::TOY;
    for (defs, expected) in [("$p0, implicit-def $r2", None), ("$p0", Some("call-without-mask"))] {
        let file = as_file(&format!("CALL &g, implicit-def {defs}\nRET"));
        assert_eq!(strict_codes(target, &file), Vec::from_iter(expected), "{defs}");
    }
}

#[test]
fn mistakes_in_the_facts_are_errors() {
    for (field, message) in [
        (r#"TakesNoReg = ["LOAD.q"]"#, "no slot is named `LOAD.q`"),
        (r#"TakesNoReg = ["LOAD"]"#, "no slot is named `LOAD`"),
        (r#"ZeroExtends = [["GPR"]]"#, "must be a pair of names"),
        (r#"ZeroExtends = [["Pair", "GPR"]]"#, "no register of `Pair` is a part of one of `GPR`"),
        (r#"Spills = ["LOAD"]"#, "`LOAD` is among the `Spills`, so its first register"),
        (r#"Reloads = ["NOP"]"#, "`NOP` is among the `Reloads`"),
    ] {
        let error =
            load(&with_facts(&format!("def : StrictFacts {{ let {field}; }}"))).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_triple_chooses_among_strict_facts() {
    let facts = r#"
        def : StrictFacts { let Triples = ["new*"]; let TakesNoReg = ["{ADDI,CMP}.a"]; }
        def : StrictFacts;"#;
    let target = load(&with_facts(facts)).unwrap();
    let operands = [target.reg_named("R0").unwrap().id().into(), Operand::no_reg(), 1.into()];
    let add = InstBuf::new(target.instr_named("ADDI").unwrap(), operands).unwrap();
    let strict = Verifier::new(&target).strict();
    assert_eq!(strict.verify_inst(&add), Ok(()));
    assert_eq!(strict.clone().triple("new-none").verify_inst(&add), Ok(()));
    let text = strict.triple("old-none").verify_inst(&add).unwrap_err().to_string();
    assert!(text.contains("unless `TakesNoReg` lists `ADDI.a`"), "{text}");
}

#[test]
fn the_command_switches_checks_on_by_their_levels() {
    let file = "return-forgotten.bad.mir";
    assert_eq!(verify(file).exits(0).stderr, "");
    verify(&format!("--strict {file}")).exits(1).complains("error[falls-off-end]");
    verify(&format!("--deny falls-off-end {file}")).exits(1);
    verify(&format!("--warn falls-off-end {file}")).exits(0).complains("warning[falls-off-end]");
    assert_eq!(verify(&format!("--strict --allow falls-off-end {file}")).exits(0).stderr, "");
}

#[test]
fn the_command_pairs_functions_by_name() {
    let before = "--before allocation-spills-half.before.mir";
    verify(&format!("{before} allocation-spills-half.good.mir")).exits(0);
    verify(&format!("{before} allocation-spills-half.bad.mir")).exits(1).complains("wrong-value");
    verify(&format!("{before} a.mir b.mir")).exits(2).complains("only one file");
    verify("--before absent.mir return-forgotten.good.mir").exits(1).complains("cannot read");

    let project = Project::new("verifier-pairs");
    let function = |name, callee| format!("name: {name}\nbody: |\n  bb.0:\n    JAL &{callee}\n");
    for (name, text) in
        [("f", function("f", "g")), ("h", function("f", "h")), ("k", function("k", "g"))]
    {
        project.write(&format!("{name}.mir"), &text);
    }
    let run = |after| project.tdgen(&format!("verify --target bpf --before f.mir {after}.mir"));
    run("f").exits(0);
    run("h").exits(1).complains("error[allocation-mismatch]");
    run("k").exits(1).complains("`k` is not in the file from before").complains("`f` is only in");
}
