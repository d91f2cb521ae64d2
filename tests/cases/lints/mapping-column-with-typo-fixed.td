// expect: ok
include "../constraints/toy.td"

class Form<string operation, string form> {
  string Operation = operation;
  string Form = form;
}
def ADDrr : ToyInst<(outs GPR:$d), (ins GPR:$a, GPR:$b), "add $d, $a, $b">, Form<"add", "reg">;
def ADDri : ToyInst<(outs GPR:$d), (ins GPR:$a, imm8:$b), "addi $d, $a, $b">, Form<"add", "imm">;

def immediateForm : InstrMapping {
  let FilterClass = "Form";
  let RowFields = ["Operation"];
  let ColFields = ["Form"];
  let KeyCol = ["reg"];
  let ValueCols = [["imm"]];
}
