// expect: warning sibling-lacks-access
include "../../constraints/toy.td"

let mayStore = 1 in
def PUSH16 : ToyInst<(outs), (ins Half:$v), "push.h $v">;
def PUSH32 : ToyInst<(outs), (ins GPR:$v), "push.w $v">; // <- here
let mayStore = 0 in
def PUSH0 : ToyInst<(outs), (ins GPR:$v), "push.none $v">;
