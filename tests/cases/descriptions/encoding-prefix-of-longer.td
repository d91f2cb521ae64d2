// expect: error encoding-prefix
include "encoding-toy.td"

class Long<bits<16> first, string text> : Instruction {
  bits<16> k;
  bits<32> Inst = {k, first};
  let OutOperandList = (outs);
  let InOperandList = (ins i16imm:$k);
  let AsmString = text;
  let Size = 4;
}
def FAR  : Long<0x3000, "far $k">;
def TRAP : Long<0x1000, "trap $k">; // <- here
// The first two bytes of TRAP are an ADD.
