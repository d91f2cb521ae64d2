// expect: ok
include "../constraints/toy.td"

let mayLoad = 0, mayStore = 1, hasSideEffects = 0 in
def SW : ToyInst<(outs), (ins GPR:$v, GPR:$p), "sw $v, $p">;
def : Pat<(store GPR:$v, GPR:$p), (SW GPR:$v, GPR:$p)>;
