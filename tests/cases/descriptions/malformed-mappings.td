// expect: error bad-field
// expect: error bad-field
// expect: error bad-field
include "../constraints/toy.td"

class Relation : InstrMapping {
  let FilterClass = "ToyInst";
  let RowFields = ["AsmString"];
  let ColFields = ["Size"];
  let KeyCol = ["4"];
  let ValueCols = [["4"]];
}
def a : Relation { let FilterClass = "ToyInstr"; } // <- here
def b : Relation { let RowFields = ["Mnemonic"]; } // <- here
def c : Relation { let ValueCols = [["2", "4"]]; } // <- here
def d : Relation;
