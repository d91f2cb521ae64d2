// expect: warning conditional-branch-barrier
include "../constraints/toy.td"

def label : Operand<OtherVT>;
def branch_if : SDNode<"ToyISD::BRANCH_IF", SDTypeProfile<0, 2, []>, [SDNPHasChain]>;
let isBranch = 1, isTerminator = 1, isBarrier = 1 in // <- here
def BCC : ToyInst<(outs), (ins label:$to, imm8:$test), "bcc $test, $to",
                  [(branch_if bb:$to, imm:$test)]>;
