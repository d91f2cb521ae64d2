// The verifier's facts for LLVM's ARM target, Thumb included.

include "tdgen/Facts.td"

class ARMFacts : TargetFacts {
  let Reserved = ["SP", "PC", "FPSCR", "APSR_NZCV", "ZR", "R12_SP"];
  // The base pointer, the two frame pointers, the platform's register, and those of D32.
  let SometimesReserved = ["R6", "R7", "R11", "R9", "D{16..31}"];
  let PointerClasses = ["{,t}GPR"];
  let Jumps = ["{,t,t2}B"];
  let ConditionalBranches = ["{,t,t2}Bcc"];
  let CallFrameSetup = ["{,t}ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["{,t}ADJCALLSTACKUP"];
  let UnspillableTerminators = ["t2LoopEndDec", "t2DoLoopStartTP", "t2WhileLoopStart{LR,TP}"];
}

def : ARMFacts {
  let CalleeSaved = ["CSR_AAPCS"];
}

// Apple's systems unwind by setjmp and longjmp, through one block that dispatches to all pads.
def : ARMFacts {
  let Triples = ["*{apple,darwin,ios}*"];
  let CalleeSaved = ["CSR_AAPCS", "CSR_iOS"];
  let SeveralLandingPads = true;
}
