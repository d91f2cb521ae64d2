// expect: error bad-sub-registers
// expect: error bad-sub-registers
// expect: error bad-sub-registers
// expect: error bad-sub-registers
include "../constraints/toy.td"

def Q0 : RegisterWithSubRegs<"q0", [R0, R1]>; // <- here
def Q1 : RegisterWithSubRegs<"q1", [R0, R1]> { let SubRegIndices = [pair_lo, pair_lo]; } // <- here
def lone : SubRegIndex<16> { let ComposedOf = [pair_hi]; } // <- here
def Singles : RegisterTuples<[pair_lo], [(add GPR)]>; // <- here
