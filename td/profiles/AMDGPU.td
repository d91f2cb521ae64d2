// The verifier's facts for LLVM's AMDGPU target.

include "tdgen/Facts.td"

// These bear on how many waves share the vector registers, or on how many of those are AGPRs. Even
// the most waves leave 24 VGPRs to each.
defvar sharing = [
  "amdgpu-waves-per-eu", "amdgpu-flat-work-group-size", "amdgpu-lds-size", "amdgpu-agpr-alloc",
  "amdgpu-no-agpr", "amdgpu-dynamic-vgpr-block-size",
];

class AMDGPUFacts : TargetFacts {
  let ReservedWithOverlaps = [
    "EXEC", "M0", "MODE", "FLAT_SCR", "XNACK_MASK", "LDS_DIRECT", "TBA", "TMA", "TTMP{0..15}",
    "SRC_*", "SGPR_NULL64", "ASYNCcnt", "TENSORcnt",
  ];
  // The base pointer, and the placeholders that a function reserves until it names real registers.
  let SometimesReserved = ["SGPR34", "SP_REG", "FP_REG", "PRIVATE_RSRC_REG"];
  let ReservingKeys = [
    "scratchRSrcReg", "stackPtrOffsetReg", "frameOffsetReg", "sgprForEXECCopy",
    "longBranchReservedReg", "vgprForAGPRCopy", "wwmReservedRegs",
  ];
  list<list<string>> RegisterBudgets = [["amdgpu-num-vgpr", "VGPR_32", "AGPR_32"]] #
      !foreach(attribute, sharing, [attribute, "VGPR{24..255}", "AGPR_32"]);
  let CalleeSaved = ["CSR_AMDGPU", "CSR_AMDGPU_GFX90AInsts"];
  let PointerClasses = ["VGPR_32"];
  let Jumps = ["S_BRANCH"];
  let ConditionalBranches = ["S_CBRANCH_{SCC0,SCC1,VCCZ,VCCNZ,EXECZ,EXECNZ}"];
  let NeutralTerminators = ["S_{MOV,XOR,OR,ANDN2,AND,AND_SAVEEXEC}_B{32,64}_term"];
  let CallFrameSetup = ["ADJCALLSTACKUP"];
  let CallFrameDestroy = ["ADJCALLSTACKDOWN"];
  let StackGrowsUp = true;
}

// A lane mask has a bit for each lane of the wave: 32 or 64, and always 64 before GFX10.
def : AMDGPUFacts {
  let OperandClasses = [["SReg_1", "SReg_{32,64}"], ["SReg_1_XEXEC", "SReg_{32_XM0,64}_XEXEC"]];
}

def : AMDGPUFacts {
  let Processors = ["gfx{6..9}*"];
  let OperandClasses = [["SReg_1", "SReg_64"], ["SReg_1_XEXEC", "SReg_64_XEXEC"]];
}
