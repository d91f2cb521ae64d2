//! Sharing work with a second core.

use alloc::collections::VecDeque;
use std::{
    io, panic,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    thread,
};

/// Runs `one` on a new thread with a stack of this size, while this thread runs `other`.
///
/// # Errors
/// Fails, having run neither, if no thread can be started.
pub(crate) fn beside(
    stack_bytes: usize,
    one: &mut (dyn FnMut() + Send),
    other: &mut dyn FnMut(),
) -> io::Result<()> {
    thread::scope(|scope| {
        let spawned = thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, one)?;
        other();
        spawned.join().map_err(|cause| panic::resume_unwind(cause))
    })
}

/// Runs two jobs, at once if a thread can be started.
pub(crate) fn both<A: Send, B>(one: impl Fn() -> A + Sync, mut other: impl FnMut() -> B) -> (A, B) {
    /// Twice that of a main thread. A spawned thread gets far less unless it asks.
    const STACK_BYTES: usize = 16 << 20;
    let (mut first, mut second) = (None, None);
    beside(STACK_BYTES, &mut || first = Some(one()), &mut || second = Some(other())).ok();
    (first.unwrap_or_else(one), second.unwrap_or_else(other))
}

/// A bounded queue from one thread to another. It compiles much faster than a channel does.
pub(crate) struct Queue<T> {
    /// The items, and whether either side has left.
    state: Mutex<(VecDeque<T>, bool)>,
    changed: Condvar,
    capacity: usize,
}

/// One side of a queue. Dropping it, in a panic too, releases the other.
pub(crate) struct End<'a, T>(&'a Queue<T>);

impl<T> Queue<T> {
    pub(crate) fn new(capacity: usize) -> Self {
        Self { state: Mutex::new((VecDeque::new(), false)), changed: Condvar::new(), capacity }
    }

    pub(crate) fn end(&self) -> End<'_, T> {
        End(self)
    }

    /// Waits while the queue is open and has this length.
    fn lock_unless(&self, len: usize) -> MutexGuard<'_, (VecDeque<T>, bool)> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited =
            self.changed.wait_while(state, |(items, is_closed)| items.len() == len && !*is_closed);
        waited.unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> End<'_, T> {
    /// False if the other side has left.
    pub(crate) fn push(&self, item: T) -> bool {
        let mut state = self.0.lock_unless(self.0.capacity);
        state.0.push_back(item);
        self.0.changed.notify_one();
        !state.1
    }

    /// `None` once the other side has left and nothing remains.
    pub(crate) fn pop(&self) -> Option<T> {
        let item = self.0.lock_unless(0).0.pop_front();
        self.0.changed.notify_one();
        item
    }
}

impl<T> Drop for End<'_, T> {
    fn drop(&mut self) {
        self.0.lock_unless(usize::MAX).1 = true;
        self.0.changed.notify_one();
    }
}
