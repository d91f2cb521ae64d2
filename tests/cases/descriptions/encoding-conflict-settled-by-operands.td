// expect: ok
include "encoding-toy.td"

// No register is in both classes, so no word is both instructions.
def Zero : Registers<(add R0)>;
def LUI  : Constant<3, "lui", NotZero>;
def HINT : Constant<3, "hint", Zero>;
