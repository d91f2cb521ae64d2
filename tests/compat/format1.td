// The description from which format1.rs was generated. It has something in every table.
// Other tests use it as their toy target.

include "tdgen/Target.td"

def ToyInstrInfo : InstrInfo;
def Toy : Target {
  let InstructionSet = ToyInstrInfo;
  let AllowRegisterRenaming = 1;
}

def Wide : HwMode;
def HasMul : Predicate<"mul">;

def sub_lo : SubRegIndex<32>;
def sub_hi : SubRegIndex<32, 32>;

class Reg<string name, int number> : Register<name> {
  let HWEncoding = number;
  int Dwarf = number;
}

foreach n = 0...3 in def R#n : Reg<"r"#n, n>;
def SP : Reg<"sp", 4>;
def FLAGS : Reg<"flags", 0> { let Dwarf = ?; }

let SubRegIndices = [sub_lo, sub_hi], CoveredBySubRegs = true in {
  def D0 : Reg<"d0", 0> { let SubRegs = [R0, R1]; }
  def D1 : Reg<"d1", 1> { let SubRegs = [R2, R3]; }
}

def GPR : RegisterClass<"Toy", [i32], 32, (add (sequence "R%u", 0, 3), SP)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Wide], [RegInfo<32, 32, 32>, RegInfo<32, 64, 64>]>;
}
def Low : RegisterClass<"Toy", [i32], 32, (add R1, R0)>;
def Pair : RegisterClass<"Toy", [i64], 64, (add D0, D1)>;
def Ints : RegisterBank<"Ints", [GPR, Pair]>;
def CSR : CalleeSavedRegs<(add R2, R3)>;

// So many that their table is written as bytes.
#ifdef LARGE
foreach n = 0...349 in def S#n : Reg<"s"#n, n>;
#endif

def ToyFacts : TargetFacts { let Reserved = ["SP"]; }

def address : Operand<i32> {
  let OperandType = "OPERAND_MEMORY";
  let MIOperandInfo = (ops GPR:$base, i32imm:$offset);
}

class Format;
def Alu : Format;
def Memory : Format;
def Unused : Format;

class Inst<dag results, dag inputs, string asm> : Instruction {
  let Namespace = "Toy";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = asm;
  let Size = 4;
  let hasSideEffects = false;
  int Latency = 1;
  Format Form = Alu;
}

class Adder<bit carry> {
  string Family = "add";
  bit Carry = carry;
}

def withCarry : InstrMapping {
  let FilterClass = "Adder";
  let RowFields = ["Family"];
  let ColFields = ["Carry"];
  let KeyCol = ["0"];
  let ValueCols = [["1"]];
}

def MOVI : Inst<(outs GPR:$d), (ins i32imm:$value), "mov\t$d, $value">;

let Constraints = "$d = $a", Defs = [FLAGS], isCommutable = true in {
  def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add\t$d, $b">, Adder<false>;
  let Uses = [FLAGS] in
  def ADC : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "adc\t$d, $b">, Adder<true>;
}

let Constraints = "@earlyclobber $d", Latency = 3, TSFlags = 0x100000002 in
def MUL : Inst<(outs Pair:$d), (ins Low:$a, Low:$b), "mul\t$d, $a, $b">, Requires<[HasMul]>;

let Constraints = "$next = $from.base", mayLoad = true, Form = Memory in
def LOAD_POST : Inst<(outs GPR:$d, GPR:$next), (ins address:$from), "ld\t$d, $from+">;

let isReturn = true, isTerminator = true, isBarrier = true in
def RET : Inst<(outs), (ins variable_ops), "ret">;
