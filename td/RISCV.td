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

//--- Encodings ------------------------------------------------------------------------------------

// They must be asked for, since their names could clash with those of a description that includes
// this file. That is also why they are a table apart, where each instruction finds its row by name.
#ifdef TDGEN_ENCODINGS
include "tdgen/Encoding.td"

def : TargetEncoding;

def : SImm<12> { let AppliesTo = ["simm12"]; }
def : UImm<20> { let AppliesTo = ["uimm20"]; }
def : UImm<5>  { let AppliesTo = ["uimm5"]; }
def : UImm<6>  { let AppliesTo = ["uimm6"]; }
def : SImm<13> { let AppliesTo = ["branch_target"]; let PCUnit = 1; }
def : SImm<21> { let AppliesTo = ["jump_target"];   let PCUnit = 1; }
def : UImm<4> {
  let AppliesTo = ["fencearg"];
  let Names = ["0", "w",  "r",  "rw",  "o",  "ow",  "or",  "orw",
               "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"];
}

// A row: the format of an instruction, and its word with zeros for the operands.
class Code<string format, bits<32> word> {
  string Format = format;
  bits<32> Word = word;
}
def NoCode : Code<"none", 0>;

// In a class of its own, `!exists` is answered early enough for `Inst` to be left unset.
class RowOf<string name> {
  Code Row = !if(!exists<Code>(name#"_code"), !cast<Code>(name#"_code"), NoCode);
}

// Gives `Inst` to the instruction NAME, from the row NAME_code.
class Encoded {
  defvar row = RowOf<NAME>.Row;
  defvar format = row.Format;
  defvar funct7 = row.Word{31...25};
  defvar funct3 = row.Word{14...12};
  defvar opcode = row.Word{6...0};

  // The fields, named after the operands. A distance has one more bit: its lowest, which is 0.
  bits<5> rd; bits<5> rs1; bits<5> rs2;
  bits<13> imm12; bits<21> imm20; bits<6> shamt; bits<4> pred; bits<4> succ;

  bits<32> Inst = !cond(
    !eq(format, "R"):       {funct7, rs2,                   rs1, funct3, rd, opcode},
    !eq(format, "I"):       {imm12{11...0},                 rs1, funct3, rd, opcode},
    !eq(format, "shift"):   {funct7{6...1}, shamt,          rs1, funct3, rd, opcode},
    !eq(format, "shift32"): {funct7, shamt{4...0},          rs1, funct3, rd, opcode},
    !eq(format, "U"):       {imm20{19...0},                              rd, opcode},
    !eq(format, "J"):       {imm20{20, 10...1, 11, 19...12},             rd, opcode},
    !eq(format, "S"):       {imm12{11...5},     rs2, rs1, funct3, imm12{4...0},     opcode},
    !eq(format, "B"):       {imm12{12, 10...5}, rs2, rs1, funct3, imm12{4...1, 11}, opcode},
    !eq(format, "fence"):   {0b0000, pred, succ, row.Word{19...0}},
    !eq(format, "fixed"):   row.Word,
    !eq(format, "none"):    ?);
}

class Op<string format, bits<7> opcode, bits<3> funct3 = 0, bits<7> funct7 = 0>
    : Code<format, {funct7, 0b00000, 0b00000, funct3, 0b00000, opcode}>;

// The major opcodes that several instructions share.
defvar LOAD      = 0b0000011;
defvar OP_IMM    = 0b0010011;
defvar OP_IMM_32 = 0b0011011;
defvar STORE     = 0b0100011;
defvar OP        = 0b0110011;
defvar OP_32     = 0b0111011;
defvar BRANCH    = 0b1100011;

def LUI_code   : Op<"U", 0b0110111>;
def AUIPC_code : Op<"U", 0b0010111>;
def JAL_code   : Op<"J", 0b1101111>;
def JALR_code  : Op<"I", 0b1100111>;

def ADD_code  : Op<"R", OP, 0b000>;
def SUB_code  : Op<"R", OP, 0b000, 0b0100000>;
def SLL_code  : Op<"R", OP, 0b001>;
def SLT_code  : Op<"R", OP, 0b010>;
def SLTU_code : Op<"R", OP, 0b011>;
def XOR_code  : Op<"R", OP, 0b100>;
def SRL_code  : Op<"R", OP, 0b101>;
def SRA_code  : Op<"R", OP, 0b101, 0b0100000>;
def OR_code   : Op<"R", OP, 0b110>;
def AND_code  : Op<"R", OP, 0b111>;

def ADDI_code  : Op<"I",     OP_IMM, 0b000>;
def SLLI_code  : Op<"shift", OP_IMM, 0b001>;
def SLTI_code  : Op<"I",     OP_IMM, 0b010>;
def SLTIU_code : Op<"I",     OP_IMM, 0b011>;
def XORI_code  : Op<"I",     OP_IMM, 0b100>;
def SRLI_code  : Op<"shift", OP_IMM, 0b101>;
def SRAI_code  : Op<"shift", OP_IMM, 0b101, 0b0100000>;
def ORI_code   : Op<"I",     OP_IMM, 0b110>;
def ANDI_code  : Op<"I",     OP_IMM, 0b111>;

def ADDW_code  : Op<"R",       OP_32,     0b000>;
def SUBW_code  : Op<"R",       OP_32,     0b000, 0b0100000>;
def SLLW_code  : Op<"R",       OP_32,     0b001>;
def SRLW_code  : Op<"R",       OP_32,     0b101>;
def SRAW_code  : Op<"R",       OP_32,     0b101, 0b0100000>;
def ADDIW_code : Op<"I",       OP_IMM_32, 0b000>;
def SLLIW_code : Op<"shift32", OP_IMM_32, 0b001>;
def SRLIW_code : Op<"shift32", OP_IMM_32, 0b101>;
def SRAIW_code : Op<"shift32", OP_IMM_32, 0b101, 0b0100000>;

// Rows that differ only in funct3, which is the position of the name.
multiclass ByFunct3<string format, bits<7> opcode, bits<7> funct7, list<string> names> {
  foreach funct3 = !range(names) in
    if !ne(names[funct3], "") then
      def NAME#names[funct3]#"_code" : Op<format, opcode, funct3, funct7>;
}
defm "" : ByFunct3<"I", LOAD,   0, ["LB", "LH", "LW", "LD", "LBU", "LHU", "LWU"]>;
defm "" : ByFunct3<"S", STORE,  0, ["SB", "SH", "SW", "SD"]>;
defm "" : ByFunct3<"B", BRANCH, 0, ["BEQ", "BNE", "", "", "BLT", "BGE", "BLTU", "BGEU"]>;
defm "" : ByFunct3<"R", OP,     1, ["MUL", "MULH", "MULHSU", "MULHU",
                                    "DIV", "DIVU", "REM", "REMU"]>;
defm "" : ByFunct3<"R", OP_32,  1, ["MULW", "", "", "", "DIVW", "DIVUW", "REMW", "REMUW"]>;

def FENCE_code     : Code<"fence", 0x0000000f>;
def FENCE_TSO_code : Code<"fixed", 0x8330000f>;
def FENCE_I_code   : Code<"fixed", 0x0000100f>;
def ECALL_code     : Code<"fixed", 0x00000073>;
def EBREAK_code    : Code<"fixed", 0x00100073>;
def UNIMP_code     : Code<"fixed", 0xc0001073>; // a write to the cycle counter, which must trap
#endif

//--- Instruction formats ------------------------------------------------------------------------

class RVInst<dag results, dag inputs, string text> : Instruction
#ifdef TDGEN_ENCODINGS
    , Encoded
#endif
{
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
