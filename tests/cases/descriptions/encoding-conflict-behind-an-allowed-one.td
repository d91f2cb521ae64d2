// expect: error duplicate-encoding
include "encoding-toy.td"

// The first is excused from both its pairs, but the other two are not from theirs.
def SUB : Binary<3, "sub"> { let AllowedRules = ["duplicate-encoding"]; }
def AND : Binary<3, "and">;
def XOR : Binary<3, "xor">; // <- here `XOR`
