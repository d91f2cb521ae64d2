// expect: ok
include "../constraints/toy.td"

def ADD : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add $d, $a, $b">;
def : Pat<(shl GPR:$a, (i32 1)), (ADD GPR:$a, GPR:$a)>;

// A compound operand may be given part by part.
let mayLoad = 1 in
def LDW : ToyInst<(outs GPR:$d), (ins addr:$at), "ldw $d, $at">;
def : Pat<(i32 (load GPR:$p)), (LDW GPR:$p, 0)>;
