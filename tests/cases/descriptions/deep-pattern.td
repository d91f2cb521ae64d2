// expect: error bad-field
include "../constraints/toy.td"

defvar deep = !foldl((add GPR:$a, 1), !range(300), inner, n, (add inner, 1));
def A : ToyInst<(outs GPR:$d), (ins GPR:$a), "", [(set GPR:$d, deep)]>; // <- here
