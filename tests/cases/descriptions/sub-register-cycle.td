// expect: error sub-register-cycle
include "../constraints/toy.td"

def inner : SubRegIndex<32>;
def Q0 : Register<"q0"> {
  let SubRegs = [Q0]; // <- here
  let SubRegIndices = [inner];
}
