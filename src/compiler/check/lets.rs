//! The rules on an assignment that replaces a list where it was meant to add to it.
//!
//! One that only adds loses nothing, and one that only drops can have no other purpose. So the sign
//! of a slip is that it does both.

use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

use super::{
    Findings,
    findings::{Site, Topic},
    implicit::risk_of_omitting,
    rule::{Rule, rules},
    subject::{Subject, target_subjects},
};
use crate::{
    compiler::model::{
        Implicit, Model, Signature, SlotId,
        constraints::{self, Entry, Form},
        name_list,
        place::Place,
    },
    diag::Diagnostic,
    lang::{NestedLet, Record},
};

rules! {
    LET_DISCARDS_OUTER = Warn("let-discards-outer");
    LET_DISCARDS_INHERITED = Allow("let-discards-inherited");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let constrained = target_subjects(model).filter(|it| !it.signature.entries.is_empty());
    for (subject, nested) in nested_lets(model, constrained, "Constraints") {
        check_constraints(subject, &nested, findings);
    }
    // Without all registers, it is not known which overlap.
    if !model.registers.is_complete {
        return;
    }
    for list in Implicit::BOTH {
        let listing =
            || target_subjects(model).filter(|it| !model.implicit(it.instr, list).is_empty());
        for (subject, nested) in nested_lets(model, listing(), list.field()) {
            check_outer_list(subject, list, &nested, findings);
        }
        if findings.is_wanted(LET_DISCARDS_INHERITED) {
            listing().for_each(|subject| check_inherited_list(subject, list, findings));
        }
    }
}

/// Those of some instructions whose field is set by a `let` within another.
fn nested_lets<'a, 'm>(
    model: &'m Model<'a>,
    subjects: impl Iterator<Item = Subject<'a, 'm>>,
    field: &str,
) -> Vec<(Subject<'a, 'm>, NestedLet)> {
    let (instrs, records): (Vec<_>, Vec<_>) = subjects.map(|it| (it.instr, it.record)).unzip();
    let found = model.records.nested_lets(&records, field).into_iter();
    found.filter_map(|it| Some((Subject::of(model, instrs[it.position])?, it))).collect()
}

fn check_outer_list<'a>(
    subject: Subject<'a, '_>,
    list: Implicit,
    nested: &NestedLet,
    findings: &mut Findings<'a, '_>,
) {
    let records = subject.model.records;
    let outer: Vec<_> = nested.outer_pieces.iter().filter_map(|name| records.def(name)).collect();
    if let Some(dropped) = dropped_registers(subject, list, &outer, LET_DISCARDS_OUTER, findings) {
        findings.report(LET_DISCARDS_OUTER, subject.record, nested.inner, |site| {
            discards(subject, site, list.field(), &dropped, risk_of_omitting(list))
                .label(nested.outer, "it replaces this")
        });
    }
}

fn check_inherited_list<'a>(
    subject: Subject<'a, '_>,
    list: Implicit,
    findings: &mut Findings<'a, '_>,
) {
    let (rule, field) = (LET_DISCARDS_INHERITED, list.field());
    if let Some(inherited) = subject.model.records.inherited_list(subject.record, field)
        && let Some(dropped) = dropped_registers(subject, list, &inherited.defs, rule, findings)
    {
        findings.report_with_detail(rule, subject.record, Place::Field(field), &dropped, |site| {
            discards(subject, site, field, &dropped, risk_of_omitting(list))
                .label(inherited.span, format!("it replaces the list of `{}`", inherited.class))
        });
    }
}

/// The names of the registers that an instruction's list lost, if it also gained one. A register
/// that gave way to one which overlaps it, such as a wider one, was not forgotten.
fn dropped_registers<'a>(
    Subject { model, instr, record, .. }: Subject<'a, '_>,
    list: Implicit,
    replaced: &[Record<'a>],
    rule: Rule,
    findings: &mut Findings<'a, '_>,
) -> Option<String> {
    let current = model.implicit(instr, list);
    if current.iter().all(|reg| replaced.contains(reg)) {
        return None;
    }
    let dropped = replaced.iter().filter(|&&reg| !model.overlaps_any(reg, current));
    let mut names: Vec<&str> = dropped.map(|reg| reg.name()).collect();
    names.retain(|name| findings.claim(rule, record, Topic::Register(list, name)));
    (!names.is_empty()).then(|| name_list(names))
}

/// What an entry of `Constraints` means, however it is spelt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Constraint {
    /// The result, and then the input.
    Tie(SlotId, SlotId),
    EarlyClobber(SlotId),
}

impl Constraint {
    /// `None` unless the instruction has all the operands that the entry of `text` names.
    fn of(signature: &Signature<'_>, text: &str, entry: &Entry) -> Option<Self> {
        let slot = |name: &Range<usize>| signature.resolve(&text[name.clone()]).ok();
        match &entry.form {
            Form::Tie([left, right]) => {
                let (left, right) = (slot(left)?, slot(right)?);
                Some(Self::Tie(left.min(right), left.max(right)))
            }
            Form::EarlyClobber(name) => Some(Self::EarlyClobber(slot(name)?)),
            Form::Blank | Form::Malformed => None,
        }
    }
}

fn check_constraints<'a>(
    subject: Subject<'a, '_>,
    nested: &NestedLet,
    findings: &mut Findings<'a, '_>,
) {
    let Subject { record, signature, .. } = subject;
    let outer_text = nested.outer_pieces.concat();
    let Ok(outer_entries) = constraints::parse(&outer_text) else { return };
    let outer: Vec<(Constraint, &str)> = (outer_entries.iter())
        .filter_map(|it| {
            Some((Constraint::of(signature, &outer_text, it)?, &outer_text[it.trimmed.clone()]))
        })
        .collect();
    // An entry that was not understood has had its error, and may have been the dropped one.
    let entries = signature.entries.iter().filter(|entry| entry.form != Form::Blank);
    let meanings = entries.map(|entry| Constraint::of(signature, signature.constraints, entry));
    let Some(current) = meanings.collect::<Option<Vec<_>>>() else { return };
    if current.iter().all(|it| outer.iter().any(|(known, _)| known == it)) {
        return;
    }

    let mut dropped = Vec::new();
    for &(constraint, text) in outer.iter().filter(|(it, _)| !current.contains(it)) {
        let is_first = match constraint {
            Constraint::Tie(_, input) => {
                findings.claim(LET_DISCARDS_OUTER, record, Topic::Tie(input))
            }
            Constraint::EarlyClobber(_) => true,
        };
        dropped.extend(is_first.then_some(text));
    }
    if !dropped.is_empty() {
        findings.report(LET_DISCARDS_OUTER, record, nested.inner, |site| {
            let risk = "registers may be chosen that the machine does not allow together";
            discards(subject, site, "Constraints", &name_list(dropped), risk)
                .label(nested.outer, "it replaces this")
        });
    }
}

fn discards(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    field: &str,
    dropped: &str,
    risk: &str,
) -> Diagnostic {
    site.diagnostic(format!("this drops {dropped} from `{field}` of `{}`", subject.name))
        .note(risk)
        .help(format!("repeat {dropped} here: an assignment replaces the whole value"))
}
