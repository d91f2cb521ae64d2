// expect: error pattern-flag-conflict
// Only a later alternative of an inner fragment loads.
include "../constraints/toy.td"

def value_or_load : PatFrags<(ops node:$p), [(add node:$p, 0), (load node:$p)]>;
def plus : PatFrag<(ops node:$a, node:$p), (add node:$a, (value_or_load node:$p))>;
let mayLoad = 0 in // <- here `mayLoad = 0`
def A : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$p), "", [(set GPR:$d, (plus GPR:$a, GPR:$p))]>;
