// expect: warning let-discards-outer
// expect: warning let-discards-outer
// expect: warning let-discards-outer
include "../constraints/toy.td"

defvar status = [R7];
let Uses = !listconcat(status, [R5]) in {
  class Rounding<string text> : ToyInst<(outs), (ins), text> {
    let Uses = [R5, R6]; // <- here `Uses = [R5, R6]`
  }
  multiclass Pairs {
    let Uses = [R4] in // <- here
    foreach n = 0...3 in def _#n : ToyInst<(outs), (ins), "pair">;
  }
  // R5 and R7 give way to the pairs that hold them.
  let Uses = [P2, P3] in
  def WIDE : ToyInst<(outs), (ins), "wide">;
  let append Uses = [R0] in
  def MORE : ToyInst<(outs), (ins), "more">;
}
def ROUND : Rounding<"round">;
defm PAIR : Pairs;

let Constraints = "$d = $a" in {
  let Constraints = "@earlyclobber $d" in // <- here
  def ACC : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "acc $d, $a, $b">;
  let Constraints = "$a = $d,@earlyclobber $d" in
  def RESPELT : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "respelt $d, $a, $b">;
  let Constraints = "$d = $b" in
  def LACKS_A : ToyInst<(outs GPR:$d), (ins GPR:$b), "lacks $d, $b">;
}

// The outer value is one item of the loop's list, and not all of it.
foreach reg = [R0, R1] in
  let Defs = [reg] in
    let Defs = [reg, R7] in
    def CLEAR#reg : ToyInst<(outs), (ins), "clear">;
