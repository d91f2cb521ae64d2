// Names that must not break the module `typed`, on top of a machine that has each kind of slot.

#define STRICT_FACTS
include "target.td"

foreach name = ["new", "virt", "reg", "None", "CLASS", "loop"] in
  def !strconcat(name, "") : Register<name>;

defvar oddRegs = (add new, virt, reg, None, CLASS, loop);
foreach name = ["Reg", "Option", "v1", "__tdgen", "typed", "f", "bool", "Self", "match"] in
  def !strconcat(name, "") : RegisterClass<"X64", [i64], 64, oddRegs>;

foreach name = ["Instr", "build", "OrFrame", "Operand", "read", "Vec", "isize", "core"] in {
  def !strconcat(name, "") : Operand<i64> {
    let MIOperandInfo = (ops Reg:$self, i32imm, GR64:$__visit);
  }
  def "USE_"#name : X64Inst<(outs Option:$None), (ins !cast<Operand>(name):$operands)>;
}

foreach name = ["from_inst", "opcode", "Some", "Into", "type", "a.b", "x\"; compile_error!(); //"] in
  def !strconcat(name, "")
      : X64Inst<(outs v1:$__visit), (ins unknown:$rest, ptr_rc:$read, label:$Ok, variable_ops)>;

// The same operand has another type here.
def NO_BASE : X64Inst<(outs), (ins mem:$at)>;
def : StrictFacts { let TakesNoReg = ["NO_BASE.at.base"]; }
