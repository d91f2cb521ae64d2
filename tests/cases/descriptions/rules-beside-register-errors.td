// expect: error bad-register-set
// expect: error bad-register-set
// expect: error bad-sub-registers
// expect: error bad-sub-registers
// expect: error fragment-cycle
// expect: error bad-field
// expect: error bad-field
// expect: error bad-field
// expect: error duplicate-target
// expect: error tie-class-mismatch
// expect: error earlyclobber-on-input
// No mistake hides another, and what is built on one has no error of its own.
include "../constraints/toy.td"

def Bad : RegisterClass<"Toy", [i32], 32, (add R0, imm8)>; // <- here
def Twin : RegisterClass<"Toy", [i32], 32, (add R0, imm8)>; // <- here
def OfBad : RegisterClass<"Toy", [i32], 32, (add Bad, F0)>;

let SubRegIndices = [pair_lo, pair_hi] in {
  def Q0 : RegisterWithSubRegs<"q0", [F0, F0]>; // <- here
  def Q1 : RegisterWithSubRegs<"q1", [F1, F1]>; // <- here
  def Q2 : RegisterWithSubRegs<"q2", [Q0, Q1]>;
}

def endless : PatFrag<(ops node:$x), (add (endless node:$x), 1)>; // <- here
def A : ToyInst<(outs GPR:$d), (ins GPR:$a), "", [(set GPR:$d, (endless GPR:$a))]>;
def B : Instruction; // <- here `B` <- here `B`

def C : ToyInst<(outs GPR:$d), (ins OfBad:$a), "">, RegConstraint<"$d = $a">;
def D : ToyInst<(outs GPR:$d), (ins FPR:$a), ""> { let Size = -1; } // <- here
def Second : Target { let InstructionSet = ToyInstrInfo; } // <- here
def E : ToyInst<(outs GPR:$d), (ins FPR:$a), "">, RegConstraint<"$d = $a">; // <- here
def F : ToyInst<(outs), (ins Bad:$a), "">, RegConstraint<"@earlyclobber $a">; // <- here
