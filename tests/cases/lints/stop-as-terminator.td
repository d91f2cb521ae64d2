// expect: warning terminator-in-mid-block
include "../constraints/toy.td"

def stop : SDNode<"ISD::TRAP", SDTNone, [SDNPHasChain, SDNPSideEffect]>;
let isTrap = 1, isTerminator = 1 in // <- here
def STOP : ToyInst<(outs), (ins), "stop", [(stop)]>;
