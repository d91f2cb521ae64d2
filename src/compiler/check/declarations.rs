//! The rules on what one operand is declared with.

use alloc::format;

use super::{
    Findings,
    findings::Topic,
    rule::rules,
    subject::{Subject, check_signatures, subjects},
};
use crate::{
    compiler::model::Model,
    util::hash::{HashMap, HashSet},
};

rules! {
    PARTS_ON_PLAIN_OPERAND = Warn("parts-on-plain-operand");
    EMPTY_OPERAND_CLASS = Warn("empty-operand-class");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    check_signatures(model, findings, check_aliases);
    check_empty_classes(model, findings);
}

fn check_aliases<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { name, record, signature, .. } = subject;
    for operand in signature.operands.iter().filter(|operand| !operand.def.is_compound()) {
        let (alias, def) = (signature.slots[operand.first_slot].alias, operand.def.record);
        if alias.is_empty() {
            continue;
        }
        findings.report(PARTS_ON_PLAIN_OPERAND, record, operand.place(), |site| {
            let def = def.name();
            site.diagnostic(format!("`{name}` names a part of `{def}`, which has no parts"))
                .note("it is one operand of the machine instruction, and llvm-tblgen refuses this")
                .help(format!("write `{def}:${alias}`, or list the parts in its `MIOperandInfo`"))
        });
    }
}

/// The mistake is in the class, so all its operands share one diagnostic, at the first.
fn check_empty_classes<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    let classes = model.registers.classes.iter().filter(|class| class.members.is_empty());
    let empty: HashSet<usize> = classes.filter_map(|class| Some(class.record?.index())).collect();
    if empty.is_empty() {
        return;
    }
    let mut first_uses = HashMap::default();
    for subject in subjects(model) {
        let Subject { name, record, signature, .. } = subject;
        for slot in signature.slots.ids() {
            let kind = signature.kind(slot);
            let mut classes = model.modes.ids().filter_map(|mode| kind.class(mode));
            let Some(def) = classes.find(|def| empty.contains(&def.index())) else { continue };
            if !findings.claim(EMPTY_OPERAND_CLASS, record, Topic::Class(slot)) {
                continue;
            }
            let known = first_uses.get(&def.index()).copied();
            let span = known.unwrap_or_else(|| subject.locate(signature.operand_of(slot).place()));
            findings.report_with_detail(EMPTY_OPERAND_CLASS, record, span, def.name(), |site| {
                first_uses.insert(def.index(), span);
                let class = def.name();
                site.diagnostic(format!("an operand of `{name}` is in `{class}`, which is empty"))
                    .label(def.span(), "this has no member")
                    .note(
                        "no register can be given to the operand, so no such instruction is valid",
                    )
                    .help(format!("correct the members of `{class}`, or use another class"))
            });
        }
    }
}
