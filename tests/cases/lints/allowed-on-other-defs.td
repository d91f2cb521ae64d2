// expect: warning unknown-rule
// A rule can be allowed on the def that it points into.
include "../constraints/toy.td"

class Allow<string rule> { list<string> AllowedRules = [rule]; }
def ADD : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add $d, $a, $b">;
def : Pat<(shl GPR:$a, 1), (ADD GPR:$a)>, Allow<"pattern-result-operands">;
def memory2 : Operand<i32>, Allow<"misspelt-operand-type"> { let OperandType = "OPERAND_MEMORY2"; }
def : TargetFacts, Allow<"fact-not-branch"> { let Jumps = ["ADD"]; }
def : TargetFacts { list<string> AllowedRules = ["fact-not-brunch"]; } // <- here
