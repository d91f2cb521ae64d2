// expect: warning pattern-result-operands
include "../constraints/toy.td"

def always : OperandWithDefaultOps<i32, (ops (i32 14))>;
def MOVC : ToyInst<(outs GPR:$d), (ins GPR:$a, always:$when), "mov$when $d, $a">;
def LIST : ToyInst<(outs GPR:$d), (ins GPR:$a, variable_ops), "list $d, $a">;
def : Pat<(sext GPR:$a), (MOVC GPR:$a)>;
def : Pat<(zext GPR:$a), (LIST GPR:$a, 1, 2)>;
def : Pat<(null_frag GPR:$a), (MOVC)>;
def : Pat<(trunc GPR:$a),
          (MOVC
              (MOVC GPR:$a, 0, 1), // <- here `MOVC`
              0)>;
