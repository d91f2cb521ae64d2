//! The rules on `isCommutable`, which lets a pass swap the first two inputs.

use alloc::format;

use super::{
    Findings,
    findings::Topic,
    rule::rules,
    subject::{Subject, subjects},
};
use crate::{
    compiler::model::{
        Model, SlotId,
        patterns::{Kinds, Tree},
        place::Place,
    },
    desc::InstrFlag,
    lang::Record,
};

rules! {
    COMMUTABLE_TOO_FEW_SOURCES = Warn("commutable-too-few-sources");
    COMMUTABLE_UNLIKE_SOURCES = Warn("commutable-unlike-sources");
    COMMUTABLE_ORDERED_PATTERN = Warn("commutable-ordered-pattern");
}

const FLAG: &str = "isCommutable";

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for subject in subjects(model).filter(|it| it.instr.has(InstrFlag::Commutable)) {
        let mut inputs = subject.signature.inputs();
        match (inputs.next(), inputs.next()) {
            (Some(only), None) => check_one_source(subject, only, findings),
            (Some(first), Some(second)) if !subject.is_generic() => {
                check_classes(subject, [first, second], findings);
                check_pattern(subject, [first, second], findings);
            }
            // With no input at all, the operands are on a stack, as WebAssembly's are.
            _ => {}
        }
    }
}

fn check_one_source<'a>(subject: Subject<'a, '_>, input: SlotId, findings: &mut Findings<'a, '_>) {
    let Subject { name, record, signature, .. } = subject;
    if signature.is_variadic() {
        return;
    }
    findings.report(COMMUTABLE_TOO_FEW_SOURCES, record, Place::Field(FLAG), |site| {
        site.diagnostic(format!("`{name}` is commutable, but has only one input"))
            .label(subject.locate(signature.operand_of(input).place()), "its only input")
            .help("clear `isCommutable`: there is nothing to swap")
    });
}

fn check_classes<'a>(
    subject: Subject<'a, '_>,
    slots: [SlotId; 2],
    findings: &mut Findings<'a, '_>,
) {
    let Subject { name, record, signature, .. } = subject;
    // With more inputs, the back end may choose which two to swap.
    if signature.inputs().len() > 2 || signature.is_variadic() {
        return;
    }
    let Some((_, classes)) = subject.classes(slots).next() else { return };
    let rule = COMMUTABLE_UNLIKE_SOURCES;
    if subject.classes(slots).all(|(_, [one, other])| !one.overlaps(other))
        && slots.iter().all(|&slot| findings.claim(rule, record, Topic::Class(slot)))
    {
        findings.claim(rule, record, Topic::Flag(FLAG));
        findings.report(rule, record, Place::Field(FLAG), |site| {
            let mut diagnostic = site
                .diagnostic(format!("`{name}` is commutable, but no register suits both inputs"));
            for (slot, class) in slots.into_iter().zip(classes) {
                let declared = subject.locate(signature.operand_of(slot).place());
                diagnostic = diagnostic.label(declared, format!("this is in `{}`", class.name));
            }
            diagnostic
                .note("a swap puts each register in an operand that cannot hold it")
                .help("clear `isCommutable`")
        });
    }
}

fn check_pattern<'a>(
    subject: Subject<'a, '_>,
    slots: [SlotId; 2],
    findings: &mut Findings<'a, '_>,
) {
    let Subject { name, record, .. } = subject;
    if let Some(node) = ordered_node(subject, slots)
        && findings.claim(COMMUTABLE_ORDERED_PATTERN, record, Topic::Flag(FLAG))
    {
        findings.report(COMMUTABLE_ORDERED_PATTERN, record, Place::Field(FLAG), |site| {
            let node = node.name();
            site.diagnostic(format!("`{name}` is commutable, but it computes `{node}`"))
                .label(subject.locate(Place::Field("Pattern")), "the order matters here")
                .note("a pass that swaps its inputs changes its result")
                .help("clear `isCommutable`")
        });
    }
}

/// The node that the pattern sets a result to, if it takes both inputs and their order matters.
fn ordered_node<'a>(subject: Subject<'a, '_>, [first, second]: [SlotId; 2]) -> Option<Record<'a>> {
    let patterns = &subject.model.patterns;
    let own = subject.own_selection().filter(|own| own.kinds.has(Kinds::ORDERED))?;
    let values = Tree::all_in(patterns.matched(own)).filter_map(Tree::assigned_value);
    let found = values.flat_map(|value| patterns.operations(value)).find(|operation| {
        let [Some(left), Some(right), ..] = operation.arguments[..] else { return false };
        let slots = [left, right].map(|name| subject.signature.resolve_bare(name).ok());
        patterns.role(operation.def).is(Kinds::ORDERED)
            && slots.contains(&Some(first))
            && slots.contains(&Some(second))
    });
    found.map(|operation| operation.def)
}
