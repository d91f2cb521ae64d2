// expect: warning duplicate-syntax
include "encoding-toy.td"

def ADDI : Binary<3, "add", u4>; // its last operand tells it from ADD
def SUB  : Binary<4, "add">; // <- here
