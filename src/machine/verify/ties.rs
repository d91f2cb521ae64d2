//! Operands that must share a register, and early clobbers that must not.

use alloc::vec::Vec;

use super::{
    context::{Context, Current, fault},
    operands::Slot,
    subject::Origin,
};
use crate::{
    machine::ir::{Operand, Reg},
    util::numbers::sort_by,
};

/// More early clobbers than this on one instruction are not compared with its inputs.
const MOST_EARLY_CLOBBERS: usize = 256;

/// The ties that the descriptor does not make, as the positions of the def and of the use.
fn stated<'a>(inst: &Current<'a>) -> impl Iterator<Item = (usize, usize)> + use<'a> {
    let desc = inst.desc;
    let ties = inst.own().iter().enumerate().filter_map(|(at, o)| Some((o.tied_to()?, at)));
    ties.filter(move |&(def, at)| desc.operand(at).and_then(|slot| slot.tied_to()) != Some(def))
}

/// Whether each stated tie leads to a def of its own.
pub(super) fn check_stated(cx: &mut Context<'_>, inst: &Current<'_>) {
    let mut ties: Vec<(usize, usize)> = stated(inst).collect();
    sort_by(&mut ties, &|&(def, _)| def as u32);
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
    let (desc, operands) = (inst.desc, inst.own());
    for input in desc.operands().skip(desc.num_defs()) {
        let Some(result) = input.tied_to().and_then(|def| desc.operand(def)) else { continue };
        let (used, written) = (operands[input.index()], operands[result.index()]);
        let (slot, place) = (Slot(desc, input), inst.site.operand(input.index()));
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
    for (def, at) in stated(inst).filter(|&(def, _)| operands.get(def).is_some_and(|o| o.is_def()))
    {
        let name = desc.name();
        let is_described = |index| index < desc.num_operands();
        let is_excused = operands[at].is_implicit() || operands[def].as_reg().is_none();
        if is_described(at) || is_described(def) && (def >= desc.num_defs() || !is_excused) {
            let place = inst.site.operand(at);
            fault!(cx, TieUnexpected, place, "`{name}` does not tie operand {at} to operand {def}");
        }
    }
    if cx.outline.ties_rewritten {
        check_rewritten(cx, inst);
    }
    check_early_clobbers(cx, inst);
}

fn check_rewritten(cx: &mut Context<'_>, inst: &Current<'_>) {
    for (at, operand) in inst.own().iter().enumerate() {
        let Some(def) = operand.tied_to() else { continue };
        let written = inst.own().get(def).and_then(|operand| operand.as_reg());
        let (Some(a), Some(b)) = (operand.as_reg(), written) else { continue };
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

fn check_early_clobbers(cx: &mut Context<'_>, inst: &Current<'_>) {
    // What inline assembly clobbers is written as an implicit early clobber, and a bundle's first
    // instruction repeats the operands of the rest. Neither is a result.
    let is_result = |o: &Operand| o.is_def() && o.is_early_clobber() && !o.is_implicit();
    let early = inst.own().iter().enumerate().filter(|(_, operand)| is_result(operand));
    for (def, &written) in early.take(MOST_EARLY_CLOBBERS) {
        for (place, read) in inst.operands() {
            // llc adds implicit reads that only keep a wider register alive.
            let is_real = !read.is_implicit()
                || cx.outline.origin == Origin::Library && read.passed_to().is_none()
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
            let class = cx.body.class(a).and_then(|class| cx.target.class_at(class.index()));
            let whole = class.and_then(|class| class.members().next()).map(|id| cx.target.reg(id));
            let parts = whole.and_then(|whole| whole.sub_reg(one).zip(whole.sub_reg(other)));
            parts.is_some_and(|(one, other)| cx.target.reg(one).overlaps(other))
        }
        (a, b, _) => a == b,
    }
}
