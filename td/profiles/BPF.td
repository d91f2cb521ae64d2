// The verifier's facts for LLVM's BPF target.

include "tdgen/Facts.td"

def : TargetFacts {
  let ReservedWithOverlaps = ["R10", "R11"];
  let CalleeSaved = ["CSR"];
  // llc does not compare a block that ends in a conditional branch with its successors.
  let Jumps = ["JMP"];
  let UnreachedJumps = true;
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
  let DeadResults = ["XADDW", "XADDD", "XADDW32"];
}
