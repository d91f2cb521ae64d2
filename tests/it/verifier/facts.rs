//! Target facts as users write them.

use tdgen::{Check, FunctionBuf, MirFile, Verifier};

use super::{TOY, as_file, load, mir_codes, with_facts};

const RENAMES_R3: &str = "$r0 = COPY renamable $r3";

fn module(head: &str, body: &str) -> String {
    format!("--- |\n  {head}\n...\n---\n{}", as_file(body))
}

#[test]
fn an_unknown_name_is_underlined_and_a_near_one_offered() {
    let facts = "def : TargetFacts { let Jumps = [\"JMP\",\n  \"JPM\"]; }";
    let error = load(&with_facts(facts)).unwrap_err().to_string();
    assert!(error.contains("no instruction is named `JPM`"), "{error}");
    assert!(error.contains("|   ^^^^^\n") && error.contains("did you mean `JMP`?"), "{error}");
}

#[test]
fn names_take_wildcards_classes_and_overlaps() {
    for facts in
        ["Reserved = [\"R{2..3}\"]", "Reserved = [\"GPR\"]", "ReservedWithOverlaps = [\"P1\"]"]
    {
        let target = load(&with_facts(&format!("def : TargetFacts {{ let {facts}; }}"))).unwrap();
        assert_eq!(mir_codes(&target, as_file(RENAMES_R3)), ["renamable-reserved"], "{facts}");
    }
    assert!(mir_codes(&TOY, as_file(RENAMES_R3)).is_empty());
}

#[test]
fn a_triple_or_processor_chooses_a_variant_and_doubt_favours_the_file() {
    let facts = r#"
        def : TargetFacts { let Reserved = ["SP"]; }
        def : TargetFacts { let Reserved = ["SP", "R3"]; let Triples = ["toy64*"]; }
        def : TargetFacts { let Reserved = ["SP", "R3"]; let Processors = ["tiny"]; }"#;
    let target = load(&with_facts(facts)).unwrap();
    let cpu = |name| format!("define void @f() \"target-cpu\"=\"{name}\" {{ ret void }}");
    let reads_r3 = "bb.0:\n  $r0 = COPY $r3";
    for (head, renaming, reading) in [
        ("", false, false),
        ("target triple = \"toy64-none\"", true, false),
        (&cpu("tiny"), true, false),
        (&format!("target triple = \"toy32\"\n  {}", cpu("big")), false, true),
    ] {
        let fails = |body| !mir_codes(&target, module(head, body)).is_empty();
        assert_eq!((fails(RENAMES_R3), fails(reads_r3)), (renaming, reading), "{head}");
    }
}

#[test]
fn a_doubtful_register_is_excused_until_it_is_renamed() {
    let facts = "def : TargetFacts { let Reserved = [\"SP\"]; let SometimesReserved = [\"R3\"]; }";
    let target = load(&with_facts(facts)).unwrap();
    assert!(mir_codes(&target, as_file("bb.0:\n  $p0 = COPY $p1")).is_empty());
    let renamed = as_file("bb.0:\n  $p0 = COPY $p1\n  renamable $r3 = LI 0");
    assert_eq!(mir_codes(&target, renamed), ["undefined-physreg"]);

    let feature = "define void @f() \"target-features\"=\"+a,+reserve-r2\" { ret void }";
    assert!(mir_codes(&TOY, module(feature, "bb.0:\n  $r0 = COPY $r2")).is_empty());
    assert_eq!(mir_codes(&TOY, module("", "bb.0:\n  $r0 = COPY $r2")), ["undefined-physreg"]);
}

#[test]
fn unsaved_callee_saved_registers_are_live_after_the_prologue() {
    let file = |keys| {
        format!("name: f\ntracksRegLiveness: true\n{keys}\nbody: |\n  bb.0:\n    $r0 = COPY $r3")
    };
    assert!(mir_codes(&TOY, file("frameInfo: { isCalleeSavedInfoValid: true }")).is_empty());
    for keys in ["", "stack:\n  - { id: 0, size: 4, callee-saved-register: '$r3' }"] {
        assert_eq!(mir_codes(&TOY, file(keys)), ["undefined-physreg"], "{keys}");
    }
}

