//! `--json`: each line of the input is a question, and gets one line in answer.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use std::io::{self, BufRead, BufReader, BufWriter, Write};

use serde_json::{Map, Value, json};

use super::{Input, from_hex, to_hex};
use crate::{
    cli::{Failure, files},
    desc::{InstrDesc, Target},
    machine::{
        ir::{Inst, Operand, Reg, v1},
        mc::{Codec, CodecError},
    },
};

type Question = Map<String, Value>;

/// An answer that is an error.
pub(super) struct Refusal {
    code: &'static str,
    message: String,
}

impl From<CodecError> for Refusal {
    fn from(error: CodecError) -> Self {
        Self { code: error.code(), message: error.to_string() }
    }
}

fn bad_question(message: impl Into<String>) -> Refusal {
    Refusal { code: "bad-question", message: message.into() }
}

/// Answers each `{"bytes": HEX}`.
pub(super) fn disassemble(codec: &Codec<'_>, input: Input) -> Result<(), Failure> {
    // A word that is no instruction is routine, and its code says all.
    let refuse = |Refusal { code, message }| match code {
        "invalid" | "truncated" => format!(r#"{{"opcode":null,"error":"{code}"}}"#),
        _ => format!(r#"{{"opcode":null,"error":"{code}","message":{}}}"#, json!(message)),
    };
    converse(input, |question| decode(codec, question), refuse)
}

/// Answers each `{"text": LINE}` and `{"opcode": NAME, "operands": [...]}`.
pub(super) fn assemble(codec: &Codec<'_>, input: Input) -> Result<(), Failure> {
    let refuse =
        |Refusal { code, message }| format!(r#"{{"error":"{code}","message":{}}}"#, json!(message));
    converse(input, |question| encode(codec, question), refuse)
}

fn converse(
    input: Input,
    answer: impl Fn(&Question) -> Result<String, Refusal>,
    refuse: impl Fn(Refusal) -> String,
) -> Result<(), Failure> {
    let (mut questions, mut out) = (BufReader::new(input.stream), BufWriter::new(io::stdout()));
    let (mut line, mut has_refused, mut written) = (Vec::new(), false, Ok(()));
    while written.is_ok() {
        line.clear();
        match questions.read_until(b'\n', &mut line) {
            Ok(0) => break,
            Ok(_) => {}
            Err(error) => return Err(files::cannot_read(&input.name, error)),
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        let question = serde_json::from_slice(text)
            .map_err(|error| bad_question(format!("the line is not an object in JSON: {error}")));
        let outcome = question.and_then(|question| answer(&question));
        has_refused |= outcome.is_err();
        written = writeln!(out, "{}", outcome.unwrap_or_else(&refuse));
        // A program that waits for each answer before it asks again must get it.
        if !questions.buffer().contains(&b'\n') {
            written = written.and_then(|()| out.flush());
        }
    }
    files::judge_write(written.and_then(|()| out.flush()), files::STANDARD_OUTPUT)?;
    if has_refused { Err(Failure::Reported) } else { Ok(()) }
}

fn decode(codec: &Codec<'_>, question: &Question) -> Result<String, Refusal> {
    let target = codec.target();
    let bytes = question.get("bytes").and_then(Value::as_str).and_then(from_hex);
    let bytes =
        bytes.ok_or_else(|| bad_question("`bytes` must be a string of pairs of hex digits"))?;
    let (opcode, size, operands, text) = match codec.decode(&bytes) {
        Ok(found) => {
            let mut operands = Vec::new();
            found.operands(|operand| operands.push(operand_as_json(target, operand)));
            (found.opcode(), found.size(), Some(operands), codec.text(&found).ok())
        }
        Err(error) => match (error.opcode(), error.size()) {
            (Some(opcode), Some(size)) => (opcode, size, None, None),
            _ => return Err(error.into()),
        },
    };
    let (opcode, operands, text) =
        (json!(target.instr(opcode).name()), json!(operands), json!(text));
    Ok(format!(r#"{{"opcode":{opcode},"size":{size},"operands":{operands},"text":{text}}}"#))
}

fn operand_as_json(target: &Target, operand: Operand) -> Value {
    match operand.as_reg() {
        Some(Reg::Phys(reg)) => json!(target.reg(reg).name()),
        _ => json!(operand.as_imm()),
    }
}

fn encode(codec: &Codec<'_>, question: &Question) -> Result<String, Refusal> {
    let target = codec.target();
    let inst = match ["text", "opcode", "operands"].map(|key| question.get(key)) {
        [Some(Value::String(text)), None, None] => codec.parse(text)?,
        [None, Some(Value::String(name)), listed @ (None | Some(Value::Array(_)))] => {
            let instr = target.instr_named(name).ok_or_else(|| Refusal {
                code: "unknown-instruction",
                message: format!("no instruction is named `{name}`"),
            })?;
            let listed = listed.and_then(Value::as_array).into_iter().flatten().enumerate();
            let operands = listed.map(|(index, value)| operand_from_json(instr, index, value));
            v1::inst(target, instr.opcode(), &operands.collect::<Result<Vec<_>, _>>()?, &[])
        }
        _ => {
            return Err(bad_question(
                "give a string `text`, or a string `opcode` and a list `operands`",
            ));
        }
    };
    Ok(format!(r#"{{"bytes":"{}"}}"#, to_hex(&codec.encode(&inst)?, "")))
}

fn operand_from_json(
    instr: InstrDesc<'_>,
    index: usize,
    value: &Value,
) -> Result<Operand, Refusal> {
    match value {
        Value::Null => Ok(Operand::no_reg()),
        Value::String(name) => match instr.target().reg_named(name) {
            Some(reg) => Ok(Operand::reg(reg.id())),
            None => Err(Refusal {
                code: "unknown-register",
                message: format!("no register is named `{name}`"),
            }),
        },
        Value::Number(number) => {
            // Only in a field of 64 bits does a number past `i64` stand for a negative one.
            let takes_any =
                instr.operand(index).and_then(|it| it.range()) == Some(i64::MIN..=i64::MAX);
            let wrapped = number.as_u64().filter(|_| takes_any).map(u64::cast_signed);
            number.as_i64().or(wrapped).map(Operand::imm).ok_or_else(|| Refusal {
                code: "immediate-range",
                message: format!("operand {index} of `{}` cannot be {number}", instr.name()),
            })
        }
        _ => Err(bad_question("an operand must be a number, a register's name or null")),
    }
}
