//! The row of a slot: the runs of its field, and the tables of what that means.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::{Lowerer, Placement, flag_bits, quick};
use crate::{
    compiler::model::encodings::{
        Coding, CodingId, Form, Slot, coding::Registers, formats::FormatId,
    },
    desc::{
        PhysReg,
        encodings::{
            rows::{QuickRow, RunRow, SlotRow, kind, slot},
            table::{List, Ref},
        },
    },
    util::{hash::HashMap, keyed::KeyMap, sort},
};

/// By coding. Thousands of slots share each.
pub(super) type SlotCache = HashMap<CodingId, Meaning>;

/// By the format, the size, and whether there is an obstacle.
pub(super) type ListCache = HashMap<(FormatId, usize, bool), (List<Ref<SlotRow>>, bool)>;

/// By the offset of a slot's row.
pub(super) type QuickCache = HashMap<u32, QuickRow>;

/// The columns of a [`SlotRow`] that follow from its coding.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    kind: u32,
    table: List<u32>,
    detail: u32,
    first_register: u32,
    fields: List<Option<u32>>,
    is_partial: bool,
}

const UNKNOWN: Meaning = Meaning {
    kind: kind::UNKNOWN,
    table: List::EMPTY,
    detail: 0,
    first_register: 0,
    fields: List::EMPTY,
    is_partial: false,
};

impl<'a> Lowerer<'a, '_> {
    /// The slots of an instruction, and whether decoding must check any of them.
    pub(super) fn slots(
        &mut self,
        form: &Form<'a>,
        placement: Placement,
    ) -> (List<Ref<SlotRow>>, bool) {
        let key = (form.format.id, form.layout.size, form.obstacle.is_some());
        if let Some(&known) = self.slot_lists.get(&key) {
            return known;
        }
        let (mut rows, mut quick_rows, mut is_checked) = (Vec::new(), Vec::new(), false);
        for (index, own) in form.format.slots.iter().enumerate() {
            let runs = runs(own, placement);
            let row = self.slot(form, index, &runs);
            is_checked |= row.flags & (slot::PARTIAL | slot::REPEATED) != 0;
            let stored = self.writer.row(row);
            rows.push(stored);
            if row.kind == kind::UNKNOWN || form.layout.size > size_of::<u64>() {
                quick_rows.push(quick::NONE);
                continue;
            }
            quick_rows.push(*self.quick_rows.entry(stored.offset()).or_insert_with(|| {
                let (coding, is_tied) =
                    (&self.model.codings[own.coding], row.flags & slot::TIED != 0);
                quick::row(coding, &runs, is_tied, &mut self.writer).unwrap_or(quick::NONE)
            }));
        }
        *self.slot_lists.entry(key).or_insert((self.writer.lists(&rows, &quick_rows), is_checked))
    }

    fn slot(&mut self, form: &Form<'a>, index: usize, runs: &[RunRow]) -> SlotRow {
        let own = &form.format.slots[index];
        let meaning = if form.obstacle.is_some() { UNKNOWN } else { self.meaning(own) };
        let (&run, more_runs) =
            runs.split_first().unwrap_or((&RunRow { rotation: 0, mask: 0 }, &[]));

        // The ends of a tie have one coding, unless a hook shares one of them with other slots.
        let tied_to = form.instr.operand(index).and_then(|operand| operand.tied_to());
        let is_tied =
            tied_to.is_some_and(|it| it < index && form.format.slots[it].coding == own.coding);
        let is_repeated = own.places.len() > own.present().count_ones() as usize;
        let is_known = meaning.kind != kind::UNKNOWN;
        let statement = &self.model.statements[own.statement];
        let is_number = matches!(meaning.kind, kind::FORMULA | kind::VALUES | kind::HOOK);
        SlotRow {
            kind: meaning.kind,
            flags: flag_bits([
                (is_tied, slot::TIED),
                (meaning.is_partial, slot::PARTIAL),
                (is_repeated && is_known, slot::REPEATED),
            ]),
            run,
            more_runs: self.writer.list(more_runs),
            table: meaning.table,
            detail: meaning.detail,
            first_register: meaning.first_register,
            fields: meaning.fields,
            pc_unit: statement.pc_unit.filter(|_| is_number).unwrap_or(0),
            pc_offset: statement.pc_offset.unwrap_or(0),
        }
    }

    fn meaning(&mut self, slot: &Slot) -> Meaning {
        if let Some(&known) = self.slots.get(&slot.coding) {
            return known;
        }
        let coding = &self.model.codings[slot.coding];
        let mut meaning = match coding {
            Coding::Registers(registers) => self.registers(registers),
            Coding::Formula { formula, excluded } => Meaning {
                kind: kind::FORMULA,
                table: self.writer.list(excluded).cast(),
                detail: self.writer.row(*formula).offset(),
                ..UNKNOWN
            },
            Coding::Values(values) => {
                Meaning { kind: kind::VALUES, table: self.writer.list(values).cast(), ..UNKNOWN }
            }
            Coding::Hook(name) => {
                Meaning { kind: kind::HOOK, detail: self.hook(name).0, ..UNKNOWN }
            }
            Coding::HookPart => Meaning { kind: kind::HOOK_PART, ..UNKNOWN },
            Coding::Unknown(_) => UNKNOWN,
        };
        // A coding is made for one set of bits that are present, so this too holds for all its slots.
        meaning.is_partial = coding.is_partial(slot.present());
        self.slots.insert(slot.coding, meaning);
        meaning
    }

    fn registers(&mut self, registers: &Registers) -> Meaning {
        let number = |reg: Option<PhysReg>| reg.map_or(0, |reg| reg.0);
        let by_field: Vec<_> = registers.by_field.iter().map(|entry| entry.map(number)).collect();

        let first = registers.fields.values().next().map_or(0, |&(reg, _)| number(reg));
        let mut fields = vec![];
        for &(reg, field) in registers.fields.values() {
            fields.resize((number(reg) - first) as usize, None);
            fields.push(Some(field));
        }
        Meaning {
            kind: kind::REGISTER,
            table: self.writer.list(&by_field).cast(),
            first_register: first,
            fields: self.writer.list(&fields),
            ..UNKNOWN
        }
    }
}

/// The runs of a slot's field, the widest first.
fn runs(slot: &Slot, placement: Placement) -> Vec<RunRow> {
    let mut by_rotation = KeyMap::default();
    for place in slot.places.iter().filter(|place| place.in_field < 64) {
        let (in_word, in_field) = (placement.bit_of(place.in_inst), place.in_field as u32);
        let rotation = in_word.wrapping_sub(in_field) % 64 + in_word / 64 * 64;
        by_rotation.or_insert(rotation, RunRow { rotation, mask: 0 }).mask |= 1 << in_field;
    }
    let mut runs: Vec<_> = by_rotation.values().copied().collect();
    sort::by_key(&mut runs, |run| Reverse(run.mask.count_ones()));
    runs
}
