// expect: error bad-register-set
// expect: error bad-register-set
// expect: error bad-register-set
// expect: error bad-register-set
// expect: error bad-register-set
// expect: error bad-register-set
// expect: error bad-register-set
// expect: error bad-field
// A set that uses a malformed one gets no error of its own.
include "../constraints/toy.td"

class Regs<dag members> : RegisterClass<"Toy", [i32], 32, members>;
def A : Regs<(add R0, imm8)>; // <- here
def B : Regs<(mul GPR, 2)>; // <- here
def C : Regs<(decimate GPR, 0)>; // <- here
def D : Regs<(sequence "R%s", 0, 3)>; // <- here
def E : Regs<(sequence "R%u", 0, 3, 0)>; // <- here
def F : Regs<(sequence "R%u", 0, 1000000000)>; // <- here
def Self0 : Regs<(sequence "Self%u", 0, 0)>; // <- here
def G : Regs<(add A, B)>;
def H : RegisterClass<"Toy", [], 32, (add R0)>; // <- here
