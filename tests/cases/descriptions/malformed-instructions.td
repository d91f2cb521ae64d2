// expect: error bad-field
// expect: error bad-field
// expect: error bad-field
// expect: error bad-field
// expect: error bad-field
// expect: error bad-operand
// expect: error bad-operand
// expect: error bad-operand
// expect: error bad-operand
// expect: error bad-operand
// expect: error bad-operand
// Every malformed instruction is reported in one run.
include "../constraints/toy.td"

def A : Instruction { let InOperandList = (ins); } // <- here `A`
def B : ToyInst<(ins GPR:$d), (ins), "">; // <- here
def C : ToyInst<(outs), (ins), ""> { let Size = -4; } // <- here
def D : ToyInst<(outs), (ins), ""> { let TSFlags{3} = ?; } // <- here
def E : ToyInst<(outs), (ins), ""> { let isCall = ?; } // <- here `isCall = ?`
def F : ToyInst<(outs R0:$d), (ins), "">; // <- here `R0:$d`
def G : ToyInst<(outs), (ins 7:$k, $bare), "">; // <- here `7:$k` <- here `$bare`
def H : ToyInst<(outs), (ins (addr $b):$where), "">; // <- here
def I : ToyInst<(outs), (ins (addr GPR:$b, $k):$where), "">; // <- here
def odd : Operand<i32> { let MIOperandInfo = (ops GPR:$base, "text":$k); } // <- here
def J : ToyInst<(outs), (ins odd:$where), "">;
