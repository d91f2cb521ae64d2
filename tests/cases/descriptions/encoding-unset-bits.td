// expect: warning unset-bits
include "encoding-toy.td"

def HALT : Word<3, (outs), (ins), "halt"> { let Inst{11...4} = 0; } // <- here
