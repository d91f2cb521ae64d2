// AVR, the 8-bit microcontrollers: the whole instruction set, and the pseudo-instructions that
// work on 16-bit pairs of registers.
//
// Opcodes, registers and the order of operands are those of LLVM's AVR back end, so its MIR
// carries over. An opcode is a mnemonic followed by its operands: Rd and Rr are registers, K is a
// constant, k an address in the code, A an I/O port, b a bit and Q a displacement. Pi and Pd mark
// a post-increment and a pre-decrement, and W a word.

include "tdgen/Target.td"
include "tdgen/MirOpcodes.td"

def AVRInstrInfo : InstrInfo;
def AVR : Target { let InstructionSet = AVRInstrInfo; }

//--- Registers ----------------------------------------------------------------------------------

def sub_lo : SubRegIndex<8>;
def sub_hi : SubRegIndex<8, 8>;

class Pair<string text, Register low, Register high> : RegisterWithSubRegs<text, [low, high]> {
  let SubRegIndices = [sub_lo, sub_hi];
  let CoveredBySubRegs = true;
  let HWEncoding = low.HWEncoding;
}

foreach n = 0...31 in
  def R#n : Register<"r"#n> { let HWEncoding = n; }

// R1R0 to R31R30. The hardware knows only the pairs that start at an even register, but the
// calling convention can also leave a word in those from R10R9 to R26R25.
foreach low = !range(0, 32, 2) # !range(9, 27, 2) in {
  defvar high = !add(low, 1);
  def R#high#"R"#low
      : Pair<"r"#high#":r"#low, !cast<Register>("R"#low), !cast<Register>("R"#high)>;
}

// The stack pointer and the flags are I/O ports, and their numbers here are port addresses.
def SPL  : Register<"SPL">  { let HWEncoding = 0x3d; }
def SPH  : Register<"SPH">  { let HWEncoding = 0x3e; }
def SREG : Register<"SREG"> { let HWEncoding = 0x3f; }
def SP   : Pair<"SP", SPL, SPH>;

// The three pointers.
defvar X = R27R26;
defvar Y = R29R28;
defvar Z = R31R30;

class Bytes<dag members> : RegisterClass<"AVR", [i8], 8, members>;
class Words<dag members> : RegisterClass<"AVR", [i16], 8, members>;

// The order is: those that a call clobbers anyway, those that must be saved, then the scratch
// register R0 and R1, which holds zero.
def GPR8   : Bytes<(add R24, R25, (sequence "R%u", 18, 23), R30, R31, R26, R27,
                        R28, R29, (sequence "R%u", 17, 2), R0, R1)>;
def GPR8lo : Bytes<(and GPR8, (sequence "R%u", 0, 15))>;
def LD8    : Bytes<(sub GPR8, GPR8lo)>;        // can be combined with a constant
def LD8lo  : Bytes<(sequence "R%u", 23, 16)>;  // can be multiplied as fractions
def CCR    : Bytes<(add SREG)>;

def DLDREGS     : Words<(add R25R24, R19R18, R21R20, R23R22, Z, X, Y, R17R16)>; // pairs of LD8
def DREGSlo     : Words<(add R15R14, R13R12, R11R10, R9R8, R7R6, R5R4, R3R2, R1R0)>;
def DREGSLD8lo  : Words<(add R19R18, R21R20, R23R22, R17R16)>;
def DREGSMOVW   : Words<(add DLDREGS, DREGSlo)>; // the even pairs
def DREGS       : Words<(add DREGSMOVW, R26R25, R24R23, R22R21, R20R19, R18R17, R16R15, R14R13,
                             R12R11, R10R9)>;
def IWREGS      : Words<(add R25R24, Z, X, Y)>;  // ADIW and SBIW work on these
def PTRREGS     : Words<(add X, Y, Z)>;
def PTRDISPREGS : Words<(add Z, Y)>;             // can have a displacement
def ZREG        : Words<(add Z)>;                // can address program memory
def GPRSP       : Words<(add SP)>;

// Tiny cores have only R16 to R31.
def CSR_Normal         : CalleeSavedRegs<(add R29, R28, (sequence "R%u", 17, 2))>;
def CSR_NormalTiny     : CalleeSavedRegs<(add R29, R28, R19, R18)>;
def CSR_Interrupts     : CalleeSavedRegs<(sequence "R%u", 31, 2)>;
def CSR_InterruptsTiny : CalleeSavedRegs<(sequence "R%u", 31, 18)>;

//--- Operands -----------------------------------------------------------------------------------

// Each of these may be a number or a symbol.
def imm6  : Operand<i16>;
def imm7  : Operand<i16>;
def imm8  : Operand<i8>;
def imm16 : Operand<i16>;
def port  : Operand<i8>;
def label : Operand<OtherVT>;

class Displaced<RegisterClass bases> : Operand<i16> {
  let MIOperandInfo = (ops bases:$base, i16imm:$offset);
  let OperandType = "OPERAND_MEMORY";
}
def memri  : Displaced<PTRDISPREGS>;
def memspi : Displaced<GPRSP>;

//--- Encodings ------------------------------------------------------------------------------------

// They must be asked for, since their names could clash with those of a description that includes
// this file. That is also why they are a table apart, where each instruction finds its row by name.
#ifdef TDGEN_ENCODINGS
include "tdgen/Encoding.td"

