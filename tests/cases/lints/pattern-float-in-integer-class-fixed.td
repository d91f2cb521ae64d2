// expect: ok
include "../constraints/toy.td"

def FADD : ToyInst<(outs FPR:$d), (ins FPR:$a, FPR:$b), "fadd $d, $a, $b",
                   [(set f32:$d, (fadd f32:$a, f32:$b))]>;
