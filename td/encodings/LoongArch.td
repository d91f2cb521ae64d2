// What LLVM's LoongArch target leaves to C++ about its encodings.

include "tdgen/Encoding.td"

def : TargetEncoding {
  let AltName = "RegAliasName";
  let RegisterPrefix = "$";
}

// The address of an atomic operation is written as a plain register.
def : OperandEncoding { let Methods = ["printAtomicMemOp"]; }

def : OperandEncoding { let Methods = ["decodeUImmOperand<{1..32}>"]; }
def : OperandEncoding { let Methods = ["decodeSImmOperand<{1..32}>"]; let Signed = true; }

// The field of an aligned offset leaves out the low zeros.
foreach zeros = 1...3 in
  def : OperandEncoding {
    let Methods = ["getImmOpValueAsr<" # zeros # ">", "getImmOpValueAsr" # zeros,
                   "decodeSImmOperand<*,{, }" # zeros # ">"];
    let Signed = true;
    let Scale = !shl(1, zeros);
  }

// `alsl` shifts by 1 to 4.
def : OperandEncoding { let AppliesTo = ["uimm2_plus1"]; let Bias = 1; }

// A branch's distance is in bytes, and that of `pcaddi` in instructions.
def : OperandEncoding {
  let AppliesTo = ["simm16_lsl2_br", "simm21_lsl2", "simm26_{b,symbol}"];
  let PCUnit = 1;
}
def : SImm<20> { let Instructions = ["PCADDI"]; let Slot = "$imm20"; let PCUnit = 4; }
