// The verifier's facts for LLVM's SystemZ target.

include "tdgen/Facts.td"

def : TargetFacts {
  let Reserved = ["A0", "A1", "FPC"];
  // The stack and frame pointers of Linux, and those of z/OS.
  let SometimesReserved = ["R15D", "R11D", "R4D", "R8D"];
}
