// expect: warning constraint-spacing
// expect: warning constraint-spacing
// expect: warning constraint-spacing
// expect: warning constraint-spacing
// expect: warning constraint-spacing
// Each spelling that llvm-tblgen refuses.
include "../constraints/toy.td"

class Unary<string rules> : ToyInst<(outs GPR:$d), (ins GPR:$a), "">, RegConstraint<rules>;
def A : Unary<"$d =$a">; // <- here `$d =$a`
def B : Unary<"$d = $a ">; // <- here `$d = $a`
def C : Unary<"$d = $a, ">; // <- here ` `
def D : Unary<"@earlyclobber$d">; // <- here `@earlyclobber$d`
def E : Unary<" @earlyclobber $d">; // <- here `@earlyclobber $d`
