// expect: error encoding-size
include "encoding-toy.td"

def SUB : Binary<3, "sub"> { let Size = 4; } // <- here
