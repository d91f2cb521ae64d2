//! What the model infers, read back through the run-time API.

use std::fmt::Write;

use tdgen::{Compiler, HwMode, PhysReg, RegClassDesc, Target};

use crate::support::{Project, Random};

const START: &str = r##"
include "tdgen/Target.td"
def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
class Inst<dag results = (outs), dag inputs = (ins), list<dag> pattern = []> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let Pattern = pattern;
}
class Regs<dag members, ValueType type = i32> : RegisterClass<"Toy", [type], type.Size, members>;
foreach n = 0...11 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : Regs<(sequence "R%u", 0, 11)>;
foreach n = 0...3 in def sub#n : SubRegIndex<32, !mul(n, 32)>;
"##;

fn compiler(name: &str, text: &str) -> (Project, Compiler) {
    let project = Project::new(&format!("tables-{name}"));
    project.write("Toy.td", &format!("{START}{text}"));
    let compiler = Compiler::new(project.folder.join("Toy.td"));
    (project, compiler)
}

fn load(name: &str, text: &str) -> Target {
    compiler(name, text).1.load().unwrap()
}

fn names(target: &Target, regs: impl Iterator<Item = PhysReg>) -> String {
    regs.map(|reg| target.reg(reg).name()).collect::<Vec<_>>().join(" ")
}

fn members(target: &Target, class: &str) -> String {
    names(target, target.class_named(class).unwrap().members())
}

#[test]
fn sets_keep_their_order_and_drop_repeats() {
    let sets = [
        ("(add R3, R1, R3, [R2])", "R3 R1 R2"),
        ("(sub (trunc GPR, 4), R0, R2)", "R1 R3"),
        ("(and (add R5, R4, R0), (shl GPR, 4))", "R5 R4"),
        ("(rotl (trunc GPR, 4), 5)", "R1 R2 R3 R0"),
        ("(rotr (trunc GPR, 4), 1)", "R3 R0 R1 R2"),
        ("(rotl (trunc GPR, 4), -1)", "R3 R0 R1 R2"),
        ("(decimate GPR, 5)", "R0 R5 R10"),
        ("(decimate GPR, 50)", "R0"),
        ("(interleave (add R0, R1, R2), (add R9, R0))", "R0 R9 R1 R2"),
        ("(sequence \"R%d\", 11, 4, 3)", "R11 R8 R5"),
        ("(shl GPR, 99)", ""),
    ];
    let defs = sets.iter().enumerate().map(|(n, (set, _))| format!("def C{n} : Regs<{set}>;\n"));
    let target = load("sets", &defs.collect::<String>());
    for (n, (set, expected)) in sets.iter().enumerate() {
        assert_eq!(members(&target, &format!("C{n}")), *expected, "{set}");
    }
}

#[test]
fn opcodes_and_registers_are_numbered_as_llvm_does() {
    let target = load(
        "numbers",
        r#"def b : Inst; def A9 : Inst; def A10 : Inst; def z : Inst { let isPseudo = 1; }
        def SP : Register<"sp">; def R1R0 : Register<"">; def A2 : Register<"">;
        def LAST : Register<""> { let PositionOrder = 1; }"#,
    );
    let instrs: Vec<_> = target.instrs().map(|instr| instr.name()).collect();
    assert_eq!(instrs[0], "PHI");
    assert!(instrs.ends_with(&["z", "A10", "A9", "b"]));
    assert!(
        target.instrs().all(|it| target.instr_named(it.name()).unwrap().opcode() == it.opcode())
    );
    assert_eq!(
        names(&target, target.regs().map(|reg| reg.id())),
        "SP A2 R0 R1 R2 R3 R4 R5 R6 R7 R8 R9 R10 R11 R1R0 LAST"
    );
}

