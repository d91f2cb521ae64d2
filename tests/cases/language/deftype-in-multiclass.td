// expect: ok
// run: records
// A deftype is refused only directly in the body of a multiclass.
multiclass M {
  foreach i = [0] in { deftype Number = int; }
  def _x { Number n = 1; }
}
defm m : M;
