//! The rows by which most operands are encoded without a look at their kind of slot.

use alloc::{vec, vec::Vec};

use super::Writer;
use crate::{
    compiler::model::encodings::Coding,
    desc::encodings::{
        Word,
        rows::{FRACTION_BITS, FormulaRow, QuickRow, RunRow, takes},
        table::Ref,
    },
};

/// A longer table of numbers would cost more in the cache than it saves.
const MOST_LISTED: u64 = 256;

/// The row that leaves every operand to the slot's other columns.
pub(super) const NONE: QuickRow = QuickRow {
    takes: takes::NUMBERS,
    least: 0,
    steps_in_one: 0,
    count: 0,
    table: Ref::NONE,
    position_mask: 0,
    stride: 0,
    mask: 0,
    scale: 1,
    tied_bits: 0,
};

/// The row that gives each operand's field, which [`in_one_run`] then puts in its place.
pub(super) fn of_fields(coding: &Coding<'_>, writer: &mut Writer) -> QuickRow {
    let row = match coding {
        Coding::Formula { formula, excluded } if excluded.is_empty() => stepped(*formula, writer),
        _ => None,
    };
    row.or_else(|| listed(coding, &|field| u32::try_from(field).ok(), writer)).unwrap_or(NONE)
}

/// `None` if the run moves its bits downwards.
pub(super) fn in_one_run(fields: QuickRow, run: RunRow) -> Option<QuickRow> {
    let (mask, scale) = (fields.mask & run.mask as u32, 1 << (run.rotation % 64));
    (run.rotation <= run.mask.leading_zeros()).then_some(QuickRow { mask, scale, ..fields })
}

/// For any other field, the table has the bits as they lie in the word, if they are few.
pub(super) fn in_runs(
    coding: &Coding<'_>,
    fields: QuickRow,
    runs: &[RunRow],
    writer: &mut Writer,
) -> QuickRow {
    match listed(coding, &|field| u32::try_from(scatter(runs, field)).ok(), writer) {
        Some(row) => row,
        None if fields.takes == takes::NUMBERS => {
            QuickRow { takes: takes::SPLIT_NUMBERS, ..fields }
        }
        None => NONE,
    }
}

/// The low half of the word that has only this field.
pub(super) fn scatter(runs: &[RunRow], field: u64) -> u64 {
    runs.iter().fold(0, |word, &run| word | u64::scatter(run, field))
}

/// For numbers that are evenly spaced by a power of two.
fn stepped(formula: FormulaRow, writer: &mut Writer) -> Option<QuickRow> {
    let mask = u32::try_from(u64::MAX >> formula.spare_bits).ok()?;
    let step = u32::try_from(formula.step()).ok().filter(|step| step.is_power_of_two())?;
    let stride = u32::try_from(formula.scale).ok().map(|scale| step / scale)?;
    let span = u32::try_from(formula.max.checked_sub(formula.min)?).ok()?;
    let first_field = u32::try_from(formula.field_of(formula.min)?).ok()?;
    let is_even = formula.missing & u64::from(mask) == u64::from(stride - 1);
    (is_even && first_field != u32::MAX).then(|| QuickRow {
        least: formula.min,
        steps_in_one: (1 << FRACTION_BITS) / i64::from(step),
        count: u64::from(span / step).min(i32::MAX as u64 - 1) + 1,
        table: writer.row(Some(first_field)),
        stride,
        mask,
        ..NONE
    })
}

/// For registers, or a few numbers that lie close together. `entry_of` gives what the table has for a field.
fn listed(
    coding: &Coding<'_>,
    entry_of: &dyn Fn(u64) -> Option<u32>,
    writer: &mut Writer,
) -> Option<QuickRow> {
    let (takes, fields) = operands_and_fields(coding)?;
    let least = fields.iter().map(|&(operand, _)| operand).min()?;
    let (mut span, mut all_distances) = (0, 0);
    for &(operand, _) in &fields {
        span = span.max(operand.abs_diff(least));
        all_distances |= operand.abs_diff(least);
    }
    let shift = all_distances.trailing_zeros().min(FRACTION_BITS);
    let count = (span >> shift)
        .checked_add(1)
        .filter(|&count| count <= MOST_LISTED || takes == takes::REGISTERS)?;
    let mut entries = vec![None; count as usize];
    // Of two fields with one value, the first is encoded.
    for &(operand, field) in fields.iter().rev() {
        // A table has no room for the greatest number, as it stores one more than each.
        entries[(operand.abs_diff(least) >> shift) as usize] =
            entry_of(field).filter(|&entry| entry != u32::MAX);
    }
    let table = writer.list(&entries).first();
    let steps_in_one = 1 << (FRACTION_BITS - shift);
    Some(QuickRow { takes, least, steps_in_one, count, table, position_mask: !0, mask: !0, ..NONE })
}

/// Each legal operand with its field, unless a formula has too many.
fn operands_and_fields(coding: &Coding<'_>) -> Option<(u32, Vec<(i64, u64)>)> {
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
        Coding::Formula { formula, excluded } => {
            let step = usize::try_from(formula.step()).ok()?;
            if formula.max.abs_diff(formula.min) / step as u64 >= MOST_LISTED {
                return None;
            }
            for value in (formula.min..=formula.max).step_by(step) {
                let field = formula.field_of(value).filter(|_| !excluded.contains(&value));
                fields.extend(field.map(|field| (value, field)));
            }
        }
        Coding::Hook(_) | Coding::HookPart | Coding::Unknown(_) => return None,
    }
    Some((takes::NUMBERS, fields))
}
