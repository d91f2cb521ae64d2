//! The allocation checker: does a function with physical registers compute what it did with virtual
//! ones? It has never heard of any allocator.
//!
//! An allocator keeps the instructions and their order, and changes only the *transfers*: copies,
//! spills, reloads and constants. So the other instructions of `before` and `after` pair up, and
//! the two compute the same if each pair reads the same values.
//!
//! # The dataflow
//!
//! Think of both functions as running side by side, and of a table of bits. Its *rows* are the
//! registers of `before`, its *columns* are the registers and stack slots of `after`, and a bit says
//! that the two hold the same value on every path to this point. Each part of a register has a row
//! or column of its own, and so has each constant.
//!
//! 1. On entry, each physical register equals itself, and the parameters pair up.
//! 2. A transfer in `before` copies a row, and one in `after` a column, with their parts. The `PHI`s
//!    or branch arguments of an edge copy rows, all at once.
//! 3. A pair of instructions tests the bit of each read, or else those of parts that cover it.
//! 4. A def clears all that it overlaps, and a mask the registers that it does not preserve. A pair
//!    of defs then sets its bit, and those of its parts.
//! 5. Where paths join, only the bits that all of them have remain. Bits are only ever lost, so this
//!    comes to a fixed point, and a test that fails on the way fails there too.
//!
//! The table itself is never made. Equality is transitive, so each row and column is a *cell* that
//! holds a number, and a bit is set where two numbers are equal. To copy, clear or test is then one
//! step, however large the function is. Between blocks, only the cells that have a bit are kept.
//!
//! ```text
//! before -> listing --.
//!                      +-> pairing -> lower -> steps over cells -> flow -> path -> blame
//! after  -> listing --'
//! ```

mod arguments;
mod blame;
mod cells;
mod flow;
mod listing;
mod lower;
mod opcodes;
mod pairing;
mod path;
mod slots;
mod steps;

use alloc::vec::Vec;

use super::{
    Check, Fault, Findings, Place, Verifier,
    context::fault,
    place,
    subject::{Body, Outline, UserFunction},
};
use crate::machine::ir::Function;
use listing::Reader;

impl Verifier<'_> {
    /// Checks that `after`, whose registers have been allocated, computes what `before` does. It
    /// needs nothing from the allocator.
    ///
    /// The two may differ in their [transfers](crate::Transfer), in the registers that virtual ones
    /// were given, and in blocks that split an edge. So check before a prologue is added. Spills and
    /// reloads are known from the target's `StrictFacts`, or from [`Inst::transfer`](crate::Inst::transfer).
    ///
    /// Classes, ties and early clobbers are left to [`verify`](Self::verify): call both.
    ///
    /// ```
    /// use tdgen::{Findings, Function, Verifier};
    ///
    /// fn check<F: Function>(verifier: &Verifier<'_>, before: &F, after: &F) -> Result<(), Findings> {
    ///     verifier.verify(after)?;
    ///     verifier.verify_allocation(before, after)
    /// }
    /// ```
    ///
    /// # Errors
    /// Where `after` differs in more than that, or else each read that may find a wrong value. The
    /// findings point into `after`.
    pub fn verify_allocation(
        &self,
        before: &impl Function,
        after: &impl Function,
    ) -> Result<(), Findings> {
        let old = UserFunction::new(self.target, before);
        let new = UserFunction::new(self.target, after);
        let faults = self.allocation_faults((&old.outline, &old), (&new.outline, &new));
        if faults.is_empty() {
            return Ok(());
        }
        Err(Findings::in_function(self.target, after.name(), &new.outline, &new, faults))
    }

    /// What is wrong with `after` as an allocation of `before`, in the order of its code.
    pub(crate) fn allocation_faults(
        &self,
        before: (&Outline, &dyn Body),
        after: (&Outline, &dyn Body),
    ) -> Vec<Fault> {
        let (mut old, mut cx) = (self.context(before.0, before.1), self.context(after.0, after.1));
        let facts = &self.facts.strict;
        let mut reader = Reader::new(self.target, facts);
        let Some(before) = reader.read(&mut old, None) else {
            let cause = old.faults.iter().find(|fault| fault.check.is_fatal());
            let cause =
                &cause.expect("only a fatal fault keeps a function from being read").message;
            fault!(cx, AllocationMismatch, Place::Function, "before allocation, {cause}");
            return cx.faults;
        };
        if let Some(after) = reader.read(&mut cx, Some(&before))
            && let Some(pairing) = pairing::pair(&mut cx, &before, &after)
        {
            let is_reserved = |reg| cx.is_reserved(reg) || old.body.is_reserved(reg);
            let cells = cells::Cells::new(self.target, facts, &reader, &is_reserved);
            let program = lower::lower(&old, &before, &after, &pairing, &reader.slots, cells);
            if let Some(solution) = flow::find_failures(&program, &after.cfg) {
                blame::report(&mut cx, &old, &program, &after.cfg, &solution);
            }
        }
        // Reading the blocks also finds lesser faults, which are for `verify` to report.
        let is_ours =
            |check| matches!(check, Check::AllocationMismatch | Check::AllocationWrongValue);
        cx.faults.retain(|fault| is_ours(fault.check) || fault.check.is_fatal());
        place::sort(&mut cx.faults);
        cx.faults
    }
}
