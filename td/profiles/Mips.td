// The verifier's facts for LLVM's Mips target.

include "tdgen/Facts.td"

class MipsFacts<string absentFloats> : TargetFacts {
  let Reserved = [
    "{ZERO,K0,K1,SP}{,_64}", "HWR2", "HWR29", "DSP{Pos,SCount,Carry,EFI,OutFlag}", "MSACtrl",
    absentFloats,
  ];
  // The frame, base and global pointers; what Mips16 reserves; what NaCl does; and the control
  // register of floating point, which LLVM 23 reserves and 21 does not.
  let SometimesReserved = ["FP", "S7", "GP", "RA", "T0", "T1", "S0", "S2", "T{6..8}", "FCR31"];
  let Jumps = ["B", "J"];
  let ConditionalBranches = ["B{EQ,NE,GTZ,GEZ,LTZ,LEZ}{,64}", "BC1{T,F}"];
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
}

// Each floating-point mode reserves the doubles of the other.
foreach absent = ["AFGR64", "FGR64"] in {
  def : MipsFacts<absent> {
    let CalleeSaved = ["CSR_O32{,_FPXX,_FP64}", "CSR_SingleFloatOnly"];
    let PointerClasses = ["GPR32", "GPRMM16", "SP32", "GP32"];
  }

  // A 64-bit triple allows all three ABIs.
  def : MipsFacts<absent> {
    let Triples = ["mips64*", "mipsisa64*", "mipsn32*"];
    let CalleeSaved = ["CSR_N{32,64}", "CSR_O32{,_FPXX,_FP64}"];
    let PointerClasses = ["GPR{32,64}", "GPRMM16", "SP{32,64}", "GP{32,64}"];
  }
}
