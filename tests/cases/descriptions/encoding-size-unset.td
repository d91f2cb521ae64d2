// expect: error encoding-size
include "encoding-toy.td"

def SUB : Binary<3, "sub"> { let Size = 0; } // <- here
