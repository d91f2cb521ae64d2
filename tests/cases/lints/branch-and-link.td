// expect: ok
include "../constraints/toy.td"

// A branch that is also a call comes back, so it does not end its block.
let isBranch = 1, isCall = 1, Defs = [R7] in
def BAL : ToyInst<(outs), (ins imm8:$to), "bal $to">;