// The tiny cores have a short `lds` and `sts`, in the place of some forms of `ldd` and `std`.
def tiny : Predicate<"">;
def : TargetEncoding { let Namespaces = ["Tiny if tiny", ""]; }

def : UImm<6>  { let AppliesTo = ["imm6"]; }
def : UImm<8>  { let AppliesTo = ["imm8"]; let EitherSign = true; }
def : UImm<16> { let AppliesTo = ["imm16"]; }

// The seven bits reach the addresses from 0x40 to 0xbf. The machine has bit 6 below bits 5 and 4,
// where llvm-mc 22 puts it above them.
def : OperandEncoding {
  let AppliesTo = ["imm7"];
  let Values = !range(0x80, 0xc0) # !range(0x40, 0x80);
}

// A place in the code counts bytes. It is written `.+4`, from the next instruction, or is absolute.
def : OperandEncoding {
  let AppliesTo = ["label"];
  let Instructions = ["BR*k", "R{JMP,CALL}k"];
  let Signed = true;
  let PCUnit = 1;
  let PCOffset = 2;
  let Prefix = ".";
  let Style = "+d";
}

// A pair is written as its low register. `movw` takes only the even ones.
defvar evens = !range(0, 32, 2);
def : OperandEncoding {
  let AppliesTo = ["DREGS"];
  let Registers = !foreach(low, evens, "R"#!add(low, 1)#"R"#low);
  let Names = !foreach(low, evens, "r"#low);
}
def : OperandEncoding {
  let AppliesTo = ["IWREGS"];
  let Registers = ["R25R24", "R27R26", "R29R28", "R31R30"];
  let Names = ["r24", "r26", "r28", "r30"];
}

// As a pointer it is written X, Y or Z, and each kind of access numbers those in its own way.
class Pointers<list<string> letters> : OperandEncoding {
  let Registers = !foreach(letter, letters,
      !subst("X", "R27R26", !subst("Y", "R29R28", !subst("Z", "R31R30", letter))));
  let Names = letters;
}
def : Pointers<["Z"]>               { let AppliesTo = ["ZREG"]; }
def : Pointers<["Z", "Y"]>          { let AppliesTo = ["PTRDISPREGS"]; }
def : Pointers<["Z", "", "Y", "X"]> { let AppliesTo = ["PTRREGS"]; }
def : Pointers<["Z", "", "Y", "", "", "", "", "X"]> {
  let AppliesTo = ["PTRREGS"];
  let Instructions = ["LDRdPtr", "STPtrRr"];
}
def : OperandEncoding {
  let AppliesTo = ["memri"];
  let Bits = [[6, 6], [5, 0]];
  let Format = "$0+$1";
}

// The step of a pointer follows from the opcode.
def : OperandEncoding { let Instructions = ["STPtrPiRr"]; let Slot = "$offs"; let Values = [1]; }
def : OperandEncoding { let Instructions = ["STPtrPdRr"]; let Slot = "$offs"; let Values = [-1]; }

// A row: the operands of an instruction, and its first word with zeros for them.
class Code<string format, bits<16> word> {
  string Format = format;
  bits<16> Word = word;

  string DecoderNamespace = "";
  list<string> AllowedRules = [];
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
  defvar op = row.Word;

  // The fields, named after the operands. A format with a register field of four or three bits
  // leaves out the highest, which are the same for all of its class.
  bits<5> rd; bits<8> rr; bits<5> reg; bits<3> ptrreg; bits<7> memri;
  bits<23> k; bits<6> A; bits<5> addr; bits<3> b; bits<3> s;

  bits<32> Inst;
  let Inst{15...0} = !cond(
    !eq(format, "fixed"):     op,
    !eq(format, "Rd"):        {op{15...9}, rd, op{3...0}},
    !eq(format, "Rd, Rr"):    {op{15...10}, rr{4}, rd, rr{3...0}},
    !eq(format, "Rd4, Rr4"):  {op{15...8}, rd{3...0}, rr{3...0}},
    !eq(format, "Rd3, Rr3"):  {op{15...7}, rd{2...0}, op{3}, rr{2...0}},
    !eq(format, "Rd4, K"):    {op{15...12}, k{7...4}, rd{3...0}, k{3...0}},
    !eq(format, "compare K"): {op{15...12}, rr{7...4}, rd{3...0}, rr{3...0}},
    !eq(format, "Rd2, K"):    {op{15...8}, k{5...4}, rd{1...0}, k{3...0}},
    !eq(format, "K"):         {op{15...8}, k{3...0}, op{3...0}},
    !eq(format, "s"):         {op{15...7}, s, op{3...0}},
    !eq(format, "Rd, b"):     {op{15...9}, rd, 0, b},
    !eq(format, "A, b"):      {op{15...8}, addr, b},
    !eq(format, "Rd, A"):     {op{15...11}, A{5...4}, rd, A{3...0}},
    !eq(format, "A, Rr"):     {op{15...11}, A{5...4}, rr{4...0}, A{3...0}},
    !eq(format, "pointer"):   {0b100, ptrreg{2}, op{11...9}, reg, ptrreg{1...0}, 0b00},
    !eq(format, "stepped"):   {op{15...9}, reg, ptrreg{1...0}, op{1...0}},
    !eq(format, "displaced"): {0b10, memri{5}, 0, memri{4...3}, op{9}, reg, memri{6, 2...0}},
    !eq(format, "Rd, k16"):   {op{15...9}, rd, op{3...0}},
    !eq(format, "Rd4, k7"):   {op{15...11}, k{5...4, 6}, rd{3...0}, k{3...0}},
    !eq(format, "k7"):        {op{15...10}, k{7...1}, op{2...0}},
    !eq(format, "s, k7"):     {op{15...10}, k{7...1}, s},
    !eq(format, "k12"):       {op{15...12}, k{12...1}},
    !eq(format, "k22"):       {op{15...9}, k{22...18}, op{3...1}, k{17}},
    !eq(format, "none"):      ?);

  // The second word.
  let Inst{31...16} = !cond(
    !eq(format, "Rd, k16"): k{15...0},
    !eq(format, "k22"):     k{16...1},
    true:                   ?);

  string DecoderNamespace = row.DecoderNamespace;
  list<string> AllowedRules = row.AllowedRules;
}

def CPCRdRr_code : Code<"Rd, Rr", 0x0400>;
def SBCRdRr_code : Code<"Rd, Rr", 0x0800>;
def ADDRdRr_code : Code<"Rd, Rr", 0x0c00>;
def CPSE_code    : Code<"Rd, Rr", 0x1000>;
def CPRdRr_code  : Code<"Rd, Rr", 0x1400>;
def SUBRdRr_code : Code<"Rd, Rr", 0x1800>;
def ADCRdRr_code : Code<"Rd, Rr", 0x1c00>;
def ANDRdRr_code : Code<"Rd, Rr", 0x2000>;
def EORRdRr_code : Code<"Rd, Rr", 0x2400>;
def ORRdRr_code  : Code<"Rd, Rr", 0x2800>;
def MOVRdRr_code : Code<"Rd, Rr", 0x2c00>;
def MULRdRr_code : Code<"Rd, Rr", 0x9c00>;

def MOVWRdRr_code  : Code<"Rd4, Rr4", 0x0100>;
def MULSRdRr_code  : Code<"Rd4, Rr4", 0x0200>;
def MULSURdRr_code : Code<"Rd3, Rr3", 0x0300>;
def FMUL_code      : Code<"Rd3, Rr3", 0x0308>;
def FMULS_code     : Code<"Rd3, Rr3", 0x0380>;
def FMULSU_code    : Code<"Rd3, Rr3", 0x0388>;

def CPIRdK_code  : Code<"compare K", 0x3000>;
def SBCIRdK_code : Code<"Rd4, K", 0x4000>;
def SUBIRdK_code : Code<"Rd4, K", 0x5000>;
def ORIRdK_code  : Code<"Rd4, K", 0x6000>;
def ANDIRdK_code : Code<"Rd4, K", 0x7000>;
def LDIRdK_code  : Code<"Rd4, K", 0xe000>;
def ADIWRdK_code : Code<"Rd2, K", 0x9600>;
def SBIWRdK_code : Code<"Rd2, K", 0x9700>;
def DESK_code    : Code<"K", 0x940b>;

def COMRd_code  : Code<"Rd", 0x9400>;
def NEGRd_code  : Code<"Rd", 0x9401>;
def SWAPRd_code : Code<"Rd", 0x9402>;
def INCRd_code  : Code<"Rd", 0x9403>;
def ASRRd_code  : Code<"Rd", 0x9405>;
def LSRRd_code  : Code<"Rd", 0x9406>;
def RORRd_code  : Code<"Rd", 0x9407>;
def DECRd_code  : Code<"Rd", 0x940a>;

def BSETs_code   : Code<"s",     0x9408>;
def BCLRs_code   : Code<"s",     0x9488>;
def CBIAb_code   : Code<"A, b",  0x9800>;
def SBICAb_code  : Code<"A, b",  0x9900>;
def SBIAb_code   : Code<"A, b",  0x9a00>;
def SBISAb_code  : Code<"A, b",  0x9b00>;
def BLD_code     : Code<"Rd, b", 0xf800>;
def BST_code     : Code<"Rd, b", 0xfa00>;
def SBRCRrB_code : Code<"Rd, b", 0xfc00>;
def SBRSRrB_code : Code<"Rd, b", 0xfe00>;

// `ld` through Y or Z is also `ldd` with no displacement, and is decoded as `ld`.
let AllowedRules = ["encoding-overlap"] in {
  def LDRdPtr_code : Code<"pointer", 0x8000>;
  def STPtrRr_code : Code<"pointer", 0x8200>;
}
def LDDRdPtrQ_code : Code<"displaced", 0x8000>;
def STDPtrQRr_code : Code<"displaced", 0x8200>;
def LDSRdK_code    : Code<"Rd, k16",   0x9000>;
def STSKRr_code    : Code<"Rd, k16",   0x9200>;
def LDRdPtrPi_code : Code<"stepped",   0x9001>;
def STPtrPiRr_code : Code<"stepped",   0x9201>;
def LDRdPtrPd_code : Code<"stepped",   0x9002>;
def STPtrPdRr_code : Code<"stepped",   0x9202>;
def INRdA_code     : Code<"Rd, A",     0xb000>;
def OUTARr_code    : Code<"A, Rr",     0xb800>;
let DecoderNamespace = "Tiny" in {
  def LDSRdKTiny_code : Code<"Rd4, k7", 0xa000>;
  def STSKRrTiny_code : Code<"Rd4, k7", 0xa800>;
}

def LPMRdZ_code    : Code<"Rd", 0x9004>;
def LPMRdZPi_code  : Code<"Rd", 0x9005>;
def ELPMRdZ_code   : Code<"Rd", 0x9006>;
def ELPMRdZPi_code : Code<"Rd", 0x9007>;
def POPRd_code     : Code<"Rd", 0x900f>;
def XCHZRd_code    : Code<"Rd", 0x9204>;
def LASZRd_code    : Code<"Rd", 0x9205>;
def LACZRd_code    : Code<"Rd", 0x9206>;
def LATZRd_code    : Code<"Rd", 0x9207>;
def PUSHRr_code    : Code<"Rd", 0x920f>;

def JMPk_code   : Code<"k22",   0x940c>;
def CALLk_code  : Code<"k22",   0x940e>;
def RJMPk_code  : Code<"k12",   0xc000>;
def RCALLk_code : Code<"k12",   0xd000>;
def BRBSsk_code : Code<"s, k7", 0xf000>;
def BRBCsk_code : Code<"s, k7", 0xf400>;

// These are the last two with the number of a flag: carry, zero, negative and sign.
def BRLOk_code : Code<"k7", 0xf000>;
def BREQk_code : Code<"k7", 0xf001>;
def BRMIk_code : Code<"k7", 0xf002>;
def BRLTk_code : Code<"k7", 0xf004>;
def BRSHk_code : Code<"k7", 0xf400>;
def BRNEk_code : Code<"k7", 0xf401>;
def BRPLk_code : Code<"k7", 0xf402>;
def BRGEk_code : Code<"k7", 0xf404>;

def NOP_code    : Code<"fixed", 0x0000>;
def IJMP_code   : Code<"fixed", 0x9409>;
def EIJMP_code  : Code<"fixed", 0x9419>;
def RET_code    : Code<"fixed", 0x9508>;
def ICALL_code  : Code<"fixed", 0x9509>;
def RETI_code   : Code<"fixed", 0x9518>;
def EICALL_code : Code<"fixed", 0x9519>;
def SLEEP_code  : Code<"fixed", 0x9588>;
def BREAK_code  : Code<"fixed", 0x9598>;
def WDR_code    : Code<"fixed", 0x95a8>;
def LPM_code    : Code<"fixed", 0x95c8>;
def ELPM_code   : Code<"fixed", 0x95d8>;
def SPM_code    : Code<"fixed", 0x95e8>;
def SPMZPi_code : Code<"fixed", 0x95f8>;
#endif

//--- Instruction formats ------------------------------------------------------------------------

class AVRInst<dag results, dag inputs, string text> : Instruction
#ifdef TDGEN_ENCODINGS
    , Encoded
#endif
{
  let Namespace = "AVR";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 2;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;
}

// Arithmetic overwrites its first operand, and sets the flags. In SSA form the old value is an
// input of its own, $src, which the tie puts in the result's register.
class Update<RegisterClass regs, dag more, string text>
    : AVRInst<(outs regs:$rd), !con((ins regs:$src), more), text> {
  let Constraints = "$src = $rd";
  let Defs = [SREG];
}
class Unary<string name, RegisterClass regs = GPR8> : Update<regs, (ins), name#" $rd">;
class Binary<string name, RegisterClass regs = GPR8>
    : Update<regs, (ins regs:$rr), name#" $rd, $rr">;
class WithConstant<string name, RegisterClass regs = LD8, Operand constant = imm8>
    : Update<regs, (ins constant:$k), name#" $rd, $k">;

class Compare<string name, RegisterClass left, DAGOperand right>
    : AVRInst<(outs), (ins left:$rd, right:$rr), name#" $rd, $rr"> {
  let Defs = [SREG];
  let isCompare = true;
}

class Load<dag results, dag inputs, string text> : AVRInst<results, inputs, text> {
  let mayLoad = true;
}
class Store<dag inputs, string text> : AVRInst<(outs), inputs, text> { let mayStore = true; }

// A load or store that also steps its pointer. The new pointer is a second value, so it is a
// result, tied to the old one. The machine leaves the outcome undefined if the data is in a half
// of that pointer, and the early clobber keeps the two apart.
class LoadAndStep<RegisterClass regs, string text>
    : Load<(outs regs:$reg, PTRREGS:$base_wb), (ins PTRREGS:$ptrreg), text> {
  let Constraints = "@earlyclobber $reg, $ptrreg = $base_wb";
}
class StoreAndStep<RegisterClass regs, string text>
    : Store<(ins PTRREGS:$ptrreg, regs:$reg, i8imm:$offs), text> {
  let OutOperandList = (outs PTRREGS:$base_wb);
  let Constraints = "@earlyclobber $base_wb, $ptrreg = $base_wb";
}

// Mixins: list them after the format.
class Commutable { bit isCommutable = true; }
class ReadsFlags { list<Register> Uses = [SREG]; }
class KeepsFlags { list<Register> Defs = []; }
class TwoWords   { int Size = 4; }
class Pseudo {
  bit isPseudo = true;
  int Size = 0;
}

//--- Arithmetic and logic -----------------------------------------------------------------------

def ADDRdRr : Binary<"add">, Commutable;
def ADCRdRr : Binary<"adc">, Commutable, ReadsFlags;
def SUBRdRr : Binary<"sub">;
def SBCRdRr : Binary<"sbc">, ReadsFlags;
def ANDRdRr : Binary<"and">, Commutable;
def ORRdRr  : Binary<"or">,  Commutable;
def EORRdRr : Binary<"eor">, Commutable;

def SUBIRdK : WithConstant<"subi">;
def SBCIRdK : WithConstant<"sbci">, ReadsFlags;
def ANDIRdK : WithConstant<"andi">;
def ORIRdK  : WithConstant<"ori">;
def ADIWRdK : WithConstant<"adiw", IWREGS, imm6>;
def SBIWRdK : WithConstant<"sbiw", IWREGS, imm6>;

def INCRd  : Unary<"inc">;
def DECRd  : Unary<"dec">;
def NEGRd  : Unary<"neg">;
def COMRd  : Unary<"com">;
def LSRRd  : Unary<"lsr">; // to shift or rotate left, add a register to itself
def ASRRd  : Unary<"asr">;
def RORRd  : Unary<"ror">, ReadsFlags;
def SWAPRd : Unary<"swap">, KeepsFlags;

def CPRdRr  : Compare<"cp",  GPR8, GPR8>;
def CPCRdRr : Compare<"cpc", GPR8, GPR8>, ReadsFlags;
def CPIRdK  : Compare<"cpi", LD8,  imm8>;

// The product is always left in R1 and R0.
class Multiply<string name, RegisterClass regs>
    : AVRInst<(outs), (ins regs:$rd, regs:$rr), name#" $rd, $rr"> {
  let Defs = [R1, R0, SREG];
}
def MULRdRr   : Multiply<"mul",    GPR8>,  Commutable;
def MULSRdRr  : Multiply<"muls",   LD8>,   Commutable;
def MULSURdRr : Multiply<"mulsu",  LD8lo>; // signed times unsigned, so the order matters
def FMUL      : Multiply<"fmul",   LD8lo>, Commutable;
def FMULS     : Multiply<"fmuls",  LD8lo>, Commutable;
def FMULSU    : Multiply<"fmulsu", LD8lo>;

