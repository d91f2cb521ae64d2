//! The rule on the entries of `Defs` and `Uses`.

use alloc::format;

use super::{Findings, rule::rules, subject::target_subjects};
use crate::{
    compiler::model::{Implicit, Model, place::Place},
    lang::Record,
    util::hash::{HashMap, HashSet},
};

rules! {
    DUPLICATE_IMPLICIT_REGISTER = Warn("duplicate-implicit-register");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    for list in Implicit::BOTH {
        let (field, field_name) = (list.field(), model.records.name(list.field()));
        // By the id of a list, which many instructions share.
        let mut repeats: HashMap<u32, Option<Record<'a>>> = HashMap::default();
        for subject in target_subjects(model) {
            let registers = model.implicit(subject.instr, list);
            if registers.len() > 1
                && let Some(value) = subject.record.get(field_name)
                && let Some(reg) = *repeats.entry(value.id()).or_insert_with(|| repeat(registers))
            {
                let (rule, reg) = (DUPLICATE_IMPLICIT_REGISTER, reg.name());
                findings.report_with_detail(
                    rule,
                    subject.record,
                    Place::Field(field),
                    reg,
                    |site| {
                        site.diagnostic(format!(
                            "`{field}` of `{}` lists `{reg}` twice",
                            subject.name
                        ))
                        .note(format!("if another register was meant, {}", risk_of_omitting(list)))
                        .help("delete the repeat, or name the other register")
                    },
                );
            }
        }
    }
}

fn repeat<'a>(registers: &[Record<'a>]) -> Option<Record<'a>> {
    let mut seen = HashSet::default();
    registers.iter().copied().find(|reg| !seen.insert(reg.index()))
}

/// What goes wrong in the machine code if a register is missing from a list.
pub(super) fn risk_of_omitting(list: Implicit) -> &'static str {
    match list {
        Implicit::Defs => "a value may be kept in the register while the instruction overwrites it",
        Implicit::Uses => "the code that sets the register may be deleted, or moved past the read",
    }
}
