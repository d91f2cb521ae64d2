// expect: error sub-register-cycle
// An index covers itself, in a description that has no registers at all.
include "llvm/Target/Target.td"

def half : SubRegIndex<16>;
def whole : SubRegIndex<32> { let CoveringSubRegIndices = [half, whole]; } // <- here `whole`
def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
