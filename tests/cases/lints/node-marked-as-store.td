// expect: warning load-marked-store
include "../constraints/toy.td"

def SDTLoad : SDTypeProfile<1, 1>;
def reversed : SDNode<"ToyISD::REVERSED", SDTLoad, [SDNPMayStore]>; // <- here `[SDNPMayStore]`
def reversed32 : PatFrag<(ops node:$p), (i32 (reversed node:$p))>;
def LDR : ToyInst<(outs GPR:$d), (ins GPR:$p), "ldr $d, $p", [(set GPR:$d, (reversed GPR:$p))]>;
def LDRW : ToyInst<(outs GPR:$d), (ins GPR:$p), "ldrw $d, $p">;
def : Pat<(reversed32 GPR:$p), (LDRW GPR:$p)>;
