// expect: error bad-field
// Each fragment uses the one before.
include "../constraints/toy.td"

def step0 : PatFrag<(ops node:$x), (add node:$x, 1)>;
foreach n = 1...1500 in
def step#n : PatFrag<(ops node:$x), (!cast<PatFrag>("step"#!sub(n, 1)) node:$x)>; // <- here
def A : ToyInst<(outs GPR:$d), (ins GPR:$a), "", [(set GPR:$d, (step1500 GPR:$a))]>;
