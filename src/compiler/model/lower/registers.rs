//! The rows of registers, sub-register indices, classes, masks and banks. Registers and indices
//! are numbered from 1 here, and from 0 in the model.

use alloc::{vec, vec::Vec};
use core::mem::take;

use super::{
    optional,
    pool::{Pool, set},
};
use crate::{
    compiler::model::registers::{Class, Registers},
    desc::{
        rows::{ALLOCATABLE, BankRow, CONSTANT, ClassRow, IndexRow, MaskRow, RegRow},
        v1::Storage,
    },
};

/// Gives the number of units.
pub(super) fn lower(registers: &Registers<'_>, pool: &mut Pool, tables: &mut Storage) -> u32 {
    let (units, num_units) = registers.units();
    tables.regs = reg_rows(registers, &units, pool).into();
    tables.regs_by_name = registers.by_name.iter().map(|number| number + 1).collect();

    let mut rows = vec![0; IndexRow::WIDTH];
    for index in &registers.indices.all {
        let mut ranges = Vec::new();
        for range in &index.ranges {
            ranges.extend_from_slice(&[optional(range.offset), optional(range.size)]);
        }
        let (name, ranges) = (pool.string(&index.name), pool.list(&ranges));
        let composed = by_index(&index.composed, pool);
        rows.extend_from_slice(&IndexRow { name, ranges, composed }.words());
    }
    tables.indices = take(&mut rows).into();
    for class in &registers.classes {
        rows.extend_from_slice(&class_row(class, pool).words());
    }
    tables.classes = take(&mut rows).into();
    for mask in &registers.masks {
        let (name, saved) = (pool.string(mask.record.name()), pool.list_from_one(&mask.saved));
        let preserved = pool.list(&set(&mask.preserved, 1));
        rows.extend_from_slice(&MaskRow { name, saved, preserved }.words());
    }
    tables.masks = take(&mut rows).into();
    for bank in &registers.banks {
        let (name, label) = (pool.string(bank.record.name()), pool.string(bank.label));
        rows.extend_from_slice(&BankRow { name, label, classes: pool.list(&bank.classes) }.words());
    }
    tables.banks = rows.into();
    num_units
}

fn reg_rows(registers: &Registers<'_>, units: &[Vec<u32>], pool: &mut Pool) -> Vec<u32> {
    let Registers { regs, subs, classes, .. } = registers;
    let mut flags: Vec<u32> =
        regs.iter().map(|reg| u32::from(reg.is_constant) * CONSTANT).collect();
    for class in classes.iter().filter(|class| class.is_allocatable && class.record.is_some()) {
        class.members.iter().for_each(|&reg| flags[reg as usize] |= ALLOCATABLE);
    }
    let mut supers = vec![Vec::new(); regs.len()];
    for reg in 0..regs.len() as u32 {
        subs.of(reg).iter().for_each(|&(_, sub)| supers[sub as usize].push(reg + 1));
    }
    let shapes = subs.shapes.iter();
    let shapes: Vec<(u32, u32)> = shapes
        .map(|shape| (pool.list_from_one(&shape.indices), by_index(&shape.positions, pool)))
        .collect();

    let mut rows = vec![0; RegRow::WIDTH];
    for (at, reg) in regs.iter().enumerate() {
        let (sub_indices, sub_positions) = shapes[subs.shape_number(at as u32)];
        let subs: Vec<u32> = subs.of(at as u32).iter().map(|&(_, sub)| sub + 1).collect();
        let (subs, subs_base) = pool.shifted(&subs);
        let (supers, supers_base) = pool.shifted(&supers[at]);
        let (units, units_base) = pool.shifted(&units[at]);
        let row = RegRow {
            name: pool.new_string(&reg.name),
            asm_name: pool.string(reg.asm_name),
            encoding: reg.encoding,
            flags: flags[at],
            sub_indices,
            sub_positions,
            subs,
            subs_base,
            supers,
            supers_base,
            units,
            units_base,
        };
        rows.extend_from_slice(&row.words());
    }
    rows
}

fn class_row(class: &Class<'_>, pool: &mut Pool) -> ClassRow {
    let mut sizes = Vec::new();
    for mode in &class.sizes {
        sizes.extend_from_slice(&[mode.register, mode.spill, mode.alignment]);
    }
    ClassRow {
        name: pool.new_string(&class.name),
        members: pool.list_from_one(&class.members),
        member_set: pool.list(&set(&class.sorted, 1)),
        sub_classes: pool.list(&set(&class.sub_classes, 0)),
        sizes: pool.list(&sizes),
        flags: u32::from(class.is_allocatable) * ALLOCATABLE,
    }
}

/// A list by index, with room for index 0.
fn by_index(items: &[u32], pool: &mut Pool) -> u32 {
    if items.is_empty() { 0 } else { pool.list(&[&[0], items].concat()) }
}
