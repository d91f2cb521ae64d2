//! The rule on `AllowedRules` itself.

use alloc::format;

use super::{Findings, findings::ALLOWED_RULES, rule::rules, rule_names};
use crate::{
    compiler::model::{Model, as_list_of, brief, place::Place},
    diag::nearest,
    lang::{Record, Value},
};

rules! {
    UNKNOWN_RULE = Warn("unknown-rule");
}

/// Besides instructions and registers, the defs that a rule may point into.
const OTHER_CLASSES: [&str; 5] =
    ["Pattern", "SDPatternOperator", "DAGOperand", "InstrMapping", "TargetFacts"];

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    // LLVM's own targets have very many defs, and never this field.
    if !model.records.has_word(ALLOWED_RULES) {
        return;
    }
    let field = model.records.name(ALLOWED_RULES);
    let instrs = model.instrs.all.iter().map(|instr| instr.record);
    let regs = model.registers.regs.iter().filter(|reg| !reg.is_tuple).map(|reg| reg.origin);
    let others =
        OTHER_CLASSES.map(|class| model.records.defs_as_defined(model.records.class(class)));
    for record in instrs.chain(regs).chain(others.into_iter().flatten()) {
        if let Some(value) = record.get(field).filter(|value| !value.is_unset()) {
            check_list(record, value, findings);
        }
    }
}

fn check_list<'a>(record: Record<'a>, value: Value<'a>, findings: &mut Findings<'a, '_>) {
    let place = || Place::Field(ALLOWED_RULES);
    let Some(names) = as_list_of(value, Value::as_str) else {
        return findings.report(UNKNOWN_RULE, record, place(), |site| {
            site.labelled(
                "`AllowedRules` must be a list of strings",
                format!("it is `{}`", brief(value)),
            )
        });
    };
    for name in names.into_iter().filter(|&name| !rule_names().any(|known| known == name)) {
        findings.report_with_detail(UNKNOWN_RULE, record, place(), name, |site| {
            site.diagnostic(format!("`{}` is not a rule that can be allowed", brief(name)))
                .suggest(site.word(name), nearest(name, rule_names()))
                .or_help("use the code that a diagnostic shows in square brackets")
        });
    }
}