#[test]
fn the_header_of_the_same_release_orders_the_fixed_opcodes() {
    let first_two = |header: &str| {
        let (project, compiler) = compiler("fixed", "");
        project.write("include/llvm/Support/TargetOpcodes.def", header);
        let target = compiler.include_dir(project.folder.join("include")).load().unwrap();
        [0, 1].map(|number| target.instr_at(number).unwrap().name().to_owned())
    };
    let header =
        "HANDLE_TARGET_OPCODE(COPY)\n// HANDLE_TARGET_OPCODE(PHI)\nHANDLE_TARGET_OPCODE(KILL)\n";
    assert_eq!(first_two(header), ["COPY", "KILL"]);
    assert_eq!(first_two(&format!("{header}HANDLE_TARGET_OPCODE(G_ADD)\n")), ["PHI", "INLINEASM"]);
}

#[test]
fn a_def_can_override_a_fixed_opcode() {
    let target = load(
        "override",
        "class TargetSpecializedStandardPseudoInstruction<Instruction base> : Instruction {
           Instruction Instruction = base;
         }
         def Special : TargetSpecializedStandardPseudoInstruction<PHI> {
           let OutOperandList = (outs GPR:$dst);
           let InOperandList = (ins);
         }",
    );
    let phi = target.instr_at(0).unwrap();
    assert_eq!((phi.name(), phi.operand(0).unwrap().declared_as()), ("PHI", "GPR"));
    assert!(target.instr_named("Special").is_none());
}

#[test]
fn operands_are_flattened_with_their_constraints() {
    let target = load(
        "operands",
        r#"def addr : Operand<i32> {
             let MIOperandInfo = (ops GPR:$base, i32imm:$offset);
             let OperandType = "OPERAND_MEMORY";
           }
           def always : PredicateOperand<i32, (ops i32imm), (ops)>;
           def A : Inst<(outs GPR:$d, GPR:$next, variable_ops),
                        (ins (addr $b, $k):$from, ptr_rc:$p, always:$if)> {
             let Constraints = "@earlyclobber $d,$b = $next";
             let DisableEncoding = "$next";
             let Defs = [R3, R1];
             let TSFlags = 0x8000000000000001;
           }"#,
    );
    let instr = target.instr_named("A").unwrap();
    let operand = |name| instr.operand_named(name).unwrap();
    assert_eq!((instr.num_defs(), instr.num_operands()), (2, 6));
    assert!(instr.is_variadic() && instr.is_predicable() && operand("if").is_predicate());
    assert_eq!((operand("from.base").tied_to(), operand("next").tied_to()), (Some(1), Some(2)));
    assert!(operand("d").is_early_clobber() && operand("d").is_encoded());
    assert!(!operand("next").is_early_clobber() && !operand("next").is_encoded());
    assert_eq!(format!("{:?}", operand("k").parts().collect::<Vec<_>>()), "[addr:$b, addr:$k]");
    assert!(operand("k").is_immediate() && operand("k").operand_type() == "OPERAND_MEMORY");
    assert_eq!((operand("p").pointer_kind(), operand("p").reg_class()), (Some(0), None));
    assert_eq!(names(&target, instr.implicit_defs()), "R3 R1");
    assert_eq!(instr.ts_flags(), 0x8000_0000_0000_0001);
}

#[test]
fn an_allowed_error_leaves_only_sound_constraints() {
    let target = load(
        "allowed",
        r#"def A : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)> {
             let Constraints = "$d = $a,$d = $b,@earlyclobber $b,$x = $b,?";
             let AllowedRules =
                 ["tied-twice", "earlyclobber-on-input", "unknown-operand", "constraint-syntax"];
           }"#,
    );
    let operands = target.instr_named("A").unwrap().operands();
    let found: Vec<_> = operands.map(|it| (it.tied_to(), it.is_early_clobber())).collect();
    assert_eq!(found, [(Some(1), false), (Some(0), false), (None, false)]);
}

