// expect: error operand-not-encoded
include "encoding-toy.td"

class Fused<bits<4> opcode, string name> : Three<opcode, (outs GPR:$d),
    (ins GPR:$a, GPR:$b, GPR:$c), name#" $d, $a, $b, $c">; // <- here `GPR:$c`
def MAD : Fused<3, "mad">;
def MSB : Fused<4, "msb">;
