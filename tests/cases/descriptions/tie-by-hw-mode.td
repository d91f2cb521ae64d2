// expect: error tie-class-mismatch
// expect: warning tie-size-mismatch
// Ties are checked in each hardware mode.
include "../constraints/toy.td"

def Wide : HwMode;
def Ptr : RegClassByHwMode<[DefaultMode, Wide], [GPR, Pair]>;
def Growing : RegisterClass<"Toy", [i32], 32, (add GPR)> {
  let RegInfos = RegInfoByHwMode<[Wide], [RegInfo<64, 64, 64>]>;
}
def A : ToyInst<(outs Ptr:$d), (ins Ptr:$a), "">, RegConstraint<"$d = $a">;
def B : ToyInst<(outs Ptr:$d), (ins GPR:$a), "">, RegConstraint<"$d = $a">; // <- here
def C : ToyInst<(outs Growing:$d), (ins GPR:$a), "">, RegConstraint<"$d = $a">; // <- here
