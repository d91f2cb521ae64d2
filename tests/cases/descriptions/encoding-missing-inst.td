// expect: warning encoding-missing
include "encoding-toy.td"

class Bare : Instruction {
  let OutOperandList = (outs);
  let InOperandList = (ins);
}
def MARK : Bare { let isPseudo = true; }
def HALT : Bare { let AsmString = "halt"; } // <- here
