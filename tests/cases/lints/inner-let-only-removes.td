// expect: ok
include "../constraints/toy.td"

// An inner let that adds nothing can only be meant to take something away.
let Defs = [R6, R7] in {
  def CALL : ToyInst<(outs), (ins imm8:$to), "call $to">;
  let Defs = [R7] in
  def LEAFCALL : ToyInst<(outs), (ins imm8:$to), "leafcall $to">;
}
