//! The rules on `outs` and `ins` themselves.

use alloc::format;

use super::{
    Findings,
    findings::{Site, Topic},
    rule::rules,
    subject::{Subject, check_signatures},
};
use crate::{
    compiler::model::{Model, Operand},
    diag::Diagnostic,
};

rules! {
    UNNAMED_OPERAND = Deny("unnamed-operand");
    // A constraint on the second of the two goes to the first, or is left out.
    DUPLICATE_OPERAND_NAME = Deny("duplicate-operand-name").dropping_a_constraint();
    NON_REGISTER_OUTPUT = Warn("non-register-output");
}

fn check<'a>(model: &Model<'a>, findings: &mut Findings<'a, '_>) {
    check_signatures(model, findings, check_signature);
}

fn check_signature<'a>(subject: Subject<'a, '_>, findings: &mut Findings<'a, '_>) {
    let Subject { name, record, signature, .. } = subject;
    for (id, operand) in signature.operands.entries() {
        if operand.name.is_empty() {
            findings.report(UNNAMED_OPERAND, record, operand.place(), |site| {
                site.diagnostic(format!("an operand of `{name}` has no name"))
                    .help(format!("add one: `{}:$name`", operand.def.record.name()))
            });
        }

        let earlier_namesake = signature
            .names_of(id)
            .find_map(|own| signature.declarations(own.text).next().filter(|&first| first != own));
        if let Some(first) = earlier_namesake {
            findings.report(DUPLICATE_OPERAND_NAME, record, operand.place(), |site| {
                duplicate(subject, site, first.text, &signature.operands[first.operand], operand)
            });
        }

        // An immediate that is early-clobbered has had its error.
        let is_unreported_immediate =
            |slot| signature.kind(slot).is_immediate() && !signature.slots[slot].is_early_clobber;
        if operand.is_output && operand.slots().any(is_unreported_immediate) {
            findings.claim(NON_REGISTER_OUTPUT, record, Topic::Results);
            findings.report(NON_REGISTER_OUTPUT, record, operand.place(), |site| {
                non_register(subject, site, operand)
            });
        }
    }
}

fn duplicate(
    subject: Subject<'_, '_>,
    site: Site<'_>,
    name: &str,
    first: &Operand<'_>,
    second: &Operand<'_>,
) -> Diagnostic {
    let help = if first.is_output == second.is_output {
        "rename one".into()
    } else {
        format!("rename one, and if they are one register, tie them: `${name} = ${name}_in`")
    };
    site.diagnostic(format!("two operands of `{}` are named `${name}`", subject.name))
        .label(subject.locate(first.place()), "the first is here")
        .help(help)
}

fn non_register(subject: Subject<'_, '_>, site: Site<'_>, result: &Operand<'_>) -> Diagnostic {
    let (verb, help) = if result.def.is_compound() {
        ("holds", "move it to `ins`: an instruction reads an address even to write there")
    } else {
        ("is", "move it to `ins`, or give it a register class")
    };
    let message =
        format!("the result `${}` of `{}` {verb} an immediate", result.name, subject.name);
    site.labelled(message, "only a register can be written").help(help)
}