#[test]
fn unset_effects_come_from_the_first_pattern() {
    let target = load(
        "effects",
        r#"class Unary<list<dag> pattern = []> : Inst<(outs GPR:$d), (ins GPR:$a), pattern>;
        def never : PatFrags<(ops node:$x), []>;
        def second : PatFrags<(ops node:$x), [(never node:$x), (load node:$x), (br node:$x)]>;
        def memory : ComplexPattern<i32, 1, "", [], [SDNPMayLoad]>;
        def FPR : Regs<(add R0), f32>;

        def Bare : Unary;
        def Own : Unary<[(set GPR:$d, (second GPR:$a))]>;
        def Off : Unary<[(set GPR:$d, (null_frag (load GPR:$a)))]>;
        def Stated : Unary { let mayLoad = 0; let mayStore = 0; let hasSideEffects = 0; }
        def Leaf : Unary<[(set GPR:$d, (sext memory:$a))]>;
        def Cast : Inst<(outs FPR:$d), (ins GPR:$a), [(set FPR:$d, (bitconvert GPR:$a))]>;
        def Identity : Unary<[(set GPR:$d, (bitconvert GPR:$a))]>;

        def ByDef : Unary;
        def p10 : Pat<(load GPR:$a), (ByDef GPR:$a)>;
        def p9 : Pat<(store 0, GPR:$a), (ByDef GPR:$a)>;
        def p8 : Pat<(never GPR:$a), (ByDef GPR:$a)>;
        def Paired : Unary;
        def twice : PatFrag<(ops node:$x), (Paired (Paired node:$x))>;
        def : Pat<(load GPR:$a), (twice GPR:$a)>;"#,
    );
    for (name, expected) in [
        ("Bare", "effects"),
        ("Own", "load"),
        ("Off", "effects"),
        ("Stated", ""),
        ("Leaf", "load"),
        ("Cast", "bitcast"),
        ("Identity", ""),
        ("ByDef", "store"),
        ("Paired", "effects"),
    ] {
        let it = target.instr_named(name).unwrap();
        let flags = [it.may_load(), it.may_store(), it.has_side_effects(), it.is_bitcast()];
        let found = ["load", "store", "effects", "bitcast"].into_iter().zip(flags);
        let found: String = found.filter_map(|(word, is_set)| is_set.then_some(word)).collect();
        assert_eq!(found, expected, "{name}");
    }
}

const TUPLES: &str = r#"
def Low : Regs<(add R3, R2, R1, R0)>;
def Twos : RegisterTuples<[sub0, sub1], [(add GPR), (shl GPR, 1)]>;
def Threes : RegisterTuples<[sub0, sub1, sub2], [(add GPR), (shl GPR, 1), (shl GPR, 2)]>;
def Pair : Regs<(rotl Twos, 1), i64>;
def Triple : Regs<(add Threes), i128>;
def Saved : CalleeSavedRegs<(add R5, R4)> { let OtherPreserved = (add R6); }
def ZERO : Register<"zero"> { let isConstant = 1; let Aliases = [R11]; }
"#;

#[test]
fn tuples_adopt_the_registers_that_they_cover() {
    let target = load("tuples", TUPLES);
    let reg = |name| target.reg_named(name).unwrap();
    let index = |name| target.sub_reg_index_named(name).unwrap();
    let upper = index("sub1_sub2");
    assert_eq!((upper.offset(), upper.size()), (Some(32), Some(64)));
    assert_eq!(reg("R4_R5_R6").sub_reg(upper.id()), Some(reg("R5_R6").id()));
    assert_eq!(reg("R4_R5").sub_reg(upper.id()), None);
    assert_eq!(upper.compose(index("sub1").id()), Some(index("sub2").id()));
    assert_eq!(reg("R4_R5_R6").encoding(), 4);
    assert_eq!(names(&target, reg("R0_R1").super_regs()), "R0_R1_R2");
    assert!(reg("R0_R1_R2").contains(reg("R1_R2").id()));

    let overlapping = target.regs().filter(|other| other.overlaps(reg("ZERO").id()));
    assert_eq!(names(&target, overlapping.map(|it| it.id())), "ZERO R11 R9_R10_R11 R10_R11");
    let mask = target.mask_named("Saved").unwrap();
    assert_eq!(names(&target, mask.saved()), "R5 R4");
    assert_eq!(names(&target, mask.preserved()), "ZERO R4 R5 R6 R4_R5");
    assert_eq!(members(&target, "Pair_with_sub0_in_Low"), "R1_R2 R2_R3 R3_R4 R0_R1");
}

