// expect: error bad-operand
// expect: error bad-field
// expect: error earlyclobber-on-input
// expect: error unknown-operand
// expect: error constraint-syntax
// An instruction that cannot be read hides no mistake of another, and no mistake has an echo.
include "../constraints/toy.td"

def A : ToyInst<(outs GPR:$d), (ins i32:$a), "">, RegConstraint<"$a = $d">; // <- here `i32:$a`
def B : ToyInst<(outs), (ins), ""> {
  let AsmString = ?; // <- here `AsmString = ?`
}
def C : ToyInst<(outs GPR:$d), (ins GPR:$a), "">, RegConstraint<"@earlyclobber $a">; // <- here `$a`
def D : ToyInst<(outs GPR:$d), (ins GPR:$a), "">, NoEncode<"$a">,
        RegConstraint<"$d = $aa">; // <- here `$aa`
let mayStore = true in
def E : ToyInst<(outs GPR:$d), (ins addr:$m), "">, RegConstraint<"@earlyclober $d">; // <- here `@earlyclober $d`
