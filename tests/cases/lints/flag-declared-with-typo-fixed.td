// expect: ok
include "../constraints/toy.td"

def HALT : ToyInst<(outs), (ins), "halt"> {
  let isTerminator = 1;
}
