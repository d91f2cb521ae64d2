// Enough of x86-64 for a JIT, in AT&T's syntax.
//
// Each form has one size, so that its bytes are a pattern of bits: there is a REX prefix wherever a
// register is named, and an address always has a SIB byte and a displacement of 32 bits.

include "tdgen/Target.td"
include "tdgen/Encoding.td"
include "tdgen/Strict.td"

def X64InstrInfo : InstrInfo;
def X64 : Target { let InstructionSet = X64InstrInfo; }

def : TargetEncoding {
  let RegisterPrefix = "%";
  let ImmediatePrefix = "$";
}

//--- Registers ----------------------------------------------------------------------------------

defvar quads = ["RAX", "RCX", "RDX", "RBX", "RSP", "RBP", "RSI", "RDI",
                "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"];
defvar bytes = ["AL", "CL", "DL", "BL", "SPL", "BPL", "SIL", "DIL",
                "R8B", "R9B", "R10B", "R11B", "R12B", "R13B", "R14B", "R15B"];

def low8 : SubRegIndex<8>;
def FLAGS : Register<"flags">;

foreach n = 0...15 in let HWEncoding = n in {
  defvar byte = bytes[n];
  defvar quad = quads[n];
  def byte : Register<!tolower(byte)>;
  let SubRegIndices = [low8] in
  def quad : RegisterWithSubRegs<!tolower(quad), [!cast<Register>(byte)]>;
}

class Registers<ValueType type, list<string> names>
    : RegisterClass<"X64", [type], type.Size,
                    !dag(add, !foreach(name, names, !cast<Register>(name)), ?)>;

def GR8  : Registers<i8, bytes>;
def GR64 : Registers<i64, quads>;
// What the allocator hands out, and what can be the index of an address.
def NoSP : Registers<i64, !listremove(quads, ["RSP"])>;

// A class of one register fixes an operand to it, and needs no bits.
foreach name = ["RAX", "RCX", "RDX", "RSI", "RDI"] in
  def Only#name : Registers<i64, [name]>;

// The System V convention.
def CSR : CalleeSavedRegs<(add RBX, RBP, R12, R13, R14, R15)>;

//--- Operands -----------------------------------------------------------------------------------

let OperandType = "OPERAND_IMMEDIATE" in {
  def imm32 : Operand<i64>, SImm<32>;
  def imm64 : Operand<i64>, SImm<64>;
  def cond : Operand<i8>, UImm<4> {
    let Names = ["o", "no", "b", "ae", "e", "ne", "be", "a",
                 "s", "ns", "p", "np", "l", "ge", "le", "g"];
  }
  def scale : Operand<i8>, OperandEncoding { let Values = [1, 2, 4, 8]; let Prefix = ""; }
  def disp : Operand<i32>, SImm<32> { let Prefix = ""; }
}

// The number of RSP means "no index", which assemblers write as a register that is always 0.
def index : RegisterOperand<NoSP>, OperandEncoding {
  let Registers = !foreach(name, quads, !if(!eq(name, "RSP"), "-", name));
  let Names = [?, ?, ?, ?, "%riz"];
}

def mem : Operand<i64>, OperandEncoding {
  let MIOperandInfo = (ops GR64:$base, scale:$scale, index:$index, disp:$disp);
  let OperandType = "OPERAND_MEMORY";
  let Format = "$3($0,$2,$1)";
}

// A branch counts from its own end.
class Label<int size> : Operand<OtherVT>, SImm<32> {
  let OperandType = "OPERAND_PCREL";
  let PCUnit = 1;
  let PCOffset = size;
  let Prefix = "";
}
def jmpLabel : Label<5>;
def jccLabel : Label<6>;

//--- Forms --------------------------------------------------------------------------------------
// The lowest byte comes first in memory, so each `Inst` lists its bytes from the last to the first.

class X64Inst<dag results, dag inputs, string text, int size> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Size = size;
  let hasSideEffects = false;
}

