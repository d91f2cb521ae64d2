// expect: warning empty-operand-class
include "../constraints/toy.td"

// An empty class that no operand uses is harmless.
def Unused : RegisterClass<"Toy", [i32], 32, (sub LowGPR, GPR)>;
def OddHigh : RegisterClass<"Toy", [i32], 32, (sub HighGPR, GPR)>;
def SWAP : ToyInst<(outs GPR:$d), (ins OddHigh:$a), "swap $d, $a">; // <- here
