// expect: warning memory-operand-unused
include "../../constraints/toy.td"

def SWT : ToyInst<(outs), (ins GPR:$v, addr:$where), "swt $v, $where">; // <- here
