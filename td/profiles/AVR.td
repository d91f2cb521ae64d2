// The verifier's facts for LLVM's AVR target.

include "tdgen/Facts.td"

class AVRFacts : TargetFacts {
  let Reserved = ["R0", "R1", "R1R0", "R28", "R29", "R29R28", "SP", "SPL", "SPH"];
  let CalleeSaved = ["CSR_Normal"];
  let PointerClasses = ["PTRDISPREGS"];
  let Jumps = ["RJMPk"];
  let ConditionalBranches = ["BR{EQ,NE,SH,LO,MI,PL,GE,LT}k"];
  let UnreachedJumps = true;
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
}

def : AVRFacts;

// The tiny cores have only 16 registers.
def : AVRFacts {
  let Processors = ["avrtiny", "attiny{4,5,9,10,20,40,102,104}"];
  let SometimesReserved = ["R{2..17}"];
  let CalleeSaved = ["CSR_NormalTiny"];
}
