// expect: ok
include "../constraints/toy.td"

def stop : SDNode<"ISD::TRAP", SDTNone, [SDNPHasChain, SDNPSideEffect]>;
let isTrap = 1 in
def STOP : ToyInst<(outs), (ins), "stop", [(stop)]>;
