// expect: error duplicate-earlyclobber
// expect: error tied-twice
// expect: error asm-unknown-operand
// expect: error unknown-operand
// expect: error duplicate-operand-name
// expect: error pattern-reads-output
// expect: error pattern-sets-non-output
// Of two repeats, the later is underlined.
include "../constraints/toy.td"

def A : ToyInst<(outs GPR:$d), (ins), "">,
        RegConstraint<"@earlyclobber $d," #
                      "@earlyclobber $d">; // <- here `$d`
def B : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "">,
        RegConstraint<"$d = $a, $b = $d">; // <- here `$b = $d`
def C : ToyInst<(outs GPR:$d), (ins), "{c $d, ${x:hex}|c $x, $d}">; // <- here `${x:hex}`
def D : ToyInst<(outs GPR:$d), (ins imm8:$k), "">, NoEncode<"$k, d">; // <- here `d`
def E : ToyInst<(outs GPR:$b),
                (ins (addr $b, $off):$where), "">; // <- here
def F : ToyInst<(outs GPR:$d), (ins GPR:$a), "",
                [(set GPR:$d,
                      (add GPR:$d, GPR:$a))]>; // <- here
def G : ToyInst<(outs GPR:$d), (ins GPR:$a), "",
                [(set (i32 GPR:$a), (add GPR:$a, 1))]>; // <- here
