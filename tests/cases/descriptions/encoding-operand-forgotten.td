// expect: error operand-not-encoded
include "encoding-toy.td"

def MAD : Three<3, (outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), "mad $d, $a, $b, $c">; // <- here
