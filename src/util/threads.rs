//! Scoped threads whose stacks have a known size, so that recursion can see the end coming.

use core::cell::Cell;
use std::{io, panic, thread, thread_local};

/// Twice that of a main thread. A spawned thread gets far less unless it asks.
const DEEP_STACK_BYTES: usize = 16 << 20;

/// Runs two jobs: at once if a thread can be started, and otherwise one after the other.
pub(crate) fn join<A: Send, B>(
    first: impl Fn() -> A + Sync,
    mut second: impl FnMut() -> B,
) -> (A, B) {
    // So much that the first job has no need of yet another thread, for `on_deep_stack`.
    try_join(2 * DEEP_STACK_BYTES, &first, &mut second).unwrap_or_else(|_| (first(), second()))
}

/// Runs a job on this thread if its stack is known to be deep, and otherwise on a new one.
///
/// # Errors
/// Fails if the thread cannot be started.
pub(crate) fn on_deep_stack<T: Send>(job: impl FnOnce() -> T + Send) -> io::Result<T> {
    match stack_pointer().saturating_sub(STACK_END.get().0) {
        DEEP_STACK_BYTES.. => Ok(job()),
        _ => on_new_stack(DEEP_STACK_BYTES, job),
    }
}

/// Runs a job on a new thread with a stack of this size, and waits for it.
///
/// # Errors
/// Fails if the thread cannot be started.
pub(crate) fn on_new_stack<T: Send>(
    stack_bytes: usize,
    job: impl FnOnce() -> T + Send,
) -> io::Result<T> {
    try_join(stack_bytes, job, || ()).map(|(result, ())| result)
}

/// Runs `first` on a new thread with a stack of this size, while this thread runs `second`.
///
/// # Errors
/// Fails, having run neither, if the thread cannot be started.
pub(crate) fn try_join<A: Send, B>(
    stack_bytes: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> io::Result<(A, B)> {
    let (mut first, mut second, mut results) = (Some(first), Some(second), (None, None));
    let run_first = &mut || results.0 = Some(once(&mut first)());
    run_both(stack_bytes, run_first, &mut || results.1 = Some(once(&mut second)()))?;
    Ok((once(&mut results.0), once(&mut results.1)))
}

fn once<T>(slot: &mut Option<T>) -> T {
    slot.take().expect("each job runs once")
}

/// It is not generic, because spawning a thread is much code to compile for each job.
fn run_both(
    stack_bytes: usize,
    first: &mut (dyn FnMut() + Send),
    second: &mut dyn FnMut(),
) -> io::Result<()> {
    thread::scope(|scope| {
        let spawned = thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, || {
            STACK_END.set(StackEnd::below_here(stack_bytes));
            first();
        })?;
        second();
        spawned.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        Ok(())
    })
}

/// The address at which a thread should stop recursing.
///
/// Frames differ tenfold between profiles, so no count of levels can stand in for this. Stacks
/// grow downwards on every target that Rust supports.
#[derive(Clone, Copy)]
pub(crate) struct StackEnd(usize);

thread_local! {
    /// Nothing is known of a stack that was not made here, so it counts as used up.
    static STACK_END: Cell<StackEnd> = const { Cell::new(StackEnd(usize::MAX)) };
}

impl StackEnd {
    /// What is left at the end, for the calls that do not recurse and for the thread's own data.
    pub(crate) const RESERVE_BYTES: usize = 1 << 20;

    pub(crate) fn of_this_thread() -> Self {
        STACK_END.get()
    }

    /// Whether the caller, on the thread that this belongs to, must go no deeper.
    #[inline(always)]
    pub(crate) fn is_reached(self) -> bool {
        stack_pointer() < self.0
    }

    fn below_here(stack_bytes: usize) -> Self {
        Self(stack_pointer().saturating_sub(stack_bytes.saturating_sub(Self::RESERVE_BYTES)))
    }
}

/// An address within the caller's frame.
#[inline(always)]
fn stack_pointer() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}

#[cfg(test)]
mod tests {
    use core::hint::black_box;
    use std::thread;

    use super::{StackEnd, join, on_deep_stack, on_new_stack};

    /// How many frames of at least `N` bytes fit before the end.
    fn frames_left<const N: usize>() -> usize {
        let frame = black_box([0_u8; N]);
        if StackEnd::of_this_thread().is_reached() {
            return 0;
        }
        frames_left::<N>() + 1 + usize::from(black_box(&frame)[0])
    }

    #[test]
    fn recursion_stops_before_the_end_whatever_the_size_of_a_frame() {
        let stack_bytes = StackEnd::RESERVE_BYTES + (1 << 20);
        let small = on_new_stack(stack_bytes, frames_left::<256>).unwrap();
        let large = on_new_stack(stack_bytes, frames_left::<{ 64 << 10 }>).unwrap();
        assert!((500..=4096).contains(&small) && (2..=16).contains(&large), "{small}, {large}");
    }

    #[test]
    fn a_deep_stack_is_made_only_where_there_is_none() {
        let stays = || on_deep_stack(|| thread::current().id()).unwrap() == thread::current().id();
        assert_eq!(join(stays, stays), (true, false));
    }

    #[test]
    fn a_foreign_stack_is_not_trusted() {
        assert_eq!(frames_left::<256>(), 0);
    }
}
