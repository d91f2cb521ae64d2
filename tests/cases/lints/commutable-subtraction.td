// expect: warning commutable-ordered-pattern
include "../constraints/toy.td"

let isCommutable = 1 in // <- here
def SUB : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "sub $d, $a, $b",
                  [(set GPR:$d, (sub GPR:$a, GPR:$b))]>;
