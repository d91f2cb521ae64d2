// expect: ok
include "../constraints/toy.td"

let Constraints = "$d = $acc" in
def MAC : ToyInst<(outs GPR:$d),
                  (ins GPR:$acc, GPR:$a, GPR:$b),
                  "mac $d, $a, $b">;
