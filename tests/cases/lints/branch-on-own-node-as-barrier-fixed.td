// expect: ok
include "../constraints/toy.td"

def label : Operand<OtherVT>;
def branch_if : SDNode<"ToyISD::BRANCH_IF", SDTypeProfile<0, 2, []>, [SDNPHasChain]>;
let isBranch = 1, isTerminator = 1 in
def BCC : ToyInst<(outs), (ins label:$to, imm8:$test), "bcc $test, $to",
                  [(branch_if bb:$to, imm:$test)]>;
