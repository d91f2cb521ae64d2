// expect: error range-exceeds-field
include "encoding-toy.td"

def count  : Number, UImm<4> { let Min = 1; let Max = 16; let Bias = 1; }
def places : Number, UImm<4> { let Min = 1; let Max = 16; }
def SHL : Binary<3, "shl", count>;
def SHR : Binary<4, "shr", places>; // <- here
