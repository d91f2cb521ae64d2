// expect: error duplicate-encoding
include "encoding-toy.td"

def SUB : Binary<1, "sub">; // <- here
