// expect: ok
include "../constraints/toy.td"

def BITS : ToyInst<(outs GPR:$d), (ins GPR:$a), "bits $d"> {
  bits<3> a;
  field bits<4> Inst = {1, a};
  let Size = 1;
}
def Only : RegisterClass<"Toy", [i32], 32, (add R0)>;
def FIXED : ToyInst<(outs GPR:$d), (ins Only:$a), "fixed $d">;
def when : PredicateOperand<i32, (ops GPR:$flag), (ops zero_reg)>;
def COND : ToyInst<(outs GPR:$d), (ins when:$p), "cond $d">;
def OTHER : ToyInst<(outs GPR:$d), (ins FPR:$a), "other $d">;
def PSEUDO : ToyPseudo<(outs GPR:$d), (ins GPR:$a), "pseudo $d">;
def SILENT : ToyInst<(outs GPR:$d), (ins GPR:$a), "silent">;
let Constraints = "@earlyclobber $d" in
def APART : ToyInst<(outs GPR:$d), (ins GPR:$a), "apart $d">;