#[test]
fn checks_without_their_fact_are_skipped_and_listed() {
    let bare = load(&with_facts("")).unwrap();
    let stray = as_file("bb.0:\n  successors:\n  JMP %bb.0");
    assert!(mir_codes(&bare, stray.clone()).is_empty() && !mir_codes(&TOY, stray).is_empty());

    let mut function = FunctionBuf::new("f");
    let entry = function.add_block();
    let skips = |verifier: Verifier<'_>, function: &FunctionBuf, check| {
        verifier.skipped(function).iter().any(|skipped| skipped.check() == check)
    };
    assert!(skips(Verifier::new(&bare), &function, Check::UnexpectedSuccessor));
    assert!(skips(Verifier::new(&TOY), &function, Check::UndefinedPhysreg));
    function.set_live_ins(entry, []);
    assert_eq!(Verifier::new(&TOY).skipped(&function), []);
}

#[test]
fn a_fact_that_only_one_variant_states_is_said_to_be_disputed() {
    let facts = r#"
        def : TargetFacts { let Reserved = ["SP"]; let DeadResults = ["XADD"]; }
        def : TargetFacts { let Jumps = ["JMP"]; }"#;
    let target = load(&with_facts(facts)).unwrap();
    let body = "bb.0:\n  liveins: $r0\n  dead $r0 = XADD $r0, $r0\n  JMP %bb.0";
    let file = MirFile::parse(&target, "test.mir", as_file(body)).unwrap();
    let skipped = Verifier::new(&target).skipped(file.functions().next().unwrap());
    for (check, field) in
        [(Check::ResultMustBeDead, "DeadResults"), (Check::BlockEndMismatch, "Jumps")]
    {
        let reason = skipped.iter().find(|one| one.check() == check).unwrap().reason();
        assert!(reason.ends_with(&format!("variants that disagree on `{field}`")), "{reason}");
    }
}

#[test]
fn in_a_dump_a_callee_saved_register_is_live_unless_it_is_overwritten() {
    let dump = |insts: &str| {
        let start = "# Machine code for function f: NoPHIs, TracksLiveness, NoVRegs";
        format!("{start}\nbb.0:\n{insts}\n# End machine code for function f.\n")
    };
    for (insts, is_valid) in [
        ("$r0 = ADDI $r3, 1\nRET", true),
        ("$r3 = ADDI $r3, 1\nRET", false),
        ("$r0 = ADDI $r3, 1\n$p1 = LOAD2 $r0\nRET", false),
        // What never returns saves nothing.
        ("$r3 = ADDI $r3, 1", true),
    ] {
        let expected = Vec::from_iter((!is_valid).then_some("undefined-physreg"));
        assert_eq!(mir_codes(&TOY, dump(insts)), expected, "{insts}");
    }
}

#[test]
fn subreg_to_reg_has_three_operands_or_four() {
    for (operands, expected) in [
        ("0, $r0, %subreg.lo", None),
        ("$r0, %subreg.lo", None),
        ("$r0, %subreg.lo, implicit $r1", None),
        ("0, $r0", Some("too-few-operands")),
        ("$r0", Some("too-few-operands")),
    ] {
        let file = as_file(&format!("$p0 = SUBREG_TO_REG {operands}"));
        assert_eq!(mir_codes(&TOY, file), Vec::from_iter(expected), "{operands}");
    }
}

#[test]
fn a_function_with_its_own_budget_may_reserve_any_budgeted_register() {
    let facts = r#"def : TargetFacts {
        let Reserved = ["SP"];
        list<list<string>> RegisterBudgets = [["toy-num-regs", "R{2..3}"], ["toy-low", "R0"]];
    }"#;
    let target = load(&with_facts(facts)).unwrap();
    for (attribute, read, is_valid) in [
        ("toy-num-regs", "$p1", true),
        ("toy-num-regs", "$p0", false),
        ("toy-low", "$p1", false),
        ("toy-other", "$p1", false),
    ] {
        let head = format!("define void @f() \"{attribute}\"=\"2\" {{ ret void }}");
        let file = module(&head, &format!("bb.0:\n  $p0 = COPY {read}"));
        let expected = Vec::from_iter((!is_valid).then_some("undefined-physreg"));
        assert_eq!(mir_codes(&target, file), expected, "{attribute} {read}");
    }
}
