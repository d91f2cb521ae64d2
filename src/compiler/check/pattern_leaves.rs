//! The rules that hold the leaves of an instruction's own `Pattern` against its declarations.

use alloc::format;

use super::{
    Findings,
    findings::Topic,
    implicit::risk_of_omitting,
    places::{Elsewhere, Word},
    rule::rules,
    subject::{Subject, target_subjects},
};
use crate::{
    compiler::model::{
        Class, Implicit, Model, SlotId,
        patterns::{Kinds, Role, Usage, Visit, holds_type},
        place::Place,
    },
    lang::Record,
    util::hash::HashMap,
};

rules! {
    PATTERN_TYPE_MISMATCH = Warn("pattern-type-mismatch");
    PATTERN_REGISTER_UNDECLARED = Warn("pattern-register-undeclared");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for subject in target_subjects(model).filter(|it| it.instr.properties.pattern.is_some()) {
        check_types(subject, findings);
        // Without all registers, it is not known which overlap.
        if model.registers.is_complete {
            check_registers(subject, findings);
        }
    }
}

/// A type or a class that a pattern gives to an operand, and that the operand's class cannot have.
struct Mismatch<'a, 'm> {
    slot: SlotId,
    declared: &'m Class<'a>,
    given: Record<'a>,
}

fn check_types<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { name, record, signature, .. } = subject;
    if !subject.visit_pattern().any(|visit| mismatch(subject, &visit).is_some()) {
        return;
    }
    // For each name: how often it was met, and whether it has been reported.
    let mut met: HashMap<&str, (usize, bool)> = HashMap::default();
    for visit in subject.visit_pattern() {
        let Some(operand) = visit.tree.name else { continue };
        let (count, is_reported) = met.entry(operand).or_default();
        let place = Place::DagName("Pattern", operand, *count);
        *count += 1;
        if let Some(Mismatch { slot, declared, given }) = mismatch(subject, &visit)
            && !core::mem::replace(is_reported, true)
            && findings.claim(PATTERN_TYPE_MISMATCH, record, Topic::Class(slot))
        {
            let (given, class) = (given.name(), &declared.name);
            let detail = format!("{given} {class}");
            findings.report_with_detail(PATTERN_TYPE_MISMATCH, record, place, &detail, |site| {
                let message = format!(
                    "the pattern of `{name}` takes `${operand}` as `{given}`, which `{class}` cannot hold"
                );
                let declaration = subject.locate(signature.operand_of(slot).place());
                site.diagnostic(message)
                    .label(declaration, format!("declared in `{class}` here"))
                    .note("the value would be in a register that the operand cannot name")
                    .help("change one of the two to agree with the other")
            });
        }
    }
}

fn mismatch<'a, 'm>(subject: Subject<'a, 'm>, visit: &Visit<'a>) -> Option<Mismatch<'a, 'm>> {
    let Subject { model, signature, .. } = subject;
    let name = visit.tree.name?;
    let operand = signature.operand_named(name)?;
    // By far the most leaves just repeat the declaration.
    if visit.cast.is_none() && visit.tree.def() == Some(operand.def.record) {
        return None;
    }
    // A compound operand has a type of its own, even if its one part is a register.
    if operand.def.is_compound() && operand.name == name {
        return None;
    }
    let slot = signature.resolve_bare(name).ok()?;
    let classes = || subject.classes_of(slot);
    let declared = classes().next()?;
    let fits_type = |given| classes().filter_map(|it| it.record).any(|it| holds_type(it, given));
    let fits_class = |given| {
        model.registers.class(given).is_none_or(|given| classes().any(|it| it.overlaps(given)))
    };
    let given = match visit.role {
        Role::ValueType(given) if !fits_type(given) => given,
        Role::RegisterClass(given) if !fits_class(given) => given,
        _ => visit.cast.filter(|&given| !fits_type(given))?,
    };
    Some(Mismatch { slot, declared, given })
}

fn check_registers<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { model, instr, name, record, .. } = subject;
    let Some(own) = subject.own_selection().filter(|it| it.kinds.has(Kinds::REGISTER)) else {
        return;
    };
    for visit in model.patterns.visit_with_fragments(model.patterns.matched(own)) {
        // A leaf with a name is passed as that operand.
        let (Role::Register, Some(reg), None) = (visit.role, visit.tree.def(), visit.tree.name)
        else {
            continue;
        };
        let list = if visit.usage == Usage::Read { Implicit::Uses } else { Implicit::Defs };
        if model.overlaps_any(reg, model.implicit(instr, list)) {
            continue;
        }
        let (rule, text, field) = (PATTERN_REGISTER_UNDECLARED, reg.name(), list.field());
        let place = match visit.fragment {
            Some(fragment) => Elsewhere(fragment, Word { field: "Fragments", text, nth: 0 }),
            None => Elsewhere(record, Word { field: "Pattern", text, nth: 0 }),
        };
        findings.claim(rule, record, Topic::Register(list, text));
        findings.report_with_detail(rule, record, place, &format!("{field} {text}"), |site| {
            let verb = list.verb();
            site.diagnostic(format!(
                "the pattern of `{name}` {verb} `{text}`, which is not in `{field}`"
            ))
            .note(risk_of_omitting(list))
            .help(format!("add `{text}` to `{field}`"))
        });
    }
}
