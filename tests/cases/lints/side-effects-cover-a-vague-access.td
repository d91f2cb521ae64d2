// expect: warning selection-flag-conflict
include "../constraints/toy.td"

def probe : SDNode<"ToyISD::PROBE", SDTypeProfile<0, 1, []>, [SDNPMayStore, SDNPSideEffect]>;
let mayLoad = 0, mayStore = 0 in {
  let hasSideEffects = 1 in
  def PROBE : ToyInst<(outs), (ins GPR:$p), "probe $p">;
  let hasSideEffects = 0 in
  def HINT : ToyInst<(outs), (ins GPR:$p), "hint $p">;
}
def : Pat<(probe GPR:$p), (PROBE GPR:$p)>;
def : Pat<(probe LowGPR:$p), (HINT LowGPR:$p)>; // <- here
