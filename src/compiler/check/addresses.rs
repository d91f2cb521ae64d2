//! The rule on an address that an instruction takes without touching memory.

use alloc::format;

use super::{Findings, findings::Topic, rule::rules, subject::target_subjects};
use crate::compiler::model::{Model, patterns::Access};

rules! {
    MEMORY_OPERAND_UNUSED = Allow("memory-operand-unused");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let rule = MEMORY_OPERAND_UNUSED;
    for subject in target_subjects(model) {
        let (record, mut operands) = (subject.record, subject.signature.operands.iter());
        if !Access::BOTH.iter().any(|access| subject.instr.has(access.flag))
            && let Some(address) = operands.find(|it| it.def.operand_type == "OPERAND_MEMORY")
            && Access::BOTH.iter().all(|it| findings.claim(rule, record, Topic::Flag(it.field)))
        {
            findings.report(rule, record, address.place(), |site| {
                let name = subject.name;
                site.diagnostic(format!("`{name}` takes an address, but neither loads nor stores"))
                    .note("if it touches memory, other accesses may be moved across it")
                    .help("set `mayLoad` or `mayStore`, or allow the rule on address arithmetic")
            });
        }
    }
}
