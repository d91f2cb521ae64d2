// expect: warning operand-not-printed
include "encoding-toy.td"

def SUB : Three<3, (outs GPR:$d), (ins GPR:$a, GPR:$b), "sub $d, $a, $a">; // <- here
