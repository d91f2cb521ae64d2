// expect: ok
// A pattern and a set that would have 2^60 leaves if they were walked as trees.
include "../constraints/toy.td"

defvar tree = !foldl((add GPR:$a, 1), !range(60), inner, n, (add inner, inner));
def A : ToyInst<(outs GPR:$d), (ins GPR:$a), "", [(set GPR:$d, tree)]>;
def Doubled : RegisterClass<"Toy", [i32], 32,
                            !foldl((add R0), !range(60), inner, n, (add inner, inner))>;
