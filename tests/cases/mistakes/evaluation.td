// expect: error
class Half<int n> { int Value = !div(n, 2); int Inverse = !div(2, n); }
class Inst<int size> {
  bits<2> Size = size;
  assert !ne(size, 3), "no instruction has three words"; // <- here assertion-failed
}
multiclass Forms<int size> {
  def rr : Inst<size>; // <- here unresolved-value
}
multiclass Widths<int size> {
  defm W : Forms<!add(size, 1)>;
}
defm ADD : Widths<2>;
defm SUB : Widths<4>;
def zero : Half<0>; // <- here bad-operation
def sum { int A; int B = !add(A, 1); } // <- here unresolved-value
class Pick<int i> { int Item = !cond(!eq(i, 0) : 1, true : Half<i>.Inverse); }
def fine : Pick<0>;
def third { list<int> L = [1, 2]; int Item = L[2]; } // <- here unresolved-value
foreach i = 0...99 in
  def R#i { Inst Twin = !cast<Inst>("ADDWr" # i); } // <- here unknown-name
