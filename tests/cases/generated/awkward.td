// Names and text that must not break the generated Rust, nor become code in it.

include "tdgen/Target.td"

class Kind;
def move : Kind;
def "2nd" : Kind;

// Fields to export, some of whose enums take the names of types that the look-ups use.
class Extra {
  Kind Option = move;
  Kind str = move;
  Kind fn = move;
  Kind __hole = move;
  Kind bool = move;
  Kind isize = move;
  string Text = "\"\\\n*/";
  bits<64> Big = -1;
  int Negative = -5;
  bit Flag = true;
}

include "toy.td"

class Named<string asm = ""> : Inst<(outs), (ins), asm>;

foreach name = ["type", "gen", "self", "Self", "crate", "_", "3DNow", "a.b", "a_b", "a b", "é",
                "Opcode", "Operand", "InstBuf", "op", "v1", "None", "Some", "TARGET", "u32", "core",
                "TSTri", "tSTRi", "__hole", "x\"; compile_error!(); //", "line\nbreak", "`"] in {
  def !strconcat(name, "") : Named;
}

def QUOTES : Named<"\"quoted\" \\ */ /* r#\" {braces} [link] <b> http://example.com">;
def FENCE : Named<[{a
```
compile_error!("a doctest");
```
}]>;
def BLANKS : Named<!interleave(!listsplat("          ", 30), "\t") # "end">;
def REVERSED : Named<"‮ right to left ⁦">;
def OPERANDS : Inst<(outs GPR:$None), (ins GPR:$self, GPR:$type, GPR:$v1, GPR:$rest, GPR:$a_base,
                                           GPR:$__hole, address:$a, variable_ops), "">;

// Enough for a table that is written as bytes.
foreach n = 1...1500 in def MANY#n : Named;

def loop : Reg<"`*/\n", 9>;
def "1st" : Reg<"", 10>;
def PhysReg : Reg<"[x]", 11>;
def match : RegisterClass<"Toy", [i32], 32, (add loop, PhysReg)>;
