// The verifier's facts for LLVM's RISC-V target.

include "tdgen/Facts.td"

class RISCVFacts : TargetFacts {
  let Reserved = [
    "X{0,2,3,4}{,_H,_W}", "X0_Pair", "X2_X3", "X4_X5", "DUMMY_REG_PAIR_WITH_X0",
    "VL", "VLENB", "VTYPE", "VXSAT", "VXRM", "FRM", "FFLAGS", "SSP", "SF_VCIX_STATE",
  ];
  // The frame and base pointers, and what the E extension lacks.
  let SometimesReserved = ["X8", "X9", "X{16..31}"];
  let CalleeSaved = ["CSR_ILP32D_LP64D", "CSR_ILP32D_LP64D_V"];
  let PointerClasses = ["GPR"];
  let Jumps = ["PseudoBR"];
  let ConditionalBranches = ["B{EQ,NE,LT,GE,LTU,GEU}"];
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
}

def : RISCVFacts {
  let Triples = ["riscv32*"];
  let HwModes = ["DefaultMode"];
}

def : RISCVFacts {
  let Triples = ["riscv64*"];
  let HwModes = ["RV64"];
}
