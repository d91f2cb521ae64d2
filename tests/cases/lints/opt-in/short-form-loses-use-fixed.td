// expect: ok
include "../../constraints/toy.td"

class Form<string op, string form> { string Op = op; string Form = form; }
def shortForm : InstrMapping {
  let FilterClass = "Form";
  let RowFields = ["Op"];
  let ColFields = ["Form"];
  let KeyCol = ["long"];
  let ValueCols = [["short"]];
}
let Uses = [R7] in
def ADC : ToyInst<(outs GPR:$d), (ins GPR:$a), "adc $d, $a">, Form<"adc", "long">;
let Uses = [R7] in
def ADCS : ToyInst<(outs GPR:$d), (ins GPR:$a), "adcs $d, $a">, Form<"adc", "short">;
