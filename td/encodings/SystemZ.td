// What LLVM's SystemZ target leaves to C++ about its encodings.
//
// The text is the GNU assembler's syntax, not HLASM's.

include "tdgen/Encoding.td"

def : TargetEncoding {
  let BigEndian = true;
  let RegisterPrefix = "%";
}

//--- Numbers ------------------------------------------------------------------------------------

// This only adds relocations.
def : OperandEncoding { let Methods = ["getImmOpValue<*>"]; }

// Some fields are wider than their numbers, as a vector's lane is in four bits.
foreach width = [1, 2, 3, 4, 8, 12, 16, 32, 48] in
  def : OperandEncoding {
    let Methods = ["{decode,print}U" # width # "ImmOperand"];
    let Max = !sub(!shl(1, width), 1);
  }
foreach width = [8, 16, 20, 32] in
  def : SImm<width> { let Methods = ["{decode,print}S" # width # "ImmOperand"]; }

// A length is held less one.
def : OperandEncoding { let AppliesTo = ["len{4,8}imm64"]; let Bias = 1; }

// A distance is in bytes, and its field counts halfwords.
def : OperandEncoding {
  let AppliesTo = ["brtarget{12,16,24,32}{,bpp}", "pcrel32"];
  let Signed = true;
  let Scale = 2;
  let PCUnit = 1;
}

// Nothing stands in for the target of `bras` and `brasl`. Its second part is a thread-local symbol
// that is usually left out altogether, which a descriptor cannot say.

//--- Addresses ----------------------------------------------------------------------------------

// As a base or an index, register 0 stands for none.
class AddressRegister<string operand, string suffix> : OperandEncoding {
  let AppliesTo = [operand];
  let Registers = ["-"] # !foreach(n, !range(1, 16), "R" # n # suffix);
  let Names = ["0"];
}
def : AddressRegister<"ADDR64", "D">;
def : AddressRegister<"ADDR32", "L">;

// A register that may be left out, together with the punctuation around it.
class Optional<string before, string after> : OperandEncoding {
  let Names = [""] # !foreach(n, !range(1, 16), before # "%r" # n # after);
}

// The parts are the base, the displacement, and then an index, a length or a vector of indices.
class Address<list<string> printers, list<OperandEncoding> parts, string format> : OperandEncoding {
  let Methods = printers;
  let Parts = parts;
  let Format = format;
}
def : Address<["printBDAddrOperand"], [Optional<"(", ")">, ?], "$1$0">;
def : Address<["print{BDX,LXA}AddrOperand"], [?, ?, Optional<"", ",">], "$1($2$0)">;
def : Address<["printBD{L,R}AddrOperand"], [Optional<",", "">, ?, ?], "$1($2$0)">;
def : Address<["printBDVAddrOperand"], [?, ?, ?], "$1($2,$0)">;
