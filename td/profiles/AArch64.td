// The verifier's facts for LLVM's AArch64 target.

include "tdgen/Facts.td"

// The frame and base pointers, the platform's register, those of load hardening and of Graal, and
// the state of SVE and SME.
defvar doubtful = ["FP", "X19", "X18", "X16", "X27", "X28", "FFR", "ZA", "ZT0"];

class AArch64Facts : TargetFacts {
  let Reserved = [
    "SP", "WSP", "XZR", "WZR", "FPCR", "FPMR", "FPSR", "VG",
    "W{SP,ZR}_HI", "W{0..29}_HI", "{B,H,S,D,Q}{0..30}_HI",
  ];
  let SometimesReserved = doubtful;
  let CalleeSaved = ["CSR_AArch64_AAPCS", "CSR_AArch64_SVE_AAPCS"];
  let PointerClasses = ["GPR64sp"];
  let Jumps = ["B"];
  let ConditionalBranches = ["Bcc", "{CB,TB}{Z,NZ}{W,X}"];
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
}

def : AArch64Facts;

def : AArch64Facts {
  let Triples = ["arm64ec*"];
  let SometimesReserved = doubtful # ["X{13,14,23,24}", "B{16..31}"];
}
