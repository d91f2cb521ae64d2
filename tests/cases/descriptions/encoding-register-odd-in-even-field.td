// expect: warning register-not-encodable
include "encoding-toy.td"

class Paired<bits<4> opcode, RegisterClass regs, string text>
    : Word<opcode, (outs), (ins regs:$r), text> {
  bits<4> r;
  let Inst{11...3} = 0;
  let Inst{2...0} = r{3...1};
}
def Even : Registers<(decimate GPR, 2)>;
def SAVE : Paired<3, Even, "save $r">;
def KEEP : Paired<4, GPR, "keep $r">; // <- here
