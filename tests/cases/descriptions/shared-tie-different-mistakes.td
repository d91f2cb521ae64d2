// expect: error tie-class-mismatch
// expect: error tie-class-mismatch
// One tie fails for two different pairs of classes.
include "../constraints/toy.td"

let Constraints = "$d = $a" in { // <- here `$d = $a` <- here `$d = $a`
  def A : ToyInst<(outs GPR:$d), (ins FPR:$a), "">;
  def B : ToyInst<(outs GPR:$d), (ins FPR:$a, GPR:$b), "">;
  def C : ToyInst<(outs GPR:$d), (ins Half:$a), "">;
}
