// expect: warning pattern-unknown-operand
include "../constraints/toy.td"

def MUL : ToyInst<(outs GPR:$d), (ins GPR:$lhs, GPR:$rhs), "mul $d, $lhs, $rhs",
                  [(set GPR:$d, (mul GPR:$lhs, GPR:$rsh))]>; // <- here `$rsh`
def LEA : ToyInst<(outs GPR:$d), (ins addr:$at), "lea $d, $at",
                  [(set GPR:$d, (add GPR:$base, imm:$disp))]>;
