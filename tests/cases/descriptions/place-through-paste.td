// expect: error earlyclobber-on-input
// expect: error unknown-operand
// expect: error tie-same-direction
// The underline follows a name through pastes, operators and escapes.
include "../constraints/toy.td"

class Unary<string rules> : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), ""> {
  let Constraints = rules;
}
class Clobbers<string name> : Unary<"@earlyclobber $d," # "@earlyclobber " # name>;
def A : Clobbers<"$a">; // <- here `$a`
def B : Unary<!if(true, "$d\t=\t$c", "")>; // <- here `$c`
def C : Unary<!interleave(["@earlyclobber $d", "$a = $b"], ",")>; // <- here `$a = $b`
