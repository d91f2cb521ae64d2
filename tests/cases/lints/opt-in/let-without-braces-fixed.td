// expect: ok
include "../../constraints/toy.td"

let mayStore = 1 in
def PUSH16 : ToyInst<(outs), (ins Half:$v), "push.h $v">;
let mayStore = 1 in
def PUSH32 : ToyInst<(outs), (ins GPR:$v), "push.w $v">;
let mayStore = 0 in
def PUSH0 : ToyInst<(outs), (ins GPR:$v), "push.none $v">;
