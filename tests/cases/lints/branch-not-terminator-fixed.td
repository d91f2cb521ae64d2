// expect: ok
include "../constraints/toy.td"

def label : Operand<OtherVT>;
let isBranch = 1, isTerminator = 1 in
def BNEZ : ToyInst<(outs), (ins GPR:$a, label:$to), "bnez $a, $to">;
