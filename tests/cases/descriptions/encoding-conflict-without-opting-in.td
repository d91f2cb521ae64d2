// expect: warning duplicate-encoding
#define NO_ENCODINGS
include "encoding-toy.td"

def SUB : Binary<1, "sub">; // <- here
