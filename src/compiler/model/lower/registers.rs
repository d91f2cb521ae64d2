//! The rows of registers, sub-register indices, classes, masks and banks.

use alloc::{vec, vec::Vec};

use super::{
    optional,
    pool::{Pool, bit_set},
    word,
};
use crate::{
    compiler::model::registers::{Bank, Class, Index, IndexId, Mask, RegId, Registers},
    desc::{
        rows::{ALLOCATABLE, BankRow, CONSTANT, ClassRow, IndexRow, MaskRow, RegRow},
        v1::Storage,
    },
    util::ids::{IdVec, TableId},
};

pub(super) fn lower<'m>(registers: &'m Registers<'_>, pool: &mut Pool<'m>, tables: &mut Storage) {
    let Registers { by_name, indices, classes, masks, banks, .. } = registers;
    tables.regs = reg_rows(registers, pool).into();
    tables.regs_by_name = by_name.iter().copied().map(reg_word).collect();
    let index_rows = indices.all.iter().flat_map(|index| index_row(index, pool).words());
    tables.indices = [0; IndexRow::WIDTH].into_iter().chain(index_rows).collect();
    tables.classes = classes.iter().flat_map(|class| class_row(class, pool).words()).collect();
    tables.masks = masks.iter().flat_map(|mask| mask_row(mask, pool).words()).collect();
    tables.banks = banks.iter().flat_map(|bank| bank_row(registers, bank, pool).words()).collect();
}

/// The tables keep 0 for no register.
pub(super) fn reg_word(reg: RegId) -> u32 {
    reg.0 + 1
}

/// The tables keep 0 for no index.
fn index_word(index: IndexId) -> u32 {
    index.0 + 1
}

fn reg_rows<'m>(registers: &'m Registers<'_>, pool: &mut Pool<'m>) -> Vec<u32> {
    let Registers { regs, sub_regs, classes, units, .. } = registers;
    let mut flags: IdVec<RegId, u32> =
        regs.iter().map(|reg| if reg.is_constant { CONSTANT } else { 0 }).collect();
    for class in classes.iter().filter(|class| class.is_allocatable && class.record.is_some()) {
        for &reg in &class.members {
            flags[reg] |= ALLOCATABLE;
        }
    }
    let mut super_regs = IdVec::filled(Vec::new(), regs.len());
    for reg in regs.ids() {
        for sub in sub_regs.of(reg) {
            super_regs[sub.reg].push(reg);
        }
    }
    let index_sets: IdVec<_, (u32, u32)> = sub_regs
        .index_sets
        .iter()
        .map(|set| (pool.list(set.iter().copied().map(index_word)), pool.list(positions(set))))
        .collect();

    let mut rows = vec![0; RegRow::WIDTH];
    for (id, reg) in regs.entries() {
        let (sub_indices, sub_positions) = index_sets[sub_regs.index_set_of[id]];
        let (subs, subs_base) =
            pool.shifted_list(sub_regs.of(id).iter().map(|sub| reg_word(sub.reg)));
        let (supers, supers_base) = pool.shifted_list(super_regs[id].iter().copied().map(reg_word));
        let (units, units_base) = pool.shifted_list(units.of_reg[id].iter().map(|unit| unit.0));
        let row = RegRow {
            name: pool.unique_string(&reg.name),
            asm_name: pool.string(reg.asm_name),
            encoding: reg.encoding,
            flags: flags[id],
            sub_indices,
            sub_positions,
            subs,
            subs_base,
            supers,
            supers_base,
            units,
            units_base,
        };
        rows.extend(row.words());
    }
    rows
}

/// By the word of an index, its optional position among some rising indices.
fn positions(indices: &[IndexId]) -> Vec<u32> {
    // One more for the last index itself, and one for the word 0.
    let mut positions = vec![0; indices.last().map_or(0, |last| last.index() + 2)];
    for (position, &index) in indices.iter().enumerate() {
        positions[index_word(index) as usize] = optional(Some(word(position)));
    }
    positions
}

fn index_row<'m>(index: &'m Index<'_>, pool: &mut Pool<'m>) -> IndexRow {
    let ranges =
        index.ranges.iter().flat_map(|range| [optional(range.offset), optional(range.size)]);
    let results = index.compositions.iter().map(|result| result.map_or(0, index_word));
    // The list is by the word of the inner index, so unless it is empty it has an item for 0.
    let no_index = (!index.compositions.is_empty()).then_some(0);
    IndexRow {
        name: pool.string(&index.name),
        ranges: pool.list(ranges),
        composed: pool.list(no_index.into_iter().chain(results)),
    }
}

fn class_row(class: &Class<'_>, pool: &mut Pool<'_>) -> ClassRow {
    let sizes = class.sizes.iter().flat_map(|it| [it.register, it.spill, it.spill_alignment]);
    ClassRow {
        name: pool.unique_string(&class.name),
        members: pool.list(class.allocation_order.iter().copied().map(reg_word)),
        member_set: pool.list(bit_set(class.members.iter().copied().map(reg_word))),
        sub_classes: pool.list(bit_set(class.sub_classes.iter().map(|class| class.0))),
        sizes: pool.list(sizes),
        flags: if class.is_allocatable { ALLOCATABLE } else { 0 },
    }
}

fn mask_row<'m>(mask: &'m Mask<'_>, pool: &mut Pool<'m>) -> MaskRow {
    MaskRow {
        name: pool.string(mask.record.name()),
        saved: pool.list(mask.saved.iter().copied().map(reg_word)),
        preserved: pool.list(bit_set(mask.preserved.iter().copied().map(reg_word))),
    }
}

fn bank_row<'a: 'm, 'm>(
    registers: &Registers<'a>,
    bank: &Bank<'a>,
    pool: &mut Pool<'m>,
) -> BankRow {
    BankRow {
        name: pool.string(bank.record.name()),
        label: pool.string(bank.label),
        classes: pool.list(bank.classes.iter().map(|class| registers.class_ids[class].0)),
    }
}
