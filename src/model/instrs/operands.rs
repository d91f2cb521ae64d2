//! Reads `outs` and `ins` into operands and their slots, and applies the constraints that make
//! sense. The rules, not this module, object to the others.

use alloc::{borrow::Cow, format, string::String, sync::Arc, vec, vec::Vec};
use core::ops::Range;

use crate::{
    constraints::{self, BLANKS, Entry, Form},
    desc::{InstrFlag, OperandFlag},
    diag::{Diagnostic, Span},
    lang::{Dag, Record, Value},
    model::{
        codes::BAD_OPERAND,
        memo::{Memo, Sequences},
        modes::Modes,
        reader::{Field, Reader, brief, operator_of},
    },
};

const MOST_SLOTS: usize = 4096;

/// The operands and constraints of an instruction. Many instructions share one.
#[derive(Default)]
pub(crate) struct Signature<'a> {
    /// As they were declared, results first, without `variable_ops`.
    pub(crate) operands: Vec<Operand<'a>>,
    /// The operands of the machine instruction.
    pub(crate) slots: Vec<Slot<'a>>,
    /// How many slots are results.
    pub(crate) num_defs: usize,
    /// The instruction flags that follow from the operands.
    pub(crate) flags: u64,
    /// `Constraints`, and its entries.
    pub(crate) constraints: &'a str,
    pub(crate) entries: Arc<[Entry]>,
    /// `DisableEncoding`.
    pub(crate) not_encoded: &'a str,
}

/// One argument of `outs` or `ins`.
pub(crate) struct Operand<'a> {
    /// Empty if it has none.
    pub(crate) name: &'a str,
    pub(crate) kind: Arc<Kind<'a>>,
    pub(crate) is_output: bool,
    /// Its position in its dag.
    position: usize,
    pub(crate) slots: Range<usize>,
}

/// What a def says of the operands that are declared with it.
pub(crate) struct Kind<'a> {
    pub(crate) def: Record<'a>,
    pub(crate) operand_type: Cow<'a, str>,
    /// Bits numbered by `OperandFlag`.
    pub(crate) flags: u32,
    /// The name, which may be empty, and the content of each slot.
    pub(crate) parts: Vec<(&'a str, Holds<'a>)>,
}

/// What a slot may hold.
pub(crate) enum Holds<'a> {
    /// A register of a class.
    Register(Record<'a>),
    /// A register of the class, if any, that a `RegClassByHwMode` gives to each mode.
    RegisterByMode(Vec<Option<Record<'a>>>),
    /// A register of a class that the back end chooses.
    Pointer(u32),
    Immediate,
    Anything,
}

#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub(crate) operand: u32,
    /// Its name in `(addr $base, $offset):$where`; else empty.
    pub(crate) alias: &'a str,
    pub(crate) tie: Option<u32>,
    /// `EarlyClobber` and `NotEncoded`.
    pub(crate) flags: u32,
}

/// Why a name stands for no one slot.
#[derive(Clone, Copy)]
pub(crate) enum Unresolved {
    Unknown,
    /// It names this operand, which has several.
    Whole(usize),
}

impl<'a> Holds<'a> {
    /// The class in a hardware mode.
    pub(crate) fn class(&self, mode: usize) -> Option<Record<'a>> {
        match self {
            Self::Register(class) => Some(*class),
            Self::RegisterByMode(classes) => classes[mode],
            _ => None,
        }
    }

    pub(crate) fn is_register(&self) -> bool {
        matches!(self, Self::Register(_) | Self::RegisterByMode(_))
    }

    pub(crate) fn depends_on_mode(&self) -> bool {
        matches!(self, Self::RegisterByMode(_))
    }

    pub(crate) fn is_immediate(&self) -> bool {
        matches!(self, Self::Immediate)
    }
}

impl Kind<'_> {
    pub(crate) fn is_compound(&self) -> bool {
        self.flags & OperandFlag::Compound.bit() != 0
    }
}

impl Operand<'_> {
    /// Where it was declared for an instruction.
    pub(crate) fn locate(&self, instr: Record<'_>) -> Span {
        instr.locate_argument(instr.records().name(list_field(self.is_output)), self.position)
    }
}

fn list_field(is_output: bool) -> &'static str {
    if is_output { "OutOperandList" } else { "InOperandList" }
}

impl<'a> Signature<'a> {
    pub(crate) fn is_variadic(&self) -> bool {
        self.flags & InstrFlag::Variadic.bit() != 0
    }

