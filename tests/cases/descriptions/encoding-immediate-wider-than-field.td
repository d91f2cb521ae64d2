// expect: error operand-bits-missing
include "encoding-toy.td"

def ADDI : Binary<3, "addi", s8>; // <- here
