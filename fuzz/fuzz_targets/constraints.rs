//! The parser of `Constraints`, the rules on it, on `DisableEncoding` and on `AsmString`, and the
//! tracing of their errors. The first three lines of the input are those three fields.

#![no_main]

const START: &str = r#"
def outs; def ins; def ops; def add;
class ValueType { int Size = 32; }
class Register;
class RegisterClass<dag members> {
  dag MemberList = members;
  list<ValueType> RegTypes = [ValueType<>];
}
class Operand<dag parts> {
  dag MIOperandInfo = parts;
  string OperandType = "OPERAND_IMMEDIATE";
}
class Instruction;
class Target;
def Toy : Target;
def R : Register;
def F : Register;
def GPR : RegisterClass<(add R)>;
def FPR : RegisterClass<(add F)>;
def imm : Operand<(ops)>;
def addr : Operand<(ops GPR:$b, imm:$o)>;
def I : Instruction {
  dag OutOperandList = (outs GPR:$d, FPR:$e);
  dag InOperandList = (ins GPR:$a, FPR:$f, imm:$k, addr:$m, (addr $x, $y):$n);
"#;

libfuzzer_sys::fuzz_target!(|input: &str| {
    let mut text = String::new();
    for (field, line) in ["Constraints", "DisableEncoding", "AsmString"].iter().zip(input.lines()) {
        text += &format!("  string {field} = {};\n", tdgen_fuzz::quoted(line));
    }
    text += "}\n";
    match tdgen_fuzz::compiler(START, text.as_bytes()).map(|compiler| compiler.load()) {
        Some(Ok(target)) => {
            let instr = target.instr_named("I").unwrap();
            for operand in instr.operands() {
                assert!(operand.is_def() || !operand.is_early_clobber());
                if let Some(other) = operand.tied_to().map(|at| instr.operand(at).unwrap()) {
                    assert_eq!(other.tied_to(), Some(operand.index()));
                    assert_eq!(other.reg_class(), operand.reg_class());
                    assert_ne!(other.is_def(), operand.is_def());
                }
            }
        }
        Some(Err(error)) => {
            tdgen_fuzz::assert_is_located(&error);
        }
        None => {}
    }
});
