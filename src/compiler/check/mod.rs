//! The rules that a description must keep, over the model.
//!
//! A rule that fires says what is wrong from the model alone. Only then is the offending text
//! traced, so a sound description costs no tracing.

use alloc::{format, vec, vec::Vec};

use crate::{
    compiler::model::{Instr, Model, Operand, Signature, name_list},
    diag::{Diagnostic, nearest},
    lang::Record,
};

mod asm;
pub(crate) mod codes;
mod constraints;
mod findings;
mod flags;
mod levels;
mod operands;
mod patterns;
mod registers;
mod syntax;
mod ties;

use findings::Findings;
pub(crate) use levels::{Level, Levels};

/// Every mistake, in the order of the text.
pub(crate) fn run(model: &Model<'_>, levels: &Levels) -> Vec<Diagnostic> {
    let mut findings = Findings::new(model.records, levels);
    let mut is_sound = vec![false; model.instrs.signatures.len()];
    for instr in &model.instrs.all {
        if model.is_unreadable[instr.signature as usize] {
            continue;
        }
        let signature = &model.instrs.signatures[instr.signature as usize];
        let subject = Subject { model, instr, record: instr.record, signature };
        findings.check_allowed_rules(instr.record);
        // These rules see only the signature, so one that has passed need not be seen again.
        if !is_sound[instr.signature as usize] {
            let before = findings.count();
            let usage = constraints::check(subject, &mut findings);
            operands::check(subject, &usage, &mut findings);
            is_sound[instr.signature as usize] = findings.count() == before;
        }
        asm::check(subject, &mut findings);
        let mentions = patterns::check(subject, &mut findings);
        flags::check(subject, &mentions, &mut findings);
    }
    registers::check(model, &mut findings);
    findings.finish()
}

/// The instruction being checked.
#[derive(Clone, Copy)]
struct Subject<'a, 'm> {
    model: &'m Model<'a>,
    instr: &'m Instr<'a>,
    record: Record<'a>,
    signature: &'m Signature<'a>,
}

impl Subject<'_, '_> {
    /// Adds a label on an operand's declaration.
    fn declared(self, diagnostic: Diagnostic, operand: &Operand<'_>) -> Diagnostic {
        let role = if operand.is_output { "a result" } else { "an input" };
        diagnostic.label(operand.locate(self.record), format!("declared as {role} here"))
    }

    /// Adds a label on the operand whose name is like `wanted`, or else on the instruction.
    fn nearby(self, diagnostic: Diagnostic, wanted: &str) -> Diagnostic {
        let names = self.signature.operands.iter().map(|operand| operand.name);
        match nearest(wanted, names).and_then(|name| self.signature.operand_named(name)) {
            Some(similar) => {
                diagnostic.label(similar.locate(self.record), "this has a similar name")
            }
            None => diagnostic.label(self.record.span(), "in this instruction"),
        }
    }

    /// Adds the name that was probably meant, or else the names that there are.
    fn suggest(self, diagnostic: Diagnostic, wanted: &str, names: &[&str]) -> Diagnostic {
        let listed = name_list(names.iter().map(|name| format!("${name}")));
        let diagnostic = match nearest(wanted, names.iter().copied()) {
            Some(meant) => diagnostic.help(format!("did you mean `${meant}`?")),
            None => diagnostic,
        };
        diagnostic.help(match names {
            [] => format!("`{}` has no named operands", self.instr.name),
            [_] => format!("the only name is {listed}"),
            _ => format!("the names are {listed}"),
        })
    }
}
