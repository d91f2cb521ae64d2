// expect: error encoding-size
// expect: error encoding-size
include "encoding-toy.td"

def MANY : Word<3, (outs), !dag(ins, !listsplat(Stack, 33), !foreach(n, !range(33), "r"#n)), "many">; // <- here
def HUGE : Instruction {
  bits<136> Inst = 1;
  let OutOperandList = (outs);
  let InOperandList = (ins);
  let Size = 17; // <- here `Size = 17`
}
