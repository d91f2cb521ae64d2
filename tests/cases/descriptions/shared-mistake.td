// expect: error earlyclobber-on-input
// A thousand instructions inherit one mistake.
include "../constraints/toy.td"

class Careless : ToyInst<(outs GPR:$d), (ins GPR:$a), ""> {
  let Constraints = "@earlyclobber $a"; // <- here `$a`
}
foreach n = 1...1000 in def I#n : Careless;
