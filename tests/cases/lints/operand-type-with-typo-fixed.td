// expect: ok
include "../constraints/toy.td"

// A type of the target's own is no slip.
def shamt : Operand<i32> { let OperandType = "OPERAND_SHIFT_AMOUNT"; }
def simm12 : Operand<i32> {
  let OperandType = "OPERAND_IMMEDIATE";
}
def SLLI : ToyInst<(outs GPR:$d), (ins GPR:$a, shamt:$k), "slli $d, $a, $k">;
def ADDI : ToyInst<(outs GPR:$d), (ins GPR:$a, simm12:$k), "addi $d, $a, $k">;
def XORI : ToyInst<(outs GPR:$d), (ins GPR:$a, simm12:$k), "xori $d, $a, $k">;
