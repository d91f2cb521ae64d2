// expect: error earlyclobber-on-input
// A real instruction copies its pseudo's fields, and finds the pseudo by name.
include "../constraints/toy.td"

let Constraints = "@earlyclobber $a" in // <- here `$a`
def NEG_pseudo : ToyInst<(outs GPR:$d), (ins GPR:$a), "">;

class Real<ToyInst ps> : ToyInst<ps.OutOperandList, ps.InOperandList, ""> {
  let Constraints = ps.Constraints;
}
multiclass Reals<string base = NAME> { def _v1 : Real<!cast<ToyInst>(base # "_pseudo")>; }
defm NEG : Reals;
