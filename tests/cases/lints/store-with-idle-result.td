// expect: warning store-pattern-result
include "../constraints/toy.td"

let mayStore = 1 in
def SB : ToyInst<(outs GPR:$d), (ins GPR:$v, GPR:$p), "sb $d, $v, $p">; // <- here
def : Pat<(truncstorei8 GPR:$v, GPR:$p), (SB GPR:$v, GPR:$p)>;
