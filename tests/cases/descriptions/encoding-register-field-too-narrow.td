// expect: error register-encoding-clash
include "encoding-toy.td"

class Short<bits<4> opcode, RegisterClass regs, string text>
    : Word<opcode, (outs), (ins regs:$r), text> {
  bits<3> r;
  let Inst{11...3} = 0;
  let Inst{2...0} = r;
}
def PUSHH : Short<3, High, "pushh $r">; // R8 to R15 differ in their low three bits
def PUSH  : Short<4, GPR, "push $r">; // <- here
