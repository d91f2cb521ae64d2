//! The layout of each table of format 1. Generated files hold these rows, so a layout never
//! changes: new data goes in a new table.
//!
//! Every table is a flat run of `u32` words. A column holds one of:
//!
//! - a *string*: an index into `strings`, whose words `i` and `i + 1` bound it in `text`.
//!   String 0 is empty.
//! - a *list*: an offset into `lists`, where a length precedes the items. List 0 is empty.
//! - a *set*: a list whose first item counts the all-zero words left out before the rest.
//! - a *shifted list*: a list of numbers to be added to a base in the next column, so that
//!   registers which differ only in position share it.
//! - an *optional* number: one more than the number, or 0.

use super::words::{Table, Word, Words};

macro_rules! rows {
    ($($(#[$doc:meta])* $row:ident { $($(#[$column_doc:meta])* $column:ident,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $row {
            $($(#[$column_doc])* pub(crate) $column: u32,)*
        }

        impl $row {
            pub(crate) const COLUMNS: &[&str] = &[$(stringify!($column)),*];
            pub(crate) const WIDTH: usize = Self::COLUMNS.len();

            /// Panics if the table has no such row.
            #[allow(dead_code, reason = "some views hold on to their row, and only `read` it")]
            #[inline(always)]
            pub(crate) fn at(table: &Table<{ Self::WIDTH }>, index: u32) -> Self {
                Self::read(&table.rows()[index as usize])
            }

            #[inline]
            pub(crate) fn read(words: &[Word; Self::WIDTH]) -> Self {
                let [$($column),*] = words;
                Self { $($column: u32::from_le_bytes(*$column)),* }
            }

            #[cfg(feature = "build")]
            pub(crate) fn words(self) -> [u32; Self::WIDTH] {
                [$(self.$column),*]
            }
        }
    )*};
}

rows! {
    /// The one row about the target as a whole.
    HeaderRow {
        /// A string.
        name,
        /// A list of strings, `DefaultMode` first.
        hw_modes,
        num_units,
    }

    /// One for each opcode.
    InstrRow {
        /// A string.
        name,
        /// A string.
        asm,
        /// A row of `shapes`.
        shape,
    }

    /// What many instructions have in common.
    ShapeRow {
        /// A list of rows of `operands`.
        operands,
        num_defs,
        size,
        /// Bits numbered by `InstrFlag`.
        flags_low,
        flags_high,
        ts_flags_low,
        ts_flags_high,
        /// A list of registers.
        uses,
        /// A list of registers.
        defs,
    }

    /// One machine operand.
    OperandRow {
        /// A string: the name of the operand as it was declared.
        name,
        /// A string: its name within a compound operand.
        part_name,
        /// A string: the name that the instruction gave to this part.
        alias,
        /// A string: the def with which the whole operand was declared.
        declared_as,
        /// A string: `OperandType`.
        operand_type,
        /// Bits numbered by `OperandFlag`.
        flags,
        /// An optional class; or by the flags, a pointer kind, or a list of an optional class
        /// for each hardware mode.
        class,
        /// The optional position of the other end of a tie.
        tie,
        /// Its position among the parts of the declared operand.
        part,
        num_parts,
    }

    /// One for each register, after an empty row 0.
    RegRow {
        /// A string.
        name,
        /// A string.
        asm_name,
        encoding,
        /// `CONSTANT` and `ALLOCATABLE`.
        flags,
        /// A list of indices, rising.
        sub_indices,
        /// A list, by index, of optional positions in `sub_indices`. It may end early.
        sub_positions,
        /// A shifted list, in the order of `sub_indices`.
        subs,
        subs_base,
        /// A shifted list, rising.
        supers,
        supers_base,
        /// A shifted list, rising.
        units,
        units_base,
    }

    /// One for each register class.
    ClassRow {
        /// A string.
        name,
        /// A list, in allocation order.
        members,
        /// A set.
        member_set,
        /// A set, with the class itself.
        sub_classes,
        /// A list: size, spill size and spill alignment for each hardware mode.
        sizes,
        /// `ALLOCATABLE`.
        flags,
    }

    /// One for each sub-register index, after an empty row 0.
    IndexRow {
        /// A string.
        name,
        /// A list: optional offset and optional size for each hardware mode.
        ranges,
        /// A list, by inner index, of the composed index or 0. It may end early.
        composed,
    }

    /// One for each register mask.
    MaskRow {
        /// A string.
        name,
        /// A list.
        saved,
        /// A set.
        preserved,
    }

    /// One for each register bank.
    BankRow {
        /// A string.
        name,
        /// A string: the name in MIR.
        label,
        /// A list.
        classes,
    }

    /// One for each mapping.
    MappingRow {
        /// A string.
        name,
        /// A list of strings.
        columns,
        /// A set of opcodes.
        keys,
        /// A list: for each word of `keys`, how many keys precede it.
        ranks,
        /// A list: an optional opcode for each column of each key.
        cells,
    }
}

/// A bit of the `flags` of a register or a class.
pub(crate) const ALLOCATABLE: u32 = 1;
/// A bit of the `flags` of a register.
pub(crate) const CONSTANT: u32 = 2;

/// A set of numbers, as a table holds it.
#[derive(Clone, Copy)]
pub(crate) struct Set<'a> {
    /// How many words of zeros are left out before `words`.
    skipped: u32,
    words: Words<'a>,
}

impl<'a> Set<'a> {
    pub(crate) const EMPTY: Self = Self { skipped: 0, words: Words::EMPTY };

    #[inline]
    pub(crate) fn new(list: Words<'a>) -> Self {
        match list.get(0) {
            Some(skipped) => Self { skipped, words: list.skip(1) },
            None => Self { skipped: 0, words: list },
        }
    }

    /// The position and the value of the word that would hold a number.
    #[inline]
    pub(crate) fn word(self, number: u32) -> Option<(usize, u32)> {
        // For a word that was left out this wraps, to a position past the end.
        let at = (number / 32).wrapping_sub(self.skipped) as usize;
        Some((at, self.words.get(at)?))
    }

    #[inline(always)]
    pub(crate) fn contains(self, number: u32) -> bool {
        matches!(self.word(number), Some((_, word)) if word & (1 << (number % 32)) != 0)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = u32> + Clone + use<'a> {
        let (mut words_read, mut rest) = (0, 0_u32);
        core::iter::from_fn(move || {
            while rest == 0 {
                rest = self.words.get(words_read as usize)?;
                words_read += 1;
            }
            let lowest = rest.trailing_zeros();
            rest &= rest - 1;
            Some((self.skipped + words_read - 1) * 32 + lowest)
        })
    }
}
