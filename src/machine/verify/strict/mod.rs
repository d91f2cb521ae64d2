//! The checks that are off until they are asked for, because llc does not make them. One more,
//! `undefined-bits`, is among those of `physical`.
//!
//! None repeats the finding of another check, so each runs after those that it could repeat.

mod block_ends;
mod callee_saved;
mod calls;
mod copies;
mod slots;

pub(super) use self::{
    block_ends::BlockEnds,
    callee_saved::{CalleeSaved, obstacle as callee_saved_obstacle},
    slots::{check as check_slots, misfit},
};
use super::context::{Context, Current};
use crate::{
    desc::{InstrDesc, facts::Facts},
    machine::ir::Generic,
};

/// Whether [`check_whole`] has anything to judge.
#[inline]
pub(super) fn concerns_whole(desc: InstrDesc<'_>, generic: Generic) -> bool {
    generic == Generic::Copy || desc.is_call() || desc.is_branch() || desc.is_terminator()
}

/// What no one operand shows.
pub(super) fn check_whole(cx: &mut Context<'_>, facts: &Facts, inst: &Current<'_>) {
    if inst.generic == Generic::Copy {
        copies::check(cx, inst);
    }
    if inst.desc.is_call() {
        calls::check(cx, facts, inst);
    }
    slots::check_branch(cx, facts, inst);
}
