// expect: warning hidden-input-untied
include "../constraints/toy.td"

def MAC : ToyInst<(outs GPR:$d),
                  (ins GPR:$acc, GPR:$a, GPR:$b), // <- here
                  "mac $d, $a, $b">;
