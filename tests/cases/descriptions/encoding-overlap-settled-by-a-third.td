// expect: ok
include "encoding-toy.td"

def CLR : Three<3, (outs GPR:$d), (ins GPR:$a), "clr $d, $a"> { let b = 0; }
def NEG : Three<3, (outs GPR:$d), (ins GPR:$b), "neg $d, $b"> { let a = 0; }
def ZAP : Three<3, (outs GPR:$d), (ins), "zap $d"> { let a = 0; let b = 0; }