#[test]
fn a_clashing_sub_register_gets_a_composed_index() {
    let target = load(
        "composed",
        r#"def lo64 : SubRegIndex<64>; def hi64 : SubRegIndex<64, 64>;
        let SubRegIndices = [sub0, sub1] in {
          def D0 : RegisterWithSubRegs<"", [R0, R1]>;
          def D1 : RegisterWithSubRegs<"", [R2, R3]>;
        }
        def Q0 : RegisterWithSubRegs<"", [D0, D1]> { let SubRegIndices = [lo64, hi64]; }"#,
    );
    let [whole, part] = ["Q0", "R3"].map(|name| target.reg_named(name).unwrap());
    let index = target.sub_reg_index(whole.index_of(part.id()).unwrap());
    assert_eq!(
        (index.name(), index.offset(), index.size()),
        ("hi64_then_sub1", Some(96), Some(32))
    );
}

#[test]
fn one_index_can_be_used_at_every_level() {
    let target = load(
        "chain",
        r##"def Q0 : Register<"">;
        foreach n = 1...4 in let SubRegIndices = [sub0] in
        def Q#n : RegisterWithSubRegs<"", [!cast<Register>("Q"#!sub(n, 1))]>;"##,
    );
    let top = target.reg_named("Q4").unwrap();
    assert_eq!(names(&target, top.sub_regs().map(|(_, sub)| sub)), "Q3 Q2 Q1 Q0");
    let (third, _) = top.sub_regs().nth(2).unwrap();
    assert_eq!(target.sub_reg_index(third).name(), "sub0_then_sub0_then_sub0");
}

#[test]
fn what_is_written_keeps_a_name_that_would_also_be_inferred() {
    let target = load(
        "clash",
        &format!(
            "{TUPLES} def sub1_sub2 : SubRegIndex<7>; def Pair_with_sub0_in_Low : Regs<(add ZERO)>;"
        ),
    );
    let size = |name| target.sub_reg_index_named(name).unwrap().size();
    assert_eq!([size("sub1_sub2"), size("sub1_sub2_2")], [Some(7), Some(64)]);
    assert_eq!(members(&target, "Pair_with_sub0_in_Low"), "ZERO");
    assert_eq!(members(&target, "Pair_with_sub0_in_Low_2"), "R1_R2 R2_R3 R3_R4 R0_R1");
}

#[test]
fn registers_that_share_their_first_part_are_adopted_by_number() {
    let target = load(
        "shared-part",
        r##"foreach n = 1...11 in let SubRegIndices = [sub0, sub1], CoveredBySubRegs = 1 in
        def P#n : RegisterWithSubRegs<"", [R0, !cast<Register>("R"#n)]>;
        let SubRegIndices = [sub0, sub1, sub2], CoveredBySubRegs = 1 in
        def T : RegisterWithSubRegs<"", [R0, R7, R3]>;"##,
    );
    let subs = target.reg_named("T").unwrap().sub_regs().skip(3);
    let subs =
        subs.map(|(index, sub)| (target.sub_reg_index(index).name(), target.reg(sub).name()));
    assert_eq!(subs.collect::<Vec<_>>(), [("sub0_sub2", "P3"), ("sub0_sub1", "P7")]);
}

