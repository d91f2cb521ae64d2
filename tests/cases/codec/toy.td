// A small machine with encodings. An instruction is 16 bits, with its opcode in the top four.

include "tdgen/Target.td"
include "tdgen/Encoding.td"

def ToyInstrInfo : InstrInfo;
def Toy : Target { let InstructionSet = ToyInstrInfo; }
def : TargetEncoding;

foreach n = 0...14 in def R#n : Register<"r"#n> { let HWEncoding = n; }
def R15 : Register<"r15", ["sp"]> { let HWEncoding = 15; }
def GPR  : RegisterClass<"Toy", [i16], 16, (sequence "R%u", 0, 15)>;
def High : RegisterClass<"Toy", [i16], 16, (sequence "R%u", 8, 15)>;

def s8     : Operand<i16>, SImm<8>;
def u16    : Operand<i16>, UImm<16> { let EitherSign = true; let Style = "x"; }
def branch : Operand<OtherVT>, SImm<9> { let PCUnit = 1; }
def power  : Operand<i16>, OperandEncoding { let Hook = "Power"; }
def words  : Operand<i16>, UImm<4> { let Scale = 2; }
def mem    : Operand<i16>, OperandEncoding {
  let MIOperandInfo = (ops GPR:$base, words:$offset);
  let Format = "$1($0)";
}

def HasMul : Predicate<"">;

class Word<bits<4> opcode, dag results, dag inputs, string text> : Instruction {
  bits<16> Inst;
  let Inst{15...12} = opcode;
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 2;
  let hasSideEffects = false;
}

class Three<bits<4> opcode, dag inputs, string text> : Word<opcode, (outs GPR:$d), inputs, text> {
  bits<4> d;
  bits<4> a;
  bits<4> b;
  let Inst{11...0} = {d, a, b};
}

def ADD  : Three<1, (ins GPR:$a, GPR:$b), "add\t$d, $a, $b">;
def NOP  : Word<1, (outs), (ins), "nop"> { let Inst{11...0} = 0; }
def LOAD : Three<4, (ins (mem $a, $b):$at), "load $d, $at"> { let mayLoad = true; }
def TEST : Three<7, (ins GPR:$a, power:$b), "test $d, $a, $b">;

let Constraints = "$d = $c", Predicates = [HasMul] in
def MAC : Three<3, (ins GPR:$c, GPR:$a, GPR:$b), "mac $d, $a, $b">;

def LI : Word<2, (outs GPR:$d), (ins s8:$k), "li $d, $k"> {
  bits<4> d;
  bits<8> k;
  let Inst{11...0} = {d, k};
}

// The same with a second word, for a constant that is too large.
def LIW : Instruction {
  bits<4> d;
  bits<16> k;
  bits<32> Inst = {k, 0b1000, d, 0b00000000};
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins u16:$k);
  let AsmString = "li $d, $k";
  let Size = 4;
  let hasSideEffects = false;
}

def PUSH : Word<5, (outs), (ins High:$r), "push $r"> {
  bits<3> r;
  let Inst{11...3} = 0;
  let Inst{2...0} = r;
}

def BEQZ : Word<6, (outs), (ins GPR:$a, branch:$to), "beqz $a, $to"> {
  bits<4> a;
  bits<9> to;
  let Inst{11...0} = {a, to{8...1}};
  let isBranch = true;
  let isTerminator = true;
}
