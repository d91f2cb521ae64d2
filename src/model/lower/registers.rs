//! The rows of registers, sub-register indices, classes, masks and banks. Registers and indices
//! are numbered from 1 here, and from 0 in the model.

use alloc::{vec, vec::Vec};

use super::{optional, pool::Pool, table};
use crate::{
    desc::{
        rows::{ALLOCATABLE, BankRow, CONSTANT, ClassRow, IndexRow, MaskRow, RegRow},
        v1::Storage,
    },
    model::registers::{Class, Registers},
};

/// Gives the number of units.
pub(super) fn lower(registers: &Registers<'_>, pool: &mut Pool, tables: &mut Storage) -> u32 {
    let (units, num_units) = registers.units();
    tables.regs = table(reg_rows(registers, &units, pool));
    tables.regs_by_name = from_one(&registers.by_name).collect();

    let indices = registers.indices.all.iter().map(|index| {
        let ranges = index.ranges.iter().flat_map(|range| [range.offset, range.size]);
        IndexRow {
            name: pool.string(&index.name),
            ranges: pool.list(ranges.map(optional)),
            composed: pool.list(by_index(&index.composed)),
        }
    });
    tables.indices = table([[0; IndexRow::WIDTH]].into_iter().chain(indices.map(IndexRow::words)));
    tables.classes = table(registers.classes.iter().map(|class| class_row(class, pool).words()));
    tables.masks = table(registers.masks.iter().map(|mask| {
        let name = pool.string(mask.record.name());
        let saved = pool.list(from_one(&mask.saved));
        MaskRow { name, saved, preserved: pool.set(from_one(&mask.preserved)) }.words()
    }));
    tables.banks = table(registers.banks.iter().map(|bank| {
        let (name, label) = (pool.string(bank.record.name()), pool.string(bank.label));
        BankRow { name, label, classes: pool.list(bank.classes.iter().copied()) }.words()
    }));
    num_units
}

fn reg_rows(
    registers: &Registers<'_>,
    units: &[Vec<u32>],
    pool: &mut Pool,
) -> Vec<[u32; RegRow::WIDTH]> {
    let Registers { regs, subs, classes, .. } = registers;
    let mut flags: Vec<u32> =
        regs.iter().map(|reg| u32::from(reg.is_constant) * CONSTANT).collect();
    for class in classes.iter().filter(|class| class.is_allocatable && class.record.is_some()) {
        class.members.iter().for_each(|&reg| flags[reg as usize] |= ALLOCATABLE);
    }
    let mut supers = vec![Vec::new(); regs.len()];
    for reg in 0..regs.len() as u32 {
        subs.of(reg).iter().for_each(|&(_, sub)| supers[sub as usize].push(reg));
    }
    let shapes = subs.shapes.iter();
    let shapes: Vec<(u32, u32)> = shapes
        .map(|shape| (pool.list(from_one(&shape.indices)), pool.list(by_index(&shape.positions))))
        .collect();

    let mut rows = vec![[0; RegRow::WIDTH]];
    for (at, reg) in regs.iter().enumerate() {
        let (sub_indices, sub_positions) = shapes[subs.shape_number(at as u32)];
        let (subs, subs_base) = pool.shifted(subs.of(at as u32).iter().map(|&(_, sub)| sub + 1));
        let (supers, supers_base) = pool.shifted(from_one(&supers[at]));
        let (units, units_base) = pool.shifted(units[at].iter().copied());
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
        rows.push(row.words());
    }
    rows
}

fn class_row(class: &Class<'_>, pool: &mut Pool) -> ClassRow {
    let sizes = class.sizes.iter().flat_map(|sizes| [sizes.register, sizes.spill, sizes.alignment]);
    ClassRow {
        name: pool.new_string(&class.name),
        members: pool.list(from_one(&class.members)),
        member_set: pool.set(from_one(&class.sorted)),
        sub_classes: pool.set(class.sub_classes.iter().copied()),
        sizes: pool.list(sizes),
        flags: u32::from(class.is_allocatable) * ALLOCATABLE,
    }
}

fn from_one(numbers: &[u32]) -> impl Iterator<Item = u32> + Clone {
    numbers.iter().map(|number| number + 1)
}

/// Makes room for index 0 in a list by index.
fn by_index(items: &[u32]) -> impl Iterator<Item = u32> {
    items.first().map(|_| 0).into_iter().chain(items.iter().copied())
}
