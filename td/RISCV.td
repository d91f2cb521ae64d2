// RISC-V: the 64-bit base instruction set with multiplication and division (RV64IM).
//
// Opcodes, registers and the order of operands are those of LLVM's RISC-V back end, so its MIR
// carries over.

include "tdgen/Target.td"
include "tdgen/MirOpcodes.td"

def RISCVInstrInfo : InstrInfo;
def RISCV : Target {
  let InstructionSet = RISCVInstrInfo;
  let AllowRegisterRenaming = 1;
}

//--- Registers ----------------------------------------------------------------------------------

defvar abiNames = ["zero", "ra", "sp",  "gp",  "tp", "t0", "t1", "t2",
                   "s0",   "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
                   "a6",   "a7", "s2",  "s3",  "s4", "s5", "s6", "s7",
                   "s8",   "s9", "s10", "s11", "t3", "t4", "t5", "t6"];

foreach n = 0...31 in
  def X#n : Register<"x"#n, [abiNames[n]]> {
    let HWEncoding = n;
    let isConstant = !eq(n, 0); // X0 reads as zero, whatever is written to it
  }

// The roles that the standard calling convention gives them.
defvar arguments   = (sequence "X%u", 10, 17);
defvar temporaries = (add X5, X6, X7, (sequence "X%u", 28, 31));
defvar saved       = (add X8, X9, (sequence "X%u", 18, 27));
defvar special     = (sequence "X%u", 0, 4);

class Registers<dag members> : RegisterClass<"RISCV", [i64], 64, members>;

// Those that cost nothing to use come first.
def GPR     : Registers<(add arguments, temporaries, saved, special)>;
def GPRNoX0 : Registers<(sub GPR, X0)>;

// The target of an indirect jump. A jump through X1 or X5 would be predicted as a return.
def GPRJALR : Registers<(sub GPR, special, X5)>;

// The target of a tail call, which must outlive the epilogue's restoring of saved registers.
def GPRTC : Registers<(sub GPRJALR, saved)>;

def CSR_ILP32_LP64 : CalleeSavedRegs<(add X1, saved)>;
def CSR_NoRegs     : CalleeSavedRegs<(add)>;

//--- Operands -----------------------------------------------------------------------------------

let OperandType = "OPERAND_IMMEDIATE" in {
  def simm12   : Operand<i64>;
  def uimm20   : Operand<i64>; // bits 12 to 31 of a value
  def uimm5    : Operand<i64>; // a shift count for 32 bits,
  def uimm6    : Operand<i64>; // and for 64
  def fencearg : Operand<i64>; // a set of input, output, read and write
}

let OperandType = "OPERAND_PCREL" in {
  def branch_target : Operand<OtherVT>; // within 4 KiB
  def jump_target   : Operand<OtherVT>; // within 1 MiB
}

def symbol : Operand<i64>;

// The base of an address.
def GPRMem : RegisterOperand<GPR> { let OperandType = "OPERAND_MEMORY"; }

//--- Instruction formats ------------------------------------------------------------------------

class RVInst<dag results, dag inputs, string text> : Instruction {
  let Namespace = "RISCV";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 4;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;
}

class RegReg<string name>
    : RVInst<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2), name#" $rd, $rs1, $rs2">;

class RegImm<string name>
    : RVInst<(outs GPR:$rd), (ins GPR:$rs1, simm12:$imm12), name#" $rd, $rs1, $imm12">;

class ShiftImm<string name, Operand count>
    : RVInst<(outs GPR:$rd), (ins GPR:$rs1, count:$shamt), name#" $rd, $rs1, $shamt">;

class Upper<string name> : RVInst<(outs GPR:$rd), (ins uimm20:$imm20), name#" $rd, $imm20">;

class Load<string name>
    : RVInst<(outs GPR:$rd), (ins GPRMem:$rs1, simm12:$imm12), name#" $rd, ${imm12}($rs1)"> {
  let mayLoad = true;
}

