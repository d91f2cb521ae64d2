// expect: ok
include "../constraints/toy.td"

def MUL : ToyInst<(outs GPR:$d), (ins GPR:$lhs, GPR:$rhs), "mul $d, $lhs, $rhs",
                  [(set GPR:$d, (mul GPR:$lhs, GPR:$rhs))]>;
def LEA : ToyInst<(outs GPR:$d), (ins addr:$at), "lea $d, $at",
                  [(set GPR:$d, (add GPR:$base, imm:$disp))]>;
