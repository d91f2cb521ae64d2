// expect: warning pattern-register-undeclared
include "../constraints/toy.td"

def SHLC : ToyInst<(outs GPR:$d), (ins GPR:$a), "shlc $d, $a",
                   [(set GPR:$d, (shl GPR:$a, R1))]>; // <- here
