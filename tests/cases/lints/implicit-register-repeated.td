// expect: warning duplicate-implicit-register
include "../constraints/toy.td"

let Defs = [R0, R1, R1, R3] in // <- here
def TRAP : ToyInst<(outs), (ins), "trap">;
