//! The layout of the table `encodings`. Generated files hold these rows, so neither a layout nor a
//! number here ever changes: new data goes in a new table.
//!
//! A *word* is an instruction's bytes read as one little-endian number, whatever the target's byte
//! order. That order is folded into the masks and runs, so it costs nothing at run time, and a short
//! instruction lines up with the start of a long one. A *slot* is an operand of the descriptor, and
//! its *field* is the number that its bits spell.

use super::table::{Item, List, Ref, Text, rows};
use crate::desc::{Hook, Opcode, PhysReg};

/// The most bytes in an instruction.
pub(crate) const MOST_BYTES: usize = 16;
/// The most slots in an instruction that has bits, so that its operands fit on the stack.
pub(crate) const MOST_SLOTS: usize = 32;

rows! {
    /// The row at offset 0.
    HeaderRow {
        /// The one that applies if no triple is given comes first.
        variants: List<VariantRow>,
        /// In byte order of their names. A feature is known by its position here.
        features: List<FeatureRow>,
        /// An instruction's `gate` is a position here.
        gates: List<GateRow>,
        /// The name of each hook, in byte order.
        hooks: List<Text>,
    }

    /// One for each `TargetEncoding`.
    VariantRow {
        triples: List<Text>,
        /// `MOST_BYTES` rows of as many items: for each size from 1, which byte of `Inst` each byte
        /// in memory holds.
        byte_orders: List<u32>,
        /// The opcode of the first of `forms`. Pseudo-instructions come before the others.
        first_opcode: u32,
        forms: List<FormRow>,
        /// The decoder's tree: a [`Branch`](super::tree::Branch), and all that it leads to.
        tree: List<u32>,
        /// The sizes of the instructions that the tree leads to.
        shortest: u32,
        longest: u32,
        /// By register, what is printed.
        register_names: List<Text>,
        /// Every name of every register, in lower case and byte order.
        registers_by_name: List<(Text, PhysReg)>,
        /// The bytes in the longest of those names.
        longest_name: u32,
        /// In byte order of their `start`.
        mnemonics: List<MnemonicRow>,
    }

    /// One for each opcode. Encoding and decoding most instructions needs no more than this.
    FormRow {
        /// The low half of its word when every field is 0.
        low_bits: u64,
        /// Which of those bits decoding compares.
        low_mask: u64,
        /// A byte each, from the lowest: its size; the constants of [`form`]; how many slots it has;
        /// and how many pieces of text, which may be none.
        head: u32,
        /// The first of each of those lists. The slots' is followed by a [`QuickRow`] for each.
        slots: Ref<Ref<SlotRow>>,
        pieces: Ref<PieceRow>,
        rest: Ref<RestRow>,
    }

    /// What few instructions need, or need only now and then.
    RestRow {
        gate: u32,
        high_bits: u64,
        high_mask: u64,
        /// It rewrites the whole word.
        hook: Option<Hook>,
        /// With `NEVER_ENCODED`, what stands in the way, as a clause.
        obstacle: Text,
    }

    /// Where a slot's field lies in the word, and what it means.
    SlotRow {
        /// A constant of [`kind`], which says what `table` and `detail` are.
        kind: u32,
        /// The constants of [`slot`].
        flags: u32,
        /// Most fields are one run, which is here to save a look-up. A slot with no bits has a
        /// mask of 0.
        run: RunRow,
        more_runs: List<RunRow>,
        table: List<u32>,
        detail: u32,
        /// For a register, the number of the one that `fields` starts with, where 0 is no register.
        first_register: u32,
        /// The field of each register that it takes.
        fields: List<Option<u32>>,
        /// `PCUnit`, or 0.
        pc_unit: u32,
        pc_offset: i32,
    }

    /// The bits of a field that lie at one distance from their places in one half of the word.
    RunRow {
        /// How far right to rotate the half, plus 64 if it is the high one.
        rotation: u32,
        /// Which bits of the field it holds.
        mask: u64,
    }

    /// The bits of most operands of a slot. For one that is `n` more than `least`, they are
    /// `n ^ flips[min(n, last)]`, rotated left. So a register has an entry of its own, while all the
    /// numbers of a wide field share one. It may leave out any operand, and the slot's row then decides.
    QuickRow {
        /// A constant of [`takes`]. A register stands for its number.
        takes: u32,
        least: i32,
        /// The bits that `n` must not have.
        refused: u64,
        flips: Ref<Option<u32>>,
        last: u32,
        rotation: u32,
        /// For the later end of a tie, the bits of the word that the earlier has written.
        tied_bits: u32,
    }

    /// value = extend(field) * scale + bias, which overflows for no field. The scale is not 0.
    FormulaRow {
        /// 64 less the width of the field.
        spare_bits: u32,
        is_signed: bool,
        scale: i64,
        bias: i64,
        /// The least and the greatest legal value.
        min: i64,
        max: i64,
        /// The bits of the field that the word has no place for, and which must be 0.
        missing: u64,
        /// With `EitherSign` the width in which a number wraps around, and else 0.
        wrap_width: u32,
    }

    /// A `SubtargetFeature`, a processor or a predicate, by the name that a user gives.
    FeatureRow {
        name: Text,
        /// The features that it brings directly.
        implies: List<u32>,
    }

    /// When instructions are available.
    GateRow {
        condition: Ref<ConditionRow>,
        /// They are decoded and assembled only if this feature is named.
        namespace_feature: Option<u32>,
    }

    /// A test of features.
    ConditionRow {
        /// A constant of [`test`].
        test: u32,
        feature: u32,
        parts: List<Ref<ConditionRow>>,
    }

    /// A piece of an instruction's text. [`Piece`](super::text::Piece) spells it out.
    PieceRow {
        /// A byte each, from the lowest: its kind, a slot, a count of slots, a count of pieces.
        head: u32,
        detail: u32,
    }

    /// A number is printed as `prefix`, and then value * scale + bias.
    StyleRow {
        /// The constants of [`style`].
        flags: u32,
        prefix: Text,
        scale: i64,
        bias: i64,
    }

    /// Text for the fields of some slots, which together make one number.
    NamesRow {
        /// For each slot, the lowest bit of its field in that number, and its width.
        parts: List<(u32, u32)>,
        /// By rising number.
        names: List<(u32, Text)>,
        /// Whether every legal value has a name, so that there is no other way to write one.
        is_complete: bool,
    }

    /// The instructions whose text starts alike.
    MnemonicRow {
        /// The letters, digits and `_` with which they start, in lower case. It may be empty.
        start: Text,
        /// Each with its rank among all instructions: the assembler tries the lowest first.
        opcodes: List<(u32, Opcode)>,
    }
}

