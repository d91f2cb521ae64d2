//! `tdgen lsp`, through its protocol. tests/editors has a test with a real editor.

mod diagnostics;
mod editor;
mod navigation;
mod protocol;
mod random;
mod rename;
mod roots;
mod showing;
mod typing;

/// Plain TableGen. The root comes first.
const PARTS: &[(&str, &str)] = &[
    (
        "main.td",
        r#"include "lib.td"
defvar gross = !mul(12, 12);
def Bolt : Part<4, finish = "zinc">;
def Nut : Part<gross> { let Weight = 7; }
let Weight = 1 in def Pin : Part<2>;
def Kit : Bag<[Bolt, Nut]> { int First = Items[0].Weight; }
defm Screw : Sizes<3>;
foreach n = [6, 8] in def M#n : Part<n>;
def Spare : Bag<[Screw_long, M8]>;
class Crate { int Weight = 99; }
"#,
    ),
    (
        "lib.td",
        r#"// Something to count.
class Part<int size, string finish = "raw"> {
  int Weight = size; // In grams.
  string Finish = finish;
  bit IsMetal = true;
}
class Bag<list<Part> items> {
  list<Part> Items = items;
  int Total = !foldl(0, items, sum, item, !add(sum, item.Weight));
}
multiclass Sizes<int base> {
  def _short : Part<base>;
  def _long : Part<!mul(base, 2)>;
}
"#,
    ),
];

/// A target on the prelude. A file that its root includes comes first.
const MACHINE: &[(&str, &str)] = &[
    (
        "td/Ops.td",
        r#"let Constraints = "$sum = $a" in
def ADD : Op<(outs R:$sum), (ins R:$a, R:$b), "add $sum, ${b}">;
def LD : Op<(outs R:$val), (ins R:$at), "ld $val, $at"> {
  let Constraints = "@earlyclobber $val";
}
def NEG : OneInput<"$out = $arg">;
def ABS : OneInput<"@earlyclobber $out">;
"#,
    ),
    (
        "td/Machine.td",
        r#"include "tdgen/Target.td"
def MachineInstrs : InstrInfo;
def Machine : Target { let InstructionSet = MachineInstrs; }
def R0 : Register<"r0">;
def R1 : Register<"r1">;
def R : RegisterClass<"Machine", [i32], 32, (sequence "R%u", 0, 1)>;
class Op<dag results, dag inputs, string text> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
}
class OneInput<string rule> : Op<(outs R:$out), (ins R:$arg), "op $out, $arg"> {
  let Constraints = rule;
}
include "Ops.td"
"#,
    ),
];

const OPS: &str = "td/Ops.td";

/// What a project with no diagnostic shows.
const NONE: [&str; 0] = [];
