// expect: error duplicate-encoding
include "encoding-toy.td"

class Far<int least, int greatest> : Number, UImm<28> { let Min = least; let Max = greatest; }
class Long<Operand kind, string text> : Instruction {
  bits<28> k;
  bits<32> Inst = {k{27...12}, 0b0011, k{11...0}};
  let OutOperandList = (outs);
  let InOperandList = (ins kind:$k);
  let AsmString = text;
  let Size = 4;
}
def low    : Far<0, 999999>;
def high   : Far<1000000, 9000000>;
def within : Far<5000000, 5000001>;

// The first two share no value. The third lies within the second, far from 0.
def NEAR : Long<low, "near $k">;
def FAR  : Long<high, "far $k">;
def ODD  : Long<within, "odd $k">; // <- here `ODD`
