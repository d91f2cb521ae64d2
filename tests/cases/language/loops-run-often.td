// expect: ok
// run: records
// A loop gives the same, and numbers its anonymous records alike, however often it has run before.
class Width<int n> { int Bits = n; }
class Wide<int n> : Width<n>;
def byte : Width<8>;
def word : Wide<32>;

class Sums<int step, list<Width> widths> {
  int Total = !foldl(0, widths, sum, w, !add(sum, !mul(w.Bits, step)));
  list<Width> Large = !filter(w, widths, !or(!isa<Wide>(w), !gt(w.Bits, step)));
  list<Width> Scaled = !foreach(w, widths, !if(!lt(w.Bits, step), w, Width<!add(w.Bits, step)>));
  list<list<int>> Nested = !foreach(w, widths, !foreach(n, !range(!div(w.Bits, 16)), !add(n, step)));
  int Late = step;
  list<int> Shifted = !foreach(w, widths, !add(w.Bits, Late));
}
def a : Sums<1, [byte]>;
def b : Sums<2, [word, byte]>;
def c : Sums<9, []>;
def d : Sums<9, [byte, word]>;
def e : Sums<2, [byte, Wide<16>]> { let Late = 100; }
