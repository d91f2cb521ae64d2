//! The operands of an instruction, their slots, and the names by which constraints know them.
//!
//! An *operand* is what `outs` or `ins` declares. A *slot* is an operand of the machine
//! instruction: a compound operand has one for each part, and any other has one.

use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::ops::Range;

use super::operand_defs::{OperandDef, Part, SlotKind};
use crate::{
    compiler::model::{
        constraints::{BLANKS, Entry, Form},
        place::Place,
    },
    desc::{InstrFlag, OperandFlag},
    lang::Dag,
    util::{
        ids::{IdVec, TableId, table_ids},
        sort,
    },
};

table_ids! {
    pub(crate) struct OperandId;
    pub(crate) struct SlotId;
}

/// The operands and constraints of an instruction. Many instructions share one.
#[derive(Default)]
pub(crate) struct Signature<'a> {
    /// As they were declared, results first, without `variable_ops`.
    pub(crate) operands: IdVec<OperandId, Operand<'a>>,
    pub(crate) slots: IdVec<SlotId, Slot<'a>>,
    /// How many slots are results.
    pub(crate) num_defs: usize,
    /// The instruction flags that follow from the operands.
    pub(super) flags: u64,
    /// The names of operands and the aliases of parts, by text and then as they were declared.
    names: Vec<OperandName<'a>>,
    /// `Constraints`, and its entries.
    pub(crate) constraints: &'a str,
    pub(crate) entries: Arc<[Entry]>,
    /// `DisableEncoding`.
    pub(crate) disable_encoding: &'a str,
}

/// One argument of `outs` or `ins`.
pub(crate) struct Operand<'a> {
    /// Empty if it has none.
    pub(crate) name: &'a str,
    pub(crate) def: Arc<OperandDef<'a>>,
    pub(crate) is_output: bool,
    /// Its position in its dag.
    pub(super) position: usize,
    pub(crate) first_slot: SlotId,
}

pub(crate) struct Slot<'a> {
    operand: OperandId,
    /// Its name in `(addr $base, $offset):$where`; else empty.
    pub(crate) alias: &'a str,
    pub(crate) tied_to: Option<SlotId>,
    pub(crate) is_early_clobber: bool,
    pub(crate) is_encoded: bool,
}

/// One declaration of a name. The fields are in the order by which they sort.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct OperandName<'a> {
    pub(crate) text: &'a str,
    pub(crate) operand: OperandId,
    /// The slot of which it is the alias, unless it names the whole operand.
    alias_of: Option<SlotId>,
}

/// Why a name stands for no one slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unresolved {
    Unknown,
    /// It names this operand, which has several.
    Whole(OperandId),
}

pub(super) fn list_field(is_output: bool) -> &'static str {
    if is_output { "OutOperandList" } else { "InOperandList" }
}

impl<'a> Operand<'a> {
    pub(crate) fn slots(&self) -> impl ExactSizeIterator<Item = SlotId> + use<> {
        let first = self.first_slot.index();
        (first..first + self.def.parts.len()).map(SlotId::from_index)
    }

    /// Where an instruction declares it.
    pub(crate) fn place(&self) -> Place<'a> {
        Place::Argument(list_field(self.is_output), self.position)
    }
}

impl<'a> Signature<'a> {
    pub(crate) fn is_variadic(&self) -> bool {
        self.flags & InstrFlag::Variadic.bit() != 0
    }

