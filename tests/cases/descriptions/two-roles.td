// expect: ok
// A def may be of two classes that each stand for registers.
include "../constraints/toy.td"

def Both : RegisterClass<"Toy", [i32], 32, (add R0)>, CalleeSavedRegs<(add R1)>;
def Odd : Register<"odd">, CalleeSavedRegs<(add R1)>;
