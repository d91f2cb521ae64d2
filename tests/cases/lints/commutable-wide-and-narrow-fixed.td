// expect: ok
include "../constraints/toy.td"

def MULH : ToyInst<(outs GPR:$d), (ins GPR:$a, Half:$b), "mulh $d, $a, $b">;
