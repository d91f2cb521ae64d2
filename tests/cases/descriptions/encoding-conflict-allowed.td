// expect: ok
include "encoding-toy.td"

def SUB : Binary<1, "sub"> { let AllowedRules = ["duplicate-encoding"]; }
