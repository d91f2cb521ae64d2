// A part of 64-bit PowerPC, chosen for its tied operands: the loads and stores that update their
// base register, and the VSX multiply-adds. A few more instructions make whole functions possible.
//
// Opcodes, registers and the order of operands are those of LLVM's PowerPC back end, so its MIR
// carries over.

include "tdgen/Target.td"
include "tdgen/MirOpcodes.td"

def PPCInstrInfo : InstrInfo;
def PPC : Target {
  let InstructionSet = PPCInstrInfo;
  let AllowRegisterRenaming = 1;
}

//--- Registers ----------------------------------------------------------------------------------

def sub_32 : SubRegIndex<32>;
def sub_64 : SubRegIndex<64>;

class Numbered<string text, int number> : Register<text> { let HWEncoding = number; }

// A register, one part of which has a name of its own.
class Around<string text, Register part, SubRegIndex index> : RegisterWithSubRegs<text, [part]> {
  let SubRegIndices = [index];
  let HWEncoding = part.HWEncoding;
}

foreach n = 0...31 in {
  // The general registers: Rn is the low word of Xn.
  def R#n : Numbered<"r"#n, n>;
  def X#n : Around<"r"#n, !cast<Register>("R"#n), sub_32>;

  // VSX has 64 vector registers. The first 32 extend the floating-point registers.
  def F#n   : Numbered<"f"#n, n>;
  def VSL#n : Around<"vs"#n, !cast<Register>("F"#n), sub_64>;

  // The others are Altivec's. VFn is the part of Vn that holds a scalar.
  def VF#n : Numbered<"v"#n, !add(n, 32)>;
  def V#n  : Around<"v"#n, !cast<Register>("VF"#n), sub_64> { let HWEncoding = n; }
}

// As the base of an address, register 0 means the number zero. That meaning is a register too.
let isConstant = true in {
  def ZERO  : Numbered<"0", 0>;
  def ZERO8 : Around<"0", ZERO, sub_32>;
}

foreach n = 0...7 in
  def CR#n : Numbered<"cr"#n, n>; // the result of a comparison

def LR8 : Numbered<"lr", 8>; // the return address
def RM  : Register<"rm">;    // the rounding mode

