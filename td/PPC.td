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

//--- Instruction formats ------------------------------------------------------------------------

class PPCInst<dag results, dag inputs, string text> : Instruction {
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
