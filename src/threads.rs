//! Sharing work with a second core.

use std::{panic, thread};

/// Twice that of a main thread. A spawned thread gets far less unless it asks.
const STACK_BYTES: usize = 16 << 20;

/// Runs two jobs: the first on a thread of its own if one can be started, and else after the
/// second.
pub(crate) fn both<A: Send, B>(one: impl Fn() -> A + Sync, other: impl FnOnce() -> B) -> (A, B) {
    thread::scope(|scope| {
        let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, &one);
        let second = other();
        let first = match spawned {
            Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            Err(_) => one(),
        };
        (first, second)
    })
}
