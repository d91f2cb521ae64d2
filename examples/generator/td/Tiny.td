// Five instructions of RISC-V, with fields that mean nothing to tdgen: a latency, an extension,
// a role for each register, and the bits of each encoding.

include "tdgen/Target.td"

def TinyInstrInfo : InstrInfo;
def Tiny : Target { let InstructionSet = TinyInstrInfo; }

foreach n = 0...15 in
  def X#n : Register<"x"#n> {
    let HWEncoding = n;
    bit IsArgument = !ge(n, 10);
  }
def GPR : RegisterClass<"Tiny", [i32], 32, (sequence "X%u", 0, 15)>;

// Where an operand goes in the instruction's word.
class BitField<int lowest, int width> {
  int Lowest = lowest;
  int Width = width;
}
def rd    : BitField<7, 5>;
def rs1   : BitField<15, 5>;
def rs2   : BitField<20, 5>;
def imm12 : BitField<20, 12>;

// Each operand is named after its BitField.
class TinyInst<dag inputs, string text, bits<7> major, bits<3> minor> : Instruction {
  let OutOperandList = (outs GPR:$rd);
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 4;
  let hasSideEffects = false;

  int Latency = 1;
  string Extension = "I";
  bits<32> FixedBits = 0;
  let FixedBits{6...0} = major;
  let FixedBits{14...12} = minor;
}

class RegReg<string name, bits<7> variant, bits<3> minor>
    : TinyInst<(ins GPR:$rs1, GPR:$rs2), name#" $rd, $rs1, $rs2", 0b0110011, minor> {
  let FixedBits{31...25} = variant;
}

def ADD : RegReg<"add", 0b0000000, 0b000>;
def SUB : RegReg<"sub", 0b0100000, 0b000>;

let Latency = 3, Extension = "M" in
def MUL : RegReg<"mul", 0b0000001, 0b000>;

def ADDI : TinyInst<(ins GPR:$rs1, i32imm:$imm12), "addi $rd, $rs1, $imm12", 0b0010011, 0b000>;

let Latency = 2, mayLoad = true in
def LW : TinyInst<(ins GPR:$rs1, i32imm:$imm12), "lw $rd, ${imm12}($rs1)", 0b0000011, 0b010>;
