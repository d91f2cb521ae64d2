// What LLVM's BPF target leaves to C++ about its encodings.

include "tdgen/Encoding.td"

// `Inst` has the opcode on top, then the registers, the offset and the constant, and each of those
// is little-endian. Big-endian BPF also swaps the two registers within their byte, which no order
// of bytes can say, so no variant serves it.
def : TargetEncoding {
  let Triples = ["bpf{,el}{,-*}"];
  let ByteOrder = [7, 6, 4, 5, 0, 1, 2, 3];
  let Namespaces = ["BPFALU32 if alu32", "BPF"];
}

// The constant is signed. An operation on 32 bits does not extend it, and so takes either sign.
def : SImm<32> { let AppliesTo = ["i{32,64}imm"]; let Slot = "$imm"; }
def : OperandEncoding { let AppliesTo = ["i32imm"]; let EitherSign = true; }

// An address is a register and an offset, written `r1 +8`.
def Offset : SImm<16> { let Style = "+d"; }
def : OperandEncoding {
  let AppliesTo = ["MEMri"];
  let Parts = [?, Offset];
  let Bits = [[19, 16], [15, 0]];
  let Format = "$0 $1";
}

// A jump counts instructions from the next one.
def : OperandEncoding {
  let AppliesTo = ["brtarget"];
  let Signed = true;
  let Style = "+d";
  let PCUnit = 8;
  let PCOffset = 8;
}

// A call has the number of one of the kernel's functions, or a distance that a relocation fills in.
def : SImm<32> { let AppliesTo = ["calltarget"]; }

// A load from a packet finds the packet in R6.
def : OperandEncoding {
  let Instructions = ["LD_{ABS,IND}_*"];
  let Slot = "$skb";
  let Registers = ["R6"];
}

// A constant of 64 bits has its upper half in a second instruction, which `Inst` does not describe.
def : OperandEncoding { let AppliesTo = ["u64imm"]; let Hook = "WideConstant"; }