class Store<string name>
    : RVInst<(outs), (ins GPR:$rs2, GPRMem:$rs1, simm12:$imm12), name#" $rs2, ${imm12}($rs1)"> {
  let mayStore = true;
}

class Branch<string name>
    : RVInst<(outs), (ins GPR:$rs1, GPR:$rs2, branch_target:$imm12), name#" $rs1, $rs2, $imm12"> {
  let isBranch = true;
  let isTerminator = true;
}

class System<string text, dag inputs = (ins)> : RVInst<(outs), inputs, text> {
  let hasSideEffects = true;
}

// Mixins: list them after the format.
class Commutable { bit isCommutable = true; }
class Cheap {
  bit isAsCheapAsAMove = true;
  bit isReMaterializable = true;
}

//--- I: the base set ----------------------------------------------------------------------------

def LUI   : Upper<"lui">, Cheap;
def AUIPC : Upper<"auipc">;

def ADD  : RegReg<"add">, Commutable;
def SUB  : RegReg<"sub">;
def AND  : RegReg<"and">, Commutable;
def OR   : RegReg<"or">,  Commutable;
def XOR  : RegReg<"xor">, Commutable;
def SLL  : RegReg<"sll">;
def SRL  : RegReg<"srl">;
def SRA  : RegReg<"sra">;
def SLT  : RegReg<"slt">;
def SLTU : RegReg<"sltu">;

def ADDI  : RegImm<"addi">, Cheap;
def ANDI  : RegImm<"andi">;
def ORI   : RegImm<"ori">,  Cheap;
def XORI  : RegImm<"xori">, Cheap;
def SLTI  : RegImm<"slti">;
def SLTIU : RegImm<"sltiu">;
def SLLI  : ShiftImm<"slli", uimm6>;
def SRLI  : ShiftImm<"srli", uimm6>;
def SRAI  : ShiftImm<"srai", uimm6>;

// The W forms work on the low 32 bits, and extend the sign of the result.
def ADDW  : RegReg<"addw">, Commutable;
def SUBW  : RegReg<"subw">;
def SLLW  : RegReg<"sllw">;
def SRLW  : RegReg<"srlw">;
def SRAW  : RegReg<"sraw">;
def ADDIW : RegImm<"addiw">;
def SLLIW : ShiftImm<"slliw", uimm5>;
def SRLIW : ShiftImm<"srliw", uimm5>;
def SRAIW : ShiftImm<"sraiw", uimm5>;

def LB  : Load<"lb">;
def LH  : Load<"lh">;
def LW  : Load<"lw">;
def LD  : Load<"ld">;
def LBU : Load<"lbu">;
def LHU : Load<"lhu">;
def LWU : Load<"lwu">;

def SB : Store<"sb">;
def SH : Store<"sh">;
def SW : Store<"sw">;
def SD : Store<"sd">;

def BEQ  : Branch<"beq">;
def BNE  : Branch<"bne">;
def BLT  : Branch<"blt">;
def BGE  : Branch<"bge">;
def BLTU : Branch<"bltu">;
def BGEU : Branch<"bgeu">;

// Whether these jump, call or return depends on their registers, so they have none of those
// flags. A back end uses the pseudo-instructions below until it emits code.
def JAL  : RVInst<(outs GPR:$rd), (ins jump_target:$imm20), "jal $rd, $imm20">;
def JALR : RVInst<(outs GPR:$rd), (ins GPR:$rs1, simm12:$imm12), "jalr $rd, ${imm12}($rs1)">;

def FENCE     : System<"fence $pred, $succ", (ins fencearg:$pred, fencearg:$succ)>;
def FENCE_TSO : System<"fence.tso">;
def FENCE_I   : System<"fence.i">;
def ECALL     : System<"ecall">;
let isTrap = true in {
  def EBREAK : System<"ebreak">;
  def UNIMP  : System<"unimp">;
}