// The fields of the ModRM byte, and the REX prefix that holds their high bits. An instruction sets
// `reg` and `rm` to its operands, or `reg` to an extension of its opcode.
class ModRM {
  bits<4> reg;
  bits<4> rm;
  bit isWide = true;
  bits<8> rex = {0b0100, isWide, reg{3}, 0, rm{3}};
  bits<8> modrm = {0b11, reg{2...0}, rm{2...0}};
}

class RegForm<bits<8> opcode, dag results, dag inputs, string text>
    : X64Inst<results, inputs, text, 3>, ModRM {
  bits<24> Inst = {modrm, opcode, rex};
}

// The same, with 0x0f before the opcode.
class EscapedForm<bits<8> opcode, dag results, dag inputs, string text>
    : X64Inst<results, inputs, text, 4>, ModRM {
  bits<32> Inst = {modrm, opcode, 0b00001111, rex};
}

class ImmForm<bits<4> extension, dag results, dag inputs, string text>
    : X64Inst<results, inputs, text, 7>, ModRM {
  bits<32> value;
  let reg = extension;
  bits<56> Inst = {value, modrm, 0b10000001, rex};
}

defvar address = (ins (mem $base, $scale, $index, $disp):$at);

class MemForm<bits<8> opcode, dag results, dag inputs, string text>
    : X64Inst<results, inputs, text, 8> {
  bits<4> value;
  bits<4> base;
  bits<2> scale;
  bits<4> index;
  bits<32> disp;
  bits<64> Inst = {disp,
                   scale, index{2...0}, base{2...0},
                   0b10, value{2...0}, 0b100,
                   opcode,
                   0b01001, value{3}, index{3}, base{3}};
}

class StackForm<bits<5> opcode, dag results, dag inputs, string text>
    : X64Inst<results, inputs, text, 2> {
  bits<4> value;
  bits<16> Inst = {opcode, value{2...0}, 0b0100000, value{3}};
  let Uses = [RSP];
  let Defs = [RSP];
}

//--- Moves --------------------------------------------------------------------------------------

let isMoveReg = true in
def MOVrr : RegForm<0x8b, (outs GR64:$dst), (ins GR64:$src), "movq $src, $dst"> {
  bits<4> dst; let reg = dst;
  bits<4> src; let rm = src;
}

let isReMaterializable = true in
def MOVri : X64Inst<(outs GR64:$dst), (ins imm64:$value), "movabsq $value, $dst", 10> {
  bits<4> dst;
  bits<64> value;
  bits<80> Inst = {value, 0b10111, dst{2...0}, 0b0100100, dst{3}};
}

def MOVZX : EscapedForm<0xb6, (outs GR64:$dst), (ins GR8:$src), "movzbq $src, $dst"> {
  bits<4> dst; let reg = dst;
  bits<4> src; let rm = src;
}

let mayLoad = true in {
  def LOAD : MemForm<0x8b, (outs GR64:$value), address, "movq $at, $value">;
  def POP : StackForm<0b01011, (outs GR64:$value), (ins), "popq $value">;
}

let mayStore = true in {
  def STORE : MemForm<0x89, (outs), !con(address, (ins GR64:$value)), "movq $value, $at">;
  def PUSH : StackForm<0b01010, (outs), (ins GR64:$value), "pushq $value">;
}

//--- Arithmetic ---------------------------------------------------------------------------------

