// expect: warning switched-off-access
include "../constraints/toy.td"

class FromMemory<string text, SDPatternOperator op>
    : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$p), text#" $d, $a, $p",
              [(set GPR:$d, (op GPR:$a, (load GPR:$p)))]>; // <- here
def ADDM : FromMemory<"addm", add>;
def CRCM : FromMemory<"crcm", null_frag>;
