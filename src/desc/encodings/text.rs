//! The pieces of an instruction's text, which the printer writes and the assembler matches.

use super::{
    rows::{NamesRow, PieceRow, StyleRow},
    table::{Ref, Text},
};
use crate::desc::Hook;

/// What a [`PieceRow`] says. Slots, and the pieces of one text, are few enough to count in a byte.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    /// Its blanks are single spaces.
    Literal(Text),
    /// A register by its name.
    Register {
        slot: u8,
        prefix: Text,
    },
    /// A register by the number in its field.
    Field {
        slot: u8,
        style: Ref<StyleRow>,
    },
    Number {
        slot: u8,
        style: Ref<StyleRow>,
    },
    /// The name of the values of some slots. The next `fallback` pieces serve if they have none.
    Names {
        slot: u8,
        names: Ref<NamesRow>,
        fallback: u8,
    },
    /// The same, for the text that a hook gives to `count` slots.
    Hook {
        slot: u8,
        count: u8,
        hook: Hook,
        fallback: u8,
    },
    /// The description does not say how this slot is written.
    Unknown {
        slot: u8,
    },
}

impl Piece {
    #[cfg(feature = "build")]
    pub(crate) fn pack(self) -> PieceRow {
        let (head, detail) = match self {
            Self::Literal(text) => ([0, 0, 0, 0], text.0),
            Self::Register { slot, prefix } => ([1, slot, 0, 0], prefix.0),
            Self::Field { slot, style } => ([2, slot, 0, 0], style.offset()),
            Self::Number { slot, style } => ([3, slot, 0, 0], style.offset()),
            Self::Names { slot, names, fallback } => ([4, slot, 0, fallback], names.offset()),
            Self::Hook { slot, count, hook, fallback } => ([5, slot, count, fallback], hook.0),
            Self::Unknown { slot } => ([6, slot, 0, 0], 0),
        };
        PieceRow { head: u32::from_le_bytes(head), detail }
    }

    /// The text of a row that unpacks to a `Literal`.
    #[inline(always)]
    pub(crate) fn literal(row: PieceRow) -> Option<Text> {
        (row.head == 0).then_some(Text(row.detail))
    }

    #[inline(always)]
    pub(crate) fn unpack(PieceRow { head, detail }: PieceRow) -> Self {
        let [kind, slot, count, fallback] = head.to_le_bytes();
        match kind {
            0 => Self::Literal(Text(detail)),
            1 => Self::Register { slot, prefix: Text(detail) },
            2 => Self::Field { slot, style: Ref::new(detail) },
            3 => Self::Number { slot, style: Ref::new(detail) },
            4 => Self::Names { slot, names: Ref::new(detail), fallback },
            5 => Self::Hook { slot, count, hook: Hook(detail), fallback },
            _ => Self::Unknown { slot },
        }
    }
}

/// Whether a byte of text belongs to a word, so that a blank beside it may matter. The others are
/// blanks and punctuation.
#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The word with which some text starts, which may be empty.
pub(crate) fn first_word(text: &str) -> &str {
    &text[..text.bytes().take_while(|&byte| is_word_byte(byte)).count()]
}
