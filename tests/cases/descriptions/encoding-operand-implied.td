// expect: ok
include "encoding-toy.td"

// A tied operand, and one whose class has a single register, need no bits.
let Constraints = "$d = $c" in
def MAC : Three<3, (outs GPR:$d), (ins GPR:$c, GPR:$a, GPR:$b), "mac $d, $a, $b">;
def ADS : Three<4, (outs GPR:$d), (ins Stack:$sp, GPR:$a, GPR:$b), "ads $d, $sp, $a, $b">;
