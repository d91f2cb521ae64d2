//! A buffer for output, and the walk over a value that both formats share.

use alloc::vec::Vec;
use std::io;

use crate::lang::store::{Store, ValueId};

/// Takes what has been written so far out of the buffer.
pub(super) type Flush<'a> = &'a mut dyn FnMut(&mut Vec<u8>) -> io::Result<()>;

/// Writes into a buffer that it flushes whenever it is full, even within a value: one field of
/// AMDGPU takes 72 MB.
pub(super) struct Printer<'a> {
    pub(super) store: &'a Store,
    pub(super) out: Vec<u8>,
    capacity: usize,
    flush: Flush<'a>,
    /// The values around the one that is being walked, each with the index of its next part.
    enclosing: Vec<(ValueId, usize)>,
}

/// Where a [walk](Printer::walk) goes next.
pub(super) enum Next {
    /// To the next part, since this one is written.
    Sibling,
    /// Into this part, which has parts of its own.
    Child(ValueId),
    /// Out of the value, which is written to its end.
    Parent,
}

impl<'a> Printer<'a> {
    pub(super) fn new(store: &'a Store, capacity: usize, flush: Flush<'a>) -> Self {
        Self { store, out: Vec::new(), capacity, flush, enclosing: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, text: impl AsRef<[u8]>) {
        self.out.extend_from_slice(text.as_ref());
    }

    /// The bare text of a string.
    #[inline(always)]
    pub(super) fn text(&mut self, id: ValueId) {
        self.out.extend_from_slice(self.store.text_of(id));
    }

    pub(super) fn number(&mut self, number: i64) -> io::Result<()> {
        // Most numbers in records are one digit, for which formatting is slow.
        match u8::try_from(number) {
            Ok(digit @ ..10) => self.out.push(b'0' + digit),
            _ => io::Write::write_fmt(&mut self.out, format_args!("{number}"))?,
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn flush_if_full(&mut self) -> io::Result<()> {
        if self.out.len() > self.capacity { self.flush() } else { Ok(()) }
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        (self.flush)(&mut self.out)
    }

    /// Items between two brackets, with a separator between them.
    #[inline(always)]
    pub(super) fn each<T>(
        &mut self,
        [open, separator, close]: [&str; 3],
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.put(open);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put(separator);
            }
            print(self, item)?;
        }
        self.put(close);
        Ok(())
    }

    /// Writes what [`each`](Self::each) would before the item at `index`, of `count`. Returns
    /// whether there is such an item.
    #[inline(always)]
    pub(super) fn punctuate(
        &mut self,
        [open, separator, close]: [&str; 3],
        index: usize,
        count: usize,
    ) -> bool {
        if index == 0 {
            self.put(open);
        } else if index < count {
            self.put(separator);
        }
        if index == count {
            self.put(close);
        }
        index < count
    }

    /// Writes a value that has parts, however deep, without recursing. `advance` is given a value
    /// and the indices from 0 upwards, and each time writes as far as that part.
    #[inline(always)]
    pub(super) fn walk(
        &mut self,
        root: ValueId,
        advance: impl Fn(&mut Self, ValueId, usize) -> io::Result<Next>,
    ) -> io::Result<()> {
        debug_assert!(self.enclosing.is_empty(), "a printer makes one walk at a time");
        let (mut id, mut index) = (root, 0);
        loop {
            self.flush_if_full()?;
            match advance(self, id, index)? {
                Next::Sibling => index += 1,
                Next::Child(part) => {
                    self.enclosing.push((id, index + 1));
                    (id, index) = (part, 0);
                }
                Next::Parent => match self.enclosing.pop() {
                    Some(outer) => (id, index) = outer,
                    None => return Ok(()),
                },
            }
        }
    }
}

/// The bits of a `bits` value, if each is `0`, `1` or `?`. They are most of all output, so both
/// formats write them in a loop of their own.
#[inline]
pub(super) fn plain_bits(store: &Store, bits: ValueId) -> Option<&[ValueId]> {
    let is_plain = |&bit| matches!(bit, ValueId::UNSET | ValueId::ZERO_BIT | ValueId::ONE_BIT);
    Some(store.operands_of(bits)).filter(|bits| bits.iter().all(is_plain))
}
