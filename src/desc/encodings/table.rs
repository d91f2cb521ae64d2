//! The table `encodings` as a heap: rows and lists of any type, which refer to each other by their
//! offsets in words. Equal ones are stored once. [`rows`](super::rows) says what they mean.

#[cfg(feature = "build")]
use alloc::vec::Vec;
use core::marker::PhantomData;

use crate::desc::{Hook, Opcode, PhysReg, words::Word};

/// What takes a fixed number of words in the table.
pub(crate) trait Item: Copy {
    const WIDTH: usize;

    /// Reads it from the start of some words. Once inlined, only the columns in use are loaded.
    fn read(words: &[Word]) -> Self;

    #[cfg(feature = "build")]
    fn write(self, words: &mut Vec<u32>);
}

/// The words of the table. A reference that is not from this table may cause a panic.
#[derive(Clone, Copy)]
pub(crate) struct Heap<'a>(pub(super) &'a [Word]);

impl<'a> Heap<'a> {
    #[inline(always)]
    pub(crate) fn row<T: Item>(self, row: Ref<T>) -> T {
        T::read(self.words_of(row))
    }

    #[inline(always)]
    pub(crate) fn list<T: Item>(self, list: List<T>) -> Items<'a, T> {
        let start = list.start as usize;
        Items(&self.0[start..start + list.len() * T::WIDTH], PhantomData)
    }

    /// The words of a row, to be read when and where each column is needed.
    #[inline(always)]
    pub(crate) fn words_of<T: Item>(self, row: Ref<T>) -> &'a [Word] {
        let start = row.0 as usize;
        &self.0[start..start + T::WIDTH]
    }

    /// One item of a list, with fewer checks than it takes to make the whole list.
    #[inline(always)]
    pub(crate) fn item<T: Item>(self, list: List<T>, index: u64) -> Option<T> {
        (index < list.len.into()).then(|| {
            let start = list.start as usize + index as usize * T::WIDTH;
            T::read(&self.0[start..start + T::WIDTH])
        })
    }
}

/// Where one row is.
pub(crate) struct Ref<T>(u32, PhantomData<T>);

impl<T> Ref<T> {
    #[cfg(feature = "build")]
    pub(crate) const NONE: Self = Self::new(0);

    #[inline(always)]
    pub(crate) const fn new(offset: u32) -> Self {
        Self(offset, PhantomData)
    }

    #[cfg(feature = "build")]
    pub(crate) fn offset(self) -> u32 {
        self.0
    }

    /// A later row of the list that starts with this one.
    #[inline(always)]
    pub(crate) fn after(self, count: u32) -> Self
    where
        T: Item,
    {
        Self::new(self.0 + count * T::WIDTH as u32)
    }

    /// The list that starts with this row.
    #[inline(always)]
    pub(crate) fn list(self, len: u8) -> List<T> {
        List::new(self.0, len.into())
    }
}

/// Where some items are, one after another, and how many.
pub(crate) struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<T>,
}

impl<T> List<T> {
    #[cfg(feature = "build")]
    pub(crate) const EMPTY: Self = Self::new(0, 0);

    #[inline(always)]
    pub(crate) const fn new(start: u32, len: u32) -> Self {
        Self { start, len, item: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.len as usize
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.len == 0
    }

    #[cfg(feature = "build")]
    pub(crate) fn first(self) -> Ref<T> {
        Ref::new(self.start)
    }

    /// The list of the same length that follows this one.
    #[inline(always)]
    pub(crate) fn following<U>(self) -> List<U>
    where
        T: Item,
    {
        List::new(self.start + self.len * T::WIDTH as u32, self.len)
    }

    /// The same words as a list of another type, for a column whose type depends on another.
    #[inline(always)]
    pub(crate) fn cast<U>(self) -> List<U> {
        List::new(self.start, self.len)
    }
}

/// The items of a list.
pub(crate) struct Items<'a, T>(&'a [Word], PhantomData<T>);

impl<'a, T: Item> Items<'a, T> {
    pub(crate) const EMPTY: Self = Self(&[], PhantomData);

    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        self.0.len() / T::WIDTH
    }

    #[inline(always)]
    pub(crate) fn get(self, index: usize) -> Option<T> {
        let start = index.checked_mul(T::WIDTH)?;
        self.0.get(start..start.checked_add(T::WIDTH)?).map(T::read)
    }

    #[inline(always)]
    pub(crate) fn iter(self) -> Each<'a, T> {
        Each(self)
    }

    #[inline(always)]
    pub(super) fn words(self) -> &'a [Word] {
        self.0
    }

    /// What is left after some items.
    #[inline(always)]
    pub(crate) fn skip(self, count: usize) -> Self {
        Self(&self.0[count * T::WIDTH..], PhantomData)
    }

    #[inline(always)]
    pub(crate) fn take(self, count: usize) -> Self {
        Self(&self.0[..count * T::WIDTH], PhantomData)
    }

    /// What is left after the items for which `is_before` holds, which must all come first.
    pub(crate) fn seek(self, is_before: impl Fn(T) -> bool) -> Self {
        // `partition_point` needs a slice of items, and these are only words until they are read.
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.get(middle).is_some_and(&is_before) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        self.skip(low)
    }
}

