// expect: ok
include "../../constraints/toy.td"

let mayStore = 1 in
def SWT : ToyInst<(outs), (ins GPR:$v, addr:$where), "swt $v, $where">;
