// expect: warning commutable-ordered-pattern
// expect: warning pattern-register-undeclared
// expect: warning pattern-result-operands
// expect: warning jump-not-barrier
// expect: warning switched-off-access
// What a fragment holds counts, on either side of a pattern and in any alternative.
include "../constraints/toy.td"

def minus : PatFrags<(ops node:$x, node:$y), [(xor node:$x, node:$y), (i32 (sub node:$y, node:$x))]>;
let isCommutable = 1 in // <- here
def RSB : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "rsb $d, $a, $b",
                  [(set GPR:$d, (minus (i32 GPR:$a), GPR:$b))]>;
// The subtraction is not of the two inputs.
def negated_sum : PatFrag<(ops node:$x, node:$y), (sub 0, (add node:$x, node:$y))>;
let isCommutable = 1 in
def NADD : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "nadd $d, $a, $b",
                   [(set GPR:$d, (negated_sum GPR:$a, GPR:$b))]>;

def shifted : PatFrag<(ops node:$x), (shl node:$x, R1)>; // <- here `R1`
def SHLC : ToyInst<(outs GPR:$d), (ins GPR:$a), "shlc $d, $a", [(set GPR:$d, (shifted GPR:$a))]>;
let Uses = [P0] in
def SHLP : ToyInst<(outs GPR:$d), (ins GPR:$a), "shlp $d, $a", [(set GPR:$d, (shifted GPR:$a))]>;

def twice : PatFrag<(ops node:$x), (SHLP (SHLP node:$x, 1))>; // <- here `SHLP`
def : Pat<(rotl GPR:$a, 2), (twice GPR:$a)>;
def : Pat<(rotr GPR:$a, 30), (twice GPR:$a)>;

let isBranch = 1, isTerminator = 1 in
def JR : ToyInst<(outs), (ins GPR:$to), "jr $to">;
def jump : PatFrag<(ops node:$x), (JR node:$x)>;
def : Pat<(brind GPR:$to), (jump GPR:$to)>; // <- here

def STX : ToyInst<(outs), (ins GPR:$v, GPR:$p), "stx $v, $p",
                  [(truncstorei8 (null_frag GPR:$v), GPR:$p)]>; // <- here
