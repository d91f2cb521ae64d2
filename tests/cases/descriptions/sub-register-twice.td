// expect: error bad-sub-registers
// R0 is a part of Q0, and a part of its other part.
include "../constraints/toy.td"

def whole : SubRegIndex<64>;
def Q0 : RegisterWithSubRegs<"q0", [P0, R0]> { let SubRegIndices = [whole, pair_hi]; } // <- here
