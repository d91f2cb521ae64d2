// What LLVM's RISC-V target leaves to C++ about its encodings.

include "tdgen/Encoding.td"

// A vendor's instructions reuse words that the standard also gives out, and so go first.
def : TargetEncoding {
  let Namespaces = ["X*", "Zicfiss", "", "RV32Only", "Zfinx", "Zdinx*", "ZcOverlap"];
  let AltName = "ABIRegAltName";
}

//--- Numbers ------------------------------------------------------------------------------------

// Nearly every number has an `EncoderMethod` that only adds relocations, and a `DecoderMethod`
// whose name says all the rest.
def : OperandEncoding {
  let Methods = ["getImmOpValue", "DecodeGPRRegisterClass",
                 "decodeUImmLog2XLen{,NonZero}Operand"];
}

foreach width = 1...32 in {
  def : UImm<width> { let Methods = ["decodeUImm{,NonZero}Operand<"#width#">"]; }
  def : SImm<width> { let Methods = ["decodeSImm{,NonZero}Operand<"#width#">"]; }
}

def : OperandEncoding {
  let Methods = ["decode{S,U}Imm{,Log2XLen}NonZeroOperand*"];
  let Excluded = [0];
}

// The field of an aligned offset leaves out the low zeros.
foreach zeros = 1...3 in
  def : OperandEncoding {
    let Methods = ["getImmOpValueAsrN<"#zeros#">", "decodeSImmOperandAndLslN<*, "#zeros#">"];
    let Signed = true;
    let Scale = !shl(1, zeros);
  }

// The same, by the names that releases before 21 use.
def : OperandEncoding {
  let Methods = ["getImmOpValueAsr1", "decodeSImmOperandAndLsl1<*>"];
  let Signed = true;
  let Scale = 2;
}

def : OperandEncoding {
  let Methods = ["printBranchOperand"];
  let PCUnit = 1;
}

// The six bits of `c.lui` are extended to the twenty of `lui`.
def : OperandEncoding {
  let Methods = ["decodeCLUIImmOperand"];
  let Values = !range(32) # !range(0xfffe0, 0x100000);
  let Excluded = [0];
}

class Only<string operand, int value> : OperandEncoding {
  let AppliesTo = [operand];
  let Values = [value];
}
def : Only<"immzero", 0>;
def : Only<"immthree", 3>;
def : Only<"immfour", 4>;

// The vendors' numbers that do not start at 0.
def : OperandEncoding {
  let Methods = ["getImmOpValueMinus1", "decodeUImmPlus1Operand*"];
  let Bias = 1;
}
class AtLeast<string method, int least> : OperandEncoding {
  let Methods = [method];
  let Min = least;
}
def : AtLeast<"decodeUImmPlus1OperandGE<5,6>", 6>;
def : AtLeast<"decodeUImmOperandGE<5, 4>", 4>;
def : AtLeast<"decodeUImmOperandGE<8, 32>", 32>;
def : OperandEncoding {
  let AppliesTo = ["uimm5slist"];
  let Values = [0, 1, 2, 4, 8, 16, 15, 31];
}

//--- Numbers with names -------------------------------------------------------------------------

// The rounding mode follows the last operand, and the usual one goes without saying.
class Rounding<string printer, int usual> : OperandEncoding {
  let Methods = [printer];
  let Names = !foreach(mode, !range(8),
      !if(!eq(mode, usual), "", ", " # ["rne", "rtz", "rdn", "rup", "rmm", "", "", "dyn"][mode]));
}
def : Rounding<"printFRMArg", 7>;
def : Rounding<"printFRMArgLegacy", 0>;
def : OperandEncoding { let Methods = ["decodeFRMArg"]; let Excluded = [5, 6]; }
def : OperandEncoding { let Methods = ["decodeRTZArg"]; let Min = 1; let Max = 1; }

// A fence orders some of input, output, reads and writes.
def : OperandEncoding {
  let Methods = ["printFenceArg"];
  let Names = ["0"] # !foreach(set, !range(1, 16),
      !if(!and(set, 8), "i", "") # !if(!and(set, 4), "o", "") #
      !if(!and(set, 2), "r", "") # !if(!and(set, 1), "w", ""));
}

// A vector type is the element's width, the grouping, and the policies for the tail and the mask.
// One that is reserved is a number.
def : OperandEncoding {
  let Methods = ["printVTypeI"];
  let Names = !foreach(type, !range(256),
      !if(!or(!and(type, 0x20), !eq(!and(type, 7), 4)), ?,
          "e" # !shl(8, !and(!srl(type, 3), 3)) # ", " #
          ["m1", "m2", "m4", "m8", "", "mf8", "mf4", "mf2"][!and(type, 7)] #
          !if(!and(type, 0x40), ", ta", ", tu") # !if(!and(type, 0x80), ", ma", ", mu")));
}

// The control registers that any program may use have their names. The others are numbers.
def : OperandEncoding {
  let Methods = ["printCSRSystemRegister"];
  let Names = !foreach(number, !range(0xc23),
      !cond(!eq(number, 0x001): "fflags", !eq(number, 0x002): "frm", !eq(number, 0x003): "fcsr",
            !eq(number, 0x008): "vstart", !eq(number, 0x009): "vxsat", !eq(number, 0x00a): "vxrm",
            !eq(number, 0x00f): "vcsr", !eq(number, 0xc00): "cycle", !eq(number, 0xc01): "time",
            !eq(number, 0xc02): "instret", !eq(number, 0xc20): "vl", !eq(number, 0xc21): "vtype",
            !eq(number, 0xc22): "vlenb", true: ?));
}

// The constants of `fli`.
def : OperandEncoding {
  let AppliesTo = ["loadfpimm"];
  let Names = [
    "-1.0", "min", "1.52587890625e-05", "3.0517578125e-05", "0.00390625", "0.0078125", "0.0625",
    "0.125", "0.25", "0.3125", "0.375", "0.4375", "0.5", "0.625", "0.75", "0.875", "1.0", "1.25",
    "1.5", "1.75", "2.0", "2.5", "3.0", "4.0", "8.0", "16.0", "128.0", "256.0", "32768.0",
    "65536.0", "inf", "nan",
  ];
}

// The registers that a push or a pop moves. Its adjustment of the stack is printed as a sum that
// depends on them and on the size of a register, so that has no text.
def : OperandEncoding {
  let AppliesTo = ["reglist", "reglist_s0", "rlist"];
  let Min = 4;
  let Names = ["", "", "", "", "{ra}", "{ra, s0}"] #
              !foreach(last, [1, 2, 3, 4, 5, 6, 7, 8, 9, 11], "{ra, s0-s" # last # "}");
}
def : OperandEncoding { let AppliesTo = ["reglist_s0"]; let Min = 5; }

//--- Registers ----------------------------------------------------------------------------------

// A clear bit masks a vector instruction by v0.
def : OperandEncoding {
  let AppliesTo = ["VMaskOp"];
  let Registers = ["V0", "-"];
  let Names = [", v0.t", ""];
}
def : OperandEncoding {
  let AppliesTo = ["VMaskCarryInOp"];
  let Registers = ["V0"];
}

def : OperandEncoding { let Methods = ["printZeroOffsetMemOp"]; let Format = "($0)"; }
def : OperandEncoding { let Methods = ["printRegReg"]; let Format = "$1($0)"; }

//--- Whole instructions -------------------------------------------------------------------------

// These only supply operands that are tied, or have one value.
def : InstructionFacts {
  let Methods = ["decodeRVCInstr*", "decodeCSSPushPopchk", "decodeXTHeadMemPair"];
}
