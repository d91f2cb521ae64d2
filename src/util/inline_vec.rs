//! A list that stays off the heap while it is short. Without a feature the crate has no dependency
//! to supply one.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

pub(crate) struct InlineVec<T, const N: usize> {
    len: usize,
    /// The items while there are at most `N`, and then filler.
    inline: [T; N],
    /// The items once there are more.
    heap: Vec<T>,
}

impl<T: Copy, const N: usize> InlineVec<T, N> {
    /// An empty list. Safe code cannot leave its room uninitialised, so that holds a `filler`.
    #[inline]
    pub(crate) fn new(filler: T) -> Self {
        Self { len: 0, inline: [filler; N], heap: Vec::new() }
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        let position = self.len;
        // The item stays out of the cold call, which would have it copied to memory on every push.
        let room = if position < N { &mut self.inline[position] } else { self.room_on_heap() };
        *room = item;
        self.len = position + 1;
    }

    #[cold]
    fn room_on_heap(&mut self) -> &mut T {
        if self.len == N {
            self.heap.clear();
            self.heap.extend_from_slice(&self.inline);
        }
        self.heap.push(self.inline[0]);
        &mut self.heap[self.len]
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T, const N: usize> Deref for InlineVec<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.inline.get(..self.len).unwrap_or(&self.heap)
    }
}

impl<T, const N: usize> DerefMut for InlineVec<T, N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        self.inline.get_mut(..self.len).unwrap_or(&mut self.heap)
    }
}

#[cfg(test)]
mod tests {
    use super::InlineVec;

    #[test]
    fn it_keeps_its_items_as_it_moves_to_the_heap_and_back() {
        let mut list = InlineVec::<_, 2>::new(0);
        for len in [5, 1, 3, 2, 0] {
            list.clear();
            (len..2 * len).for_each(|item| list.push(item));
            list.reverse();
            assert!(list.iter().copied().eq((len..2 * len).rev()));
        }
    }
}
