//! Reads `outs`, `ins` and the constraints on them into signatures.

use alloc::{format, string::String, sync::Arc};

use super::{
    SignatureId,
    operand_defs::{HOW_TO_DECLARE, OperandDef},
    signature::{Operand, Signature, list_field},
};
use crate::{
    compiler::model::{
        codes::BAD_OPERAND,
        constraints::{self, Entry},
        modes::Modes,
        place::Place,
        reader::{Field, Reader, operator_of},
        wording::brief,
    },
    desc::InstrFlag,
    diag::Diagnostic,
    lang::{Dag, Record, Value, codes::LIMIT_EXCEEDED},
    util::{hash::HashMap, ids::IdVec},
};

const MOST_SLOTS: usize = 4096;

/// Reads each different signature once.
pub(super) struct SignatureReader<'a, 'm> {
    pub(super) all: IdVec<SignatureId, Signature<'a>>,
    modes: &'m Modes<'a>,
    /// `OutOperandList`, `InOperandList`, `Constraints` and `DisableEncoding`.
    fields: [Field; 4],
    /// By the ids of those fields' values.
    ids: HashMap<[Option<u32>; 4], SignatureId>,
    operand_defs: HashMap<Record<'a>, Option<Arc<OperandDef<'a>>>>,
    /// By the text of `Constraints`.
    entries: HashMap<&'a str, Arc<[Entry]>>,
}

/// Why an argument of `outs` or `ins` makes no operand.
enum BadOperand<'a> {
    NoClass,
    NotAnOperand(Value<'a>),
    WrongAliases(Arc<OperandDef<'a>>),
    TooMany,
}

impl<'a, 'm> SignatureReader<'a, 'm> {
    pub(super) fn new(reader: &Reader<'a>, modes: &'m Modes<'a>) -> Self {
        let fields = [list_field(true), list_field(false), "Constraints", "DisableEncoding"];
        Self {
            all: IdVec::default(),
            modes,
            fields: fields.map(|field| reader.field(field)),
            ids: HashMap::default(),
            operand_defs: HashMap::default(),
            entries: HashMap::default(),
        }
    }

    /// An instruction's signature. `None` after an error, which is not remembered, so that each
    /// instruction that has it is reported.
    pub(super) fn read(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
    ) -> Option<SignatureId> {
        let key = self.fields.map(|field| instr.get(field.name).map(Value::id));
        if let Some(&id) = self.ids.get(&key) {
            return Some(id);
        }
        let signature = self.read_new(reader, instr)?;
        let id = self.all.push(signature);
        self.ids.insert(key, id);
        Some(id)
    }

    fn read_new(&mut self, reader: &mut Reader<'a>, instr: Record<'a>) -> Option<Signature<'a>> {
        let errors = reader.error_count();
        let [outs, ins, constraints, disable_encoding] = self.fields;
        let [outs, ins] = [(outs, "outs"), (ins, "ins")].map(|(field, operator)| {
            if reader.require(instr, field) { reader.dag(instr, field, operator) } else { None }
        });
        let mut signature =
            Signature::with_capacity(outs.map_or(0, Dag::len) + ins.map_or(0, Dag::len));
        for (list, is_output) in [(outs, true), (ins, false)] {
            if let Some(list) = list {
                self.add_list(reader, instr, &mut signature, list, is_output);
            }
        }
        signature.constraints = reader.text(instr, constraints);
        signature.disable_encoding = reader.text(instr, disable_encoding);
        signature.entries = self.entries(reader, instr, signature.constraints)?;
        // A faulty def had its error when an earlier instruction used it, or just now.
        if reader.error_count() > errors || signature.operands.iter().any(|it| it.def.is_faulty) {
            return None;
        }
        signature.complete();
        Some(signature)
    }

    fn add_list(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
        signature: &mut Signature<'a>,
        list: Dag<'a>,
        is_output: bool,
    ) {
        for (position, (value, name)) in list.args().enumerate() {
            // In `(addr $base, $offset):$where`, the dag gives aliases to the parts.
            let aliases = value.as_dag();
            let record = aliases.map_or(value.as_def(), operator_of);
            let problem = match record.and_then(|record| self.operand_def(reader, record)) {
                Some(def) if signature.slots.len() + def.parts.len() > MOST_SLOTS => {
                    BadOperand::TooMany
                }
                Some(def) if aliases.is_some_and(|it| !names_each_part(it, &def)) => {
                    BadOperand::WrongAliases(def)
                }
                Some(def) => {
                    let (name, first_slot) = (name.unwrap_or(""), signature.slots.next_id());
                    signature.push(Operand { name, def, is_output, position, first_slot }, aliases);
                    continue;
                }
                None if record.is_some_and(|record| record.name() == "variable_ops") => {
                    signature.flags |= InstrFlag::Variadic.bit();
                    continue;
                }
                None if value.is_unset() => BadOperand::NoClass,
                None => BadOperand::NotAnOperand(value),
            };
            reader.report(instr, || {
                let (message, help) = problem.describe();
                let span = Place::Argument(list_field(is_output), position).locate(instr);
                let label = format!("an operand of `{}`", instr.name());
                Diagnostic::new(BAD_OPERAND, message).at_saying(span, label).help(help)
            });
            if matches!(problem, BadOperand::TooMany) {
                return;
            }
        }
    }

    /// `None` for a def that cannot be an operand.
    fn operand_def(
        &mut self,
        reader: &mut Reader<'a>,
        record: Record<'a>,
    ) -> Option<Arc<OperandDef<'a>>> {
        let read = || OperandDef::read(reader, self.modes, record).map(Arc::new);
        self.operand_defs.entry(record).or_insert_with(read).clone()
    }

    /// `None` after an error.
    fn entries(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
        text: &'a str,
    ) -> Option<Arc<[Entry]>> {
        if let Some(entries) = self.entries.get(text) {
            return Some(Arc::clone(entries));
        }
        match constraints::parse(text) {
            Ok(entries) => Some(Arc::clone(self.entries.entry(text).or_insert(entries.into()))),
            Err(cause) => {
                reader.report(instr, || {
                    Diagnostic::new(
                        LIMIT_EXCEEDED,
                        format!("pest stopped reading `Constraints`: {cause}"),
                    )
                    .at(Place::Field("Constraints").locate(instr))
                    .note("the description is not at fault")
                    .help("`pest::set_call_limit` holds for the whole process: lift it first")
                });
                None
            }
        }
    }
}

/// Whether a dag has just a bare `$name` for each part of an operand.
fn names_each_part(aliases: Dag<'_>, def: &OperandDef<'_>) -> bool {
    aliases.len() == def.parts.len()
        && aliases.args().all(|(value, name)| value.is_unset() && name.is_some())
}

impl BadOperand<'_> {
    /// The message and the help.
    fn describe(&self) -> (String, &'static str) {
        match self {
            Self::NoClass => ("this operand has no class".into(), HOW_TO_DECLARE),
            Self::NotAnOperand(value) => {
                (format!("`{}` cannot be an operand", brief(value)), HOW_TO_DECLARE)
            }
            Self::WrongAliases(def) => {
                let (name, count) = (def.record.name(), def.parts.len());
                let names = if count == 1 { "name" } else { "names" };
                let help = "give each part a bare name, as in `(addr $base, $offset):$where`";
                (format!("`{name}` takes {count} {names} for its parts"), help)
            }
            Self::TooMany => (
                format!("an instruction can have at most {MOST_SLOTS} operands"),
                "end the list with `variable_ops`",
            ),
        }
    }
}
