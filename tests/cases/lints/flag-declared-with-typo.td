// expect: warning misspelt-flag
include "../constraints/toy.td"

def HALT : ToyInst<(outs), (ins), "halt"> {
  bit isTerminater = 1; // <- here
}
