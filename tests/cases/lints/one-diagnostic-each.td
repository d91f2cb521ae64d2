// expect: warning hidden-input-untied
// expect: warning store-pattern-result
// expect: warning branch-not-terminator
// expect: warning commutable-unlike-sources
// expect: warning empty-operand-class
// expect: error asm-unknown-operand
// expect: warning pattern-register-undeclared
// Each mistake breaks two rules or more.
include "../constraints/toy.td"

let Constraints = "$d = $acc" in
let Constraints = "@earlyclobber $e" in
def MAC : ToyInst<(outs GPR:$d, GPR:$e), (ins GPR:$acc, GPR:$a), "mac $d, $e, $a">; // <- here

def SW : ToyInst<(outs GPR:$v), (ins GPR:$p), "sw $v, $p">; // <- here
def : Pat<(store GPR:$v, GPR:$p), (SW GPR:$v, GPR:$p)>;

let isBranch = 1, isBarrier = 1 in // <- here
def JR : ToyInst<(outs), (ins GPR:$to), "jr $to", [(brind GPR:$to)]> { bit isTerminater = 1; }

let isCommutable = 1 in // <- here
def SHL : ToyInst<(outs GPR:$d), (ins GPR:$a, Half:$b), "shl $d, $a, $b",
                  [(set GPR:$d, (shl GPR:$a, Half:$b))]>;

def None : RegisterClass<"Toy", [i32], 32, (sub LowGPR, GPR)>;
let isCommutable = 1 in
def AND : ToyInst<(outs None:$d), (ins None:$a, None:$b), "and $d, $a, $b">; // <- here `None:$d`
def NOT : ToyInst<(outs None:$d), (ins None:$a), "not $d, $a">;

def NEG : ToyInst<(outs GPR:$d), (ins GPR:$scr), "neg $d, $src", // <- here
                  [(set GPR:$d, (sub 0, GPR:$src))]>;

let Uses = [R1] in
let Uses = [R2] in
def ROT : ToyInst<(outs GPR:$d), (ins GPR:$a), "rot $d, $a",
                  [(set GPR:$d, (rotl GPR:$a, R1))]>; // <- here