#[test]
fn equal_classes_include_each_other_if_adjacent() {
    let target = load(
        "equal",
        "def A : Regs<(add R0)>; def B : Regs<(add R1)>;
         def C : Regs<(add R0)>; def D : Regs<(add R0)>;",
    );
    let subs = |name| {
        let classes = target.class_named(name).unwrap().sub_classes();
        classes.map(|class| target.class(class).name()).collect::<String>()
    };
    assert_eq!(["A", "C", "D"].map(subs), ["CD", "D", "C"]);
}

#[test]
fn a_value_type_has_the_width_of_the_machine_type_that_it_names() {
    let target = load(
        "width",
        "class Numbered<int width, int number> : ValueType<width> { int Value = number; }
         def word : Numbered<64, 8>;
         def two_words : Numbered<128, 8>;
         def A : Regs<(add R0), two_words>;",
    );
    assert_eq!(target.class_named("A").unwrap().size(), 64);
}

#[test]
fn sizes_and_classes_follow_the_hardware_mode() {
    let target = load(
        "modes",
        r#"def Wide : HwMode; def Other : HwMode;
        def X : Regs<(add R0)> { let RegInfos = RegInfoByHwMode<[Wide], [RegInfo<64, 128, 8>]>; }
        def odd : SubRegIndex<32, 32> {
          let SubRegRanges = SubRegRangeByHwMode<[Wide], [SubRegRange<64, 64>]>;
        }
        def Ptr : RegClassByHwMode<[DefaultMode, Wide], [GPR, X]>;
        def A : Inst<(outs Ptr:$p)>;
        def Ints : RegisterBank<"IntBank", [X, GPR]>;"#,
    );
    let [wide, other] = ["Wide", "Other"].map(|name| target.hw_mode_named(name).unwrap());
    let [x, gpr] = ["X", "GPR"].map(|name| target.class_named(name).unwrap());
    assert_eq!([HwMode::DEFAULT, other, wide].map(|mode| x.spill_size_in(mode)), [32, 32, 128]);
    assert_eq!((x.size_in(wide), x.spill_alignment_in(wide)), (64, 8));
    let odd = target.sub_reg_index_named("odd").unwrap();
    assert_eq!([other, wide].map(|mode| odd.offset_in(mode)), [Some(32), Some(64)]);
    let pointer = target.instr_named("A").unwrap().operand(0).unwrap();
    assert_eq!(
        [other, wide].map(|mode| pointer.reg_class_in(mode)),
        [Some(gpr.id()), Some(x.id())]
    );
    let bank = target.bank_named("Ints").unwrap();
    assert_eq!((bank.label(), bank.classes().collect()), ("IntBank", vec![x.id(), gpr.id()]));
}

#[test]
fn a_mapping_relates_the_instructions_of_a_row() {
    let target = load(
        "mapping",
        r#"class Form<int op, int size> : Inst { int Op = op; let Size = size; }
        foreach n = 0...49 in { def K#n : Form<n, 4>; def S#n : Form<n, 2>; }
        def L49 : Form<49, 8>;
        def Alone : Form<50, 4>;
        def sized : InstrMapping {
          let FilterClass = "Form";
          let RowFields = ["Op"];
          let ColFields = ["Size"];
          let KeyCol = ["4"];
          let ValueCols = [["2"], ["8"]];
        }"#,
    );
    let mapping = target.mapping_named("sized").unwrap();
    let get = |key: &str, column| {
        let found = mapping.get(target.instr_named(key).unwrap().opcode(), column);
        found.map(|opcode| target.instr(opcode).name())
    };
    assert_eq!((mapping.keys().count(), mapping.columns().collect()), (50, vec!["2", "8"]));
    assert!((0..50).all(|n| get(&format!("K{n}"), 0) == Some(&format!("S{n}"))));
    assert_eq!(
        [get("K49", 1), get("K48", 1), get("S1", 0), get("K1", 2)],
        [Some("L49"), None, None, None]
    );
}

/// Holds the inferred classes to their definition, with sets that are built in full.
#[test]
fn random_classes_are_closed_under_intersection_and_sub_registers() {
    let mut random = Random::new(1);
    for _ in 0..8 {
        let mut text = TUPLES.to_owned();
        for class in 0..3 {
            let chosen = (0..12).filter(|_| random.below(2) == 0);
            let regs: Vec<_> = chosen.map(|n| format!("R{n}")).collect();
            writeln!(text, "def C{class} : Regs<(add {})>;", regs.join(", ")).unwrap();
        }
        let target = load("random", &text);
        let exists = |like: RegClassDesc<'_>, regs: Vec<PhysReg>| {
            let is_it = |class: RegClassDesc<'_>| {
                class.members().len() == regs.len() && regs.iter().all(|&reg| class.contains(reg))
            };
            regs.is_empty()
                || like.sub_classes().chain([like.id()]).any(|id| is_it(target.class(id)))
        };
        for (class, other) in target.classes().flat_map(|a| target.classes().map(move |b| (a, b))) {
            let common: Vec<_> = other.members().filter(|&reg| class.contains(reg)).collect();
            assert_eq!(class.includes(other.id()), common.len() == other.members().len(), "{text}");
            assert!(exists(class, common), "{class:?} and {other:?} in {text}");
            for index in target.sub_reg_indices() {
                let sub = |reg| target.reg(reg).sub_reg(index.id());
                let within =
                    class.members().filter(|&reg| sub(reg).is_some_and(|it| other.contains(it)));
                assert!(exists(class, within.collect()), "{class:?} with {index:?} in {other:?}");
            }
        }
    }
}

