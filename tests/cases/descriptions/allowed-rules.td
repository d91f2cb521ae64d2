// expect: error tie-class-mismatch
// expect: warning unknown-rule
// A rule that is allowed on one instruction still holds for its twin.
include "../constraints/toy.td"

class Allow<list<string> rules> { list<string> AllowedRules = rules; }
let Constraints = "$d = $a" in { // <- here `$d = $a`
  def A : ToyInst<(outs GPR:$d), (ins FPR:$a), "">, Allow<["tie-class-mismatch"]>;
  def B : ToyInst<(outs GPR:$d), (ins FPR:$a), "">;
}
def C : ToyInst<(outs imm8:$d), (ins), "">, Allow<["non-register-output"]>;
def D : ToyInst<(outs), (ins), "">, Allow<["bad-field"]>; // <- here
