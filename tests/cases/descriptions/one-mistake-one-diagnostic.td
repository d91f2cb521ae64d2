// expect: error unknown-operand
// expect: error unknown-operand
// expect: error tie-class-mismatch
// expect: error pattern-reads-output
// expect: error duplicate-operand-name
// A tie that is misspelt or flagged does not make its input untied, and so on.
include "../constraints/toy.td"

def A : ToyInst<(outs GPR:$d), (ins GPR:$a), "">, NoEncode<"$a">,
        RegConstraint<"$a = $dd">; // <- here `$dd`
def B : ToyInst<(outs GPR:$d), (ins addr:$where), "">,
        RegConstraint<"$where = $e">; // <- here `$e`
def C : ToyInst<(outs FPR:$f, GPR:$d), (ins GPR:$a), "">, NoEncode<"$a">,
        RegConstraint<"$a = $f">; // <- here `$a = $f`
let mayStore = 1 in
def D : ToyInst<(outs GPR:$v), (ins indirect:$p), "", [(store GPR:$v, i32:$p)]>; // <- here
def E : ToyInst<(outs GPR:$r),
                (ins GPR:$r), "", // <- here `GPR:$r`
                [(set GPR:$r, (add GPR:$r, 1))]>, RegConstraint<"$r = $r">;
