// The verifier's facts for LLVM's PowerPC target.

include "tdgen/Facts.td"

class PPCFacts : TargetFacts {
  let ReservedWithOverlaps = ["R1", "ZERO", "FP", "BP", "CTR", "CTR8", "LR", "LR8", "RM", "VRSAVE"];
  let Jumps = ["B"];
  let ConditionalBranches = ["BCC", "BC", "BCn", "BD{NZ,Z}{,8}"];
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
}

// R2 is the TOC pointer, R30 the base pointer and R31 the frame pointer. The vector registers are
// reserved without Altivec, and some of them on AIX.
def : PPCFacts {
  let Triples = ["{powerpc,ppc}64*"];
  let Reserved = ["R13", "X13"];
  let SometimesReserved = ["R2", "R30", "R31", "VRRC"];
  let CalleeSaved = ["CSR_{PPC64,AIX64}_R2_{Altivec,VSRP}", "CSR_SVR464_R2_VSRP"];
  let PointerClasses = ["G8RC", "G8RC_NOX0"];
}

def : PPCFacts {
  let Triples = ["{powerpc,ppc}{,32}{,le}", "{powerpc,ppc}{,32}{,le}-*"];
  let SometimesReserved = ["R2", "R13", "R{29..31}", "VRRC"];
  let CalleeSaved = ["CSR_{SVR432,AIX32}*"];
  let PointerClasses = ["GPRC", "GPRC_NOR0"];
}
