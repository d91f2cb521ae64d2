//! The rules on the entries of `Defs` and `Uses`.

use alloc::format;

use super::{
    Findings,
    findings::Topic,
    places::{Elsewhere, Word},
    rule::rules,
    subject::{Subject, target_subjects},
};
use crate::{
    compiler::model::{
        Implicit, Model,
        patterns::{Kinds, Role, Usage},
        place::Place,
    },
    lang::Record,
    util::hash::{HashMap, HashSet},
};

rules! {
    PATTERN_REGISTER_UNDECLARED = Warn("pattern-register-undeclared");
    DUPLICATE_IMPLICIT_REGISTER = Warn("duplicate-implicit-register");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let mut repeats = Repeats::default();
    for subject in target_subjects(model) {
        // Without all registers, it is not known which overlap.
        if model.registers.is_complete {
            check_pattern(subject, findings);
        }
        for list in Implicit::BOTH {
            check_list(subject, list, &mut repeats, findings);
        }
    }
}

fn check_pattern<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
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
            let message =
                format!("the pattern of `{name}` {verb} `{text}`, but `{field}` lacks it");
            site.diagnostic(message)
                .note(risk_of_omitting(list))
                .help(format!("add `{text}` to `{field}`"))
        });
    }
}

/// The first register that each list repeats, by the id of its value. Many instructions share one.
type Repeats<'a> = HashMap<u32, Option<Record<'a>>>;

fn check_list<'a>(
    subject: Subject<'a, '_>,
    list: Implicit,
    repeats: &mut Repeats<'a>,
    findings: &mut Findings<'a, '_>,
) {
    let Subject { model, instr, name, record, .. } = subject;
    let (registers, field) = (model.implicit(instr, list), list.field());
    let find_repeat = || {
        let mut seen = HashSet::default();
        registers.iter().copied().find(|reg| !seen.insert(reg.index()))
    };
    if registers.len() > 1
        && let Some(value) = record.get(model.records.name(field))
        && let Some(repeated) = *repeats.entry(value.id()).or_insert_with(find_repeat)
    {
        let (rule, reg) = (DUPLICATE_IMPLICIT_REGISTER, repeated.name());
        findings.report_with_detail(rule, record, Place::Field(field), reg, |site| {
            site.diagnostic(format!("`{field}` of `{name}` lists `{reg}` twice"))
                .note(format!("if another register was meant, {}", risk_of_omitting(list)))
                .help("delete the repeat, or name the other register")
        });
    }
}

/// What goes wrong in the machine code if a register is missing from a list.
pub(super) fn risk_of_omitting(list: Implicit) -> &'static str {
    match list {
        Implicit::Defs => "a value may be kept in the register while the instruction overwrites it",
        Implicit::Uses => "the code that sets the register may be deleted, or moved past the read",
    }
}
