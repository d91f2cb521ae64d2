//! The arithmetic between a number and its field. The compiler's rules share it with the codec.

use core::ops::RangeInclusive;

use super::rows::FormulaRow;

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
