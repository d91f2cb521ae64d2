// expect: ok
include "../../constraints/toy.td"

let isReturn = 1, isTerminator = 1 in {
  let isBarrier = 1 in
  def RET : ToyInst<(outs), (ins), "ret">;
  let Uses = [R7] in
  def RETZ : ToyInst<(outs), (ins), "retz">;
}
