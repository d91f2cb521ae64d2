// expect: error
class Reg<string name> {
  string Name = name // <- here syntax
  int Size = ; // <- here syntax
  Cost = 2; // <- here syntax
}
def R0 : Reg<"r0"; // <- here syntax
let Size = 4 in {
  def R1 : Reg<"r1"> { let Size = !add(1 2); } // <- here syntax
  dfe R2 : Reg<"r2"> { let Size = 8; } // <- here syntax
  def R3 : Reg<"r3">;
}
def ADD { dag Ins = (ins GPR $a, GPR:b); } // <- here syntax
def SUB { dag Ins = (ins GPR:a); } // <- here syntax
def MUL { int in = 1; } // <- here syntax
def DIV {}; // <- here syntax
let Size = 2 def MOD; // <- here syntax
def Last { int n = 1; // <- here syntax
