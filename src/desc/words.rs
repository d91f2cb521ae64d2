//! Runs of `u32` words, held as little-endian bytes.
//!
//! That lets a generated file give a large table as one byte string, which costs rustc next to
//! nothing, where an integer literal for each word would cost it seconds.

use alloc::borrow::Cow;
#[cfg(feature = "build")]
use alloc::vec::Vec;

/// One `u32`, lowest byte first.
pub(crate) type Word = [u8; 4];

/// A whole table, static or loaded. Its type knows the width of a row, so that finding one takes a
/// single comparison.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Table<const WIDTH: usize = 1>(pub(super) Cow<'static, [[Word; WIDTH]]>);

impl<const WIDTH: usize> Table<WIDTH> {
    #[inline(always)]
    pub(crate) fn rows(&self) -> &[[Word; WIDTH]] {
        match &self.0 {
            Cow::Borrowed(rows) => rows,
            Cow::Owned(rows) => rows,
        }
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> Words<'_> {
        Words(self.rows().as_flattened())
    }
}

#[cfg(feature = "build")]
impl<const WIDTH: usize> From<Vec<u32>> for Table<WIDTH> {
    fn from(numbers: Vec<u32>) -> Self {
        Self(Cow::Owned(as_words(&numbers).as_chunks().0.to_vec()))
    }
}

#[cfg(feature = "build")]
fn as_words(numbers: &[u32]) -> Vec<Word> {
    numbers.iter().map(|number| number.to_le_bytes()).collect()
}

#[cfg(feature = "build")]
impl<const WIDTH: usize> FromIterator<u32> for Table<WIDTH> {
    fn from_iter<I: IntoIterator<Item = u32>>(words: I) -> Self {
        Vec::from_iter(words).into()
    }
}

/// A part of a table. Methods that take a position panic if there is none such, except `get`.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a>(pub(super) &'a [Word]);

impl<'a> Words<'a> {
    pub(crate) const EMPTY: Self = Self(&[]);

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.len()
    }

    /// Each word's, lowest first.
    #[cfg(feature = "build")]
    pub(crate) fn bytes(self) -> &'a [u8] {
        self.0.as_flattened()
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
        let row = self.range(index * WIDTH, WIDTH);
        core::array::from_fn(|column| row.at(column))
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
