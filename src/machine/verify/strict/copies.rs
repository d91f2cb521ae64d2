//! Whether a `COPY` joins two registers of one size.

use alloc::{string::String, string::ToString, vec::Vec};
use core::iter;

use super::slots::noun;
use crate::{
    desc::HwMode,
    machine::{
        ir::{Kind, Operand, Reg},
        verify::context::{Context, Current, fault},
    },
};

pub(super) fn check(cx: &mut Context<'_>, inst: &Current<'_>) {
    let [to, from, ..] = *inst.own() else { return };
    for (index, end) in [to, from].into_iter().enumerate() {
        let place = inst.site.operand(index);
        if end.as_reg().is_none() && !cx.has_fault_at(place) {
            fault!(cx, OperandKind, place, "`COPY` takes a register, and not {}", noun(end));
        }
    }
    // It is a fault only if it is one in every mode that may apply.
    if cx.hw_modes().all(|mode| sizes_differ(cx, to, from, mode))
        && let Some(mode) = cx.hw_modes().next()
        && cx.faults_of(inst.site).next().is_none()
    {
        let (to, from) = (sizes_in_words(cx, to, mode), sizes_in_words(cx, from, mode));
        fault!(cx, CopySize, inst.place(), "this copies {from} bits into a register of {to}");
    }
}

fn sizes_differ(cx: &Context<'_>, to: Operand, from: Operand, mode: HwMode) -> bool {
    let has_sizes = |end| sizes(cx, end, mode).next().is_some();
    let is_shared = |size| sizes(cx, from, mode).any(|other| other == size);
    !sizes(cx, to, mode).any(is_shared) && has_sizes(to) && has_sizes(from)
}

/// A physical register has the sizes of all its classes.
fn sizes<'a>(cx: &Context<'a>, end: Operand, mode: HwMode) -> impl Iterator<Item = u32> + use<'a> {
    let target = cx.target;
    let mut only = match end.kind() {
        Kind::Reg(_, Some(part)) => target.sub_reg_index(part).size_in(mode),
        Kind::Reg(Reg::Virt(reg), None) => cx.class_of(reg).map(|class| class.size_in(mode)),
        _ => None,
    };
    let physical = end.as_phys().filter(|_| end.sub_reg().is_none());
    let mut classes = target.classes();
    let sizes = iter::from_fn(move || match physical {
        Some(reg) => Some(classes.find(|class| class.contains(reg))?.size_in(mode)),
        None => only.take(),
    });
    sizes.filter(|&size| size > 0)
}

fn sizes_in_words(cx: &Context<'_>, end: Operand, mode: HwMode) -> String {
    let mut words: Vec<String> = Vec::new();
    for size in sizes(cx, end, mode).map(|size| size.to_string()) {
        if !words.contains(&size) {
            words.push(size);
        }
    }
    words.join(" or ")
}
