// expect: warning expansion-not-barrier
include "../constraints/toy.td"

class Expansion<dag result> { dag ResultInst = result; }
let isBranch = 1, isTerminator = 1 in {
  def B : ToyInst<(outs), (ins imm8:$to), "b $to">; // <- here
  def BEQ : ToyInst<(outs), (ins GPR:$a, GPR:$b, imm8:$to), "beq $a, $b, $to">;
  let isBarrier = 1 in {
    def JUMP : ToyPseudo<(outs), (ins imm8:$to)>, Expansion<(B imm8:$to)>;
    def ALWAYS : ToyPseudo<(outs), (ins imm8:$to)>, Expansion<(BEQ R0, R0, imm8:$to)>;
  }
}
