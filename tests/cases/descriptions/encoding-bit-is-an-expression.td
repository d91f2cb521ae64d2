// expect: error encoding-expression
include "encoding-toy.td"

// Without `field`, the language itself refuses a bit that stays unresolved.
class Inverted<string text> : Instruction {
  bits<8> k;
  field bits<16> Inst;
  let Inst{15...8} = 0x30;
  let Inst{7...0} = k;
  let OutOperandList = (outs);
  let InOperandList = (ins s8:$k);
  let AsmString = text;
  let Size = 2;
}
def LIN : Inverted<"lin $k"> { let Inst{0} = !not(k{0}); } // <- here
