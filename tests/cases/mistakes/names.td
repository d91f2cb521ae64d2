// expect: error
class Reg<string name, int size = 4> { string Name = name; int Size = size; }
multiclass Pair { def Lo : Reg<"lo">; }
def zero : Reg<"zero">;
def a : Rge<"a">; // <- here unknown-class
def b : Pair; // <- here unknown-class
defm c : Reg<"c">; // <- here unknown-class
def d : Reg<"d"> {
  let Szie = 8; // <- here unknown-field
  Reg Other = zeor; // <- here unknown-name
  strnig Note = ""; // <- here unknown-class
  string Copy = Note;
}
def e : Reg<"e", sise = 2>; // <- here bad-arguments
def f : Reg; // <- here bad-arguments
def g : Reg<1>; // <- here type-mismatch
let Width = 1 in // <- here unknown-field
def h : Reg<"h">;
def zero; // <- here redefinition

// What depends on those says nothing more.
class Broken : Missing; // <- here unknown-class
def i : Broken { let Anything = 1; }
def all { list<Reg> Members = [a, cLo, d, i]; }
def late { Reg Member = !cast<Reg>("e"); }
