// expect: error
// run: records
class Inst<string name>;
multiclass Forms<string suffix> {
  def #NAME#rr : Inst<"a">; // <- here syntax
  def ri : Inst<"add" ## suffix>; // <- here syntax
  def rm : Inst<#suffix>; // <- here syntax
}
