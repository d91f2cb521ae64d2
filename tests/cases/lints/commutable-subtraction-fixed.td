// expect: ok
include "../constraints/toy.td"

def SUB : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "sub $d, $a, $b",
                  [(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
