// expect: ok
include "../constraints/toy.td"

let Defs = [R7] in {
  def CALL : ToyInst<(outs), (ins imm8:$to), "call $to">;
  let Defs = [R7, R6] in
  def LOOPCALL : ToyInst<(outs), (ins imm8:$to), "loopcall $to">;
}
