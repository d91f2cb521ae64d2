//! The arithmetic between a number and its field. The compiler's rules share it with the codec.

use core::ops::RangeInclusive;

use super::rows::{FormulaRow, StepsRow};

impl FormulaRow {
    /// The value of a field, legal or not.
    #[inline(always)]
    pub(crate) fn value_of(self, field: u64) -> i64 {
        let extended = (field << self.spare_bits).cast_signed() >> self.spare_bits;
        let count = if self.is_signed { extended } else { field.cast_signed() };
        count.wrapping_mul(self.scale).wrapping_add(self.bias)
    }

    /// Whether a value lies between the least and the greatest that decoding gives.
    #[inline(always)]
    pub(crate) const fn spans(self, value: i64) -> bool {
        self.min <= value && value <= self.max
    }

    /// The field whose value this is, if it is in range and no bit of it would be lost.
    #[inline(always)]
    pub(crate) const fn field_of(self, value: i64) -> Option<u64> {
        if !self.spans(value) {
            return None;
        }
        let scaled = value.wrapping_sub(self.bias);
        // A division takes longer than all the rest of an encoding, and few scales need one.
        let count = match self.scale {
            1 => scaled,
            1.. if self.scale.cast_unsigned().is_power_of_two() => {
                scaled >> self.scale.trailing_zeros()
            }
            _ => scaled.wrapping_div(self.scale),
        };
        let field = count.cast_unsigned() & u64::MAX >> self.spare_bits;
        let is_exact = count.wrapping_mul(self.scale) == scaled && field & self.missing == 0;
        if is_exact { Some(field) } else { None }
    }

    /// The values that `EitherSign` adds, and what to add to one of them to get the legal value
    /// with the same bits.
    pub(crate) fn other_sign(self) -> Option<(RangeInclusive<i64>, i128)> {
        let half = 1_i128 << self.wrap_width.checked_sub(1)?;
        // The counts whose top bit is set, as the other sign reads them.
        let (first, last, wrap) = match self.is_signed {
            true => (half, 2 * half - 1, -2 * half),
            false => (-half, -1, 2 * half),
        };
        let value = |count| count * i128::from(self.scale) + i128::from(self.bias);
        let shift = wrap * i128::from(self.scale);
        let least = value(first).min(value(last)).max(i128::from(self.min) - shift);
        let greatest = value(first).max(value(last)).min(i128::from(self.max) - shift);
        let others = i64::try_from(least).ok()?..=i64::try_from(greatest).ok()?;
        (!others.is_empty()).then_some((others, shift))
    }

    /// The least distance between two values.
    pub(crate) fn step(self) -> i128 {
        let has_bits = !self.missing & u64::MAX >> self.spare_bits != 0;
        let aligned_bits = if has_bits { self.missing.trailing_ones() } else { 0 };
        i128::from(self.scale).abs() << aligned_bits
    }
}

impl StepsRow {
    #[cfg(feature = "build")]
    pub(crate) const NONE: Self =
        Self { least: 0, shift: 0, count: 0, hole: 0, first_field: 0, stride: 0, mask: 0 };

    /// The numbers of a formula, if they are evenly spaced by a power of two, but for one.
    #[cfg(feature = "build")]
    pub(crate) fn of(formula: FormulaRow, excluded: &[i64]) -> Option<Self> {
        let mask = u32::try_from(u64::MAX >> formula.spare_bits).ok()?;
        let step = u32::try_from(formula.step()).ok().filter(|step| step.is_power_of_two())?;
        let stride = u32::try_from(formula.scale).ok().map(|scale| step / scale)?;
        let nth = |value: i64| {
            let distance = u32::try_from(value.checked_sub(formula.min)?).ok()?;
            (distance % step == 0).then_some(distance / step)
        };
        let hole = match *excluded {
            [] => u32::MAX,
            [value] => nth(value)?,
            _ => return None,
        };
        (formula.missing & u64::from(mask) == u64::from(stride - 1)).then_some(Self {
            least: formula.min,
            shift: step.trailing_zeros(),
            count: nth(formula.max)?.saturating_add(1),
            hole,
            first_field: formula.field_of(formula.min)? as u32,
            stride,
            mask,
        })
    }

    /// The field of a number, if that is one of these.
    #[inline(always)]
    pub(crate) fn field_of(self, value: i64) -> Option<u64> {
        // A number between two steps has bits that the rotation carries to the top.
        let nth = value.wrapping_sub(self.least).cast_unsigned().rotate_right(self.shift);
        let field = self.first_field.wrapping_add((nth as u32).wrapping_mul(self.stride));
        (nth < self.count.into() && nth as u32 != self.hole).then_some((field & self.mask).into())
    }
}

#[cfg(all(test, feature = "build"))]
mod tests {
    use super::{FormulaRow, StepsRow};

    #[test]
    fn steps_give_the_fields_of_their_formula() {
        for (is_signed, scale, bias, missing) in
            [(true, 1, 0, 0), (true, 1, 0, 1), (false, 4, 8, 0), (true, 2, -6, 3), (false, 1, 1, 7)]
        {
            let mut formula = FormulaRow {
                spare_bits: 58,
                is_signed,
                scale,
                bias,
                min: 0,
                max: 0,
                missing,
                wrap_width: 0,
            };
            let [least, greatest] = if is_signed { [32, 31] } else { [0, 63] };
            [formula.min, formula.max] =
                [least, greatest & !missing].map(|it| formula.value_of(it));
            let hole = formula.value_of(8);
            let steps = StepsRow::of(formula, &[hole]).unwrap();
            for value in (-300..300).chain([i64::MIN, i64::MAX, 1 << 32]) {
                let expected = formula.field_of(value).filter(|_| value != hole);
                assert_eq!(steps.field_of(value), expected, "{value}");
            }
            assert!(StepsRow::of(FormulaRow { missing: 4, ..formula }, &[]).is_none());
        }
    }
}
