//! The rows by which most operands are encoded without a look at their kind of slot.

use alloc::{vec, vec::Vec};

use super::Writer;
use crate::{
    compiler::model::encodings::Coding,
    desc::encodings::{
        Word,
        rows::{FormulaRow, QuickRow, RunRow, takes},
        table::Ref,
    },
};

/// The longest tables. That of a field in one run is shared, and saves a search of what it excludes.
const MOST_IN_ONE_RUN: u64 = 8192;
const MOST_IN_SEVERAL: u64 = 1024;

/// The row that leaves every operand to the slot's own.
pub(super) const NONE: QuickRow = QuickRow {
    takes: takes::NOTHING,
    least: 0,
    refused: 0,
    flips: Ref::NONE,
    last: 0,
    rotation: 0,
    tied_bits: 0,
};

/// For a slot whose runs are all in the low half of the word.
pub(super) fn row(
    coding: &Coding<'_>,
    runs: &[RunRow],
    is_tied: bool,
    writer: &mut Writer,
) -> Option<QuickRow> {
    let place = |field| runs.iter().fold(0, |word, &run| word | u64::scatter(run, field));
    let tied_bits = if is_tied { u32::try_from(place(u64::MAX)).ok()? } else { 0 };
    let row = match *runs {
        // Slots that differ only in their place share a table.
        [run] => {
            let row = counted(coding, writer)
                .or_else(|| listed(coding, MOST_IN_ONE_RUN, &|field| field & run.mask, writer))?;
            QuickRow { rotation: row.rotation + run.rotation, ..row }
        }
        _ => listed(coding, MOST_IN_SEVERAL, &place, writer).or_else(|| {
            Some(QuickRow { takes: takes::SPLIT_NUMBERS, ..counted(coding, writer)? })
        })?,
    };
    Some(QuickRow { tied_bits, ..row })
}

/// Gives the fields of a formula in which some neighbouring bits count through all their values.
fn counted(coding: &Coding<'_>, writer: &mut Writer) -> Option<QuickRow> {
    let Coding::Formula { formula, excluded } = coding else { return None };
    let FormulaRow { min, max, scale, missing, .. } = *formula;
    let shift = u64::try_from(scale).ok().filter(|scale| scale.is_power_of_two())?.ilog2();
    let span = max.abs_diff(min);
    let (first, counter) = (formula.field_of(min)?, span >> shift);
    // A signed field starts with its top bit set, and drops the carry out of that.
    let never_carries = first & counter & counter >> 1 == 0
        && formula.field_of(max) == Some(first ^ counter)
        && counter & missing == 0;
    let is_full = span.checked_add(u64::try_from(formula.step()).ok()?)?.is_power_of_two();
    let flips = as_entry(u64::try_from(u128::from(first) << shift).ok()?)?;
    let least = i32::try_from(min).ok()?;
    (is_full && never_carries && excluded.is_empty()).then(|| QuickRow {
        takes: takes::NUMBERS,
        least,
        refused: !span,
        flips: writer.row(Some(flips)),
        rotation: u64::BITS - shift,
        ..NONE
    })
}

/// Gives what `bits_of` makes of the fields of registers, or of numbers that lie close together.
fn listed(
    coding: &Coding<'_>,
    most: u64,
    bits_of: &dyn Fn(u64) -> u64,
    writer: &mut Writer,
) -> Option<QuickRow> {
    let (takes, fields) = operands_and_fields(coding, most)?;
    let operands = || fields.iter().map(|&(operand, _)| operand);
    let least = i32::try_from(operands().min()?).ok()?;
    let span = Some(operands().max()?.abs_diff(least.into())).filter(|&it| it < most)?;
    // The last entry refuses all that lie further out.
    let mut flips = vec![None; span as usize + 2];
    // Of two fields with one value, the first is encoded.
    for &(operand, field) in fields.iter().rev() {
        let distance = operand.abs_diff(least.into());
        flips[distance as usize] = as_entry(bits_of(field) ^ distance);
    }
    Some(QuickRow {
        takes,
        least,
        flips: writer.list(&flips).first(),
        last: span as u32 + 1,
        ..NONE
    })
}

/// A table has no room for the greatest number, as it stores one more than each.
fn as_entry(flips: u64) -> Option<u32> {
    u32::try_from(flips).ok().filter(|&flips| flips != u32::MAX)
}

/// Each legal operand with its field, unless a formula has too many.
fn operands_and_fields(coding: &Coding<'_>, most: u64) -> Option<(u32, Vec<(i64, u64)>)> {
    let mut fields = Vec::new();
    match coding {
        Coding::Registers(registers) => {
            for &(reg, field) in registers.fields.values() {
                fields.extend(reg.map(|reg| (reg.0.into(), field.into())));
            }
            return Some((takes::REGISTERS, fields));
        }
        Coding::Values(values) => {
            fields.extend(values.iter().map(|&(field, value)| (value, field.into())));
        }
        Coding::Formula { formula, excluded } if formula.max.abs_diff(formula.min) < most => {
            for value in formula.min..=formula.max {
                let field =
                    formula.field_of(value).filter(|_| excluded.binary_search(&value).is_err());
                fields.extend(field.map(|field| (value, field)));
            }
        }
        _ => return None,
    }
    Some((takes::NUMBERS, fields))
}
