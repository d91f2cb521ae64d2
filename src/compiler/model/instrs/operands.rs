//! Reads `outs` and `ins` into signatures.

use alloc::{borrow::Cow, format, string::String, sync::Arc, vec, vec::Vec};

use super::signature::{Holds, Kind, Operand, Signature, Slot, list_field};

use crate::{
    compiler::model::{
        codes::BAD_OPERAND,
        constraints::{self, Entry},
        memo::{Memo, Sequences},
        modes::Modes,
        reader::{Field, Reader, brief, operator_of},
    },
    desc::{InstrFlag, OperandFlag},
    diag::Diagnostic,
    lang::{Dag, Record, Value},
};

const MOST_SLOTS: usize = 4096;

/// Reads each different signature once.
pub(super) struct Signatures<'a, 'r> {
    pub(super) all: Vec<Signature<'a>>,
    modes: &'r Modes<'a>,
    /// `OutOperandList`, `InOperandList`, `Constraints` and `DisableEncoding`.
    fields: [Field; 4],
    /// The ids of those fields' values, for each signature but the first.
    keys: Sequences,
    kinds: Memo<Arc<Kind<'a>>>,
    /// By value id.
    entries: Memo<Arc<[Entry]>>,
}

impl<'a, 'r> Signatures<'a, 'r> {
    pub(super) fn new(reader: &Reader<'a>, modes: &'r Modes<'a>) -> Self {
        let fields = [list_field(true), list_field(false), "Constraints", "DisableEncoding"];
        Self {
            all: Vec::from([Signature::default()]),
            modes,
            fields: fields.map(|field| reader.field(field)),
            keys: Sequences::default(),
            kinds: Memo::default(),
            entries: Memo::default(),
        }
    }

    /// The position in `all` of an instruction's signature, which is empty after an error.
    pub(super) fn number(&mut self, reader: &mut Reader<'a>, instr: Record<'a>) -> u32 {
        let key = self.fields.map(|field| instr.get(field.name).map_or(u32::MAX, Value::id));
        if let Some(number) = self.keys.find(&key) {
            return number as u32 + 1;
        }
        let Some(signature) = self.read(reader, instr) else { return 0 };
        self.all.push(signature);
        self.keys.number(&key).0 as u32 + 1
    }

