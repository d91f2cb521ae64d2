// expect: warning pattern-type-mismatch
// expect: warning pattern-type-mismatch
include "../constraints/toy.td"

def CAST : ToyInst<(outs GPR:$d), (ins GPR:$a), "cast $d, $a",
                   [(set GPR:$d, (add (f32 GPR:$a), (f32 GPR:$a)))]>; // <- here `$a`
def BANK : ToyInst<(outs LowGPR:$d), (ins gpr_op:$a), "bank $d, $a",
                   [(set HighGPR:$d, (sext LowGPR:$a))]>; // <- here `$d`

// A pointer may have any width, and a type by mode need only suit one.
def Wide : HwMode<"+wide">;
def word : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;
def Words : RegisterClass<"Toy", [word], 32, (add GPR)>;
def ZEXT : ToyInst<(outs Words:$d), (ins GPR:$a, GPR:$b), "zext $d, $a, $b",
                   [(set i64:$d, (add word:$a, iPTR:$b))]>;