    pub(crate) fn operand_of(&self, slot: usize) -> &Operand<'a> {
        &self.operands[self.slots[slot].operand as usize]
    }

    fn part(&self, slot: usize) -> &(&'a str, Holds<'a>) {
        let operand = self.operand_of(slot);
        &operand.kind.parts[slot - operand.slots.start]
    }

    pub(crate) fn holds(&self, slot: usize) -> &Holds<'a> {
        &self.part(slot).1
    }

    /// The slot of `op`, `op.part` or an alias.
    pub(crate) fn resolve(&self, name: &str) -> Result<usize, Unresolved> {
        let (whole, part) = name.split_once('.').map_or((name, None), |(a, b)| (a, Some(b)));
        if whole.is_empty() || part == Some("") {
            return Err(Unresolved::Unknown);
        }
        let Some(number) = self.operands.iter().position(|operand| operand.name == whole) else {
            return self
                .slots
                .iter()
                .position(|slot| slot.alias == name)
                .ok_or(Unresolved::Unknown);
        };
        let mut slots = self.operands[number].slots.clone();
        match part {
            Some(part) => slots.find(|&slot| self.part(slot).0 == part).ok_or(Unresolved::Unknown),
            None if slots.len() == 1 => Ok(slots.start),
            None => Err(Unresolved::Whole(number)),
        }
    }

    /// The operand that has a name, or has a part with that alias.
    #[inline]
    pub(crate) fn operand_named(&self, name: &str) -> Option<&Operand<'a>> {
        let aliased = || self.slots.iter().position(|slot| slot.alias == name);
        let named = self.operands.iter().find(|operand| operand.name == name);
        named.or_else(|| Some(self.operand_of(aliased()?)))
    }

    /// What a constraint would call a slot, without the `$`, if it can name it at all.
    pub(crate) fn slot_name(&self, slot: usize) -> Option<String> {
        let operand = self.operand_of(slot);
        match (self.slots[slot].alias, operand.name, self.part(slot).0) {
            ("", "", _) => None,
            ("", name, _) if operand.slots.len() == 1 => Some(name.into()),
            ("", _, "") => None,
            ("", name, part) => Some(format!("{name}.{part}")),
            (alias, ..) => Some(alias.into()),
        }
    }

    /// The words of `DisableEncoding`, as ranges of it.
    pub(crate) fn not_encoded_words(&self) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let mut start = 0;
        let words = self.not_encoded.split(|c| c == ',' || BLANKS.contains(&c)).map(move |word| {
            let range = start..start + word.len();
            start = range.end + 1;
            range
        });
        words.filter(|word| !word.is_empty())
    }

    fn apply_constraints(&mut self) {
        for entry in self.entries.clone().iter() {
            let slot =
                |name: &Range<usize>| self.resolve(&self.constraints[name.clone()][1..]).ok();
            match &entry.form {
                Form::Tie([left, right]) => {
                    if let (Some(left), Some(right)) = (slot(left), slot(right))
                        && (left < self.num_defs) != (right < self.num_defs)
                        && self.slots[left].tie.or(self.slots[right].tie).is_none()
                    {
                        self.slots[left].tie = Some(right as u32);
                        self.slots[right].tie = Some(left as u32);
                    }
                }
                Form::EarlyClobber(name) => {
                    if let Some(slot) = slot(name).filter(|&slot| slot < self.num_defs) {
                        self.slots[slot].flags |= OperandFlag::EarlyClobber.bit();
                    }
                }
                Form::Blank | Form::Malformed => {}
            }
        }
        for word in self.not_encoded_words() {
            if let Some(Ok(slot)) =
                self.not_encoded[word].strip_prefix('$').map(|n| self.resolve(n))
            {
                self.slots[slot].flags |= OperandFlag::NotEncoded.bit();
            }
        }
    }
}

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
            constraints,
            entries: self
                .entries
                .get_or_make(id, || constraints::parse(constraints).into())
                .clone(),
            not_encoded: reader.text(instr, not_encoded),
            ..Signature::default()
        };
        let outs_are_sound = self.add_list(reader, instr, &mut signature, outs, true);
        signature.num_defs = signature.slots.len();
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
                    add(signature, Operand { name, kind, is_output, position, slots }, aliases)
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
    operand: Operand<'a>,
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
    signature.operands.push(operand);
    Ok(())
}