    pub(crate) fn results(&self) -> impl Iterator<Item = SlotId> + use<'a> {
        self.slots.ids().take(self.num_defs)
    }

    pub(crate) fn inputs(&self) -> impl ExactSizeIterator<Item = SlotId> + use<'a> {
        self.slots.ids().skip(self.num_defs)
    }

    pub(crate) fn is_result(&self, slot: SlotId) -> bool {
        slot.index() < self.num_defs
    }

    pub(crate) fn operand_of(&self, slot: SlotId) -> &Operand<'a> {
        &self.operands[self.slots[slot].operand]
    }

    pub(crate) fn kind(&self, slot: SlotId) -> &SlotKind<'a> {
        &self.part(slot).kind
    }

    fn part(&self, slot: SlotId) -> &Part<'a> {
        let operand = self.operand_of(slot);
        &operand.def.parts[slot.index() - operand.first_slot.index()]
    }

    /// The declarations of a name, in order. A sound instruction has at most one.
    pub(crate) fn declarations(&self, text: &str) -> impl Iterator<Item = OperandName<'a>> {
        let rest = &self.names[self.first_declaration(text).unwrap_or(self.names.len())..];
        rest.iter().copied().take_while(move |name| name.text == text)
    }

    /// The first operand that has a name, or has a part with that alias.
    pub(crate) fn operand_named(&self, text: &str) -> Option<&Operand<'a>> {
        Some(&self.operands[self.names[self.first_declaration(text)?].operand])
    }

    /// A position in `names`.
    fn first_declaration(&self, text: &str) -> Option<usize> {
        // Nearly every list is short, and testing for equality is far cheaper than ordering.
        if self.names.len() <= 16 {
            return self.names.iter().position(|name| name.text == text);
        }
        let first = self.names.partition_point(|name| name.text < text);
        (self.names.get(first)?.text == text).then_some(first)
    }

    /// An operand's name and then its aliases, as far as it has any.
    pub(crate) fn names_of(&self, operand: OperandId) -> impl Iterator<Item = OperandName<'a>> {
        let whole = OperandName { text: self.operands[operand].name, operand, alias_of: None };
        let alias =
            move |slot| OperandName { text: self.slots[slot].alias, operand, alias_of: Some(slot) };
        let names = [whole].into_iter().chain(self.operands[operand].slots().map(alias));
        names.filter(|name| !name.text.is_empty())
    }

    /// The slot of `$op`, `$op.part` or `$alias`.
    pub(crate) fn resolve(&self, text: &str) -> Result<SlotId, Unresolved> {
        self.resolve_bare(text.strip_prefix('$').ok_or(Unresolved::Unknown)?)
    }

    /// The same, without the `$`. An operand's own name wins over an alias.
    pub(crate) fn resolve_bare(&self, text: &str) -> Result<SlotId, Unresolved> {
        let (whole, part) = match text.split_once('.') {
            // Otherwise it would match a part that has no name.
            Some((_, "")) => return Err(Unresolved::Unknown),
            Some((whole, part)) => (whole, Some(part)),
            None => (text, None),
        };
        let Some(name) = self.declarations(whole).find(|name| name.alias_of.is_none()) else {
            return self
                .declarations(text)
                .find_map(|name| name.alias_of)
                .ok_or(Unresolved::Unknown);
        };
        let operand = &self.operands[name.operand];
        match part {
            Some(part) => operand
                .slots()
                .find(|&slot| self.part(slot).name == part)
                .ok_or(Unresolved::Unknown),
            None if operand.slots().len() == 1 => Ok(operand.first_slot),
            None => Err(Unresolved::Whole(name.operand)),
        }
    }

    /// What a constraint would call a slot, with the `$`, if it can name it at all.
    pub(crate) fn slot_name(&self, slot: SlotId) -> Option<String> {
        let operand = self.operand_of(slot);
        match (self.slots[slot].alias, operand.name, self.part(slot).name) {
            ("", "", _) => None,
            ("", name, _) if operand.slots().len() == 1 => Some(format!("${name}")),
            ("", _, "") => None,
            ("", name, part) => Some(format!("${name}.{part}")),
            (alias, ..) => Some(format!("${alias}")),
        }
    }

    /// The slots of an entry that is a tie whose names resolve, whether or not it is sound.
    pub(crate) fn tied_slots(&self, entry: &Entry) -> Option<[SlotId; 2]> {
        let Form::Tie([left, right]) = &entry.form else { return None };
        Some([self.slot_at(left)?, self.slot_at(right)?])
    }

    /// The slot that some bytes of `Constraints` name.
    pub(crate) fn slot_at(&self, name: &Range<usize>) -> Option<SlotId> {
        self.resolve(&self.constraints[name.clone()]).ok()
    }

    /// The words of `DisableEncoding`, each with its bytes.
    pub(crate) fn not_encoded_words(
        &self,
    ) -> impl Iterator<Item = (&'a str, Range<usize>)> + use<'a> {
        let mut start = 0;
        let words =
            self.disable_encoding.split(|c| c == ',' || BLANKS.contains(&c)).map(move |word| {
                let bytes = start..start + word.len();
                // Each separator is one byte.
                start = bytes.end + 1;
                (word, bytes)
            });
        words.filter(|(word, _)| !word.is_empty())
    }
}

/// Building one.
impl<'a> Signature<'a> {
    pub(super) fn with_capacity(operands: usize) -> Self {
        Self {
            operands: Vec::with_capacity(operands).into(),
            slots: Vec::with_capacity(operands).into(),
            ..Self::default()
        }
    }

    /// Appends an operand and its slots. `aliases`, if given, has a name for each.
    pub(super) fn push(&mut self, operand: Operand<'a>, aliases: Option<Dag<'a>>) {
        debug_assert!(operand.first_slot == self.slots.next_id());
        debug_assert!(
            !operand.is_output || self.num_defs == self.slots.len(),
            "results come first"
        );
        for part in 0..operand.def.parts.len() {
            self.slots.push(Slot {
                operand: self.operands.next_id(),
                alias: aliases.and_then(|aliases| aliases.arg(part)?.1).unwrap_or(""),
                tied_to: None,
                is_early_clobber: false,
                is_encoded: true,
            });
        }
        if operand.is_output {
            self.num_defs = self.slots.len();
        }
        // As in LLVM, an operand that is both counts as a predicate alone.
        if operand.def.has(OperandFlag::Predicate) {
            self.flags |= InstrFlag::Predicable.bit();
        } else if operand.def.has(OperandFlag::OptionalDef) {
            self.flags |= InstrFlag::HasOptionalDef.bit();
        }
        self.operands.push(operand);
    }

    /// Indexes the names, and applies the constraints that make sense. It is for the rules to
    /// object to the others.
    pub(super) fn complete(&mut self) {
        let mut names = Vec::with_capacity(self.operands.len());
        for operand in self.operands.ids() {
            names.extend(self.names_of(operand));
        }
        sort::by(&mut names, Ord::cmp);
        self.names = names;

        for entry in Arc::clone(&self.entries).iter() {
            if let Some([left, right]) = self.tied_slots(entry)
                && self.is_result(left) != self.is_result(right)
                && self.slots[left].tied_to.is_none()
                && self.slots[right].tied_to.is_none()
            {
                self.slots[left].tied_to = Some(right);
                self.slots[right].tied_to = Some(left);
            } else if let Form::EarlyClobber(name) = &entry.form
                && let Some(slot) = self.slot_at(name)
                && self.is_result(slot)
            {
                self.slots[slot].is_early_clobber = true;
            }
        }
        for (word, _) in self.not_encoded_words() {
            if let Ok(slot) = self.resolve(word) {
                self.slots[slot].is_encoded = false;
            }
        }
    }
}
