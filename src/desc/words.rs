//! Runs of `u32` words, held as little-endian bytes.
//!
//! That lets a generated file give a large table as one byte string, which costs rustc next to
//! nothing, where an integer literal for each word would cost it seconds.

use alloc::{borrow::Cow, vec::Vec};

/// One `u32`, lowest byte first.
pub(crate) type Word = [u8; 4];

/// A whole table, static or loaded.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Table(pub(super) Cow<'static, [Word]>);

impl Table {
    #[inline]
    pub(crate) fn words(&self) -> Words<'_> {
        Words(&self.0)
    }
}

impl FromIterator<u32> for Table {
    fn from_iter<I: IntoIterator<Item = u32>>(words: I) -> Self {
        Self(words.into_iter().map(u32::to_le_bytes).collect())
    }
}

impl From<Vec<u32>> for Table {
    fn from(words: Vec<u32>) -> Self {
        words.into_iter().collect()
    }
}

/// A part of a table. Methods that take a position panic if there is none such, except `get`.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a>(&'a [Word]);

impl<'a> Words<'a> {
    pub(crate) const EMPTY: Self = Self(&[]);

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn at(self, index: usize) -> u32 {
        u32::from_le_bytes(self.0[index])
    }

    #[inline]
    pub(crate) fn get(self, index: usize) -> Option<u32> {
        self.0.get(index).copied().map(u32::from_le_bytes)
    }

    /// One of the rows of `WIDTH` words that it consists of.
    #[inline]
    pub(crate) fn row<const WIDTH: usize>(self, index: usize) -> [u32; WIDTH] {
        let row = self.row_in_place::<WIDTH>(index);
        core::array::from_fn(|column| u32::from_le_bytes(row[column]))
    }

    /// The same, to be read later.
    #[inline]
    pub(crate) fn row_in_place<const WIDTH: usize>(self, index: usize) -> &'a [Word; WIDTH] {
        let start = index * WIDTH;
        self.0[start..start + WIDTH].try_into().expect("the range is as long as a row")
    }

    /// Whether it has a row. This multiplies, as reading the row does, so that one test serves both.
    #[inline]
    pub(crate) fn has_row<const WIDTH: usize>(self, index: usize) -> bool {
        let end = u32::try_from(index).map(|index| (u64::from(index) + 1) * WIDTH as u64);
        end.is_ok_and(|end| end <= self.len() as u64)
    }

    /// So many words, from a position.
    #[inline]
    pub(crate) fn range(self, start: usize, len: usize) -> Self {
        Self(&self.0[start..start + len])
    }

    #[inline]
    pub(crate) fn skip(self, count: usize) -> Self {
        Self(&self.0[count..])
    }

    #[inline]
    pub(crate) fn take(self, count: usize) -> Self {
        Self(&self.0[..count])
    }

    #[inline]
    pub(crate) fn iter(
        self,
    ) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator + Clone + use<'a> {
        self.0.iter().map(|&word| u32::from_le_bytes(word))
    }

    /// What is left after the words for which `is_before` holds, which must all come first.
    #[inline]
    pub(crate) fn seek(self, is_before: impl Fn(u32) -> bool) -> Self {
        self.skip(self.0.partition_point(|&word| is_before(u32::from_le_bytes(word))))
    }
}
