// expect: warning branch-not-terminator
include "../constraints/toy.td"

def label : Operand<OtherVT>;
let isBranch = 1 in // <- here
def BNEZ : ToyInst<(outs), (ins GPR:$a, label:$to), "bnez $a, $to">;
