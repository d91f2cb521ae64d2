// expect: ok
include "encoding-toy.td"

// Each has the bits of another instruction, and a reason for it.
def NOP  : Word<1, (outs), (ins), "nop"> { let Inst{11...0} = 0; } // more specific than ADD
def ADDp : Binary<1, "add"> { let isCodeGenOnly = true; }
def PLUS : Binary<1, "plus"> { let isAsmParserOnly = true; }
def OLD  : Binary<1, "old"> { let DecoderNamespace = "Legacy"; }
