// expect: error encoding-unknown-operand
include "encoding-toy.td"

// One diagnostic, although $rhs is then not encoded either.
def SUB : Three<3, (outs GPR:$d), (ins GPR:$a, GPR:$rhs), "sub $d, $a, $rhs">; // <- here