/// The flags of a [`FormRow`].
pub(crate) mod form {
    /// The decoder's tree leads to it.
    pub(crate) const DECODED: u8 = 1;
    /// Its gate has a `namespace_feature`.
    pub(crate) const ON_REQUEST: u8 = 1 << 1;
    /// One of its slots is `PARTIAL` or `REPEATED`.
    pub(crate) const CHECKED: u8 = 1 << 2;
    /// It has more than 8 bytes, and so needs the high half of the word.
    pub(crate) const WIDE: u8 = 1 << 3;
    /// It has a hook, or one of its slots has.
    pub(crate) const HOOKED: u8 = 1 << 4;
    /// The description does not say how its word follows from its operands,
    pub(crate) const NEVER_ENCODED: u8 = 1 << 5;
    /// or the reverse.
    pub(crate) const NEVER_DECODED: u8 = 1 << 6;
    /// It has no bits, and the rest of its row means nothing.
    pub(crate) const ABSENT: u8 = 1 << 7;
}

/// The kinds of a [`SlotRow`].
pub(crate) mod kind {
    /// `table` has an optional register number for each field, where 0 is no register.
    pub(crate) const REGISTER: u32 = 0;
    /// `detail` is a [`FormulaRow`](super::FormulaRow), and `table` has the excluded `i64`s, rising.
    pub(crate) const FORMULA: u32 = 1;
    /// `table` has pairs of a `u32` field and its `i64` value, by rising field.
    pub(crate) const VALUES: u32 = 2;
    /// `detail` is a hook, which has the field stand for this slot and the `HOOK_PART`s after it.
    pub(crate) const HOOK: u32 = 3;
    pub(crate) const HOOK_PART: u32 = 4;
    /// The description does not say what it means, or says that it is not encoded.
    pub(crate) const UNKNOWN: u32 = 5;
}

/// The flags of a [`SlotRow`].
pub(crate) mod slot {
    /// It is tied to an earlier slot, and has the same runs.
    pub(crate) const TIED: u32 = 1;
    /// Some value of its bits is illegal.
    pub(crate) const PARTIAL: u32 = 1 << 1;
    /// The word holds some bit of its field twice.
    pub(crate) const REPEATED: u32 = 1 << 2;
}

/// The operands of a [`QuickRow`].
pub(crate) mod takes {
    pub(crate) const NUMBERS: u32 = 0;
    pub(crate) const REGISTERS: u32 = 1;
    /// Numbers of which it gives the field, for the slot's runs to place.
    pub(crate) const SPLIT_NUMBERS: u32 = u32::MAX - 1;
    #[cfg(feature = "build")]
    pub(crate) const NOTHING: u32 = u32::MAX;
}

/// The tests of a [`ConditionRow`].
pub(crate) mod test {
    /// `feature` is on.
    pub(crate) const FEATURE: u32 = 0;
    /// All of `parts` hold, any does, or none does.
    pub(crate) const ALL: u32 = 1;
    pub(crate) const ANY: u32 = 2;
    pub(crate) const NONE: u32 = 3;
}

/// The flags of a [`StyleRow`].
pub(crate) mod style {
    pub(crate) const HEX: u32 = 1;
    /// A number that is not negative has a `+`.
    pub(crate) const PLUS: u32 = 1 << 1;
    /// A negative number is written as its 64 bits.
    pub(crate) const UNSIGNED: u32 = 1 << 2;
}