// The first input is overwritten, so it shares its register with the result.
let Constraints = "$dst = $a", Defs = [FLAGS] in {
  multiclass Arithmetic<bits<3> number, string name> {
    def rr : RegForm<{0b00, number, 0b011}, (outs GR64:$dst), (ins GR64:$a, GR64:$b),
                     name#" $b, $dst"> {
      bits<4> dst; let reg = dst;
      bits<4> b;   let rm = b;
    }
    def ri : ImmForm<{0, number}, (outs GR64:$dst), (ins GR64:$a, imm32:$value),
                     name#" $value, $dst"> {
      bits<4> dst; let rm = dst;
    }
  }
  defm ADD : Arithmetic<0, "addq">;
  defm OR  : Arithmetic<1, "orq">;
  defm AND : Arithmetic<4, "andq">;
  defm SUB : Arithmetic<5, "subq">;
  defm XOR : Arithmetic<6, "xorq">;

  def IMUL : EscapedForm<0xaf, (outs GR64:$dst), (ins GR64:$a, GR64:$b), "imulq $b, $dst"> {
    bits<4> dst; let reg = dst;
    bits<4> b;   let rm = b;
  }

  class Shift<bits<4> extension, string name>
      : RegForm<0xd3, (outs GR64:$dst), (ins GR64:$a, OnlyRCX:$count), name#" %cl, $dst"> {
    let reg = extension;
    bits<4> dst; let rm = dst;
  }
  def SHL : Shift<4, "shlq">;
  def SAR : Shift<7, "sarq">;
}

// Two instructions as one. The first writes RDX before the second reads the divisor.
let Constraints = "@earlyclobber $remainder, $quotient = $dividend", Defs = [FLAGS] in
def IDIV : X64Inst<(outs OnlyRAX:$quotient, OnlyRDX:$remainder),
                   (ins OnlyRAX:$dividend, GR64:$divisor), "cqto; idivq $divisor", 5>, ModRM {
  let reg = 7;
  bits<4> divisor; let rm = divisor;
  bits<40> Inst = {modrm, 0b11110111, rex, 0b10011001, 0b01001000};
}

let Defs = [FLAGS], isCompare = true in {
  def CMPrr : RegForm<0x3b, (outs), (ins GR64:$a, GR64:$b), "cmpq $b, $a"> {
    bits<4> a; let reg = a;
    bits<4> b; let rm = b;
  }
  def CMPri : ImmForm<7, (outs), (ins GR64:$a, imm32:$value), "cmpq $value, $a"> {
    bits<4> a; let rm = a;
  }
}

let Uses = [FLAGS] in
def SETCC : X64Inst<(outs GR8:$dst), (ins cond:$when), "set$when $dst", 4>, ModRM {
  let isWide = false;
  let reg = 0;
  bits<4> dst; let rm = dst;
  bits<4> when;
  bits<32> Inst = {modrm, 0b1001, when, 0b00001111, rex};
}

//--- Control ------------------------------------------------------------------------------------

// Stands first in a function, and names its arguments.
let isPseudo = true, isMeta = true in
def ENTRY : X64Inst<(outs OnlyRDI:$memory, OnlyRSI:$a, OnlyRDX:$b), (ins), "", 0>;

let isCall = true, Uses = [RSP] in
def CALL : RegForm<0xff, (outs OnlyRAX:$result), (ins GR64:$callee, OnlyRDI:$a, OnlyRSI:$b),
                   "callq *$callee"> {
  let isWide = false;
  let reg = 2;
  bits<4> callee; let rm = callee;
}

let isTerminator = true in {
  let isBranch = true, isBarrier = true in
  def JMP : X64Inst<(outs), (ins jmpLabel:$to), "jmp $to", 5> {
    bits<32> to;
    bits<40> Inst = {to, 0b11101001};
  }

  let isBranch = true, Uses = [FLAGS] in
  def JCC : X64Inst<(outs), (ins cond:$when, jccLabel:$to), "j$when $to", 6> {
    bits<4> when;
    bits<32> to;
    bits<48> Inst = {to, 0b1000, when, 0b00001111};
  }

  let isReturn = true, isBarrier = true in
  def RET : X64Inst<(outs), (ins OnlyRAX:$result), "retq", 1> { bits<8> Inst = 0xc3; }
}

//--- What the verifier needs to know ------------------------------------------------------------

def : TargetFacts {
  let ReservedWithOverlaps = ["RSP"];
  let CalleeSaved = ["CSR"];
  let Jumps = ["JMP"];
  let ConditionalBranches = ["JCC"];
}

def : StrictFacts {
  let TakesNoReg = ["mem.index"];
  let Spills = ["STORE", "PUSH"];
  let Reloads = ["LOAD", "POP"];
}
