// expect: error sub-register-overflow
// One wrong index in four registers, and in the register above them, is one mistake.
include "../constraints/toy.td"

def top : SubRegIndex<32, 16>; // <- here `top`
def lower : SubRegIndex<32>;
foreach n = 0...3 in {
  def T#n : Register<"t"#n>;
  def W#n : RegisterWithSubRegs<"w"#n, [!cast<Register>("T"#n)]> { let SubRegIndices = [top]; }
}
def X0 : RegisterWithSubRegs<"x0", [W0]> { let SubRegIndices = [lower]; }
def Words : RegisterClass<"Toy", [i32], 32, (add (sequence "W%u", 0, 3), X0)>;
