//! The numbers that an operand takes, as bounds and in words.

use alloc::{vec, vec::Vec};
use core::{fmt, ops::RangeInclusive};

use super::rows::FormulaRow;
use crate::util::sort;

/// How many values are named before the rest are only counted.
const MOST_NAMED: usize = 12;

/// `Display` completes "it must be ...": "a multiple of 2 from -4096 to 4094".
#[derive(Clone, Debug)]
pub(crate) struct Legal(Shape);

/// The numbers are wide, since a scale for printing may carry them past 64 bits.
#[derive(Clone, Debug)]
enum Shape {
    /// Rising, each once.
    Listed(Vec<i128>),
    Stepped {
        /// Rising, and none is empty.
        ranges: Vec<[i128; 2]>,
        step: i128,
        excluded: Vec<i128>,
        /// The bits of the field, above its lowest, that must be 0.
        gaps: u64,
    },
}

impl Legal {
    pub(crate) fn of_values(values: impl Iterator<Item = i64>) -> Self {
        let mut values: Vec<i128> = values.map(i128::from).collect();
        sort::by(&mut values, Ord::cmp);
        values.dedup();
        Self(Shape::Listed(values))
    }

    pub(crate) fn of_formula(formula: FormulaRow, excluded: impl Iterator<Item = i64>) -> Self {
        if formula.min > formula.max {
            return Self(Shape::Listed(Vec::new()));
        }
        let step = formula.step();
        let mut ranges = vec![[formula.min.into(), formula.max.into()]];
        let mut excluded: Vec<i128> = excluded.map(i128::from).collect();
        if let Some((others, shift)) = formula.other_sign() {
            // Both bounds move inwards, to values that are a whole number of steps from the bias.
            let past_step = |value: i128| (value - i128::from(formula.bias)).rem_euclid(step);
            let (start, end) = (i128::from(*others.start()), i128::from(*others.end()));
            let others = [start + (step - past_step(start)) % step, end - past_step(end)];
            let twins = excluded.iter().map(|value| value - shift);
            excluded.extend(twins.filter(|twin| (start..=end).contains(twin)).collect::<Vec<_>>());
            ranges.push(others);
            sort::by(&mut ranges, Ord::cmp);
            if ranges[0][1] + step == ranges[1][0] {
                ranges = vec![[ranges[0][0], ranges[1][1]]];
            }
            ranges.retain(|[least, greatest]| least <= greatest);
        }
        let gaps = formula.missing & formula.missing.wrapping_add(1);
        Self(Shape::Stepped { ranges, step, excluded, gaps })
    }

    /// From the least to the greatest. `None` if no number is legal.
    pub(crate) fn bounds(&self) -> Option<RangeInclusive<i64>> {
        let (least, greatest) = match &self.0 {
            Shape::Listed(values) => (*values.first()?, *values.last()?),
            Shape::Stepped { ranges, .. } => (ranges.first()?[0], ranges.last()?[1]),
        };
        Some(least.try_into().ok()?..=greatest.try_into().ok()?)
    }

    /// The same numbers, each multiplied by `scale`, with `bias` added.
    pub(crate) fn scaled(mut self, scale: i64, bias: i64) -> Self {
        let apply = |values: &mut [i128]| {
            for value in &mut *values {
                *value = *value * i128::from(scale) + i128::from(bias);
            }
            sort::by(values, Ord::cmp);
        };
        match &mut self.0 {
            Shape::Listed(values) => apply(values),
            Shape::Stepped { ranges, step, excluded, .. } => {
                ranges.iter_mut().for_each(|range| apply(range));
                sort::by(ranges, Ord::cmp);
                apply(excluded);
                *step = step.saturating_mul(i128::from(scale).abs());
            }
        }
        self
    }
}

impl fmt::Display for Legal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ranges, &step, excluded, &gaps) = match &self.0 {
            Shape::Listed(values) if values.is_empty() => return f.write_str("no number at all"),
            Shape::Listed(values) => return write_choices(f, values.iter()),
            Shape::Stepped { ranges, step, excluded, gaps } => (ranges, step, excluded, gaps),
        };
        if let [[least, greatest]] = ranges[..]
            && least == greatest
        {
            return write!(f, "{least}");
        }
        let is_multiple = ranges.iter().all(|[least, _]| least % step == 0);
        if step > 1 && is_multiple {
            write!(f, "a multiple of {step} ")?;
        }
        for (position, [least, greatest]) in ranges.iter().enumerate() {
            write!(f, "{}from {least} to {greatest}", if position > 0 { " or " } else { "" })?;
        }
        if !is_multiple {
            write!(f, " in steps of {step}")?;
        }
        if !excluded.is_empty() {
            f.write_str(" other than ")?;
            write_choices(f, excluded.iter())?;
        }
        if gaps != 0 {
            write!(f, " with none of the bits {gaps:#x} in its field")?;
        }
        Ok(())
    }
}

/// Writes "1", "1 or 2", "1, 2 or 3", and in the end "1, 2, ... or one of 20 more".
pub(crate) fn write_choices(
    out: &mut dyn fmt::Write,
    choices: impl ExactSizeIterator<Item = impl fmt::Display>,
) -> fmt::Result {
    let count = choices.len();
    for (position, choice) in choices.take(MOST_NAMED).enumerate() {
        let separator = match position {
            0 => "",
            _ if position + 1 == count => " or ",
            _ => ", ",
        };
        write!(out, "{separator}{choice}")?;
    }
    match count.saturating_sub(MOST_NAMED) {
        0 => Ok(()),
        more => write!(out, " or one of {more} more"),
    }
}
