//! Operands that must share a register, and early clobbers that must not.

use alloc::vec::Vec;

use super::{
    context::{Context, Current, fault},
    operands::Slot,
};
use crate::{
    machine::ir::{Operand, Reg},
    util::sort,
};

/// Each early clobber is compared with every operand, so only so many of one instruction's are.
/// `skipped` says when there are more.
pub(super) const MOST_EARLY_CLOBBERS: usize = 256;

/// The ties that the descriptor does not make, as the positions of the def and of the use.
fn stated<'a>(inst: &Current<'a>) -> impl Iterator<Item = (usize, usize)> + use<'a> {
    let desc = inst.desc;
    let ties = inst.own().iter().enumerate().filter_map(|(at, o)| Some((o.tied_to()?, at)));
    ties.filter(move |&(def, at)| desc.operand(at).and_then(|slot| slot.tied_to()) != Some(def))
}

/// Whether each stated tie leads to a def of its own.
pub(super) fn check_stated(cx: &mut Context<'_>, inst: &Current<'_>) {
    let mut ties: Vec<(usize, usize)> = stated(inst).collect();
    sort::by_id(&mut ties, |&(def, _)| def);
    for (nth, &(def, at)) in ties.iter().enumerate() {
        let why = match inst.own().get(def) {
            None => "which does not exist",
            Some(operand) if !operand.is_def() => "which is not a def",
            Some(_) if inst.own()[at].is_def() => "though it is a def itself",
            Some(_) if nth > 0 && ties[nth - 1].0 == def => "which another input is tied to",
            Some(_) => continue,
        };
        fault!(cx, BadTiedDef, inst.site.operand(at), "this is tied to operand {def}, {why}");
    }
}

pub(super) fn check(cx: &mut Context<'_>, inst: &Current<'_>) {
    debug_assert!(inst.item.own >= inst.desc.num_operands());
    check_described(cx, inst);
    check_unexpected(cx, inst);
    if cx.outline.ties_rewritten {
        check_rewritten(cx, inst);
    }
    check_early_clobbers(cx, inst);
}

/// Virtual registers may differ here: making them the same is the work of a later pass.
fn check_described(cx: &mut Context<'_>, inst: &Current<'_>) {
    let (desc, operands) = (inst.desc, inst.own());
    for input in desc.operands().skip(desc.num_defs()) {
        let Some(result) = input.tied_to().and_then(|def| desc.operand(def)) else { continue };
        let (used, written) = (operands[input.index()], operands[result.index()]);
        let (slot, place) = (Slot { desc, operand: input }, inst.site.operand(input.index()));
        if used.tied_to().is_none() {
            fault!(
                cx,
                TieMissing,
                place,
                "{slot} is tied to `${result}`, so it must read a register"
            );
        } else if let (Some(a), Some(b)) = (used.as_phys(), written.as_phys())
            && a != b
            && used.tied_to() == Some(result.index())
        {
            let (a, b) = (cx.name(a), cx.name(b));
            let other = Some((inst.site.operand(result.index()), "tied to this result"));
            fault!(
                cx,
                TiedRegistersDiffer,
                place,
                also = other,
                "{slot} is tied to `${result}`, but {a} is not {b}"
            );
        }
    }
}

/// Whether the stated ties contradict the descriptor.
fn check_unexpected(cx: &mut Context<'_>, inst: &Current<'_>) {
    let (desc, operands) = (inst.desc, inst.own());
    for (def, at) in stated(inst) {
        // A tie to anything but a def is `check_stated`'s to report.
        let Some(written) = operands.get(def).filter(|operand| operand.is_def()) else { continue };
        let is_described = |index| index < desc.num_operands();
        // A result may be tied to an implicit read, as when an instruction is predicated.
        let may_be_tied =
            def < desc.num_defs() && (operands[at].is_implicit() || written.as_reg().is_none());
        if is_described(at) || is_described(def) && !may_be_tied {
            let place = inst.site.operand(at);
            fault!(
                cx,
                TieUnexpected,
                place,
                "`{desc:?}` does not tie operand {at} to operand {def}"
            );
        }
    }
}

fn check_rewritten(cx: &mut Context<'_>, inst: &Current<'_>) {
    for (at, operand) in inst.own().iter().enumerate() {
        let Some(def) = operand.tied_to() else { continue };
        let written = inst.own().get(def).and_then(|operand| operand.as_reg());
        let (Some(a), Some(b)) = (operand.as_reg(), written) else { continue };
        // By `check_described`.
        let is_reported =
            matches!((a, b), (Reg::Phys(_), Reg::Phys(_))) && at < inst.desc.num_operands();
        if a != b && !is_reported {
            let (a, b) = (cx.name(a), cx.name(b));
            let other = Some((inst.site.operand(def), "tied to this result"));
            let place = inst.site.operand(at);
            fault!(
                cx,
                TiedRegistersDiffer,
                place,
                also = other,
                "ties have been rewritten, but {a} is not {b}"
            );
        }
    }
}

/// What inline assembly clobbers is written as an implicit early clobber, and a bundle's first
/// instruction repeats the operands of the rest. Neither is a result.
pub(super) fn is_early_result(operand: Operand) -> bool {
    operand.is_early_clobber() && operand.is_def() && !operand.is_implicit()
}

pub(super) fn check_early_clobbers(cx: &mut Context<'_>, inst: &Current<'_>) {
    let early = inst.own().iter().enumerate().filter(|&(_, &operand)| is_early_result(operand));
    for (def, &written) in early.take(MOST_EARLY_CLOBBERS) {
        for (place, read) in inst.operands() {
            // llc adds implicit reads that only keep a wider register alive.
            let is_real = !read.is_implicit()
                || !cx.is_lax && !read.is_branch_arg()
                || read
                    .as_phys()
                    .is_some_and(|reg| inst.desc.implicit_uses().any(|used| used == reg));
            if is_real
                && read.is_use()
                && !read.is_undef()
                && read.tied_to() != Some(def)
                && let (Some(a), Some(b)) = (written.as_reg(), read.as_reg())
                && share_bits(cx, written, read)
            {
                let (name, a, b) = (inst.desc.name(), cx.name(a), cx.name(b));
                let other = Some((inst.site.operand(def), "written early"));
                fault!(
                    cx,
                    EarlyClobberOverlap,
                    place,
                    also = other,
                    "`{name}` writes {a} before it has read {b}, so they must not overlap"
                );
            }
        }
    }
}

fn share_bits(cx: &Context<'_>, a: Operand, b: Operand) -> bool {
    match (a.as_reg(), b.as_reg(), a.sub_reg().zip(b.sub_reg())) {
        (Some(Reg::Phys(a)), Some(Reg::Phys(b)), _) => cx.target.reg(a).overlaps(b),
        (Some(Reg::Virt(a)), Some(Reg::Virt(b)), Some((one, other))) if a == b && one != other => {
            // Two indices overlap alike in every member of a class, so the first can stand for all.
            let member = cx.class_of(a).and_then(|class| class.members().next());
            let whole = member.map(|reg| cx.target.reg(reg));
            let parts = whole.and_then(|whole| whole.sub_reg(one).zip(whole.sub_reg(other)));
            parts.is_some_and(|(one, other)| cx.target.reg(one).overlaps(other))
        }
        (a, b, _) => a == b,
    }
}
