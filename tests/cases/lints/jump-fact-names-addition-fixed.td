// expect: ok
include "../constraints/toy.td"
include "tdgen/Facts.td"

def label : Operand<OtherVT>;
def ADD : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add $d, $a, $b">;
let isBranch = 1, isTerminator = 1, isBarrier = 1 in
def JMP : ToyInst<(outs), (ins label:$to), "jmp $to">;

def : TargetFacts {
  let Jumps = ["JMP"];
}
