// expect: ok
include "../constraints/toy.td"

let mayLoad = 1 in
def LDW : ToyInst<(outs GPR:$d), (ins addr:$at), "ldw $d, ${at.disp}(${at.base})">;
