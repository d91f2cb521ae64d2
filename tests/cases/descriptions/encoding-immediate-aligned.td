// expect: ok
include "encoding-toy.td"

// Low bits that are left out must be zero: the offset is a multiple of four.
def s14 : Number, SImm<14>;
def JMP : Word<3, (outs), (ins s14:$to), "jmp $to"> {
  bits<14> to;
  let Inst{11...0} = to{13...2};
}
