//! The operands of an instruction, their slots, and the names by which constraints know them.

use alloc::{borrow::Cow, format, string::String, sync::Arc, vec::Vec};
use core::ops::Range;

use crate::{
    compiler::model::constraints::{BLANKS, Entry, Form},
    desc::{InstrFlag, OperandFlag},
    diag::Span,
    lang::Record,
};

/// The operands and constraints of an instruction. Many instructions share one.
#[derive(Default)]
pub(crate) struct Signature<'a> {
    /// As they were declared, results first, without `variable_ops`.
    pub(crate) operands: Vec<Operand<'a>>,
    /// The operands of the machine instruction.
    pub(crate) slots: Vec<Slot<'a>>,
    /// The name of each operand and then the aliases of its parts, as far as it has any.
    pub(crate) names: Vec<&'a str>,
    /// How many slots are results, and how many names are theirs.
    pub(crate) num_defs: usize,
    pub(crate) num_result_names: usize,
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
    pub(super) position: usize,
    pub(crate) slots: Range<usize>,
    /// Of the signature's `names`.
    pub(crate) names: Range<usize>,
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

pub(super) fn list_field(is_output: bool) -> &'static str {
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
    pub(crate) fn operand_named(&self, name: &str) -> Option<&Operand<'a>> {
        self.operands.iter().find(|operand| self.names_of(operand).contains(&name))
    }

    pub(crate) fn names_of(&self, operand: &Operand<'a>) -> &[&'a str] {
        &self.names[operand.names.clone()]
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

    /// Applies the constraints that make sense. The rules, not this module, object to the others.
    pub(super) fn apply_constraints(&mut self) {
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