/// Most of these make no sense: parts overlap, repeat or cover each other.
#[test]
fn random_registers_get_a_located_error_or_consistent_tables() {
    let (mut sound, mut refused) = (0, 0);
    for seed in 0..150 {
        let text = random_registers(&mut Random::new(seed));
        let target = match compiler("graphs", &text).1.allow("sub-register-overflow").load() {
            Ok(target) => target,
            Err(error) => {
                assert!(error.to_string().contains("Toy.td:"), "{error}");
                refused += 1;
                continue;
            }
        };
        sound += 1;
        for whole in target.regs() {
            for (index, part) in whole.sub_regs() {
                assert_eq!(whole.sub_reg(index), Some(part), "{text}");
                assert_eq!(whole.index_of(part), Some(index), "{text}");
                assert!(whole.overlaps(part) && !target.reg(part).contains(whole.id()), "{text}");
                assert!(target.reg(part).sub_regs().all(|(_, it)| whole.contains(it)), "{text}");
            }
        }
    }
    assert!(sound > 20 && refused > 20, "{sound} were sound, and {refused} refused");
}

fn random_registers(random: &mut Random) -> String {
    let mut names: Vec<String> = (0..6).map(|n| format!("R{n}")).collect();
    let mut text = String::from("def lo : SubRegIndex<-1>; def hi : SubRegIndex<64, -1>;\n");
    let mut indices = ["sub0", "sub1", "sub2", "sub3", "lo", "hi"];
    for n in 0..2 + random.below(4) {
        indices.rotate_left(random.below(6));
        let parts: Vec<_> = (0..=random.below(3)).map(|_| random.pick(&names).clone()).collect();
        let (indices, covered) = (indices[..parts.len()].join(", "), random.below(3).min(1));
        let (parts, alias) = (parts.join(", "), random.pick(&names));
        writeln!(
            text,
            "let SubRegIndices = [{indices}], CoveredBySubRegs = {covered}, Aliases = [{alias}] in
             def X{n} : RegisterWithSubRegs<\"\", [{parts}]>;
             def C{n} : Regs<(add X{n}, {alias})>;"
        )
        .unwrap();
        names.push(format!("X{n}"));
    }
    let (first, second) = (random.pick(&names), random.pick(&names));
    text + &format!(
        "def T : RegisterTuples<[lo, hi], [(add {first}, R8), (add {second}, R9)]>;
         def Ts : Regs<(add T)>;
         def Saved : CalleeSavedRegs<(add {first}, T)>;"
    )
}