// Each order starts with the registers that a call clobbers. The saved ones are taken from the
// top down, because a prologue saves a range that ends at 31.
class Order<string bank, int first, int lastVolatile> {
  dag Set = (add (sequence bank#"%u", first, lastVolatile),
                 (sequence bank#"%u", 31, !add(lastVolatile, 1)));
}

def GPRC      : RegisterClass<"PPC", [i32], 32, (add Order<"R", 2, 12>.Set, R0, R1)>;
def G8RC      : RegisterClass<"PPC", [i64], 64, (add Order<"X", 2, 12>.Set, X0, X1)>;
def GPRC_NOR0 : RegisterClass<"PPC", [i32], 32, (add (sub GPRC, R0), ZERO)>;
def G8RC_NOX0 : RegisterClass<"PPC", [i64], 64, (add (sub G8RC, X0), ZERO8)>;

def F8RC  : RegisterClass<"PPC", [f64], 64, Order<"F", 0, 13>.Set>;
def F4RC  : RegisterClass<"PPC", [f32], 32, (add F8RC)>;
def VFRC  : RegisterClass<"PPC", [f64], 64, Order<"VF", 0, 19>.Set>;
def VSFRC : RegisterClass<"PPC", [f64], 64, (add F8RC, VFRC)>;
def VSSRC : RegisterClass<"PPC", [f32], 32, (add VSFRC)>;

def VSLRC : RegisterClass<"PPC", [v2f64, v4f32], 128, Order<"VSL", 0, 13>.Set>;
def VRRC  : RegisterClass<"PPC", [v2f64, v4f32], 128, Order<"V", 0, 19>.Set>;
def VSRC  : RegisterClass<"PPC", [v2f64, v4f32], 128, (add VSLRC, VRRC)>;

def CRRC : RegisterClass<"PPC", [i32], 32, (add CR0, CR1, CR5, CR6, CR7, CR2, CR3, CR4)>;

def CSR_PPC64 : CalleeSavedRegs<(add (sequence "X%u", 14, 31), (sequence "F%u", 14, 31),
                                     CR2, CR3, CR4)>;
def CSR_PPC64_Altivec    : CalleeSavedRegs<(add CSR_PPC64, (sequence "V%u", 20, 31))>;
def CSR_PPC64_R2_Altivec : CalleeSavedRegs<(add CSR_PPC64_Altivec, X2)>;

//--- Operands -----------------------------------------------------------------------------------

let OperandType = "OPERAND_IMMEDIATE" in {
  def s16imm : Operand<i64>;
  def u16imm : Operand<i64>;
}
def label : Operand<OtherVT> { let OperandType = "OPERAND_PCREL"; }

// A test of a condition register.
def pred : Operand<OtherVT> { let MIOperandInfo = (ops i32imm:$test, CRRC:$reg); }

let OperandType = "OPERAND_MEMORY" in {
  def memri  : Operand<iPTR> { let MIOperandInfo = (ops s16imm:$imm, G8RC_NOX0:$reg); }
  def memrix : Operand<iPTR> { let MIOperandInfo = memri.MIOperandInfo; } // a multiple of 4
  def memrr  : Operand<iPTR> { let MIOperandInfo = (ops G8RC_NOX0:$ptrreg, G8RC:$offreg); }
}

//--- Encodings ------------------------------------------------------------------------------------

// They must be asked for, since their names could clash with those of a description that includes
// this file. That is also why they are a table apart, where each instruction finds its row by name.
#ifdef TDGEN_ENCODINGS
include "tdgen/Encoding.td"

// Little-endian, unless the triple says otherwise.
def : TargetEncoding;
def : TargetEncoding {
  let Triples = ["{powerpc,ppc}64", "{powerpc,ppc}64-*"];
  let ByteOrder = [3, 2, 1, 0];
}

// A register is printed as its number, and is read as that or by its name.
def : OperandEncoding { let AppliesTo = ["*RC", "GPRC_NOR0", "G8RC_NOX0"]; let Style = "d"; }

// Altivec's registers are 32 to 63 for VSX.
def : OperandEncoding {
  let AppliesTo = ["VSRC"];
  let Registers = !foreach(n, !range(32), "VSL"#n) # !foreach(n, !range(32), "V"#n);
}

def : SImm<16> { let AppliesTo = ["s16imm"]; }
def : UImm<16> { let AppliesTo = ["u16imm"]; }

// llc gives a comparison the 16 bits of its immediate, without regard to their sign.
def : OperandEncoding { let Instructions = ["CMP*I"]; let Slot = "$RB"; let EitherSign = true; }

// A branch counts words, and is written in bytes: `.+8`.
def : OperandEncoding {
  let AppliesTo = ["label"];
  let Signed = true;
  let PCUnit = 4;
  let TextScale = 4;
  let Prefix = ".";
  let Style = "+d";
}

def : OperandEncoding {
  let AppliesTo = ["memri", "memrix"];
  let Bits = [[15, 0], [20, 16]];
  let Format = "$0($1)";
}
def : OperandEncoding { let AppliesTo = ["memrr"]; let Bits = [[9, 5], [4, 0]]; }

// A test is 32 times the bit of the register (less, greater, equal, unordered), plus the field BO:
// 4 to branch if that bit is clear or 12 if it is set, plus 2 if that is unlikely or 3 if likely.
// The text is BO, and the number of the bit among those of all the condition registers.
defvar branchOptions = [4, 6, 7, 12, 14, 15];
def tests : OperandEncoding {
  let Values = !foreach(test, !range(128),
      !if(!empty(!filter(bo, branchOptions, !eq(bo, !and(test, 31)))), ?, test));
}
def : OperandEncoding {
  let AppliesTo = ["pred"];
  let Parts = [tests, ?];
  let Bits = [[6, 0], [9, 7]];
  let Names = !foreach(f, !range(1024), ""#!and(f, 31)#", "#!srl(f, 5));
}

// A row: the format of an instruction, its primary opcode, and the bits that extend that.
class Code<string format, bits<6> primary, bits<10> extended = 0> {
  string Format = format;
  bits<6> Primary = primary;
  bits<10> Extended = extended;

  bit isCodeGenOnly = false;
}
def NoCode : Code<"none", 0>;

// The same bits as another instruction, which is the one that is decoded and assembled.
class Twin<Code other> : Code<other.Format, other.Primary, other.Extended> {
  let isCodeGenOnly = true;
}

// In a class of its own, `!exists` is answered early enough for `Inst` to be left unset.
class RowOf<string name> {
  Code Row = !if(!exists<Code>(name#"_code"), !cast<Code>(name#"_code"), NoCode);
}

// Gives `Inst` to the instruction NAME, from the row NAME_code.
class Encoded {
  defvar row = RowOf<NAME>.Row;
  defvar format = row.Format;
  defvar op = row.Primary{5...0};
  defvar xo = row.Extended{9...0};

  // The fields, named after the operands. A sixth bit is for the registers of VSX.
  bits<6> RST; bits<6> RT; bits<6> RA; bits<16> RB; bits<5> RS; bits<6> XT; bits<6> XA; bits<6> XB;
  bits<21> addr; bits<16> D; bits<24> LI; bits<14> BD; bits<10> cond;

  bits<64> Inst;
  let Inst{31...0} = !cond(
    !eq(format, "D"):            {op, RST{4...0}, addr},
    !eq(format, "DS"):           {op, RST{4...0}, addr{20...2}, xo{1...0}},
    !eq(format, "X"):            {op, RST{4...0}, addr{9...0}, xo, 0},
    !eq(format, "X, VSX"):       {op, RST{4...0}, addr{9...0}, xo, RST{5}},
    !eq(format, "arithmetic"):   {op, RT{4...0}, RA{4...0}, RB{4...0}, xo, 0},
    !eq(format, "logic"):        {op, RA{4...0}, RT{4...0}, RB{4...0}, xo, 0},
    !eq(format, "immediate"):    {op, RT{4...0}, RA{4...0}, RB},
    !eq(format, "constant"):     {op, RT{4...0}, 0b00000, D},
    !eq(format, "compare 32"):   {op, RT{2...0}, 0b00, RA{4...0}, RB{4...0}, xo, 0},
    !eq(format, "compare 64"):   {op, RT{2...0}, 0b01, RA{4...0}, RB{4...0}, xo, 0},
    !eq(format, "compare 32 D"): {op, RT{2...0}, 0b00, RA{4...0}, RB},
    !eq(format, "compare 64 D"): {op, RT{2...0}, 0b01, RA{4...0}, RB},
    !eq(format, "multiply-add"): {op, XT{4...0}, XA{4...0}, XB{4...0}, xo{7...0},
                                  XA{5}, XB{5}, XT{5}},
    !eq(format, "logic, VSX"):   {op, RT{4...0}, RA{4...0}, RB{4...0}, xo{7...0},
                                  RA{5}, RB{5}, RT{5}},
    !eq(format, "from LR"):      {op, RT{4...0}, 0b01000, 0b00000, xo, 0},
    !eq(format, "to LR"):        {op, RS, 0b01000, 0b00000, xo, 0},
    !eq(format, "return"):       {op, 0b10100, 0b00000, 0b00000, xo, 0},
    !eq(format, "B"):            {op, cond{4...0, 9...5}, BD, 0b00},
    !eq(format, "I"):            {op, LI, xo{1...0}},
    !eq(format, "I, nop"):       {op, LI, xo{1...0}},
    !eq(format, "none"):         ?);

  // A second word.
  let Inst{63...32} = !if(!eq(format, "I, nop"), 0x60000000{31...0}, ?);

  bit isCodeGenOnly = row.isCodeGenOnly;
}

// A form with update follows the plain one, at a fixed distance.
multiclass AccessCodes<int primary, int indexed> {
  def _code   : Code<"D", primary>;
  def U_code  : Code<"D", !add(primary, 1)>;
  def X_code  : Code<"X", 31, indexed>;
  def UX_code : Code<"X", 31, !add(indexed, 32)>;
}
defm LWZ  : AccessCodes<32, 23>;
defm LBZ  : AccessCodes<34, 87>;
defm STW  : AccessCodes<36, 151>;
defm STB  : AccessCodes<38, 215>;
defm LHZ  : AccessCodes<40, 279>;
defm LHA  : AccessCodes<42, 343>;
defm STH  : AccessCodes<44, 407>;
defm LFS  : AccessCodes<48, 535>;
defm LFD  : AccessCodes<50, 599>;
defm STFS : AccessCodes<52, 663>;
defm STFD : AccessCodes<54, 727>;
foreach access = ["LBZ", "LHZ", "LHA", "LWZ", "STB", "STH", "STW"] in
  foreach form = ["", "U", "X", "UX"] in
    def access#form#"8_code" : Twin<!cast<Code>(access#form#"_code")>;

def LD_code      : Code<"DS", 58, 0>;
def LDU_code     : Code<"DS", 58, 1>;
def LWA_code     : Code<"DS", 58, 2>;
def STD_code     : Code<"DS", 62, 0>;
def STDU_code    : Code<"DS", 62, 1>;
def LDX_code     : Code<"X", 31, 21>;
def LDUX_code    : Code<"X", 31, 53>;
def STDX_code    : Code<"X", 31, 149>;
def STDUX_code   : Code<"X", 31, 181>;
def LWAX_code    : Code<"X", 31, 341>;
def LWAUX_code   : Code<"X", 31, 373>;
def LXVD2X_code  : Code<"X, VSX", 31, 844>;
def STXVD2X_code : Code<"X, VSX", 31, 972>;

// Each choice in the name of a multiply-add is a bit of its opcode.
foreach negated = [0, 1] in foreach vector = [0, 1] in foreach double = [0, 1] in
foreach subtracts = [0, 1] in foreach mForm = [0, 1] in {
  defvar name = ["XS", "XV"][vector] # ["", "N"][negated] # ["MADD", "MSUB"][subtracts]
              # ["A", "M"][mForm] # ["SP", "DP"][double];
  def name#"_code"
      : Code<"multiply-add", 60, {0b00, negated, vector, double, subtracts, mForm, 0b001}>;
}

def ADD4_code   : Code<"arithmetic", 31, 266>;
def SUBF_code   : Code<"arithmetic", 31, 40>;
def OR_code     : Code<"logic", 31, 444>;
def XXLOR_code  : Code<"logic, VSX", 60, 146>;
def ADDI_code   : Code<"immediate", 14>;
def LI_code     : Code<"constant", 14>;
def ADD8_code   : Twin<ADD4_code>;
def SUBF8_code  : Twin<SUBF_code>;
def OR8_code    : Twin<OR_code>;
def XXLORf_code : Twin<XXLOR_code>;
def ADDI8_code  : Twin<ADDI_code>;
def LI8_code    : Twin<LI_code>;

def CMPW_code   : Code<"compare 32", 31, 0>;
def CMPD_code   : Code<"compare 64", 31, 0>;
def CMPLW_code  : Code<"compare 32", 31, 32>;
def CMPLD_code  : Code<"compare 64", 31, 32>;
def CMPWI_code  : Code<"compare 32 D", 11>;
def CMPDI_code  : Code<"compare 64 D", 11>;
def CMPLWI_code : Code<"compare 32 D", 10>;
def CMPLDI_code : Code<"compare 64 D", 10>;

def MFLR8_code   : Code<"from LR", 31, 339>;
def MTLR8_code   : Code<"to LR", 31, 467>;
def BLR8_code    : Code<"return", 19, 16>;
def BCC_code     : Code<"B", 16>;
def B_code       : Code<"I", 18, 0>;
def BL8_code     : Code<"I", 18, 1>;
def BL8_NOP_code : Code<"I, nop", 18, 1> { let isCodeGenOnly = true; }
#endif

//--- Instruction formats ------------------------------------------------------------------------

class PPCInst<dag results, dag inputs, string text> : Instruction
#ifdef TDGEN_ENCODINGS
    , Encoded
#endif
{
  let Namespace = "PPC";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 4;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;
}

// Mixins: list them after the format. Two tied operands share one field of the encoding, so a tie
// goes with a NoEncode of either of them.
class RegConstraint<string text> { string Constraints = text; }
class NoEncode<string operands>  { string DisableEncoding = operands; }
class Commutable { bit isCommutable = true; }

//--- Loads and stores ---------------------------------------------------------------------------

class Load<string name, RegisterClass regs, Operand address>
    : PPCInst<(outs regs:$RST), (ins address:$addr), name#" $RST, $addr"> {
  let mayLoad = true;
}

class Store<string name, RegisterClass regs, Operand address>
    : PPCInst<(outs), (ins regs:$RST, address:$addr), name#" $RST, $addr"> {
  let mayStore = true;
}

// An update form writes the address that it used back to the base register. That is one more
// result, and it is tied to a part of the address.
class LoadUpdate<string name, RegisterClass regs, Operand address, string base>
    : Load<name, regs, address>,
      RegConstraint<"$addr."#base#" = $ea_result">, NoEncode<"$ea_result"> {
  let OutOperandList = (outs regs:$RST, G8RC_NOX0:$ea_result);
}

class StoreUpdate<string name, RegisterClass regs, Operand address, string base>
    : Store<name, regs, address>,
      RegConstraint<"$addr."#base#" = $ea_res">, NoEncode<"$ea_res"> {
  let OutOperandList = (outs G8RC_NOX0:$ea_res);
}

// Four forms of each: plain, with update (U), indexed (X), and both.
multiclass Loads<string name, RegisterClass regs, string suffix = "", Operand offset = memri> {
  def NAME#suffix      : Load<name, regs, offset>;
  def NAME#"U"#suffix  : LoadUpdate<name#"u", regs, offset, "reg">;
  def NAME#"X"#suffix  : Load<name#"x", regs, memrr>;
  def NAME#"UX"#suffix : LoadUpdate<name#"ux", regs, memrr, "ptrreg">;
}

multiclass Stores<string name, RegisterClass regs, string suffix = "", Operand offset = memri> {
  def NAME#suffix      : Store<name, regs, offset>;
  def NAME#"U"#suffix  : StoreUpdate<name#"u", regs, offset, "reg">;
  def NAME#"X"#suffix  : Store<name#"x", regs, memrr>;
  def NAME#"UX"#suffix : StoreUpdate<name#"ux", regs, memrr, "ptrreg">;
}

// The suffix 8 marks the same machine instruction, seen as working on the whole register.
defm LBZ : Loads<"lbz", GPRC>, Loads<"lbz", G8RC, "8">;
defm LHZ : Loads<"lhz", GPRC>, Loads<"lhz", G8RC, "8">;
defm LHA : Loads<"lha", GPRC>, Loads<"lha", G8RC, "8">;
defm LWZ : Loads<"lwz", GPRC>, Loads<"lwz", G8RC, "8">;
defm LD  : Loads<"ld", G8RC, offset = memrix>;
defm LFS : Loads<"lfs", F4RC>;
defm LFD : Loads<"lfd", F8RC>;

// There is no LWAU.
def LWA   : Load<"lwa", G8RC, memrix>;
def LWAX  : Load<"lwax", G8RC, memrr>;
def LWAUX : LoadUpdate<"lwaux", G8RC, memrr, "ptrreg">;

defm STB  : Stores<"stb", GPRC>, Stores<"stb", G8RC, "8">;
defm STH  : Stores<"sth", GPRC>, Stores<"sth", G8RC, "8">;
defm STW  : Stores<"stw", GPRC>, Stores<"stw", G8RC, "8">;
defm STD  : Stores<"std", G8RC, offset = memrix>;
defm STFS : Stores<"stfs", F4RC>;
defm STFD : Stores<"stfd", F8RC>;

def LXVD2X  : Load<"lxvd2x", VSRC, memrr>;
def STXVD2X : Store<"stxvd2x", VSRC, memrr>;

//--- VSX multiply-adds --------------------------------------------------------------------------

// A multiply-add has three sources, and the encoding has room for three registers in all. So the
// result overwrites a source, and there are two forms to choose from:
//
//   A form:  XT = XA * XB + XT    overwrites the addend
//   M form:  XT = XA * XT + XB    overwrites a factor
//
// A back end selects the A form, and changes to the M form to save a copy where the addend is
// still needed and a factor is not.

class AltVSXFMARel<string aForm, bit isMForm> {
  string BaseName = aForm;
  bit IsVSXFMAAlt = isMForm;
}

// From each A form to its M form.
def getAltVSXFMAOpcode : InstrMapping {
  let FilterClass = "AltVSXFMARel";
  let RowFields = ["BaseName"];
  let ColFields = ["IsVSXFMAAlt"];
  let KeyCol = ["0"];
  let ValueCols = [["1"]];
}

class MultiplyAdd<string name, RegisterClass regs>
    : PPCInst<(outs regs:$XT), (ins regs:$XTi, regs:$XA, regs:$XB),
              !tolower(name)#" $XT, $XA, $XB">,
      RegConstraint<"$XTi = $XT">, NoEncode<"$XTi"> {
  let mayRaiseFPException = true;
  let isCommutable = true; // in its two factors
}

multiclass BothForms<string precision, RegisterClass regs> {
  defvar a = NAME#"A"#precision;
  defvar m = NAME#"M"#precision;
  def NAME#"A"#precision : MultiplyAdd<a, regs>, AltVSXFMARel<a, false>;
  def NAME#"M"#precision : MultiplyAdd<m, regs>, AltVSXFMARel<a, true>;
}

// XSMADDADP, XVNMSUBMSP and so on: scalar or vector, the operation, the form, the precision.
foreach op = ["MADD", "MSUB", "NMADD", "NMSUB"] in {
  let Uses = [RM] in {
    defm XS#op : BothForms<"DP", VSFRC>;
    defm XV#op : BothForms<"DP", VSRC>, BothForms<"SP", VSRC>;
  }
  // These round too, but LLVM's MIR does not list RM on them.
  defm XS#op : BothForms<"SP", VSSRC>;
}

//--- Enough to write a function -----------------------------------------------------------------

class Binary<string name, RegisterClass result, RegisterClass left, DAGOperand right>
    : PPCInst<(outs result:$RT), (ins left:$RA, right:$RB), name#" $RT, $RA, $RB">;

def ADD4  : Binary<"add",  GPRC, GPRC,      GPRC>, Commutable;
def ADD8  : Binary<"add",  G8RC, G8RC,      G8RC>, Commutable;
def SUBF  : Binary<"subf", GPRC, GPRC,      GPRC>;
def SUBF8 : Binary<"subf", G8RC, G8RC,      G8RC>;
def OR    : Binary<"or",   GPRC, GPRC,      GPRC>, Commutable;
def OR8   : Binary<"or",   G8RC, G8RC,      G8RC>, Commutable;
def ADDI  : Binary<"addi", GPRC, GPRC_NOR0, s16imm>;
def ADDI8 : Binary<"addi", G8RC, G8RC_NOX0, s16imm>;

def XXLOR  : Binary<"xxlor", VSRC,  VSRC,  VSRC>,  Commutable;
def XXLORf : Binary<"xxlor", VSFRC, VSFRC, VSFRC>, Commutable;

let isCompare = true in {
  def CMPW   : Binary<"cmpw",   CRRC, GPRC, GPRC>;
  def CMPD   : Binary<"cmpd",   CRRC, G8RC, G8RC>;
  def CMPWI  : Binary<"cmpwi",  CRRC, GPRC, s16imm>;
  def CMPDI  : Binary<"cmpdi",  CRRC, G8RC, s16imm>;
  def CMPLW  : Binary<"cmplw",  CRRC, GPRC, GPRC>;
  def CMPLD  : Binary<"cmpld",  CRRC, G8RC, G8RC>;
  def CMPLWI : Binary<"cmplwi", CRRC, GPRC, u16imm>;
  def CMPLDI : Binary<"cmpldi", CRRC, G8RC, u16imm>;
}

let isMoveImm = true, isReMaterializable = true, isAsCheapAsAMove = true in {
  def LI  : PPCInst<(outs GPRC:$RT), (ins s16imm:$D), "li $RT, $D">;
  def LI8 : PPCInst<(outs G8RC:$RT), (ins s16imm:$D), "li $RT, $D">;
}

def MFLR8 : PPCInst<(outs G8RC:$RT), (ins), "mflr $RT"> { let Uses = [LR8]; }
def MTLR8 : PPCInst<(outs), (ins G8RC:$RS), "mtlr $RS"> { let Defs = [LR8]; }

let isBranch = true, isTerminator = true in {
  def BCC : PPCInst<(outs), (ins pred:$cond, label:$BD), "bc $cond, $BD">;
  def B   : PPCInst<(outs), (ins label:$LI), "b $LI"> { let isBarrier = true; }
}

// The linker may turn the nop after a call into a reload of X2, the pointer to the globals.
let isCall = true, Uses = [RM], Defs = [LR8] in {
  def BL8     : PPCInst<(outs), (ins label:$LI), "bl $LI">;
  def BL8_NOP : PPCInst<(outs), (ins label:$LI), "bl $LI; nop"> { let Size = 8; }
}

let isReturn = true, isTerminator = true, isBarrier = true, Uses = [LR8, RM] in
def BLR8 : PPCInst<(outs), (ins), "blr">;

// These two enclose a call and the set-up of its arguments.
let isPseudo = true, Size = 0, Uses = [R1], Defs = [R1] in {
  def ADJCALLSTACKDOWN : PPCInst<(outs), (ins u16imm:$amt1, u16imm:$amt2), "">;
  def ADJCALLSTACKUP   : PPCInst<(outs), (ins u16imm:$amt1, u16imm:$amt2), "">;
}

//--- Facts for the verifier ---------------------------------------------------------------------

def : TargetFacts {
  let ReservedWithOverlaps = ["X1", "X13", "LR8", "RM"]; // X1: the stack; X13: the thread
  let SometimesReserved = ["X2", "X30", "X31"];          // the globals, the base, the frame
  let CalleeSaved = ["CSR_PPC64_R2_Altivec"];
  let Jumps = ["B"];
  let ConditionalBranches = ["BCC"];
  let CallFrameSetup = ["ADJCALLSTACKDOWN"];
  let CallFrameDestroy = ["ADJCALLSTACKUP"];
}
