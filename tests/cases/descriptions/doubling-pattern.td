// expect: ok
// Patterns and sets that would have billions of leaves if they were walked as trees.
include "../constraints/toy.td"

defvar tree = !foldl((add GPR:$a, 1), !range(20), inner, n, (add inner, inner));
defvar set_of_one = !foldl((add R0), !range(20), inner, n, (add inner, inner));
foreach n = 1...500 in {
  def I#n : ToyInst<(outs GPR:$d), (ins GPR:$a), "", [(set GPR:$d, tree)]>;
  def C#n : RegisterClass<"Toy", [i32], 32, (add set_of_one)>;
}
