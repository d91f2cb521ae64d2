// expect: ok
include "../../constraints/toy.td"

class VectorInst<string text> : ToyInst<(outs FPR:$d), (ins FPR:$a), text#" $d, $a"> {
  let Uses = [R6];
}
def VMOV : VectorInst<"vmov">;
let Uses = [R6, R5] in
def VROUND : VectorInst<"vround">;