/// The items of a list in turn. Unlike `chunks_exact`, it has their width as a constant.
#[derive(Clone)]
pub(crate) struct Each<'a, T>(Items<'a, T>);

impl<T: Item> Iterator for Each<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let (first, rest) = self.0.0.split_at_checked(T::WIDTH)?;
        self.0.0 = rest;
        Some(T::read(first))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl<T: Item> ExactSizeIterator for Each<'_, T> {}

impl<T: Item> Items<'_, (u32, T)> {
    /// The item of a key, among pairs whose keys rise.
    pub(crate) fn find(self, key: u64) -> Option<T> {
        let own = |(listed, item): (u32, T)| (u64::from(listed) == key).then_some(item);
        // Most such lists have every key from 0, and so need no search.
        let direct = usize::try_from(key).ok().and_then(|position| self.get(position));
        direct
            .and_then(own)
            .or_else(|| self.seek(|(listed, _)| u64::from(listed) < key).get(0).and_then(own))
    }
}

/// A derived `Copy` would ask the same of `T`, which these only point to.
macro_rules! always_copy {
    ($($pointer:ty),*) => {$(
        impl<T> Copy for $pointer {}

        impl<T> Clone for $pointer {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }
    )*};
}
always_copy!(Ref<T>, List<T>, Items<'_, T>);

/// A string, which the target's tables `text` and `strings` hold.
#[derive(Clone, Copy)]
pub(crate) struct Text(pub(crate) u32);

/// Makes each type an [`Item`] that is stored as a simpler one.
macro_rules! stored_as {
    ($([$($generic:ident)?] $item:ty as $stored:ty: $read:expr, $write:expr;)*) => {$(
        impl<$($generic)?> Item for $item {
            const WIDTH: usize = <$stored>::WIDTH;

            #[inline(always)]
            fn read(words: &[Word]) -> Self {
                $read(<$stored>::read(words))
            }

            #[cfg(feature = "build")]
            fn write(self, words: &mut Vec<u32>) {
                let stored: $stored = $write(self);
                stored.write(words);
            }
        }
    )*};
}

impl Item for u32 {
    const WIDTH: usize = 1;

    #[inline(always)]
    fn read(words: &[Word]) -> Self {
        Self::from_le_bytes(words[0])
    }

    #[cfg(feature = "build")]
    fn write(self, words: &mut Vec<u32>) {
        words.push(self);
    }
}

impl<A: Item, B: Item> Item for (A, B) {
    const WIDTH: usize = A::WIDTH + B::WIDTH;

    #[inline(always)]
    fn read(words: &[Word]) -> Self {
        (A::read(words), B::read(&words[A::WIDTH..]))
    }

    #[cfg(feature = "build")]
    fn write(self, words: &mut Vec<u32>) {
        self.0.write(words);
        self.1.write(words);
    }
}

stored_as! {
    // The low half comes first, so that the two loads become one.
    [] u64 as (u32, u32):
        |(low, high)| u64::from(low) | u64::from(high) << 32,
        |number| (number as u32, (number >> 32) as u32);
    [] u128 as (u64, u64):
        |(low, high)| u128::from(low) | u128::from(high) << 64,
        |number| (number as u64, (number >> 64) as u64);
    [] i32 as u32: u32::cast_signed, i32::cast_unsigned;
    [] i64 as u64: u64::cast_signed, i64::cast_unsigned;
    [] bool as u32: |word| word != 0, u32::from;
    [] Option<u32> as u32:
        |word: u32| word.checked_sub(1),
        |number: Option<u32>| number.map_or(0, |number| number + 1);
    [] Option<Hook> as Option<u32>:
        |number: Option<u32>| number.map(Hook),
        |hook: Option<Hook>| hook.map(|hook| hook.0);
    [] Opcode as u32: Opcode, |opcode: Opcode| opcode.0;
    [] PhysReg as u32: PhysReg, |reg: PhysReg| reg.0;
    [] Text as u32: Text, |text: Text| text.0;
    [T] Ref<T> as u32: Ref::new, Ref::offset;
    [T] List<T> as (u32, u32):
        |(start, len)| List::new(start, len),
        |list: List<T>| (list.start, list.len);
}

/// Declares structs that are an [`Item`], with their columns in order.
macro_rules! rows {
    ($($(#[$doc:meta])* $row:ident {
        $($(#[$column_doc:meta])* $column:ident: $ty:ty,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $row {
            $($(#[$column_doc])* pub(crate) $column: $ty,)*
        }

        impl Item for $row {
            const WIDTH: usize = 0 $(+ <$ty>::WIDTH)*;

            #[inline(always)]
            fn read(mut words: &[$crate::desc::words::Word]) -> Self {
                $(let $column = super::table::take(&mut words);)*
                Self { $($column),* }
            }

            #[cfg(feature = "build")]
            fn write(self, words: &mut alloc::vec::Vec<u32>) {
                $(self.$column.write(words);)*
            }
        }
    )*};
}
pub(super) use rows;

/// Reads an item, and moves past it.
#[inline(always)]
pub(super) fn take<T: Item>(words: &mut &[Word]) -> T {
    let (own, rest) = words.split_at(T::WIDTH);
    *words = rest;
    T::read(own)
}
