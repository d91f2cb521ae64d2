//! Features and profiles, on just enough of a prelude like LLVM's.

use tdgen::{Codec, Compiler, Target};

use super::{BASE, agree, raw, refusal};
use crate::support::Project;

/// What tells LLVM's prelude from the built-in one, and a target named as one of LLVM's is.
const LLVM_LIKE: &str = r#"
class PseudoInstExpansion;
class SubtargetFeature<string name, list<SubtargetFeature> implied = []> {
  string Name = name;
  list<SubtargetFeature> Implies = implied;
}
class Processor<string name, list<SubtargetFeature> features> {
  string Name = name;
  list<SubtargetFeature> Features = features;
}
def all_of; def any_of; def not;
class Tests<dag condition, bit isTested = true> : Predicate<""> {
  bit AssemblerMatcherPredicate = isTested;
  dag AssemblerCondDag = condition;
}
def Mul : SubtargetFeature<"zmmul">;
def M : SubtargetFeature<"m", [Mul]>;
def Wide : SubtargetFeature<"64bit">;
def Other : SubtargetFeature<"other">;
def : Processor<"big", [M, Wide]>;

def simm12 : Number { let EncoderMethod = "getImmOpValue"; let DecoderMethod = "decodeSImmOperand<12>"; }
def X : One<1, simm12, "x $a"> {
  let Predicates = [Tests<(any_of Mul, Other)>, Tests<(all_of (not Wide))>, Tests<(all_of Other), false>];
}
"#;

fn load(name: &str, more: &str, wants_encodings: bool) -> Target {
    let project = Project::new(&format!("encodings-{name}"));
    let base = BASE.replace("def Test : Target", "def RISCV : Target");
    project.write("test.td", &format!("{base}{LLVM_LIKE}{more}"));
    let compiler = Compiler::new(project.folder.join("test.td"));
    if wants_encodings { compiler.encodings() } else { compiler }.load().unwrap()
}

#[test]
fn a_profile_applies_on_request_to_a_description_that_does_not_opt_in() {
    let range = |target: Target| target.instr_named("X").unwrap().operand(0).unwrap().range();
    assert_eq!(range(load("profile-unasked", "", false)), None);
    assert_eq!(range(load("profile-asked", "", true)), Some(-2048..=2047));
    assert_eq!(range(load("profile-opted-in", "def : TargetEncoding;", true)), None);
    let own = r#"def : OperandEncoding { let AppliesTo = ["simm12"]; let Max = 5; }"#;
    assert_eq!(range(load("profile-overridden", own, true)), Some(-2048..=5));
}

#[test]
fn features_bring_those_that_they_imply() {
    let target = load("features", "", true);
    let with = |names: &[&str]| Codec::new(&target).unwrap().features(names).unwrap();
    agree(&with(&["m"]), "ff1f", "X -1", "x -1");
    for (names, needs) in [
        (&[][..], "with `zmmul` or with `other`"),
        (&["big"], "without `64bit`"),
        (&["64bit"], "with `zmmul` or with `other`, and without `64bit`"),
    ] {
        let expected = format!("missing-feature: `X` needs a machine {needs}");
        assert_eq!(refusal(with(names).encode(&raw(&target, "X 1"))), expected);
    }
}
