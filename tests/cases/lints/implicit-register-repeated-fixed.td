// expect: ok
include "../constraints/toy.td"

let Defs = [R0, R1, R2, R3] in
def TRAP : ToyInst<(outs), (ins), "trap">;
