// expect: ok
include "../constraints/toy.td"

let mayStore = 1 in
def SB : ToyInst<(outs), (ins GPR:$v, GPR:$p), "sb $v, $p">;
def : Pat<(truncstorei8 GPR:$v, GPR:$p), (SB GPR:$v, GPR:$p)>;
