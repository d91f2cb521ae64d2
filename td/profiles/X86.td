// The verifier's facts for LLVM's X86 target.

include "tdgen/Facts.td"

class X86Facts<string width> : TargetFacts {
  let Reserved = [
    "RSP", "ESP", "SP", "SP{L,H}", "HSP", "RIP", "EIP", "IP", "HIP",
    "SSP", "FPCW", "FPSW", "MXCSR", "{C,D,E,F,G,S}S", "ST{0..7}", "TMM0_TMM1", "TMM2_TMM3",
  ];
  // The frame and base pointers, and the registers of AVX-512, of Graal and of APX.
  let SometimesReserved = ["RBP", "RBX", "XMM{16..31}", "R{14..31}"];
  let Jumps = ["JMP_1"];
  let ConditionalBranches = ["JCC_1"];
  let UnreachedJumps = true;
  let CallFrameSetup = ["ADJCALLSTACKDOWN" # width];
  let CallFrameDestroy = ["ADJCALLSTACKUP" # width];
}

def : X86Facts<"64"> {
  let Triples = ["{x86_64,amd64}*"];
  let CalleeSaved = ["CSR_64"];
  let PointerClasses = ["GR64", "GR64_NOSP", "GR64_NOREX", "GR64_NOREX_NOSP", "GR64_TC{,W64}"];
}

def : X86Facts<"64"> {
  let Triples = ["{x86_64,amd64}*{win32,windows,mingw,cygwin,uefi}*"];
  let CalleeSaved = ["CSR_Win64"];
  let PointerClasses = ["GR64", "GR64_NOSP", "GR64_NOREX", "GR64_NOREX_NOSP", "GR64_TC{,W64}"];
}

// 64-bit code with 32-bit pointers.
def : X86Facts<"32"> {
  let Triples = ["{x86_64,amd64}*{x32,nacl}*"];
  let CalleeSaved = ["CSR_64"];
  let PointerClasses = [
    "LOW32_ADDR_ACCESS_RBP", "GR32_NOSP", "GR32_NOREX", "GR32_NOREX_NOSP", "GR64_TC{,W64}",
  ];
}

def : X86Facts<"32"> {
  let Triples = ["i{3..9}86*"];
  // ESI is the base pointer here, and the registers that need a REX prefix do not exist.
  let SometimesReserved = ["RBP", "RSI", "XMM{8..31}", "R{8..31}"];
  let CalleeSaved = ["CSR_32"];
  let PointerClasses = ["GR32", "GR32_NOSP", "GR32_NOREX", "GR32_NOREX_NOSP", "GR32{,_TC}"];
}