// One round of DES, on the block in R0 to R7 with the key in R8 to R15.
def DESK : AVRInst<(outs), (ins i8imm:$k), "des $k"> {
  let Defs = !foreach(n, !range(15, -1, -1), !cast<Register>("R"#n));
  let hasSideEffects = true;
}

//--- Single bits --------------------------------------------------------------------------------

let Defs = [SREG], hasSideEffects = true in { // one of the flags enables interrupts
  def BSETs : AVRInst<(outs), (ins i8imm:$s), "bset $s">;
  def BCLRs : AVRInst<(outs), (ins i8imm:$s), "bclr $s">;
}

// To and from the flag T.
def BST : AVRInst<(outs), (ins GPR8:$rd, i8imm:$b), "bst $rd, $b"> { let Defs = [SREG]; }
def BLD : Update<GPR8, (ins i8imm:$b), "bld $rd, $b">, ReadsFlags, KeepsFlags;

let mayLoad = true in {
  def SBIAb : Store<(ins port:$addr, i8imm:$b), "sbi $addr, $b">;
  def CBIAb : Store<(ins port:$addr, i8imm:$b), "cbi $addr, $b">;
}

//--- Moves, loads and stores --------------------------------------------------------------------

let isMoveReg = true in {
  def MOVRdRr  : AVRInst<(outs GPR8:$rd),  (ins GPR8:$rr),  "mov $rd, $rr">;
  def MOVWRdRr : AVRInst<(outs DREGS:$rd), (ins DREGS:$rr), "movw $rd, $rr">;
}
let isMoveImm = true, isReMaterializable = true, isAsCheapAsAMove = true in
def LDIRdK : AVRInst<(outs LD8:$rd), (ins imm8:$k), "ldi $rd, $k">;

def LDSRdK     : Load<(outs GPR8:$rd),  (ins imm16:$k),        "lds $rd, $k">, TwoWords;
def LDSRdKTiny : Load<(outs LD8:$rd),   (ins imm7:$k),         "lds $rd, $k">;
def LDRdPtr    : Load<(outs GPR8:$reg), (ins PTRREGS:$ptrreg), "ld $reg, $ptrreg">;
def LDDRdPtrQ  : Load<(outs GPR8:$reg), (ins memri:$memri),    "ldd $reg, $memri">;
def INRdA      : Load<(outs GPR8:$rd),  (ins port:$A),         "in $rd, $A">;
def LDRdPtrPi  : LoadAndStep<GPR8, "ld $reg, $ptrreg+">;
def LDRdPtrPd  : LoadAndStep<GPR8, "ld $reg, -$ptrreg">;

def STSKRr     : Store<(ins imm16:$k,        GPR8:$rd),  "sts $k, $rd">, TwoWords;
def STSKRrTiny : Store<(ins imm7:$k,         LD8:$rd),   "sts $k, $rd">;
def STPtrRr    : Store<(ins PTRREGS:$ptrreg, GPR8:$reg), "st $ptrreg, $reg">;
def STDPtrQRr  : Store<(ins memri:$memri,    GPR8:$reg), "std $memri, $reg">;
def OUTARr     : Store<(ins port:$A,         GPR8:$rr),  "out $A, $rr">;
def STPtrPiRr  : StoreAndStep<GPR8, "st $ptrreg+, $reg">;
def STPtrPdRr  : StoreAndStep<GPR8, "st -$ptrreg, $reg">;

let Uses = [SP], Defs = [SP] in {
  def PUSHRr : Store<(ins GPR8:$rd), "push $rd">;
  def POPRd  : Load<(outs GPR8:$rd), (ins), "pop $rd">;
}

// Each loads the byte at Z, and stores there the old $rd, or the byte with those bits set, cleared
// or toggled. The old $rd is not an operand, because MIR has none for it.
// Unlike LLVM's, XCHZRd, LASZRd, LACZRd and LATZRd say that they load and store.
class Exchange<string name> : Load<(outs GPR8:$rd), (ins ZREG:$z), name#" $z, $rd"> {
  let mayStore = true;
  let hasSideEffects = true;
}
def XCHZRd : Exchange<"xch">;
def LASZRd : Exchange<"las">;
def LACZRd : Exchange<"lac">;
def LATZRd : Exchange<"lat">;

// Loads from program memory. With no operands, the byte at Z goes to R0.
multiclass ProgramLoad<string name> {
  let Uses = [Z], Defs = [R0] in
  def NAME  : Load<(outs), (ins), name>;
  def RdZ   : Load<(outs GPR8:$rd), (ins ZREG:$z), name#" $rd, $z">;
  let Defs = [Z] in
  def RdZPi : Load<(outs GPR8:$rd), (ins ZREG:$z), name#" $rd, $z+">;
}
defm LPM  : ProgramLoad<"lpm">;
defm ELPM : ProgramLoad<"elpm">; // beyond the first 64 KiB

// Writes R1 and R0 to program memory, or erases a page, as a control register directs.
let hasSideEffects = true in {
  let Uses = [Z, R1, R0] in
  def SPM : AVRInst<(outs), (ins), "spm">;
  let Uses = [R1, R0], Defs = [Z] in
  def SPMZPi : AVRInst<(outs), (ins ZREG:$z), "spm $z+">;
}

//--- Control flow -------------------------------------------------------------------------------

class Branch<dag inputs, string text> : AVRInst<(outs), inputs, text> {
  let isBranch = true;
  let isTerminator = true;
}

// BREQk and so on.
foreach condition = ["EQ", "NE", "SH", "LO", "MI", "PL", "GE", "LT"] in
  def BR#condition#"k" : Branch<(ins label:$k), "br"#!tolower(condition)#" $k">, ReadsFlags;

// On any one flag being set, or clear.
def BRBSsk : Branch<(ins i8imm:$s, label:$k), "brbs $s, $k">, ReadsFlags;
def BRBCsk : Branch<(ins i8imm:$s, label:$k), "brbc $s, $k">, ReadsFlags;

let isBarrier = true in {
  def RJMPk : Branch<(ins label:$k), "rjmp $k">;
  def JMPk  : Branch<(ins label:$k), "jmp $k">, TwoWords;

  let isIndirectBranch = true, Uses = [Z] in {
    def IJMP  : Branch<(ins), "ijmp">;
    def EIJMP : Branch<(ins), "eijmp">;
  }

  // These may skip the next instruction. Blocks cannot express that, so they count as barriers.
  let Defs = [SREG] in
  def CPSE    : Branch<(ins GPR8:$rd,   GPR8:$rr), "cpse $rd, $rr">;
  def SBRCRrB : Branch<(ins GPR8:$rd,   i8imm:$b), "sbrc $rd, $b">;
  def SBRSRrB : Branch<(ins GPR8:$rd,   i8imm:$b), "sbrs $rd, $b">;
  def SBICAb  : Branch<(ins port:$addr, i8imm:$b), "sbic $addr, $b">;
  def SBISAb  : Branch<(ins port:$addr, i8imm:$b), "sbis $addr, $b">;
}

// What a call clobbers is not listed here: each call carries a register mask.
let isCall = true, Uses = [SP] in {
  def RCALLk : AVRInst<(outs), (ins label:$k), "rcall $k">;
  def CALLk  : AVRInst<(outs), (ins label:$k), "call $k">, TwoWords;
}
let isCall = true, Uses = [SP, Z] in {
  def ICALL  : AVRInst<(outs), (ins variable_ops), "icall">;
  def EICALL : AVRInst<(outs), (ins variable_ops), "eicall">;
}

let isReturn = true, isTerminator = true, isBarrier = true in {
  def RET  : AVRInst<(outs), (ins), "ret">;
  def RETI : AVRInst<(outs), (ins), "reti">;
}

let hasSideEffects = true in
foreach name = ["nop", "sleep", "wdr", "break"] in
  def !toupper(name) : AVRInst<(outs), (ins), name>;

//--- Words: arithmetic --------------------------------------------------------------------------

// Each of these becomes an instruction for the low byte and another for the high byte.

def ADDWRdRr : Binary<"addw", DREGS>, Pseudo, Commutable;
def ADCWRdRr : Binary<"adcw", DREGS>, Pseudo, Commutable, ReadsFlags;
def SUBWRdRr : Binary<"subw", DREGS>, Pseudo;
def SBCWRdRr : Binary<"sbcw", DREGS>, Pseudo, ReadsFlags;
def ANDWRdRr : Binary<"andw", DREGS>, Pseudo, Commutable;
def ORWRdRr  : Binary<"orw",  DREGS>, Pseudo, Commutable;
def EORWRdRr : Binary<"eorw", DREGS>, Pseudo, Commutable;

def SUBIWRdK : WithConstant<"subiw", DLDREGS, i16imm>, Pseudo;
def SBCIWRdK : WithConstant<"sbciw", DLDREGS, i16imm>, Pseudo, ReadsFlags;
def ANDIWRdK : WithConstant<"andiw", DLDREGS, i16imm>, Pseudo;
def ORIWRdK  : WithConstant<"oriw",  DLDREGS, i16imm>, Pseudo;

def COMWRd : Unary<"comw", DREGS>, Pseudo;
def NEGWRd : Update<DREGS, (ins GPR8:$zero), "negw $rd">, Pseudo;

def CPWRdRr  : Compare<"cpw",  DREGS, DREGS>, Pseudo;
def CPCWRdRr : Compare<"cpcw", DREGS, DREGS>, Pseudo, ReadsFlags;

let isMoveImm = true, isReMaterializable = true in
def LDIWRdK : AVRInst<(outs DLDREGS:$rd), (ins i16imm:$k), "ldiw $rd, $k">, Pseudo;

let Defs = [SREG] in {
  def SEXT : AVRInst<(outs DREGS:$rd), (ins GPR8:$src), "sext $rd, $src">, Pseudo;
  def ZEXT : AVRInst<(outs DREGS:$rd), (ins GPR8:$src), "zext $rd, $src">, Pseudo;
}

//--- Words: loads and stores --------------------------------------------------------------------

// The low byte is loaded first. If the result shared a register with the pointer, that would spoil
// the address of the high byte. So it is the result that is marked: it is written early.
let Constraints = "@earlyclobber $reg" in {
  def LDWRdPtr   : Load<(outs DREGS:$reg), (ins PTRDISPREGS:$ptrreg), "ldw $reg, $ptrreg">, Pseudo;
  def LDDWRdPtrQ : Load<(outs DREGS:$reg), (ins memri:$memri), "lddw $reg, $memri">, Pseudo;
}
// For reloading a spill. The base is then the frame pointer Y, which no result can have.
def LDDWRdYQ   : Load<(outs DREGS:$reg), (ins memri:$memri), "lddw $reg, $memri">, Pseudo;
def LDSWRdK    : Load<(outs DREGS:$rd), (ins i16imm:$k), "ldsw $rd, $k">, Pseudo;
def INWRdA     : Load<(outs DREGS:$rd), (ins port:$A), "inw $rd, $A">, Pseudo;
def LDWRdPtrPi : LoadAndStep<DREGS, "ldw $reg, $ptrreg+">, Pseudo;
def LDWRdPtrPd : LoadAndStep<DREGS, "ldw $reg, -$ptrreg">, Pseudo;

def STWPtrRr   : Store<(ins PTRDISPREGS:$ptrreg, DREGS:$reg), "stw $ptrreg, $reg">, Pseudo;
def STDWPtrQRr : Store<(ins memri:$memri, DREGS:$reg), "stdw $memri, $reg">, Pseudo;
def STSWKRr    : Store<(ins i16imm:$k, DREGS:$rd), "stsw $k, $rd">, Pseudo;
def OUTWARr    : Store<(ins port:$A, DREGS:$rr), "outw $A, $rr">, Pseudo;
def STWPtrPiRr : StoreAndStep<DREGS, "stw $ptrreg+, $reg">, Pseudo;
def STWPtrPdRr : StoreAndStep<DREGS, "stw -$ptrreg, $reg">, Pseudo;

let Uses = [SP], Defs = [SP] in {
  def PUSHWRr : Store<(ins DREGS:$rd), "pushw $rd">, Pseudo;
  def POPWRd  : Load<(outs DREGS:$rd), (ins), "popw $rd">, Pseudo;
}

// From program memory. On the oldest cores each byte passes through R0. $bank chooses the 64 KiB.
class FlashLoad<RegisterClass regs, dag bank, Register clobbered>
    : Load<(outs regs:$rd), !con((ins ZREG:$z), bank), "">, Pseudo {
  let Defs = [clobbered];
}
def LPMBRdZ    : FlashLoad<GPR8,  (ins),           R0>;
def ELPMBRdZ   : FlashLoad<GPR8,  (ins LD8:$bank), R0>;
def ELPMBRdZPi : FlashLoad<GPR8,  (ins LD8:$bank), Z>;
def LPMWRdZPi  : FlashLoad<DREGS, (ins),           Z>;
def ELPMWRdZPi : FlashLoad<DREGS, (ins LD8:$bank), Z>;
let Constraints = "@earlyclobber $rd" in {
  def LPMWRdZ  : FlashLoad<DREGS, (ins),           R0>;
  def ELPMWRdZ : FlashLoad<DREGS, (ins LD8:$bank), R0>;
}

//--- Shifts, which the machine does one bit at a time -------------------------------------------

def LSLWRd : Unary<"lslw", DREGS>, Pseudo;
def LSRWRd : Unary<"lsrw", DREGS>, Pseudo;
def ASRWRd : Unary<"asrw", DREGS>, Pseudo;
def ROLWRd : Unary<"rolw", DREGS>, Pseudo, ReadsFlags;
def RORWRd : Unary<"rorw", DREGS>, Pseudo, ReadsFlags;

// Of one half of a word.
def LSLWHiRd : Unary<"lslwhi", DREGS>, Pseudo;
def LSRWLoRd : Unary<"lsrwlo", DREGS>, Pseudo;
def ASRWLoRd : Unary<"asrwlo", DREGS>, Pseudo;

// Rotation of eight bits, without the carry. Going left needs the register that holds zero.
def RORBRd    : Unary<"rorb">, Pseudo;
def ROLBRdR1  : Unary<"rolb">, Pseudo { let Uses = [R1]; }
def ROLBRdR17 : Unary<"rolb">, Pseudo { let Uses = [R17]; } // on tiny cores

// By a count that has a short cut. That often masks with a constant, which narrows the result's
// class. A tie allows this: the two classes need only have a register in common.
class ShiftBy<string name, RegisterClass result, RegisterClass source>
    : Update<source, (ins imm8:$bits), name#" $rd, $bits">, Pseudo {
  let OutOperandList = (outs result:$rd);
}
def LSLBNRd : ShiftBy<"lslbn", LD8,     GPR8>;
def LSRBNRd : ShiftBy<"lsrbn", LD8,     GPR8>;
def ASRBNRd : ShiftBy<"asrbn", LD8,     GPR8>;
def LSLWNRd : ShiftBy<"lslwn", DLDREGS, DREGS>;
def LSRWNRd : ShiftBy<"lsrwn", DLDREGS, DREGS>;
def ASRWNRd : ShiftBy<"asrwn", DREGS,   DREGS>;

