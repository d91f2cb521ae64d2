//! Encodings: what a description can state, and the codec, the buffer and the commands that read it.

mod buffer;
mod codec;
mod command;
mod facts;
mod generated;
mod hooks;
mod layouts;
mod profiles;
mod properties;
mod round_trips;

use tdgen::{Codec, CodecError, Compiler, Inst, Opcode, Operand, Target};

use crate::support::{Project, root};

/// The machine of `tests/cases/codec/toy.td`.
fn toy() -> Target {
    Compiler::new(root().join("tests/cases/codec/toy.td")).load().unwrap()
}

/// The start of a description with 16 registers, which has yet to opt in.
const BASE: &str = r##"
include "tdgen/Target.td"
include "tdgen/Encoding.td"
def Info : InstrInfo;
def Test : Target { let InstructionSet = Info; }
foreach n = 0...15 in def R#n : Register<"r"#n, ["alt"#n]> { let HWEncoding = n; }
def GPR : RegisterClass<"Test", [i16], 16, (sequence "R%u", 0, 15)>;
class Number : Operand<i64>;
class Base<int size, dag inputs, string text> : Instruction {
  let OutOperandList = (outs);
  let InOperandList = inputs;
  let AsmString = text;
  let Size = size;
}
// An opcode of four bits, and twelve for one operand.
class One<bits<4> opcode, DAGOperand kind, string text> : Base<2, (ins kind:$a), text> {
  bits<12> a;
  bits<16> Inst = {opcode, a};
}
"##;

/// A compiler for `BASE` and some more.
fn compiler(name: &str, more: &str) -> Compiler {
    let project = Project::new(&format!("encodings-{name}"));
    project.write("test.td", &format!("{BASE}\n{more}"));
    Compiler::new(project.folder.join("test.td"))
}

/// Unless `more` opts in, the rules on encodings only warn, which suits one that is odd on purpose.
#[track_caller]
fn machine(name: &str, more: &str) -> Target {
    compiler(name, more).encodings().load().unwrap_or_else(|error| panic!("{error}"))
}

/// An instruction with any operands, legal or not.
struct Raw(Opcode, Vec<Operand>);

impl Inst for Raw {
    fn opcode(&self) -> Opcode {
        self.0
    }

    fn operands(&self, visit: impl FnMut(Operand)) {
        self.1.iter().copied().for_each(visit);
    }
}

/// From its records' names, as `"ADD R1 R2 5"`. A `-` is no register.
fn raw(target: &Target, words: &str) -> Raw {
    let mut words = words.split(' ');
    let opcode = target.instr_named(words.next().unwrap()).unwrap().opcode();
    let operand = |word: &str| match (word.parse(), word) {
        (Ok(number), _) => Operand::imm(number),
        (_, "-") => Operand::no_reg(),
        _ => Operand::reg(target.reg_named(word).unwrap().id()),
    };
    Raw(opcode, words.map(operand).collect())
}

/// The reverse.
fn spelt(target: &Target, inst: &impl Inst) -> String {
    let mut words = vec![target.instr(inst.opcode()).name().to_owned()];
    inst.operands(|operand| {
        words.push(match (operand.as_reg(), operand.as_imm()) {
            (Some(tdgen::Reg::Phys(reg)), _) => target.reg(reg).name().into(),
            (_, Some(number)) => number.to_string(),
            _ => "-".into(),
        });
    });
    words.join(" ")
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn bytes(hex: &str) -> Vec<u8> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

/// Asserts that some bytes, an instruction and a text all give each other.
#[track_caller]
fn agree(codec: &Codec<'_>, code: &str, inst: &str, text: &str) {
    let target = codec.target();
    let found = codec.decode(&bytes(code)).unwrap();
    assert_eq!((spelt(target, &found).as_str(), found.size()), (inst, code.len() / 2));
    assert_eq!(codec.text(&found).unwrap(), text);
    assert_eq!(codec.display(&found).to_string(), text);
    assert_eq!(hex(&codec.encode(&raw(target, inst)).unwrap()), code);
    assert_eq!(spelt(target, &codec.parse(text).unwrap()), inst);
}

/// The code and the message of an error.
#[track_caller]
fn refusal<T: std::fmt::Debug>(outcome: Result<T, CodecError>) -> String {
    let error = outcome.unwrap_err();
    format!("{}: {error}", error.code())
}