    fn read(&mut self, reader: &mut Reader<'a>, instr: Record<'a>) -> Option<Signature<'a>> {
        let [outs, ins, constraints, not_encoded] = self.fields;
        let [outs, ins] = [(outs, "outs"), (ins, "ins")].map(|(field, operator)| {
            reader.require(instr, field).then(|| reader.dag(instr, field, operator))?
        });
        let (outs, ins) = (outs?, ins?);
        let id = instr.get(constraints.name).map_or(u32::MAX, Value::id);
        let constraints = reader.text(instr, constraints);
        let mut signature = Signature {
            operands: Vec::with_capacity(outs.len() + ins.len()),
            slots: Vec::with_capacity(outs.len() + ins.len()),
            names: Vec::with_capacity(outs.len() + ins.len()),
            constraints,
            entries: self
                .entries
                .get_or_make(id, || constraints::parse(constraints).into())
                .clone(),
            not_encoded: reader.text(instr, not_encoded),
            ..Signature::default()
        };
        let outs_are_sound = self.add_list(reader, instr, &mut signature, outs, true);
        (signature.num_defs, signature.num_result_names) =
            (signature.slots.len(), signature.names.len());
        let ins_are_sound = self.add_list(reader, instr, &mut signature, ins, false);
        signature.apply_constraints();
        (outs_are_sound && ins_are_sound).then_some(signature)
    }

    fn add_list(
        &mut self,
        reader: &mut Reader<'a>,
        instr: Record<'a>,
        signature: &mut Signature<'a>,
        list: Dag<'a>,
        is_output: bool,
    ) -> bool {
        let mut is_sound = true;
        for (position, (value, name)) in list.args().enumerate() {
            let aliases = value.as_dag();
            let def = aliases.map_or(value.as_def(), operator_of);
            let added = match def.and_then(|def| self.kind(reader, def)) {
                Some(kind) => {
                    let slots = signature.slots.len()..signature.slots.len() + kind.parts.len();
                    let name = name.unwrap_or("");
                    add(
                        signature,
                        Operand { name, kind, is_output, position, slots, names: 0..0 },
                        aliases,
                    )
                }
                None if def.is_some_and(|def| def.name() == "variable_ops") => {
                    signature.flags |= InstrFlag::Variadic.bit();
                    Ok(())
                }
                None if value.is_unset() => {
                    Err((String::from("this operand has no class"), CLASSES))
                }
                None => Err((format!("`{}` cannot be an operand", brief(value)), CLASSES)),
            };
            if let Err((message, help)) = added {
                is_sound = false;
                reader.report(instr, || {
                    let field = instr.records().name(list_field(is_output));
                    let label = format!("an operand of `{}`", instr.name());
                    let span = instr.locate_argument(field, position);
                    Diagnostic::new(BAD_OPERAND, message).at_saying(span, label).help(help)
                });
                if signature.slots.len() >= MOST_SLOTS {
                    break;
                }
            }
        }
        is_sound
    }

    /// `None` for a def that cannot be an operand.
    fn kind(&mut self, reader: &mut Reader<'a>, def: Record<'a>) -> Option<Arc<Kind<'a>>> {
        if let Some(kind) = self.kinds.get(def) {
            return Some(kind.clone());
        }
        let is_a = |class| def.is_a(def.records().class(class));
        let operand_type = if is_a("RegisterOperand") || is_a("Operand") {
            match (reader.text(def, "OperandNamespace"), reader.text(def, "OperandType")) {
                ("MCOI" | "", name) => Cow::Borrowed(name),
                (namespace, name) => Cow::Owned(format!("{namespace}::{name}")),
            }
        } else if is_a("RegisterClass") || is_a("RegClassByHwMode") {
            Cow::Borrowed("OPERAND_REGISTER")
        } else if is_a("PointerLikeRegClass") || is_a("unknown_class") {
            Cow::Borrowed("OPERAND_UNKNOWN")
        } else {
            return None;
        };
        let mut flags = 0;
        for (class, flag) in [
            ("PredicateOp", OperandFlag::Predicate),
            ("OptionalDefOperand", OperandFlag::OptionalDef),
            ("BranchTargetOperand", OperandFlag::BranchTarget),
        ] {
            flags |= if is_a(class) { flag.bit() } else { 0 };
        }
        let has_parts = is_a("Operand") && !is_a("RegisterOperand");
        let listed = has_parts.then(|| reader.dag(def, "MIOperandInfo", "ops")).flatten();
        let parts = match listed.filter(|listed| listed.len() > 0) {
            Some(listed) => {
                flags |= OperandFlag::Compound.bit();
                self.parts(reader, def, listed)
            }
            None => vec![("", self.holds(reader, def))],
        };
        let kind = Arc::new(Kind { def, operand_type, flags, parts });
        self.kinds.set(def, kind.clone());
        Some(kind)
    }

    fn parts(
        &self,
        reader: &mut Reader<'a>,
        whole: Record<'a>,
        listed: Dag<'a>,
    ) -> Vec<(&'a str, Holds<'a>)> {
        let part = |(position, (value, name)): (usize, (Value<'a>, Option<&'a str>))| {
            let holds = value.as_def().map(|def| self.holds(reader, def));
            if holds.is_none() {
                reader.report(whole, || {
                    let message =
                        format!("`{}` cannot be a part of `{}`", brief(value), whole.name());
                    let span =
                        whole.locate_argument(whole.records().name("MIOperandInfo"), position);
                    Diagnostic::new(BAD_OPERAND, message).at(span).help(CLASSES)
                });
            }
            (name.unwrap_or(""), holds.unwrap_or(Holds::Anything))
        };
        listed.args().enumerate().map(part).collect()
    }

    fn holds(&self, reader: &mut Reader<'a>, mut def: Record<'a>) -> Holds<'a> {
        let is_a = |def: Record<'_>, class| def.is_a(def.records().class(class));
        if is_a(def, "RegisterOperand") {
            def = reader.read(def, "RegClass", "a register class", Value::as_def).unwrap_or(def);
        }
        if is_a(def, "RegisterClass") {
            Holds::Register(def)
        } else if is_a(def, "RegClassByHwMode") {
            Holds::RegisterByMode(self.modes.select(reader, def, "RegisterClass"))
        } else if is_a(def, "PointerLikeRegClass") {
            Holds::Pointer(reader.amount(def, "RegClassKind"))
        } else if is_a(def, "Operand")
            && matches!(reader.text(def, "OperandType"), "OPERAND_IMMEDIATE" | "OPERAND_PCREL")
        {
            Holds::Immediate
        } else {
            Holds::Anything
        }
    }
}

const CLASSES: &str = "declare it with a `RegisterClass`, a `RegisterOperand`, an `Operand` or \
                       `unknown`, as in `GPR:$dst`";

/// Appends an operand and its slots, or gives a message and a repair.
fn add<'a>(
    signature: &mut Signature<'a>,
    mut operand: Operand<'a>,
    aliases: Option<Dag<'a>>,
) -> Result<(), (String, &'static str)> {
    let (count, flags) = (operand.slots.len(), operand.kind.flags);
    if operand.slots.end > MOST_SLOTS {
        let message = format!("an instruction can have at most {MOST_SLOTS} operands");
        return Err((message, "end the list with `variable_ops`"));
    }
    let is_bare_name =
        |(value, name): (Value<'_>, Option<&str>)| value.is_unset() && name.is_some();
    if aliases.is_some_and(|aliases| aliases.len() != count || !aliases.args().all(is_bare_name)) {
        let names = if count == 1 { "name" } else { "names" };
        let message = format!("`{}` takes {count} {names} for its parts", operand.kind.def.name());
        return Err((message, "give each part a bare name, as in `(addr $base, $offset):$where`"));
    }
    signature.slots.extend((0..count).map(|part| Slot {
        operand: signature.operands.len() as u32,
        alias: aliases.and_then(|aliases| aliases.arg(part)?.1).unwrap_or(""),
        tie: None,
        flags: 0,
    }));
    if flags & OperandFlag::Predicate.bit() != 0 {
        signature.flags |= InstrFlag::Predicable.bit();
    } else if flags & OperandFlag::OptionalDef.bit() != 0 {
        signature.flags |= InstrFlag::HasOptionalDef.bit();
    }
    let first_name = signature.names.len();
    if !operand.name.is_empty() {
        signature.names.push(operand.name);
    }
    if aliases.is_some() {
        signature
            .names
            .extend(signature.slots[operand.slots.clone()].iter().map(|slot| slot.alias));
    }
    operand.names = first_name..signature.names.len();
    signature.operands.push(operand);
    Ok(())
}
