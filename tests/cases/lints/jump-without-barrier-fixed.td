// expect: ok
include "../constraints/toy.td"

def label : Operand<OtherVT>;
let isBranch = 1, isTerminator = 1, isBarrier = 1 in
def JMP : ToyInst<(outs), (ins label:$to), "jmp $to",
                  [(br bb:$to)]>;
