// expect: ok
include "../constraints/toy.td"

let Uses = [R1] in
def SHLC : ToyInst<(outs GPR:$d), (ins GPR:$a), "shlc $d, $a",
                   [(set GPR:$d, (shl GPR:$a, R1))]>;
