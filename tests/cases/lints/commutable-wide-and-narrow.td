// expect: warning commutable-unlike-sources
include "../constraints/toy.td"

let isCommutable = 1 in // <- here
def MULH : ToyInst<(outs GPR:$d), (ins GPR:$a, Half:$b), "mulh $d, $a, $b">;
