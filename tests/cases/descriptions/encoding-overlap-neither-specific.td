// expect: warning encoding-overlap
include "encoding-toy.td"

// 0x3000 is both, and neither fixes all the bits that the other does.
def CLR : Three<3, (outs GPR:$d), (ins GPR:$a), "clr $d, $a"> { let b = 0; }
def NEG : Three<3, (outs GPR:$d), (ins GPR:$b), "neg $d, $b"> { let a = 0; } // <- here
