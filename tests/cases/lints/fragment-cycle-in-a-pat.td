// expect: warning fragment-cycle
// The tables take nothing from this `Pat`, so they can still be made.
include "../constraints/toy.td"

def endless : PatFrag<(ops node:$x), (sext (endless node:$x))>; // <- here
let mayLoad = 0, mayStore = 0, hasSideEffects = 0 in
def EXT : ToyInst<(outs GPR:$d), (ins GPR:$a), "ext $d, $a">;
def : Pat<(endless GPR:$a), (EXT GPR:$a)>;
