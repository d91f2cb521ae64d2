// expect: warning let-discards-inherited
include "../../constraints/toy.td"

class VectorInst<string text> : ToyInst<(outs FPR:$d), (ins FPR:$a), text#" $d, $a"> {
  let Uses = [R6];
}
def VMOV : VectorInst<"vmov">;
let Uses = [R5] in // <- here
def VROUND : VectorInst<"vround">;
