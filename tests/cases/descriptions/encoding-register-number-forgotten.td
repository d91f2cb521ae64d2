// expect: error register-encoding-clash
include "encoding-toy.td"

def F0 : Register<"f0">;
def F1 : Register<"f1">;
def FPR : Registers<(add F0, F1)>;
def FMOV : Binary<3, "fmov", FPR>; // <- here
