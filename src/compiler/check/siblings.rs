//! The rule that compares instructions whose names differ only in digits, as `PUSH8` and `PUSH16`
//! do. They are mostly one operation at several widths.

use alloc::{format, vec::Vec};

use super::{
    Findings,
    findings::Topic,
    rule::rules,
    subject::{Subject, target_subjects},
};
use crate::{
    compiler::model::{Model, patterns::Access, place::Place},
    util::hash::HashMap,
};

rules! {
    SIBLING_LACKS_ACCESS = Allow("sibling-lacks-access");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for access in Access::BOTH {
        // What a sibling only infers may come from an intrinsic that is vaguer than the machine.
        let mut stating = HashMap::default();
        for subject in target_subjects(model) {
            if subject.instr.properties.stated.has(access.effect) {
                stating.entry(likeness(subject)).or_insert(subject);
            }
        }
        for subject in target_subjects(model) {
            if subject.instr.properties.unset.has(access.effect)
                && !Access::BOTH.iter().any(|it| subject.instr.has(it.flag))
                && let Some(&sibling) = stating.get(&likeness(subject))
            {
                report(subject, sibling, access, findings);
            }
        }
    }
}

/// What siblings have in common: the name without its digits, and the names of the operands.
fn likeness<'a>(subject: Subject<'a, '_>) -> (Vec<u8>, Vec<&'a str>) {
    let letters = subject.name.bytes().filter(|byte| !byte.is_ascii_digit());
    (letters.collect(), subject.signature.operands.iter().map(|operand| operand.name).collect())
}

fn report<'a>(
    Subject { name, record, .. }: Subject<'a, '_>,
    sibling: Subject<'a, '_>,
    Access { field, risk, .. }: Access,
    findings: &mut Findings<'a, '_>,
) {
    let rule = SIBLING_LACKS_ACCESS;
    if findings.claim(rule, record, Topic::Flag(field)) {
        findings.report_with_detail(rule, record, Place::Def(record), field, |site| {
            site.diagnostic(format!(
                "`{name}` leaves `{field}` unset, but `{}` sets it",
                sibling.name
            ))
            .label(sibling.locate(Place::Field(field)), format!("this covers `{}`", sibling.name))
            .note(risk)
            .help(format!("set `{field}` to 1, or to 0 if the two really differ"))
        });
    }
}
