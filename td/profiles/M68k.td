// The verifier's facts for LLVM's M68k target.

include "tdgen/Facts.td"

def : TargetFacts {
  let PCRelativeRegisters = true;
}
