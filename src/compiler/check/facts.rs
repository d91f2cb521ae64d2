//! The rule that holds a description's `TargetFacts` against its instructions.

use alloc::format;

use super::{
    Findings,
    findings::Topic,
    places::{Elsewhere, Word},
    rule::rules,
    subject::{Subject, subjects},
};
use crate::{
    compiler::model::{Model, as_list_of},
    desc::{InstrFlag, facts::pattern},
    lang::{Record, Value},
};

rules! {
    FACT_NOT_BRANCH = Warn("fact-not-branch");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let records = model.records;
    for facts in records.defs_as_defined(records.class("TargetFacts")) {
        for field in ["Jumps", "ConditionalBranches"] {
            let names = facts.get(records.name(field)).and_then(|it| as_list_of(it, Value::as_str));
            for text in names.unwrap_or_default() {
                let others = subjects(model).filter(|it| !it.instr.has(InstrFlag::Branch));
                for subject in others.filter(|it| pattern::matches(text, it.name)) {
                    report(subject, facts, Word { field, text, nth: 0 }, findings);
                }
            }
        }
    }
}

fn report<'a>(
    Subject { name, record, .. }: Subject<'a, '_>,
    facts: Record<'a>,
    word: Word<'a>,
    findings: &mut Findings<'a, '_>,
) {
    if findings.claim(FACT_NOT_BRANCH, record, Topic::Flag("isBranch")) {
        findings.report(FACT_NOT_BRANCH, record, Elsewhere(facts, word), |site| {
            site.diagnostic(format!("`{}` names `{name}`, which is not a branch", word.field))
                .label(record.span(), "this lacks `isBranch`")
                .note(
                    "the verifier would judge the successors of its blocks wrongly, or not at all",
                )
                .help(format!("name only branches, or set `isBranch` on `{name}`"))
        });
    }
}
