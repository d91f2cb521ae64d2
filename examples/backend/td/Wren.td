// Wren, an imaginary machine with few registers and every kind of operand constraint.

include "tdgen/Target.td"

def WrenInstrInfo : InstrInfo;
def Wren : Target { let InstructionSet = WrenInstrInfo; }

//--- Registers ----------------------------------------------------------------------------------

foreach n = 0...6 in def R#n : Register<"r"#n> { let HWEncoding = n; }
foreach n = 0...3 in def F#n : Register<"f"#n> { let HWEncoding = n; }
def SP    : Register<"sp"> { let HWEncoding = 7; }
def FLAGS : Register<"flags">;

def GPR : RegisterClass<"Wren", [i64], 64, (sequence "R%u", 0, 6)>;
def FPR : RegisterClass<"Wren", [f64], 64, (sequence "F%u", 0, 3)>;

// A class of one register fixes an operand to it.
def Dividend : RegisterClass<"Wren", [i64], 64, (add R0)>;
def Count    : RegisterClass<"Wren", [i64], 64, (add R1)>;

def CSR : CalleeSavedRegs<(add R5, R6, F3)>;

//--- Instructions -------------------------------------------------------------------------------

def block  : Operand<OtherVT> { let OperandType = "OPERAND_PCREL"; }
def callee : Operand<iPTR>    { let OperandType = "OPERAND_PCREL"; }
def slot   : Operand<iPTR>    { let OperandType = "OPERAND_MEMORY"; }

class WrenInst<dag results, dag inputs, string text, string constraints = ""> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Constraints = constraints;
  let hasSideEffects = false;
}

def LI   : WrenInst<(outs GPR:$d), (ins i64imm:$k), "li $d, $k">;
def ITOF : WrenInst<(outs FPR:$d), (ins GPR:$a), "itof $d, $a">;
def FTOI : WrenInst<(outs GPR:$d), (ins FPR:$a), "ftoi $d, $a">;
def FADD : WrenInst<(outs FPR:$d), (ins FPR:$a, FPR:$b), "fadd $d, $a, $b">;

let Defs = [FLAGS] in {
  // A tie.
  def ADD : WrenInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add $d, $b", "$d = $a">;
  def SUB : WrenInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "sub $d, $b", "$d = $a">;

  // A tie, and an input in a fixed register.
  def SHL : WrenInst<(outs GPR:$d), (ins GPR:$a, Count:$n), "shl $d, $n", "$d = $a">;
}

// An early clobber: the product builds up in $d while the factors are still being read.
def MUL : WrenInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "mul $d, $a, $b", "@earlyclobber $d">;

// Both, on one result. The immediate makes the tied input's position differ from its position
// among the registers.
def MAC : WrenInst<(outs GPR:$d), (ins GPR:$a, i64imm:$k, GPR:$sum), "mac $d, $a, $k",
                   "@earlyclobber $d, $d = $sum">;

// A tie to a fixed register. The remainder lands in R2, wanted or not.
let Defs = [R2, FLAGS] in
def DIV : WrenInst<(outs Dividend:$q), (ins Dividend:$a, GPR:$b), "div $b", "$q = $a">;

// Two results: the value, and the pointer after it has been stepped.
let mayLoad = true in
def LOADINC : WrenInst<(outs GPR:$v, GPR:$next), (ins GPR:$p), "load $v, [$p+]",
                       "@earlyclobber $v, $next = $p">;

// What the register allocator inserts.
multiclass Moves<RegisterClass regs> {
  def MOV : WrenInst<(outs regs:$d), (ins regs:$a), "mov $d, $a"> { let isMoveReg = true; }
  def SPILL : WrenInst<(outs), (ins regs:$a, slot:$s), "store $a, $s"> { let mayStore = true; }
  def RELOAD : WrenInst<(outs regs:$d), (ins slot:$s), "load $d, $s"> { let mayLoad = true; }
}
defm "" : Moves<GPR>;
defm F  : Moves<FPR>;

// Stands first in a function, and defines its arguments.
let isPseudo = true, isMeta = true in
def ENTER : WrenInst<(outs), (ins), "">;

let isCall = true, Uses = [SP] in
def CALL : WrenInst<(outs), (ins callee:$f), "call $f">;

let isTerminator = true, isBarrier = true in {
  let isBranch = true in {
    def JMP : WrenInst<(outs), (ins block:$to), "jmp $to">;
    def BRZ : WrenInst<(outs), (ins GPR:$a, block:$zero, block:$other), "brz $a, $zero, $other">;
  }
  let isReturn = true in
  def RET : WrenInst<(outs), (ins), "ret">;
}

def : TargetFacts {
  let Reserved = ["SP"];
  let Jumps = ["JMP"];
}
