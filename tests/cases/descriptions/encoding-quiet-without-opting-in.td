// expect: ok
#define NO_ENCODINGS
include "encoding-toy.td"

// With encodings, each of these would be reported.
def SUB  : Binary<3, "sub"> { let Size = 0; }
def ADDI : Binary<4, "addi", s8>;
def HALT : Word<5, (outs), (ins), "halt">;