//--- Pseudo-instructions that are expanded before register allocation ---------------------------

class Expanded<dag results, dag inputs> : AVRInst<results, inputs, "">, Pseudo {
  let usesCustomInserter = true;
}

let Defs = [SREG] in {
  // A shift by a variable count, which becomes a loop: Lsl8, Ror16 and so on.
  foreach shift = ["Lsl", "Lsr", "Asr", "Rol", "Ror"] in {
    def shift#"8"  : Expanded<(outs GPR8:$dst),  (ins GPR8:$src,  GPR8:$cnt)>;
    def shift#"16" : Expanded<(outs DREGS:$dst), (ins DREGS:$src, GPR8:$cnt)>;
  }
  // A shift of two words by a constant.
  foreach shift = ["Lsl", "Lsr", "Asr"] in
    def shift#"32" : Expanded<(outs DREGS:$dstlo, DREGS:$dsthi),
                              (ins DREGS:$srclo, DREGS:$srchi, i8imm:$cnt)>;
}

// $src if the flags meet condition $cc, else $src2.
def Select8  : Expanded<(outs GPR8:$dst),  (ins GPR8:$src,  GPR8:$src2,  i8imm:$cc)>, ReadsFlags;
def Select16 : Expanded<(outs DREGS:$dst), (ins DREGS:$src, DREGS:$src2, i8imm:$cc)>, ReadsFlags;

