//! The rules on `outs` and `ins` themselves.

use alloc::format;

use super::{
    Findings, Subject,
    codes::{DUPLICATE_OPERAND_NAME, NON_REGISTER_OUTPUT, UNNAMED_OPERAND},
    constraints::Usage,
};
use crate::diag::Diagnostic;

pub(super) fn check<'a>(
    subject: Subject<'a, '_>,
    usage: &[Usage],
    findings: &mut Findings<'a, '_>,
) {
    let Subject { record, signature, instr, .. } = subject;
    for operand in &signature.operands {
        let locate = || operand.locate(record);
        if operand.name.is_empty() {
            findings.add(record, UNNAMED_OPERAND, locate, |span| {
                Diagnostic::new(
                    UNNAMED_OPERAND,
                    format!("an operand of `{}` has no name", instr.name),
                )
                .at(span)
                .help(format!("add one: `{}:$name`", operand.kind.def.name()))
            });
        }

        let names = &signature.names;
        let repeat = operand.names.clone().find(|&at| names[..at].contains(&names[at]));
        if let Some(name) = repeat.map(|at| names[at])
            && let Some(first) = signature.operand_named(name)
        {
            findings.add(record, DUPLICATE_OPERAND_NAME, locate, |span| {
                let message = format!("two operands of `{}` are named `${name}`", instr.name);
                let help = match first.is_output == operand.is_output {
                    true => "rename one".into(),
                    false => format!(
                        "rename one, and if they are one register, tie them: `${name} = ${name}_in`"
                    ),
                };
                let diagnostic = Diagnostic::new(DUPLICATE_OPERAND_NAME, message).at(span);
                diagnostic.label(first.locate(record), "the first is here").help(help)
            });
        }

        // An immediate that is early-clobbered has had its error.
        let is_unreported_immediate = |slot: usize| {
            signature.holds(slot).is_immediate() && usage[slot].early_clobber.is_none()
        };
        if operand.is_output && operand.slots.clone().any(is_unreported_immediate) {
            findings.add(record, NON_REGISTER_OUTPUT, locate, |span| {
                let (what, help) = match operand.kind.is_compound() {
                    true => (
                        "holds",
                        "move it to `ins`: an instruction reads an address even to write there",
                    ),
                    false => ("is", "move it to `ins`, or give it a register class"),
                };
                let message = format!(
                    "the result `${}` of `{}` {what} an immediate",
                    operand.name, instr.name
                );
                Diagnostic::new(NON_REGISTER_OUTPUT, message)
                    .at_saying(span, "only a register can be written")
                    .help(help)
            });
        }
    }
}
