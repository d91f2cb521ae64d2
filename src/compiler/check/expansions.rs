//! The rule that holds a pseudo-instruction against the instruction that it expands to.

use alloc::format;

use super::{
    Findings,
    findings::Topic,
    rule::rules,
    subject::{Subject, target_subjects},
};
use crate::{
    compiler::model::{Model, place::Place},
    desc::InstrFlag,
    lang::{Record, Value},
    util::hash::HashSet,
};

rules! {
    EXPANSION_NOT_BARRIER = Warn("expansion-not-barrier");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let rule = EXPANSION_NOT_BARRIER;
    for pseudo in target_subjects(model).filter(|it| it.instr.has(InstrFlag::Barrier)) {
        if let Some(real) = plain_expansion(pseudo)
            && is_conditional_branch(real)
            && findings.claim(rule, real, Topic::Flag("isBarrier"))
        {
            findings.report(rule, real, Place::Def(real), |site| {
                let (name, barrier) = (real.name(), pseudo.name);
                site.diagnostic(format!("`{name}` may fall through, but `{barrier}` never does"))
                    .label(pseudo.record.span(), "this barrier expands to it, and fixes no operand")
                    .note("a tool that reads the machine code takes the jump for a conditional one")
                    .help(format!("set `isBarrier` on `{name}`"))
            });
        }
    }
}

/// The instruction of a `PseudoInstExpansion` that only hands operands on. A fixed operand, or one
/// that is given twice, could be what makes a condition always hold.
fn plain_expansion<'a>(pseudo: Subject<'a, '_>) -> Option<Record<'a>> {
    let result = pseudo.record.get(pseudo.model.records.name("ResultInst"))?.as_dag()?;
    let mut names = HashSet::default();
    let is_plain = result.args().all(|(_, name)| name.is_some_and(|name| names.insert(name)));
    result.operator().as_def().filter(|_| is_plain)
}

fn is_conditional_branch(instr: Record<'_>) -> bool {
    let is = |field| instr.get(instr.records().name(field)).and_then(Value::as_bit) == Some(true);
    is("isBranch") && is("isTerminator") && !is("isBarrier") && !is("isCall")
}
