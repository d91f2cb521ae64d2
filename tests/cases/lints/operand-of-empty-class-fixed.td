// expect: ok
include "../constraints/toy.td"

// An empty class that no operand uses is harmless.
def Unused : RegisterClass<"Toy", [i32], 32, (sub LowGPR, GPR)>;
def OddHigh : RegisterClass<"Toy", [i32], 32, (sub HighGPR, EvenGPR)>;
def SWAP : ToyInst<(outs GPR:$d), (ins OddHigh:$a), "swap $d, $a">;
