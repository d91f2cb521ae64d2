// What LLVM's PowerPC target leaves to C++ about its encodings.

include "tdgen/Encoding.td"

// A prefix comes before its instruction in either byte order. The signal processing engine reuses
// the words of the vector unit.
class PowerPC : TargetEncoding {
  let WordSize = 4;
  let Namespaces = ["SPE if spe", ""];
}
def : PowerPC { let BigEndian = true; }
def : PowerPC { let Triples = ["{powerpc,ppc}{,32,64}le*"]; }

//--- Registers ----------------------------------------------------------------------------------

// A register is written as its bare number.
def : OperandEncoding {
  let AppliesTo = ["*RC", "*RC_NO{R,X}0", "ptr_rc_{nor0,idx}"];
  let Style = "d";
}

// The frame and base pointers are only placeholders, though they are numbered 0. As a base,
// register 0 stands for the number zero. An address may be in a register of either width.
defvar words = !foreach(n, !range(32), "R" # n);
defvar doublewords = !foreach(n, !range(32), "X" # n);
defvar pointers = !foreach(n, !range(32), "X" # n # " R" # n);

class Numbered<string operand, list<string> registers> : OperandEncoding {
  let AppliesTo = [operand];
  let Registers = registers;
}
def : Numbered<"GPRC", words>;
def : Numbered<"GPRC_NOR0", ["ZERO"] # !tail(words)>;
def : Numbered<"G8RC", doublewords>;
def : Numbered<"G8RC_NOX0", ["ZERO8"] # !tail(doublewords)>;
def : Numbered<"ptr_rc_idx", pointers>;
def : Numbered<"ptr_rc_nor0", ["ZERO8 ZERO"] # !tail(pointers)>;

// The vector-scalar registers are those that extend the floating-point ones, then the vector ones.
def : Numbered<"VSRC", !foreach(n, !range(32), "VSL" # n) # !foreach(n, !range(32), "V" # n)>;

// A pair is written as its first register. Some fields count pairs, and some registers.
def : OperandEncoding { let AppliesTo = ["vsrprc"]; let TextScale = 2; }
def : Numbered<"vsrpevenrc", !foreach(n, !range(64), !if(!and(n, 1), "", "VSRp" # !srl(n, 1)))>;

// A field of the condition register is a mask, whose top bit is CR0. Just one bit should be set,
// and no other mask is written. Of several, the lowest is read.
defvar lowestBits = !foreach(mask, !range(1, 256), !and(mask, !sub(0, mask)));
def : Numbered<"crbitm", [""] # !foreach(lowest, lowestBits, "CR" # !sub(7, !logtwo(lowest)))> {
  let Names = [""] # !foreach(lowest, lowestBits, !cast<string>(lowest));
}

//--- Numbers ------------------------------------------------------------------------------------

// These only add relocations.
def : OperandEncoding {
  let Methods = ["getImm16Encoding", "getImm34Encoding*", "getDispRI34{,PCRel}Encoding"];
}

// An operand's range need not be that of its field, which may be wider or narrower.
foreach width = 1...16 in
  def : OperandEncoding {
    let Methods = ["decodeUImmOperand<" # width # ">", "printU" # width # "ImmOperand"];
    let Max = !sub(!shl(1, width), 1);
  }
foreach width = [5, 16, 34] in
  def : SImm<width> {
    let Methods = ["decodeSImmOperand<" # width # ">", "printS" # width # "ImmOperand"];
  }

// The upper half of a constant is given with either sign. llc also writes the bare 16 bits of a
// negative constant that it loads, or compares with.
def : OperandEncoding { let AppliesTo = ["s17imm{,64}"]; let EitherSign = true; }
def : OperandEncoding {
  let AppliesTo = ["s16imm{,64}"];
  let Instructions = ["LI{,8}", "CMP{W,D}I"];
  let EitherSign = true;
}

// An instruction that is relative to its own address has 0 for its base.
def : OperandEncoding { let AppliesTo = ["immZero"]; let Max = 0; }
def : OperandEncoding { let AppliesTo = ["s34imm_pcrel", "dispRI34_pcrel"]; let PCUnit = 1; }

//--- Addresses ----------------------------------------------------------------------------------

def : OperandEncoding { let Methods = ["printMemRegImm*"]; let Format = "$0($1)"; }
def : OperandEncoding { let Methods = ["printMemRegReg"]; }

// The field of an aligned displacement leaves out the low zeros.
class Displacement<string operand, bit signed, int alignment> : OperandEncoding {
  let AppliesTo = [operand];
  let Signed = signed;
  let Scale = alignment;
}
def : Displacement<"dispRI", true, 1>;
def : Displacement<"dispRIX", true, 4>;
def : Displacement<"dispRIX16", true, 16>;
foreach alignment = [2, 4, 8] in
  def : Displacement<"dispSPE" # alignment, false, alignment>;

// The hash of a return address lies below the stack pointer.
def : Displacement<"dispRIHash", false, 8> { let Bias = -512; }

//--- Branches -----------------------------------------------------------------------------------

// A target counts instructions, and is written in bytes: `.+8` from here, or `0x8` from address 0.
class Target<list<string> operands, string style> : OperandEncoding {
  let AppliesTo = operands;
  let Signed = true;
  let TextScale = 4;
  let Style = style;
}
def : Target<["{directbr,condbr,call}target"], "+d"> { let Prefix = "."; let PCUnit = 4; }
def : Target<["abs{directbr,condbr,call}target"], "ux">;

// A hint that the branch is unlikely, or likely.
def : OperandEncoding {
  let AppliesTo = ["atimm"];
  let Min = 2;
  let Names = ["", "", "-", "+"];
}
