//! Keeping evaluation within the [limits](crate::lang::limits), and within its stack.

use alloc::format;

use super::{EvalResult, Evaluator, Raised};
use crate::{
    diag::Diagnostic,
    lang::{codes::LIMIT_EXCEEDED, limits::Limit},
    util::threads::{self, StackEnd},
};

impl Evaluator {
    /// Counts some steps, each about the work of visiting one operand, and now and then looks at
    /// the limits.
    #[inline(always)]
    pub(in crate::lang) fn spend(&mut self, steps: u64) -> EvalResult<()> {
        self.store.steps += steps;
        if self.store.steps >= self.store.next_check { self.check_limits() } else { Ok(()) }
    }

    #[cold]
    fn check_limits(&mut self) -> EvalResult<()> {
        const STEPS_BETWEEN_CHECKS: u64 = 1 << 16;
        let bytes = self.store.bytes() + self.held_bytes + size_of_val(&self.stack[..]);
        if let Some(limit) = self.store.exceeded {
            Err(self.exceed(limit))
        } else if self.store.steps >= self.limits.steps() {
            Err(self.exceed(Limit::Work))
        } else if bytes > self.limits.memory_bytes() {
            Err(self.exceed(Limit::Memory))
        } else if self.editor.as_ref().is_some_and(|editor| editor.is_cancelled()) {
            Err(self.reporter.raise_fatal(Diagnostic::new(LIMIT_EXCEEDED, "cancelled")))
        } else {
            self.store.next_check = self.store.steps + STEPS_BETWEEN_CHECKS;
            Ok(())
        }
    }

    /// Raises the error for passing a limit, after which nothing more is evaluated.
    #[cold]
    pub(in crate::lang) fn exceed(&mut self, limit: Limit) -> Raised {
        self.reporter.raise_fatal(self.limits.exceeded(limit))
    }

    /// The length of a list, string or `bits` that is about to be made, if it is allowed.
    pub(in crate::lang) fn checked_len(&mut self, len: u128) -> EvalResult<usize> {
        match usize::try_from(len) {
            Ok(len) if len <= self.limits.get(Limit::Size) => Ok(len),
            _ => Err(self.exceed(Limit::Size)),
        }
    }

    /// Counts a record with so many fields that is about to be made, or copied.
    pub(in crate::lang) fn count_record(&mut self, fields: usize) -> EvalResult<()> {
        self.records_made += 1;
        if self.records_made > self.limits.get(Limit::Records) {
            return Err(self.exceed(Limit::Records));
        }
        self.spend(64 + fields as u64)
    }

    /// Runs something that counts as `levels` of recursion. Every cycle of calls within the
    /// evaluator must pass through here, or do the same.
    #[inline(always)]
    pub(super) fn recurse<T: Send>(
        &mut self,
        levels: usize,
        mut run: impl FnMut(&mut Self) -> EvalResult<T> + Send,
    ) -> EvalResult<T> {
        let has_room = self.has_room_for(levels);
        let mut counted = move |this: &mut Self| {
            this.levels_left -= levels;
            let result = run(this);
            this.levels_left += levels;
            result
        };
        if has_room { counted(self) } else { self.make_room(levels, &mut counted) }
    }

    /// Whether the limit and the stack allow so many more levels of recursion.
    #[inline(always)]
    pub(super) fn has_room_for(&self, levels: usize) -> bool {
        self.levels_left >= levels && !self.stack_end.is_reached()
    }

    /// Runs something for which there is no room, unless it is the limit that forbids it.
    ///
    /// It goes on in a new thread, while this one waits: that is how safe Rust gets more stack. So
    /// the depth that works is the same in every profile, and only a deep description pays for it.
    #[cold]
    #[inline(never)]
    pub(super) fn make_room<T: Send>(
        &mut self,
        levels: usize,
        run: &mut (dyn FnMut(&mut Self) -> EvalResult<T> + Send),
    ) -> EvalResult<T> {
        const STACK_BYTES: usize = 32 << 20;
        /// A loop at the very end of a stack starts a thread for each item.
        const STEPS_TO_START: u64 = 1000;
        if self.levels_left < levels {
            return Err(self.exceed(Limit::Recursion));
        }
        self.spend(STEPS_TO_START)?;
        let own_end = self.stack_end;
        let outcome = threads::on_new_stack(STACK_BYTES, || {
            self.stack_end = StackEnd::of_this_thread();
            run(self)
        });
        self.stack_end = own_end;
        outcome.unwrap_or_else(|error| {
            let message = format!("cannot start a thread, for the stack that this needs: {error}");
            Err(self.reporter.raise_fatal(Diagnostic::new(LIMIT_EXCEEDED, message)))
        })
    }

    /// For a recursion over the syntax: fails unless there is room for another level.
    #[inline(always)]
    pub(in crate::lang) fn check_stack(&mut self) -> EvalResult<()> {
        if self.stack_end.is_reached() { Err(self.out_of_stack()) } else { Ok(()) }
    }

    #[cold]
    fn out_of_stack(&mut self) -> Raised {
        let diagnostic = Diagnostic::new(LIMIT_EXCEEDED, "this nests too deeply for the stack")
            .help("raise the limit `nesting`, which sets the size of the stack");
        self.reporter.raise_fatal(diagnostic)
    }
}