//--- M: multiplication and division -------------------------------------------------------------

def MUL    : RegReg<"mul">,   Commutable;
def MULH   : RegReg<"mulh">,  Commutable;
def MULHU  : RegReg<"mulhu">, Commutable;
def MULHSU : RegReg<"mulhsu">; // signed times unsigned, so the order matters
def DIV    : RegReg<"div">;
def DIVU   : RegReg<"divu">;
def REM    : RegReg<"rem">;
def REMU   : RegReg<"remu">;

def MULW  : RegReg<"mulw">, Commutable;
def DIVW  : RegReg<"divw">;
def DIVUW : RegReg<"divuw">;
def REMW  : RegReg<"remw">;
def REMUW : RegReg<"remuw">;

//--- Pseudo-instructions ------------------------------------------------------------------------

// `words` is the most instructions that it can expand to.
class RVPseudo<dag results, dag inputs, string text = "", int words = 1>
    : RVInst<results, inputs, text> {
  let isPseudo = true;
  let Size = !mul(words, 4);
}

let isBranch = true, isTerminator = true, isBarrier = true in {
  def PseudoBR : RVPseudo<(outs), (ins jump_target:$imm20), "j $imm20">;

  // For a longer distance, with $rd as scratch.
  def PseudoJump : RVPseudo<(outs GPR:$rd), (ins symbol:$target), "jump $target, $rd", words = 2>;

  let isIndirectBranch = true in
  def PseudoBRIND : RVPseudo<(outs), (ins GPRJALR:$rs1, simm12:$imm12), "jr ${imm12}($rs1)">;
}

// A call writes the return address to X1. Its register mask tells what else it clobbers.
let isCall = true, Defs = [X1] in {
  def PseudoCALL         : RVPseudo<(outs), (ins symbol:$func), "call $func", words = 2>;
  def PseudoCALLIndirect : RVPseudo<(outs), (ins GPRJALR:$rs1), "jalr $rs1">;
}

let isReturn = true, isTerminator = true, isBarrier = true in {
  def PseudoRET : RVPseudo<(outs), (ins), "ret">;

  let isCall = true, Uses = [X2] in {
    def PseudoTAIL         : RVPseudo<(outs), (ins symbol:$dst), "tail $dst", words = 2>;
    def PseudoTAILIndirect : RVPseudo<(outs), (ins GPRTC:$rs1), "jr $rs1">;
  }
}

// These two enclose a call and the set-up of its arguments.
let Uses = [X2], Defs = [X2] in {
  def ADJCALLSTACKDOWN : RVPseudo<(outs), (ins i32imm:$amt1, i32imm:$amt2)>;
  def ADJCALLSTACKUP   : RVPseudo<(outs), (ins i32imm:$amt1, i32imm:$amt2)>;
}

def PseudoLI : RVPseudo<(outs GPR:$rd), (ins i64imm:$imm), "li $rd, $imm", words = 8>;

// The address of a symbol: absolute, relative to the code, or from the global offset table.
let isReMaterializable = true in
def PseudoMovAddr : RVPseudo<(outs GPR:$dst), (ins uimm20:$hi, simm12:$lo), words = 2>;
def PseudoLLA : RVPseudo<(outs GPR:$dst), (ins symbol:$src), "lla $dst, $src", words = 2>;
let mayLoad = true in
def PseudoLGA : RVPseudo<(outs GPR:$dst), (ins symbol:$src), "lga $dst, $src", words = 2>;

//--- Facts for the verifier ---------------------------------------------------------------------

def : TargetFacts {
  let Reserved = ["X2", "X3", "X4"];    // the stack, global and thread pointers
  let SometimesReserved = ["X8", "X9"]; // the frame and base pointers
  let CalleeSaved = ["CSR_ILP32_LP64"];
  let Jumps = ["PseudoBR"];
  let ConditionalBranches = ["B{EQ,NE,LT,GE,LTU,GEU}"];
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
}
