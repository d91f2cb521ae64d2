// expect: error duplicate-encoding
include "encoding-toy.td"

// As much of LLVM's features as decoding looks at.
def all_of;
def not;
class SubtargetFeature<string name, list<SubtargetFeature> implies = []> {
  string Name = name;
  list<SubtargetFeature> Implies = implies;
}
class Needs<dag condition> : Predicate<""> {
  bit AssemblerMatcherPredicate = true;
  dag AssemblerCondDag = condition;
}
def V1 : SubtargetFeature<"v1">;
def V2 : SubtargetFeature<"v2", [V1]>;

// No machine has V2 without V1, but one has V1 without V2.
def OLD : Binary<3, "old"> { let Predicates = [Needs<(all_of (not V1))>]; }
def NEW : Binary<3, "new"> { let Predicates = [Needs<(all_of V2)>]; }
def ONE : Binary<4, "one"> { let Predicates = [Needs<(all_of V1)>]; }
def TWO : Binary<4, "two"> { let Predicates = [Needs<(all_of (not V2))>]; } // <- here
