//! An instruction's text as it is put together.
//!
//! Its pieces are a few bytes each, and handing one to a `fmt::Write` costs several times more than
//! copying it. So they are collected as bytes, and become a `str` once.

use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::operands::Shown;
use crate::desc::encodings::{
    Strings,
    rows::{StyleRow, style},
    table::Text,
};

pub(super) struct Line<B>(pub(super) B);

/// Where the bytes of a [`Line`] are kept.
pub(super) trait Bytes {
    fn push(&mut self, bytes: &[u8]);

    /// Pushes the first `len` of some bytes.
    fn push_start(&mut self, (bytes, len): (&[u8], usize)) {
        self.push(&bytes[..len]);
    }

    /// All that were pushed, or none if they did not all fit.
    fn get(&self) -> &[u8];

    /// The first `len` of those as text. Each piece was a whole `str`.
    fn text(&self, len: usize) -> &str {
        str::from_utf8(&self.get()[..len]).unwrap_or_default()
    }
}

impl<B: Bytes> Line<B> {
    /// What it holds, without a blank at the end.
    #[inline(always)]
    pub(super) fn text(&self) -> &str {
        self.0.text(self.0.get().trim_ascii_end().len())
    }

    /// Adds text that may start with a blank. An operand may print as nothing, and the blanks around
    /// it must then become one.
    #[inline(always)]
    pub(super) fn push_words(&mut self, (words, len): (&[u8], usize)) {
        match words {
            [b' ', rest @ ..] if len > 0 && matches!(self.0.get(), [] | [.., b' ']) => {
                self.0.push(&rest[..len - 1])
            }
            _ => self.0.push_start((words, len)),
        }
    }

    #[inline(always)]
    pub(super) fn push_prefix(&mut self, strings: Strings<'_>, prefix: Text) {
        // String 0 is empty, and most targets have no prefix.
        if prefix.0 != 0 {
            self.0.push_start(strings.get(prefix));
        }
    }

    /// The compiler keeps the scale and the bias small enough not to overflow.
    #[inline]
    pub(super) fn push_number(&mut self, strings: Strings<'_>, style: StyleRow, value: i64) {
        let mut number = i128::from(value) * i128::from(style.scale) + i128::from(style.bias);
        if style.flags & style::UNSIGNED != 0 && (i64::MIN.into()..0).contains(&number) {
            number += 1 << 64;
        }
        self.push_prefix(strings, style.prefix);
        if number < 0 {
            self.0.push(b"-");
        } else if style.flags & style::PLUS != 0 {
            self.0.push(b"+");
        }
        let size = number.unsigned_abs();
        match u64::try_from(size) {
            _ if style.flags & style::HEX != 0 => self.push_formatted(format_args!("{size:#x}")),
            // Most numbers in machine code are small, and formatting has a high fixed cost.
            Ok(digit @ 0..10) => self.0.push(&[b'0' + digit as u8]),
            Ok(size @ 10..100) => self.0.push(&[b'0' + size as u8 / 10, b'0' + size as u8 % 10]),
            Ok(size) => self.push_formatted(format_args!("{size}")),
            Err(_) => self.push_formatted(format_args!("{size}")),
        }
    }

    #[cold]
    pub(super) fn push_shown(&mut self, operand: Shown<'_>) {
        self.push_formatted(format_args!("{operand}"));
    }

    #[inline(always)]
    fn push_formatted(&mut self, text: fmt::Arguments<'_>) {
        // Neither a `Line` nor what it is given ever fails.
        self.write_fmt(text).ok();
    }
}

impl<B: Bytes> Write for Line<B> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.push(text.as_bytes());
        Ok(())
    }
}

impl Bytes for Vec<u8> {
    fn push(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    fn get(&self) -> &[u8] {
        self
    }
}

/// Room on the stack for all but the longest texts.
#[repr(C, align(16))]
pub(super) struct Short {
    bytes: [u8; 64],
    /// How many were pushed, which may be more than fit.
    len: usize,
}

impl Default for Short {
    #[inline(always)]
    fn default() -> Self {
        Self { bytes: [0; 64], len: 0 }
    }
}

impl Bytes for Short {
    #[inline(always)]
    fn push(&mut self, bytes: &[u8]) {
        let end = self.len + bytes.len();
        if let Some(room) = self.bytes.get_mut(self.len..end) {
            room.copy_from_slice(bytes);
        }
        self.len = end;
    }

    /// A copy of fixed size takes no call and no branch on the length. The next piece covers the excess.
    #[inline(always)]
    fn push_start(&mut self, (bytes, len): (&[u8], usize)) {
        const CHUNK: usize = 16;
        match (bytes.first_chunk::<CHUNK>(), self.bytes.get_mut(self.len..self.len + CHUNK)) {
            (Some(chunk), Some(room)) if len <= CHUNK => {
                room.copy_from_slice(chunk);
                self.len += len;
            }
            _ => self.push(&bytes[..len]),
        }
    }

    #[inline(always)]
    fn get(&self) -> &[u8] {
        self.bytes.get(..self.len).unwrap_or_default()
    }

    /// All the room is quicker to check than a part, since it is aligned and of one length. It gives
    /// nothing if the excess of a copy ends within a character.
    #[inline(always)]
    fn text(&self, len: usize) -> &str {
        str::from_utf8(&self.bytes).ok().and_then(|all| all.get(..len)).unwrap_or_default()
    }
}
