// expect: warning let-discards-outer
include "../constraints/toy.td"

let Defs = [R7] in {
  def CALL : ToyInst<(outs), (ins imm8:$to), "call $to">;
  let Defs = [R6] in // <- here
  def LOOPCALL : ToyInst<(outs), (ins imm8:$to), "loopcall $to">;
}
