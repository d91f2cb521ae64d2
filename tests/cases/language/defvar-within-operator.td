// expect: ok
// run: records
// Within a !foreach, a template argument hides a defvar of the body, though nowhere else.
class C<int n> {
  defvar n = 100;
  int plain = n;
  list<int> within = !foreach(i, [0], n);
}
def d : C<1>;
