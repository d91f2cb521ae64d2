// expect: error operand-bits-missing
include "encoding-toy.td"

// Bit 5 is written where bit 4 was meant.
def LIX : Constant<3, "lix"> { let Inst{4} = k{5}; } // <- here