// A copy of the register that holds zero.
def CopyZero : Expanded<(outs GPR8:$rd), (ins)>;

//--- Atomics, which run with interrupts switched off --------------------------------------------

// AtomicLoad8, AtomicStore16, AtomicLoadAdd8 and so on.
multiclass Atomics<string width, RegisterClass regs, RegisterClass pointers> {
  def Load#width  : Load<(outs regs:$rd), (ins pointers:$ptr), "">, Pseudo;
  def Store#width : Store<(ins pointers:$ptr, regs:$value), "">, Pseudo;

  let mayLoad = true, mayStore = true in
  foreach op = ["Add", "Sub", "And", "Or", "Xor"] in
    def Load#op#width : Expanded<(outs regs:$rd), (ins pointers:$ptr, regs:$value)>;
}
defm Atomic : Atomics<"8", GPR8, PTRREGS>;
defm Atomic : Atomics<"16", DREGS, PTRDISPREGS>;

let hasSideEffects = true in
def AtomicFence : AVRInst<(outs), (ins), "">, Pseudo;

//--- The stack ----------------------------------------------------------------------------------

// These two enclose a call and the set-up of its arguments. Releasing the stack goes through Z.
let Uses = [SP] in {
  let Defs = [SP, SREG] in
  def ADJCALLSTACKDOWN : AVRInst<(outs), (ins i16imm:$amt1, i16imm:$amt2), "">, Pseudo;
  let Defs = [Z], hasSideEffects = true in
  def ADJCALLSTACKUP : AVRInst<(outs), (ins i16imm:$amt1, i16imm:$amt2), "">, Pseudo;

  def SPREAD : AVRInst<(outs DREGS:$dst), (ins GPRSP:$src), "spread $dst, $src">, Pseudo;
}

let Defs = [SP] in {
  def SPWRITE : AVRInst<(outs GPRSP:$dst), (ins DREGS:$src), "spwrite $dst, $src">, Pseudo;

  // Stores of a call's arguments.
  def STDSPQRr  : Store<(ins memspi:$slot, GPR8:$reg),  "stdstk $slot, $reg">,  Pseudo;
  def STDWSPQRr : Store<(ins memspi:$slot, DREGS:$reg), "stdwstk $slot, $reg">, Pseudo;
}

// The address of a stack slot.
let Defs = [SREG] in
def FRMIDX : AVRInst<(outs DLDREGS:$dst), (ins DLDREGS:$slot, i16imm:$offset), "">, Pseudo;

//--- Facts for the verifier ---------------------------------------------------------------------

def : TargetFacts {
  let ReservedWithOverlaps = ["R1R0", "R29R28", "SP"];
  let SometimesReserved = ["R{2..17}"]; // on tiny cores
  let CalleeSaved = ["CSR_Normal"];
  let Jumps = ["RJMPk"];
  let ConditionalBranches = ["BR{EQ,NE,SH,LO,MI,PL,GE,LT}k"];
  let UnreachedJumps = true;
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
}
